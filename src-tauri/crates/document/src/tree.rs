//! A document, whatever its format.
//!
//! Every piece knows its line in the file's text, counted from 1. For a PDF, a deck, a notebook or a workbook, that is
//! the text which `lectern-text` extracts, and `lectern_types::Pages` leads from a line to its page, slide or cell.

use std::ops::Range;

use crate::Data;

/// Stands where the source wraps a line. It may be the middle of a sentence, or part two stacked facts.
pub const WRAP: char = '\r';

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    /// A page's front matter, or all of a data file. The `<title>` of an HTML page without `<h1>` is its `title`.
    pub data: Option<Data>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// With its level, from 1.
    Heading(usize, Text),
    /// With the depth of the list that it continues, 0 outside one.
    Paragraph(usize, Text),
    /// The first paragraph of a list's item, with its depth from 1.
    Item(usize, Text),
    /// Rows of cells. An empty cell is there, and one that a merged cell covers is not.
    Table(Vec<Vec<Cell>>),
    Code(Text),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub text: Text,
    /// How many rows it covers besides its own.
    pub more_rows: usize,
    pub more_columns: usize,
}

/// A run of words without markup.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    /// `\n` is a break that a reader sees, and [`WRAP`] one that only the source has.
    pub plain: String,
    /// Bytes of `plain`, each with the line that holds from there on.
    pub lines: Vec<(usize, usize)>,
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub bytes: Range<usize>,
    pub style: Style,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    Bold,
    Code,
    Struck,
    /// With its target.
    Link(String),
    /// With its source. Its text is its description. An embedded frame counts as one.
    Picture(String),
}

impl Block {
    /// Its text, or that of each cell.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let (own, rows) = match self {
            Self::Heading(_, text) | Self::Paragraph(_, text) | Self::Item(_, text) | Self::Code(text) => {
                (Some(text), &[][..])
            }
            Self::Table(rows) => (None, &rows[..]),
        };
        own.into_iter().chain(rows.iter().flatten().map(|cell| &cell.text))
    }
}

impl Text {
    pub fn on_line(plain: &str, line: usize) -> Self {
        Self { plain: plain.to_owned(), lines: vec![(0, line)], spans: Vec::new() }
    }

    pub fn line(&self, byte: usize) -> usize {
        let after = self.lines.partition_point(|&(start, _)| start <= byte);
        self.lines.get(after.saturating_sub(1)).map_or(1, |&(_, line)| line)
    }
}
