//! A document as a flat run of blocks, each with its line.

use std::sync::LazyLock;

use lectern_types::one_line;
use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

use super::sentences::{self, Sentence};
use super::words::Folded;
use super::{pages, visible};
use crate::CourseFile;
use crate::pattern;

/// The level given to a paragraph that is all bold, below every real heading.
pub const BOLD_LEVEL: usize = 7;
/// Between the cells of a table row.
pub const CELL_BREAK: &str = " | ";

static LABEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[^\pL\pN`]*(\pL[^:.!?|`\s]*(?:\s[^:.!?|`\s]+){0,3})\s?(?::\s\| |:(?:\s|$)|\| )"));
static SETTING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([A-Za-z][A-Za-z0-9_-]*) ?[:=]\s+(\S.*)$"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A `key: value` of the front matter.
    Setting,
    Heading(usize),
    Paragraph,
    /// With its depth, from 1.
    Item(usize),
    HeaderRow,
    Row,
}

#[derive(Debug)]
pub struct TextBlock {
    pub shape: Shape,
    /// Without markup, except the backticks of inline code.
    pub text: String,
    pub folded: Folded,
    pub line: usize,
    /// Where in `text` each source line starts, with its number.
    pub starts: Vec<(usize, usize)>,
    /// The label of `Label: value`, and where the value starts.
    pub label: Option<(Folded, usize)>,
    /// Nothing but links, as in a table of contents.
    pub is_link: bool,
}

impl TextBlock {
    pub fn level(&self) -> Option<usize> {
        if let Shape::Heading(level) = self.shape { Some(level) } else { None }
    }

    pub fn label(&self) -> Option<&Folded> {
        self.label.as_ref().map(|(label, _)| label)
    }

    /// What follows the label, or all of the text.
    pub fn value(&self) -> &str {
        self.text[self.label.as_ref().map_or(0, |label| label.1)..].trim()
    }
}

#[derive(Debug)]
pub struct Outline {
    pub blocks: Vec<TextBlock>,
    pub sentences: Vec<Sentence>,
}

impl Outline {
    pub fn of(source: CourseFile<'_>) -> Self {
        let (mut blocks, skipped) = front_matter(source.text);
        let mut lines = visible::prose(source.text, skipped);
        if source.path.to_lowercase().ends_with(".pdf") {
            pages::mark_up(source.text, &mut lines);
        }
        blocks.extend(body(&lines.join("\n")));
        Self { sentences: sentences::split(&blocks), blocks }
    }

    pub fn setting(&self, key: &str) -> Option<&TextBlock> {
        let mut settings = self.blocks.iter().take_while(|block| block.shape == Shape::Setting);
        settings.find(|block| block.label().is_some_and(|label| label.words().eq([key])))
    }

    pub fn headings(&self) -> impl Iterator<Item = &TextBlock> {
        self.blocks.iter().filter(|block| block.level().is_some())
    }

    /// The heading that the body starts with, after a line of prose at most.
    pub fn opening_heading(&self) -> Option<&TextBlock> {
        let body = self.blocks.iter().filter(|block| block.shape != Shape::Setting && !block.is_link);
        body.take(2).find(|block| block.level().is_some())
    }
}

/// The top-level settings, and how many lines the front matter takes.
fn front_matter(text: &str) -> (Vec<TextBlock>, usize) {
    let mut lines = text.lines().map(str::trim_end);
    let Some(rule @ ("---" | "+++")) = lines.next() else { return (Vec::new(), 0) };
    let Some(length) = lines.clone().position(|line| line == rule || line == "...") else { return (Vec::new(), 0) };
    let setting = |(line, number): (&str, usize)| {
        let found = SETTING.captures(line)?;
        let value = match found[2].chars().next()? {
            quote @ ('"' | '\'') => found[2][1..].rsplit_once(quote)?.0,
            '|' | '>' | '#' | '{' => return None,
            _ => found[2].split(" #").next()?.trim_matches(['[', ']']),
        };
        let text = format!("{}: {}", &found[1], value.trim());
        (!value.trim().is_empty()).then(|| TextBlock {
            shape: Shape::Setting,
            folded: Folded::of(&text),
            text,
            line: number,
            starts: vec![(0, number)],
            label: Some((Folded::of(&found[1]), found[1].len() + 2)),
            is_link: false,
        })
    };
    (lines.take(length).zip(2..).filter_map(setting).collect(), length + 2)
}

fn body(markdown: &str) -> Vec<TextBlock> {
    let breaks: Vec<usize> = markdown.match_indices('\n').map(|(at, _)| at).collect();
    let mut reader = Reader::default();
    for (event, span) in crate::markdown::events(markdown) {
        let line = breaks.partition_point(|&at| at < span.start) + 1;
        match event {
            Event::Start(tag) => reader.open(&tag),
            Event::End(tag) => reader.close(tag),
            Event::Text(text) => reader.write(&text, line),
            Event::Code(code) => reader.write(&format!("`{}`", code.replace('`', "'")), line),
            _ => reader.write(" ", line),
        }
    }
    reader.finish_block();
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<TextBlock>,
    shape: Option<Shape>,
    /// The text of the open block, by source line.
    lines: Vec<(usize, String)>,
    lists: usize,
    hidden: usize,
    bold: usize,
    links: usize,
    has_plain: bool,
    has_unlinked: bool,
}

