//! A Markdown file as a flat list of headings, paragraphs, list items and tables, in plain text.

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::regex;

use super::visible::Visible;
use super::written;

/// Plain text in which `\n` ends a statement.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub plain: String,
    /// The source line from each byte on.
    pub lines: Vec<(usize, usize)>,
    pub links: Vec<String>,
    /// For a merged cell, how many rows and columns it covers besides its own.
    pub more_rows: usize,
    pub more_columns: usize,
}

impl Text {
    pub fn on_line(plain: &str, line: usize) -> Self {
        Text { plain: plain.to_owned(), lines: vec![(0, line)], ..Text::default() }
    }

    pub fn line(&self, byte: usize) -> usize {
        let after = self.lines.partition_point(|&(start, _)| start <= byte);
        self.lines.get(after.saturating_sub(1)).map_or(1, |&(_, line)| line)
    }
}

pub enum MarkdownBlock {
    Heading(usize, Text),
    /// With the depth of its list, 0 outside one.
    Paragraph(usize, Text),
    Table(Vec<Vec<Text>>),
}

#[derive(Default)]
struct Outline {
    blocks: Vec<MarkdownBlock>,
    text: Text,
    heading: Option<usize>,
    depth: usize,
    table: Option<Vec<Vec<Text>>>,
    /// An HTML cell need not be closed.
    in_cell: bool,
    /// How many code blocks, images and struck-out spans are open.
    muted: usize,
}

/// The blocks from byte `body` on.
pub fn blocks(visible: &Visible, body: usize) -> Vec<MarkdownBlock> {
    let mut outline = Outline::default();
    for (event, bytes) in crate::markdown::events(&visible.text[body..]) {
        let line = visible.line(body + bytes.start);
        match event {
            Event::Start(tag) => outline.open(tag),
            Event::End(tag) => outline.close(tag),
            Event::Text(text) => outline.push(&text, line),
            Event::Code(code) => {
                let is_value =
                    outline.text.plain.len() < 30 && outline.text.plain.ends_with(": ") && written::opens(&code);
                outline.push(if is_name(&code) || is_value { &code } else { "…" }, line);
            }
            Event::Html(html) | Event::InlineHtml(html) => outline.html(&html, line),
            Event::SoftBreak => outline.push("\r", line),
            Event::HardBreak => outline.push("\n", line),
            _ => {}
        }
    }
    outline.close(TagEnd::Table);
    outline.flush();
    outline.blocks
}

/// Inline code such as `lab3`, which may be a title and cannot be a date.
fn is_name(code: &str) -> bool {
    !code.contains(' ') && code.starts_with(char::is_alphabetic) && code.matches(char::is_numeric).count() <= 2
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let value = tag.split_once(name)?.1.trim_start().strip_prefix('=')?.trim_start_matches([' ', '"', '\'']);
    value.split([' ', '"', '\'', '>']).next()
}

fn more(tag: &str, span: &str) -> usize {
    attribute(tag, span).and_then(|count| count.parse::<usize>().ok()).map_or(0, |count| count.saturating_sub(1))
}

