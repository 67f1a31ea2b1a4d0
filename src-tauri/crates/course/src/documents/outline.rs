//! A document's tree as the statements that fields are read from: settings, headings, paragraphs, items and rows.

use std::sync::LazyLock;

use itertools::Itertools;
use lectern_document::{Block, Cell, Data, Text, Tree, Value, WRAP};
use lectern_types::one_line;
use regex::Regex;

use super::sentences::{self, Sentence};
use super::words::Folded;
use crate::pattern;

/// The level given to a paragraph that is all bold, below every real heading.
pub const BOLD_LEVEL: usize = 7;
/// Between the cells of a table row.
pub const CELL_BREAK: &str = " | ";
/// How many blocks at the top of a page may be its site's banner.
const BANNER: usize = 6;

/// The dots that lead from a name to its value.
static LEADER: LazyLock<Regex> = LazyLock::new(|| pattern(r":? ?(?:\. ?){5,}"));
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[^\pL\pN`]*(\pL[^:.!?|`\s]*(?:\s[^:.!?|`\s]+){0,3})\s?(?::\s\| |:(?:\s|$)|\| )"));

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
    pub fn of(tree: &Tree) -> Self {
        let mut blocks: Vec<TextBlock> = tree.data.iter().flat_map(Data::entries).filter_map(setting).collect();
        for block in &tree.blocks {
            match block {
                Block::Heading(level, text) => blocks.extend(statements(Shape::Heading(*level), &shown(text))),
                Block::Paragraph(_, text) => blocks.extend(statements(Shape::Paragraph, &shown(text))),
                Block::Item(depth, text) => blocks.extend(statements(Shape::Item(*depth), &shown(text))),
                Block::Table(rows) => {
                    let shapes = std::iter::once(Shape::HeaderRow).chain(std::iter::repeat(Shape::Row));
                    blocks.extend(shapes.zip(rows).filter_map(|(shape, cells)| row(shape, cells)));
                }
                Block::Code(_) => {}
            }
        }
        Self { sentences: sentences::split(&blocks), blocks }
    }

    pub fn setting(&self, key: &str) -> Option<&TextBlock> {
        let mut settings = self.blocks.iter().take_while(|block| block.shape == Shape::Setting);
        settings.find(|block| block.label().is_some_and(|label| label.words().eq([key])))
    }

    pub fn headings(&self) -> impl Iterator<Item = &TextBlock> {
        self.blocks.iter().filter(|block| block.level().is_some())
    }

    /// The heading that the body starts with, after a line of prose at most. A page's only title may follow its banner.
    pub fn opening_heading(&self) -> Option<&TextBlock> {
        let body = self.blocks.iter().filter(|block| block.shape != Shape::Setting && !block.is_link);
        let (at, heading) = body.take(BANNER).find_position(|block| block.level().is_some())?;
        let is_only_title = || self.headings().filter(|it| it.level() == Some(1)).map(|it| it.line).eq([heading.line]);
        (at < 2 || is_only_title()).then_some(heading)
    }
}

/// A top-level value, or a list of them.
fn setting((key, data): &(String, Data)) -> Option<TextBlock> {
    let value = match &data.value {
        Value::Text(text) => one_line(text),
        Value::List(items) => one_line(&items.iter().filter_map(Data::as_text).join(", ")),
        Value::Map(_) => return None,
    };
    let text = format!("{key}: {value}");
    (!value.is_empty()).then(|| TextBlock {
        shape: Shape::Setting,
        folded: Folded::of(&text),
        text,
        line: data.line,
        starts: vec![(0, data.line)],
        label: Some((Folded::of(key), key.len() + 2)),
        is_link: false,
    })
}

fn shown(text: &Text) -> Text {
    text.in_force(|words, code| words.extend(["`", &code.replace('`', "'"), "`"]))
}

/// How the words of some texts are set.
#[derive(Clone, Copy)]
struct Look {
    is_bold: bool,
    is_link: bool,
}

impl Look {
    fn of(texts: &[Text]) -> Self {
        let pieces = texts.iter().flat_map(Text::pieces).filter(|piece| piece.words.contains(char::is_alphanumeric));
        pieces.fold(Self { is_bold: true, is_link: true }, |look, piece| Self {
            is_bold: look.is_bold && piece.is_bold,
            is_link: look.is_link && piece.is_link,
        })
    }
}

/// The words of a block that is being put together.
#[derive(Default)]
struct Draft {
    text: String,
    starts: Vec<(usize, usize)>,
}

impl Draft {
    fn add(&mut self, joint: &str, words: &str, line: usize) {
        self.text.push_str(if self.text.is_empty() { "" } else { joint });
        self.starts.push((self.text.len(), line));
        self.text.push_str(words);
    }

    fn finish(self, shape: Shape, look: Look) -> Option<TextBlock> {
        let Self { text, starts } = self;
        let &(_, line) = starts.first().filter(|_| text.contains(char::is_alphanumeric))?;
        let label = LABEL.captures(&text).map(|found| (Folded::of(&found[1]), found[0].len()));
        let is_caption = shape == Shape::Paragraph && look.is_bold && text.len() < 60 && !text.ends_with(['.', '!']);
        let shape = if is_caption { Shape::Heading(BOLD_LEVEL) } else { shape };
        Some(TextBlock { shape, folded: Folded::of(&text), text, line, starts, label, is_link: look.is_link })
    }
}

/// A line that starts with a label starts a block, since facts are often stacked with no blank line between. A bold
/// line at the top is a block too.
fn statements(mut shape: Shape, text: &Text) -> Vec<TextBlock> {
    let look = Look::of(std::slice::from_ref(text));
    let plain = text.pieces().into_iter().find(|piece| !piece.is_bold && piece.words.contains(char::is_alphanumeric));
    let bold_end =
        plain.map_or(text.plain.len(), |piece| piece.start + piece.words.len() - piece.words.trim_start().len());
    let mut blocks = Vec::new();
    let mut draft = Draft::default();
    let mut start = 0;
    for written in text.plain.split([WRAP, '\n']) {
        let line = one_line(&LEADER.replace_all(written, ": "));
        let line = line.trim_end_matches([' ', '|', '\\']);
        let runs_on = |before: &str| {
            before.rsplit(' ').next().is_some_and(|word| word.chars().all(char::is_lowercase))
                && !LABEL.is_match(before)
        };
        let is_labelled = !line.starts_with(char::is_lowercase) && LABEL.is_match(line);
        if is_labelled && !draft.text.is_empty() && !runs_on(&draft.text) {
            blocks.extend(std::mem::take(&mut draft).finish(shape, look));
            shape = Shape::Paragraph;
        }
        let end = start + written.len();
        let is_caption = shape == Shape::Paragraph && draft.text.is_empty() && end <= bold_end && !line.ends_with(':');
        if !line.is_empty() {
            draft.add(" ", line, text.line(start));
        }
        if is_caption && text.plain[end..].starts_with('\n') {
            blocks.extend(std::mem::take(&mut draft).finish(shape, Look { is_bold: true, ..look }));
        }
        start = end + 1;
    }
    blocks.extend(draft.finish(shape, look));
    blocks
}

fn row(shape: Shape, cells: &[Cell]) -> Option<TextBlock> {
    let texts: Vec<Text> = cells.iter().map(|cell| shown(&cell.text)).collect();
    let last = texts.iter().rposition(|text| !text.plain.is_empty())?;
    let mut draft = Draft::default();
    for text in texts[..=last].iter().skip_while(|text| text.plain.is_empty()) {
        draft.add(CELL_BREAK, &one_line(&text.plain), text.line(0));
    }
    // A table of facts has no header.
    let shape = if texts[0].plain.ends_with(':') { Shape::Row } else { shape };
    draft.finish(shape, Look::of(&texts))
}
