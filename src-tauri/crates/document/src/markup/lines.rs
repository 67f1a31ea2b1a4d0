//! The numbered lines of a source, and their columns.

use unicode_width::UnicodeWidthChar;

use crate::html::Elements;
use crate::source::Source;
use crate::writer::Writer;
use crate::{Block, Syntax, Text, WRAP};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The column at which `text` begins.
    pub indent: usize,
    /// Without the space around it.
    pub text: &'a str,
    pub number: usize,
}

impl<'a> Line<'a> {
    pub fn new(source: &'a str, number: usize) -> Self {
        let text = source.trim_start();
        let indent = source[..source.len() - text.len()].chars().fold(0, column_after);
        Self { indent, text: text.trim_end(), number }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// What follows the first `bytes` of the text.
    pub fn after(&self, bytes: usize) -> Self {
        let text = self.text[bytes..].trim_start();
        let indent = self.text[..self.text.len() - text.len()].chars().fold(self.indent, column_after);
        Self { indent, text, number: self.number }
    }

    /// The punctuation mark of a line that repeats just that one, as an underline does.
    pub fn repeated_mark(&self) -> Option<char> {
        let mark = self.text.chars().next().filter(|mark| mark.is_ascii_punctuation() || "─━═—".contains(*mark))?;
        self.text.chars().all(|other| other == mark).then_some(mark)
    }

    /// The byte of the text at each column from `indent` on. A wide character has two columns.
    pub fn bytes_by_column(&self) -> Vec<usize> {
        let mut bytes = Vec::with_capacity(self.text.len());
        for (byte, character) in self.text.char_indices() {
            bytes.resize(column_after(self.indent + bytes.len(), character) - self.indent, byte);
        }
        bytes
    }
}

/// Tabs stop at every eighth column.
pub fn column_after(column: usize, character: char) -> usize {
    if character == '\t' { column / 8 * 8 + 8 } else { column + character.width().unwrap_or(1) }
}

pub fn split(source: &str) -> Vec<Line<'_>> {
    source.lines().zip(1..).map(|(line, number)| Line::new(line, number)).collect()
}

/// How many lines at the start of `lines` are `wanted`.
pub fn count_while<'a>(lines: &[Line<'a>], wanted: impl Fn(&Line<'a>) -> bool) -> usize {
    lines.iter().take_while(|line| wanted(line)).count()
}

/// One text with its markup still in it, since inline markup may run over several lines.
pub fn join(lines: &[Line]) -> Text {
    let mut text = Text::default();
    for line in lines {
        text.plain.extend((!text.plain.is_empty()).then_some(WRAP));
        text.lines.push((text.plain.len(), line.number));
        text.plain.push_str(line.text);
    }
    text
}

/// The lines as the source of another format, less the indentation that they share.
pub fn unindented(lines: &[Line]) -> String {
    let shared = lines.iter().filter(|line| !line.is_blank()).map(|line| line.indent).min().unwrap_or(0);
    lines.iter().map(|line| format!("{}{}\n", " ".repeat(line.indent.saturating_sub(shared)), line.text)).collect()
}

/// The blocks of HTML that a document passes through to its page.
pub fn as_html(lines: &[Line]) -> Vec<Block> {
    let mut source = Source::default();
    lines.iter().for_each(|line| source.push(&format!("{}\n", line.text), line.number));
    let mut writer = Writer::default();
    Elements::of(source.text(), Syntax::Html).read(&source, &mut writer);
    writer.finish()
}