impl Outline {
    fn open(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::CodeBlock(_) | Tag::Strikethrough | Tag::Image { .. } => self.muted += 1,
            Tag::Link { dest_url, .. } if self.muted == 0 => self.text.links.push(dest_url.into_string()),
            Tag::Heading { level, .. } => {
                self.flush();
                self.heading = Some(level as usize);
            }
            Tag::List(_) => {
                self.flush();
                self.depth += 1;
            }
            Tag::Table(_) => {
                self.close(TagEnd::Table);
                self.flush();
                self.table = Some(Vec::new());
            }
            Tag::TableHead | Tag::TableRow => self.table.iter_mut().for_each(|rows| rows.push(Vec::new())),
            Tag::Paragraph | Tag::Item => self.flush(),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::CodeBlock | TagEnd::Strikethrough | TagEnd::Image => self.muted = self.muted.saturating_sub(1),
            TagEnd::List(_) => {
                self.flush();
                self.depth = self.depth.saturating_sub(1);
            }
            TagEnd::TableCell => {
                if let Some(row) = self.table.as_mut().and_then(|rows| rows.last_mut()) {
                    row.push(unwrap_lines(std::mem::take(&mut self.text)));
                }
            }
            TagEnd::Table => self.blocks.extend(self.table.take().map(MarkdownBlock::Table)),
            TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_) | TagEnd::HtmlBlock => self.flush(),
            _ => {}
        }
    }

    fn html(&mut self, html: &str, line: usize) {
        let plain =
            |text: &str| text.replace("&nbsp;", " ").replace("&amp;", "&").replace("&ndash;", "-").replace('\n', "\r");
        let mut kept = 0;
        for tag in regex!(r"<(/?[a-zA-Z][a-zA-Z0-9]*)[^<>]*>").captures_iter(html) {
            let Some(whole) = tag.get(0) else { continue };
            self.push(&plain(&html[kept..whole.start()]), line);
            kept = whole.end();
            let name = tag[1].to_ascii_lowercase();
            if matches!(&*name, "td" | "th" | "/td" | "/th" | "tr" | "/tr" | "/table")
                && std::mem::take(&mut self.in_cell)
            {
                self.close(TagEnd::TableCell);
            }
            match name.as_str() {
                "br" | "/br" => self.push("\n", line),
                "table" => self.open(Tag::Table(Vec::new())),
                "/table" => self.close(TagEnd::Table),
                "tr" | "thead" => self.open(Tag::TableRow),
                "td" | "th" => {
                    self.in_cell = true;
                    self.text.more_rows = more(whole.as_str(), "rowspan");
                    self.text.more_columns = more(whole.as_str(), "colspan");
                }
                "a" if self.muted == 0 => self.text.links.extend(attribute(whole.as_str(), "href").map(str::to_owned)),
                "ul" | "ol" => self.open(Tag::List(None)),
                "/ul" | "/ol" => self.close(TagEnd::List(false)),
                name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                    self.flush();
                    self.heading = name[1..].parse().ok();
                }
                "p" | "/p" | "li" | "div" | "/div" | "/h1" | "/h2" | "/h3" | "/h4" | "/h5" | "/h6" => self.flush(),
                _ => {}
            }
        }
        self.push(&plain(&html[kept..]), line);
    }

    fn push(&mut self, text: &str, line: usize) {
        if self.muted == 0 && !(self.text.plain.is_empty() && text.trim().is_empty()) {
            self.text.lines.push((self.text.plain.len(), line));
            self.text.plain.push_str(text);
        }
    }

    fn flush(&mut self) {
        let heading = self.heading.take();
        if self.table.is_some() {
            return self.push("\n", self.text.line(usize::MAX));
        }
        let text = std::mem::take(&mut self.text);
        if text.plain.split('\r').all(|line| line.starts_with('|')) {
            return self.blocks.push(MarkdownBlock::Table(unruled_rows(&text)));
        }
        let text = unwrap_lines(text);
        if !text.plain.is_empty() {
            self.blocks.push(match heading {
                Some(level) => MarkdownBlock::Heading(level, text),
                None => MarkdownBlock::Paragraph(self.depth, text),
            });
        }
    }
}

/// Jekyll shows lines of `|` cells as a table even without a fitting rule below the header.
fn unruled_rows(text: &Text) -> Vec<Vec<Text>> {
    let mut rows = Vec::new();
    let mut start = 0;
    for row in text.plain.split('\r') {
        let line = text.line(start);
        rows.push(row.split('|').skip(1).map(|cell| Text::on_line(cell.trim(), line)).collect());
        start += row.len() + 1;
    }
    rows
}

/// Turns each soft break (`\r`) into a space where a sentence was wrapped, and otherwise into `\n`.
fn unwrap_lines(text: Text) -> Text {
    let mut plain = String::with_capacity(text.plain.len());
    let mut previous: Option<&str> = None;
    for line in text.plain.split('\r') {
        if let Some(previous) = previous {
            let last_word = previous.split_whitespace().next_back().unwrap_or_default();
            let open = last_word.chars().all(char::is_lowercase) && !is_labelled(previous);
            let marked = line.starts_with(['|', ':']) || previous.starts_with(":::");
            let apart = marked || (is_labelled(line) && !open) || (written::opens(line) && written::opens(previous));
            plain.push(if apart { '\n' } else { ' ' });
        }
        plain.push_str(line);
        previous = Some(line);
    }
    plain.truncate(plain.trim_end().len());
    Text { plain, ..text }
}

fn is_labelled(line: &str) -> bool {
    !line.starts_with(char::is_lowercase) && line.find(": ").is_some_and(|colon| colon < 32)
}
