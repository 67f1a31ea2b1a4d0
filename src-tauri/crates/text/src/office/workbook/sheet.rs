//! A sheet's cells as titles, tables and notes.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use lectern_types::counted;

use crate::office::markdown::{self, OfficeBlock};

const MOST_ROWS: usize = 2000;
const MOST_COLUMNS: usize = 50;

/// A row's number, from 0, and the cells that hold something, by column.
type Row = (u32, BTreeMap<u32, String>);

pub struct Sheet {
    rows: BTreeMap<u32, BTreeMap<u32, String>>,
    columns: BTreeSet<u32>,
    /// In bytes.
    room: usize,
    first_row_left_out: Option<u32>,
    columns_left_out: BTreeSet<u32>,
}

impl Sheet {
    pub fn new(room: usize) -> Self {
        Self {
            rows: BTreeMap::new(),
            columns: BTreeSet::new(),
            room,
            first_row_left_out: None,
            columns_left_out: BTreeSet::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.first_row_left_out.is_some()
    }

    /// Cells come row by row, and a row is kept whole or not at all.
    pub fn add(&mut self, (row, column): (u32, u32), text: String) {
        if text.is_empty() {
            return;
        }
        let is_new_row = !self.rows.contains_key(&row);
        if is_new_row && (self.rows.len() == MOST_ROWS || self.room == 0) {
            self.first_row_left_out = Some(row);
        } else if self.columns.len() == MOST_COLUMNS && !self.columns.contains(&column) {
            self.columns_left_out.insert(column);
        } else {
            // A row has a bar and two spaces for each column, filled or not.
            let bars = if is_new_row { 3 * self.columns.len() } else { 0 };
            self.room = self.room.saturating_sub(text.len() + bars);
            self.columns.insert(column);
            self.rows.entry(row).or_default().insert(column, text);
        }
    }

    pub fn written(self) -> String {
        let rows: Vec<Row> = self.rows.into_iter().collect();
        let mut blocks: Vec<_> = sections(&rows).into_iter().flat_map(blocks).collect();
        if let Some(first) = self.columns_left_out.first() {
            let (count, first) = (counted(self.columns_left_out.len(), "column"), letters(*first));
            blocks.push(OfficeBlock::Paragraph(format!("[Left out: {count}, from column {first} on]")));
        }
        if let Some(first) = self.first_row_left_out {
            blocks.push(OfficeBlock::Paragraph(format!("[Left out: all rows from row {} on]", u64::from(first) + 1)));
        }
        markdown::written(&blocks)
    }
}

/// An empty row ends a table if a header follows, or only notes. Otherwise it merely sets some weeks apart.
fn sections(rows: &[Row]) -> Vec<&[Row]> {
    let mut starts = vec![rows.len()];
    let mut begins_anew = true;
    for (at, (number, cells)) in rows.iter().enumerate().skip(1).rev() {
        if cells.len() > 1 {
            begins_anew = !cells.values().any(|cell| cell.contains(char::is_numeric));
        }
        if begins_anew && number - rows[at - 1].0 > 1 {
            starts.push(at);
        }
    }
    starts.into_iter().chain([0]).rev().tuple_windows().map(|(start, end)| &rows[start..end]).collect()
}

/// The rows above a table that fill few of its columns are its titles.
fn blocks(rows: &[Row]) -> Vec<OfficeBlock> {
    let widest = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let is_title = |(_, cells): &&Row| cells.len() == 1 || (cells.len() == 2 && widest > 4);
    let (titles, rows) = rows.split_at(rows.iter().take_while(is_title).count());
    let columns: BTreeSet<u32> = rows.iter().flat_map(|(_, cells)| cells.keys().copied()).collect();
    let cell = |text: Option<&String>| text.map_or(String::new(), |text| markdown::cell(text));
    let table = rows.iter().map(|(_, cells)| columns.iter().map(|column| cell(cells.get(column))).collect());
    let titles = titles.iter().map(|(_, cells)| OfficeBlock::Paragraph(cells.values().join(" ")));
    titles.chain([OfficeBlock::Table(table.collect())]).collect()
}

/// `A` for the first column, and `AA` for the 27th.
fn letters(column: u32) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
