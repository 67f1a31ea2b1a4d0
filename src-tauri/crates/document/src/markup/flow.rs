//! What these formats need besides the [`Writer`]: styles that end with their group, labels, and cells whose spans are
//! known only after their words.

use std::ops::Range;

use super::limits::MAX_DEPTH;
use super::lines::{Line, unindented};
use crate::writer::{Shape, Writer, cell_text};
use crate::{Block, Cell, Style, Text, Tree, WRAP};

/// How many empty cells a document's short rows are filled up with.
const MAX_PADDING: usize = 100_000;

/// What parts two words. Of several in a row, the strongest shows.
#[derive(Clone, Copy)]
pub enum Gap {
    Space,
    Wrap,
    Break,
}

#[derive(Default)]
pub struct Flow {
    writer: Writer,
    blocks: Vec<Block>,
    /// Where the blocks of the open cell begin.
    cell_start: usize,
    /// A table within a cell is read as lines of that cell.
    open_tables: usize,
    padding: usize,
    /// The last character of the open text.
    last: Option<char>,
    styles: Vec<Style>,
    /// How many of `styles` the writer has. It gets one with the first word, so a style without words leaves no trace.
    begun_styles: usize,
}

impl Flow {
    pub fn write(&mut self, words: &str, line: usize) {
        if words.starts_with(char::is_whitespace) {
            self.gap(Gap::Space);
        }
        if let Some(last) = words.trim_end().chars().next_back() {
            self.last = Some(last);
            self.begin_styles(line);
            self.writer.write(words.trim_start(), line);
        }
    }

    pub fn write_styled(&mut self, words: &str, style: Style, line: usize) {
        self.open_style(style);
        self.write(words, line);
        self.close_style();
    }

    /// Writes a part of a text with its own lines and breaks, and makes a link of each web address in it.
    pub fn copy(&mut self, text: &Text, bytes: Range<usize>) {
        let mut at = bytes.start;
        for piece in text.plain[bytes].split_inclusive(char::is_whitespace) {
            let (word, line) = (piece.trim_end(), text.line(at));
            match web_address(word).filter(|_| self.styles.last().is_none_or(|style| *style == Style::Bold)) {
                Some(address) => {
                    self.write(&word[..address.start], line);
                    self.write_styled(&word[address.clone()], Style::Link(word[address.clone()].to_owned()), line);
                    self.write(&word[address.end..], line);
                }
                None => self.write(word, line),
            }
            match piece[word.len()..].chars().next() {
                Some('\n') => self.gap(Gap::Break),
                Some(WRAP) => self.gap(Gap::Wrap),
                Some(_) => self.gap(Gap::Space),
                None => {}
            }
            at += piece.len();
        }
    }

    pub fn gap(&mut self, gap: Gap) {
        self.writer.add_gap(match gap {
            Gap::Space => ' ',
            Gap::Wrap => WRAP,
            Gap::Break => '\n',
        });
    }

    pub fn picture(&mut self, source: &str, description: &str, line: usize) {
        self.begin_styles(line);
        self.writer.add_picture(source, description, line);
    }

    /// Makes `Label: ` of the words so far.
    pub fn end_label(&mut self, line: usize) {
        if self.last.is_some_and(|last| !":?!".contains(last)) {
            self.write(":", line);
        }
        self.gap(Gap::Space);
    }

    pub fn open_style(&mut self, style: Style) {
        self.styles.push(style);
    }

    fn begin_styles(&mut self, line: usize) {
        for style in self.styles.iter().take(MAX_DEPTH).skip(self.begun_styles) {
            self.writer.open_style(style.clone(), line);
            self.begun_styles += 1;
        }
    }

    pub fn close_style(&mut self) {
        self.keep_styles(self.styles.len().saturating_sub(1));
    }

    pub fn styles(&self) -> &[Style] {
        &self.styles
    }

