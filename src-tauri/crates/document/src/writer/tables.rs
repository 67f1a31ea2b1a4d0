//! Tables: those that hold data, and those that only lay out a page.

use super::Writer;
use crate::{Block, Cell, Text, WRAP};

/// In bytes. A cell with more, which is also most of its table, is the body of a page.
const FULLEST_CELL: usize = 1500;
/// How many rows with two filled cells make a table one of data, though it holds headings or tables.
const FEWEST_DATA_ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TableKind {
    /// It always holds data.
    Markdown,
    Html,
}

struct OpenCell {
    blocks: Vec<Block>,
    line: usize,
    more_rows: usize,
    more_columns: usize,
}

pub(super) struct OpenTable {
    kind: TableKind,
    /// Its caption, and whatever else stands outside its cells.
    outside: Vec<Block>,
    rows: Vec<Vec<OpenCell>>,
    in_row: bool,
    in_cell: bool,
    holds_table: bool,
}

impl OpenTable {
    /// Where the next block goes.
    pub fn blocks(&mut self) -> &mut Vec<Block> {
        let cell = self.rows.last_mut().and_then(|row| row.last_mut()).filter(|_| self.in_cell);
        cell.map_or(&mut self.outside, |cell| &mut cell.blocks)
    }

    fn is_layout(&self) -> bool {
        let cells = || self.rows.iter().flatten();
        let size = |cell: &OpenCell| cell.blocks.iter().flat_map(Block::texts).map(|text| text.plain.len()).sum();
        let fullest: usize = cells().map(size).max().unwrap_or(0);
        let has_body = fullest * 2 > cells().map(size).sum();
        let full_rows = self.rows.iter().filter(|row| row.iter().filter(|cell| size(cell) > 0).count() > 1).count();
        let has_heading = cells().flat_map(|cell| &cell.blocks).any(|block| matches!(block, Block::Heading(..)));
        self.kind == TableKind::Html
            && (self.rows.iter().all(|row| row.len() < 2)
                || (has_body && fullest > FULLEST_CELL)
                || ((has_heading || self.holds_table) && (has_body || full_rows < FEWEST_DATA_ROWS)))
    }
}

impl OpenCell {
    fn close(self) -> Cell {
        let text = cell_text(self.blocks, self.line);
        Cell { text, more_rows: self.more_rows, more_columns: self.more_columns }
    }
}

/// The blocks of a cell, each on a line of its own.
pub(crate) fn cell_text(blocks: Vec<Block>, line: usize) -> Text {
    let mut text = Text::on_line("", line);
    for block in blocks {
        match block {
            Block::Heading(_, own) | Block::Paragraph(_, own) | Block::Item(_, own) => text.append(own),
            Block::Table(rows) => rows.into_iter().flatten().for_each(|cell| text.append(cell.text)),
            Block::Code(mut code) => {
                code.spans = vec![crate::Span { bytes: 0..code.plain.len(), style: crate::Style::Code }];
                text.append(code);
            }
        }
    }
    text
}

impl Writer {
    pub fn in_table(&self) -> bool {
        !self.tables.is_empty()
    }

    pub fn open_table(&mut self, kind: TableKind) {
        self.end_block_and(|outer| outer.holds_table = true);
        let (outside, rows) = Default::default();
        self.tables.push(OpenTable { kind, outside, rows, in_row: false, in_cell: false, holds_table: false });
    }

    fn end_block_and(&mut self, change: impl FnOnce(&mut OpenTable)) {
        self.end_block();
        if let Some(table) = self.tables.last_mut() {
            change(table);
        }
    }

    /// The next cell begins a row.
    pub fn end_row(&mut self) {
        self.end_block_and(|table| (table.in_row, table.in_cell) = (false, false));
    }

    pub fn open_cell(&mut self, line: usize, more_rows: usize, more_columns: usize) {
        self.end_block_and(|table| {
            if !table.in_row {
                table.rows.push(Vec::new());
            }
            (table.in_row, table.in_cell) = (true, true);
            if let Some(row) = table.rows.last_mut() {
                row.push(OpenCell { blocks: Vec::new(), line, more_rows, more_columns });
            }
        });
    }

    pub fn close_cell(&mut self) {
        self.end_block_and(|table| table.in_cell = false);
    }

    pub fn close_table(&mut self) {
        self.end_block();
        let Some(table) = self.tables.pop() else { return };
        let is_layout = table.is_layout();
        let mut blocks = table.outside;
        if is_layout {
            blocks.extend(table.rows.into_iter().flatten().flat_map(|cell| cell.blocks));
        } else if table.rows.iter().flatten().any(|cell| !cell.blocks.is_empty()) {
            let close = |row: Vec<OpenCell>| row.into_iter().map(OpenCell::close).collect();
            blocks.push(Block::Table(table.rows.into_iter().map(close).collect()));
        }
        blocks.into_iter().for_each(|block| self.add(block));
    }
}

/// Jekyll shows lines of `|` cells as a table even without a fitting rule below the header.
pub(super) fn unruled_rows(text: &Text) -> Option<Vec<Vec<Cell>>> {
    if !text.plain.split(WRAP).all(|line| line.starts_with('|')) {
        return None;
    }
    let mut ranges = Vec::new();
    let mut widths = vec![0];
    let mut start = None;
    let prose = text.pieces().into_iter().filter(|piece| !piece.is_code);
    let marks = prose.flat_map(|it| it.words.match_indices(['|', WRAP]).map(move |(at, mark)| (it.start + at, mark)));
    let mut marks = marks.map(|(at, mark)| (at, mark == "|")).chain([(text.plain.len(), false)]).peekable();
    while let Some((at, is_bar)) = marks.next() {
        if let Some(start) = start {
            let cell: &str = &text.plain[start..at];
            let first = at - cell.trim_start().len();
            if is_bar || first < at {
                ranges.push(first..first + cell.trim().len());
                *widths.last_mut()? += 1;
            }
        }
        start = is_bar.then_some(at + 1);
        widths.extend((!is_bar && marks.peek().is_some()).then_some(0));
    }
    let mut cells = text.cut(&ranges).into_iter().map(|text| Cell { text, ..Cell::default() });
    let rows = widths.into_iter().map(|width| cells.by_ref().take(width).collect::<Vec<_>>());
    let is_rule = |row: &[Cell]| {
        row.iter().all(|cell| cell.text.spans.is_empty() && cell.text.plain.chars().all(|c| "-:=+ ".contains(c)))
    };
    Some(rows.filter(|row| !is_rule(row)).collect::<Vec<_>>()).filter(|rows| !rows.is_empty())
}
