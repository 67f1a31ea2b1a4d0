//! Markdown as course pages write it.

pub(crate) mod fences;
mod list_tables;
mod notes;
mod pandoc;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::data::front_matter;
use crate::html::Elements;
use crate::source::Source;
use crate::writer::{Shape, TableKind, Writer};
use crate::{Block, Data, Style, Syntax, Tree, Variables, WRAP, template};

/// More than the largest page could spell out. Short rows are padded, so a few bytes can stand for any number.
const MOST_CELLS: usize = 200_000;

/// A line on its way to plain Markdown. It may have become several, or none.
type Line = Option<String>;

pub(crate) fn read(text: &str, variables: Variables<'_>) -> Tree {
    let (data, body) = front_matter::split(text, 1);
    Tree { blocks: page(body, data.as_ref(), variables), data }
}

/// The blocks of a page's body, with all that site generators add to Markdown.
pub(crate) fn page(body: Source, own: Option<&Data>, variables: Variables<'_>) -> Vec<Block> {
    let filled = template::fill(body, own, variables);
    let mut lines: Vec<Line> = filled.text().lines().map(|line| Some(fences::trimmed(line).to_owned())).collect();
    list_tables::rewrite(&mut lines);
    notes::rewrite(&mut lines);
    pandoc::rewrite(&mut lines);
    let mut plain = Source::default();
    for (line, number) in lines.into_iter().zip(filled.line(0)..) {
        plain.push(&line.map(|line| line + "\n").unwrap_or_default(), number);
    }
    blocks(&template::without_hidden(&plain, Syntax::Markdown), WRAP)
}

/// The blocks of plain Markdown. `line_end` is what the end of a line in a paragraph stands for.
pub(crate) fn blocks(source: &Source, line_end: char) -> Vec<Block> {
    let mut options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    options.set(Options::ENABLE_TABLES, cells(source.text()) <= MOST_CELLS);
    let elements = Elements::of(source.text(), Syntax::Markdown);
    let mut reader = Reader { writer: Writer::default(), elements, html: None, outer_elements: 0 };
    for (event, bytes) in Parser::new_ext(source.text(), options).into_offset_iter() {
        let line = source.line(bytes.start);
        if let (Event::Html(text) | Event::Text(text), Some(html)) = (&event, &mut reader.html) {
            html.push(text, line);
            continue;
        }
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
                if reader.goes_on_in_html(&source.text()[bytes.clone()]) =>
            {
                reader.html = Some(Source::default());
            }
            Event::Start(tag) => reader.open(tag, line),
            Event::End(tag) => reader.close(tag),
            Event::Text(text) => {
                let mut start = bytes.start;
                for part in text.split_inclusive('\n') {
                    reader.writer.write(part, source.line(start.min(bytes.end.saturating_sub(1))));
                    start += part.len();
                }
            }
            Event::Code(code) => {
                reader.writer.open_style(Style::Code, line);
                reader.writer.write(code.trim(), line);
                reader.writer.close_style(&Style::Code);
            }
            Event::InlineHtml(tag) => {
                let mut html = Source::default();
                html.push(&tag, line);
                reader.elements.read(&html, &mut reader.writer);
            }
            Event::SoftBreak => reader.writer.add_gap(line_end),
            Event::HardBreak => reader.writer.add_gap('\n'),
            Event::Rule => reader.writer.end_block(),
            _ => {}
        }
    }
    reader.writer.finish()
}

/// An upper bound on the cells in its tables: each line from a rule such as `|-|-|` to the next blank one counts as a
/// row.
fn cells(text: &str) -> usize {
    let widths = text.lines().scan(0, |width, line| {
        if line.trim_matches([' ', '\t']).is_empty() {
            *width = 0;
        } else if line.contains('|') && line.chars().all(|c| c.is_whitespace() || "|-:>".contains(c)) {
            *width = line.split('|').count().max(*width);
        }
        Some(*width)
    });
    widths.sum()
}

struct Reader {
    writer: Writer,
    elements: Elements,
    /// The block of HTML that is being gathered.
    html: Option<Source>,
    /// How many elements were open when the paragraph or cell began.
    outer_elements: usize,
}

impl Reader {
    /// Whether indented lines are the rest of an HTML element after a blank line, and so no code.
    fn goes_on_in_html(&self, lines: &str) -> bool {
        self.writer.in_table() || (self.elements.count() > 0 && (lines.starts_with('<') || lines.contains("</")))
    }

    /// Inside `<pre>`, Markdown's blocks are all code.
    fn begin(&mut self, shape: Shape) {
        self.outer_elements = self.elements.count();
        self.writer.begin(if self.elements.in_pre() { Shape::Code } else { shape });
    }

    fn open(&mut self, tag: Tag<'_>, line: usize) {
        match tag {
            Tag::Strong => self.writer.open_style(Style::Bold, line),
            Tag::Strikethrough => self.writer.open_style(Style::Struck, line),
            Tag::Link { dest_url, .. } => self.writer.open_style(Style::Link(dest_url.into_string()), line),
            Tag::Image { dest_url, .. } => self.writer.open_style(Style::Picture(dest_url.into_string()), line),
            Tag::Heading { level, .. } => self.begin(Shape::Heading(level as usize)),
            Tag::CodeBlock(_) => self.begin(Shape::Code),
            Tag::Paragraph => self.begin(Shape::Paragraph),
            Tag::HtmlBlock => {
                self.writer.end_block();
                self.html = Some(Source::default());
            }
            Tag::List(_) => {
                self.writer.end_block();
                self.writer.depth += 1;
            }
            Tag::Item => {
                self.begin(Shape::Paragraph);
                self.writer.opens_item = true;
            }
            Tag::Table(_) => self.writer.open_table(TableKind::Markdown),
            Tag::TableCell => {
                self.begin(Shape::Paragraph);
                self.writer.open_cell(line, 0, 0);
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        if let Some(html) = self.html.take() {
            self.elements.read(&html, &mut self.writer);
            return self.writer.end_block();
        }
        match tag {
            TagEnd::Strong => self.writer.close_style(&Style::Bold),
            TagEnd::Strikethrough => self.writer.close_style(&Style::Struck),
            TagEnd::Link => self.writer.close_style(&Style::Link(String::new())),
            TagEnd::Image => self.writer.close_style(&Style::Picture(String::new())),
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Item => {
                self.elements.close_spans(self.outer_elements, &mut self.writer);
                self.begin(Shape::Paragraph);
                self.writer.opens_item &= tag != TagEnd::Item;
            }
            TagEnd::List(_) => self.writer.depth = self.writer.depth.saturating_sub(1),
            TagEnd::TableCell => {
                self.elements.close_from(self.outer_elements, &mut self.writer);
                self.writer.close_cell();
            }
            TagEnd::TableHead | TagEnd::TableRow => self.writer.end_row(),
            TagEnd::Table => self.writer.close_table(),
            _ => {}
        }
    }
}