    /// Closes all styles but the outer `count`.
    pub fn keep_styles(&mut self, count: usize) {
        while self.begun_styles > count {
            self.begun_styles -= 1;
            self.writer.close_style(&self.styles[self.begun_styles]);
        }
        self.styles.truncate(count);
    }

    /// Of the open list, 0 outside one.
    pub fn depth(&self) -> usize {
        self.writer.depth
    }

    /// Ends the open text, and goes on in a list of that depth.
    pub fn set_depth(&mut self, depth: usize) {
        self.end_paragraph();
        self.writer.depth = depth;
        self.writer.opens_item = false;
    }

    pub fn begin_item(&mut self) {
        self.end_paragraph();
        self.writer.opens_item = true;
    }

    pub fn end_paragraph(&mut self) {
        self.last = None;
        self.writer.begin(Shape::Paragraph);
    }

    pub fn end_heading(&mut self, level: usize) {
        self.writer.shape = Shape::Heading(level);
        self.end_paragraph();
    }

    pub fn code(&mut self, code: &str, first_line: usize) {
        self.writer.begin(Shape::Code);
        for (words, line) in code.trim_end().split_inclusive('\n').zip(first_line..) {
            self.writer.write(words, line);
        }
        self.end_paragraph();
    }

    pub fn code_lines(&mut self, lines: &[Line]) {
        if let Some(first) = lines.first() {
            self.code(&unindented(lines), first.number);
        }
    }

    /// Adds what the reader of another format made.
    pub fn embed(&mut self, blocks: Vec<Block>) {
        self.collect();
        self.blocks.extend(blocks);
    }

    /// Takes the writer's blocks. A new writer goes on with its depth and styles, but not with its link.
    fn collect(&mut self) {
        let depth = self.writer.depth;
        self.blocks.extend(std::mem::take(&mut self.writer).finish());
        self.writer.depth = depth;
        self.last = None;
        for style in self.styles[..self.begun_styles].iter().filter(|style| !matches!(style, Style::Link(_))) {
            self.writer.open_style(style.clone(), 1);
        }
    }

    pub fn in_cell(&self) -> bool {
        self.open_tables > 0
    }

    pub fn begin_table(&mut self) {
        self.end_paragraph();
        self.open_tables += 1;
        self.end_caption();
    }

    /// What has been written so far stands above the open table.
    pub fn end_caption(&mut self) {
        if self.open_tables == 1 {
            self.collect();
            self.cell_start = self.blocks.len();
        }
    }

    pub fn take_cell(&mut self, line: usize) -> Cell {
        if self.open_tables > 1 {
            self.gap(Gap::Space);
            return Cell::default();
        }
        self.collect();
        Cell { text: cell_text(self.blocks.split_off(self.cell_start), line), ..Cell::default() }
    }

    /// Fills a row up to `width` cells.
    pub fn end_row(&mut self, row: &mut Vec<Cell>, width: usize, line: usize) {
        let missing = width.saturating_sub(row.len()).min(MAX_PADDING - self.padding);
        self.padding += missing;
        row.extend((0..missing).map(|_| Cell { text: Text::on_line("", line), ..Cell::default() }));
        self.gap(Gap::Break);
    }

    pub fn end_table(&mut self, rows: Vec<Vec<Cell>>) {
        self.open_tables -= 1;
        if !self.in_cell() && !rows.is_empty() {
            self.blocks.push(Block::Table(rows));
        }
    }

    pub fn finish(mut self) -> Tree {
        self.collect();
        Tree { data: None, blocks: self.blocks }
    }
}

/// Without the punctuation of the sentence around it.
fn web_address(word: &str) -> Option<Range<usize>> {
    let address = word.trim_start_matches(['(', '<', '[', '"', '\'']);
    let start = word.len() - address.len();
    let is_address = address.starts_with("http://") || address.starts_with("https://");
    is_address.then(|| start..start + address.trim_end_matches(|last| ".,;:!?)>]\"'".contains(last)).len())
}