impl Reader {
    fn open(&mut self, tag: &Tag<'_>) {
        match tag {
            Tag::Strikethrough | Tag::CodeBlock(_) | Tag::Image { .. } => self.hidden += 1,
            Tag::Strong => self.bold += 1,
            Tag::Link { .. } => self.links += 1,
            Tag::List(_) => {
                self.finish_block();
                self.lists += 1;
            }
            Tag::Heading { level, .. } => self.begin(Shape::Heading(*level as usize)),
            Tag::Item => self.begin(Shape::Item(self.lists)),
            Tag::TableHead => self.begin(Shape::HeaderRow),
            Tag::TableRow => self.begin(Shape::Row),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strikethrough | TagEnd::CodeBlock | TagEnd::Image => self.hidden -= 1,
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Link => self.links -= 1,
            TagEnd::List(_) => self.lists -= 1,
            TagEnd::TableCell => self.lines.iter_mut().for_each(|(_, text)| text.push_str(CELL_BREAK)),
            TagEnd::Heading(_) | TagEnd::Item | TagEnd::Paragraph | TagEnd::TableHead | TagEnd::TableRow => {
                self.finish_block();
            }
            _ => {}
        }
    }

    fn begin(&mut self, shape: Shape) {
        self.finish_block();
        self.shape = Some(shape);
    }

    fn write(&mut self, text: &str, line: usize) {
        if self.hidden > 0 {
            return;
        }
        if text.contains(char::is_alphanumeric) {
            self.has_plain |= self.bold == 0;
            self.has_unlinked |= self.links == 0;
        }
        match self.lines.last_mut() {
            Some((last, written)) if *last == line => written.push_str(text),
            _ => self.lines.push((line, text.to_owned())),
        }
    }

    /// A line that starts with a label starts a block, since facts are often stacked with no blank line between.
    fn finish_block(&mut self) {
        let mut shape = self.shape.take().unwrap_or(Shape::Paragraph);
        let mut text = String::new();
        let mut starts = Vec::new();
        for (number, line) in std::mem::take(&mut self.lines) {
            let line = one_line(&line);
            let line = line.trim_end_matches([' ', '|', '\\']);
            let runs_on = || {
                text.rsplit(' ').next().is_some_and(|word| word.chars().all(char::is_lowercase))
                    && !LABEL.is_match(&text)
            };
            if !line.starts_with(char::is_lowercase) && !starts.is_empty() && LABEL.is_match(line) && !runs_on() {
                self.push(shape, std::mem::take(&mut text), std::mem::take(&mut starts));
                shape = Shape::Paragraph;
            }
            if !line.is_empty() {
                text.push_str(if text.is_empty() { "" } else { " " });
                starts.push((text.len(), number));
                text.push_str(line);
            }
        }
        self.push(shape, text, starts);
        self.has_plain = false;
        self.has_unlinked = false;
    }

    fn push(&mut self, shape: Shape, text: String, starts: Vec<(usize, usize)>) {
        let Some(&(_, line)) = starts.first().filter(|_| text.contains(char::is_alphanumeric)) else { return };
        let label = LABEL.captures(&text).map(|found| (Folded::of(&found[1]), found[0].len()));
        let is_caption = shape == Shape::Paragraph && !self.has_plain && text.len() < 60 && !text.ends_with(['.', '!']);
        let shape = if is_caption { Shape::Heading(BOLD_LEVEL) } else { shape };
        let is_link = !self.has_unlinked;
        self.blocks.push(TextBlock { shape, folded: Folded::of(&text), text, line, starts, label, is_link });
    }
}
