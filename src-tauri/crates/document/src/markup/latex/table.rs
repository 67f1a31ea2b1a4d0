//! Collects the cells of a table.

use super::Reader;
use super::input::spelled;
use super::tokens::Kind;
use crate::Cell;

/// No table that people read is wider.
const MAX_SPAN: usize = 1000;

#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<Slot>>,
    row: Vec<Slot>,
    /// What `\multirow` and `\multicolumn` said of the open cell.
    height: isize,
    more_columns: usize,
    /// How many rows the first head of a long table has.
    head: Option<usize>,
}

/// The source has an empty cell in each place that `\multirow` covers.
struct Slot {
    column: usize,
    /// None once it is covered.
    cell: Option<Cell>,
    /// In rows, and upwards if negative.
    height: isize,
}

impl Slot {
    fn is_empty(&self) -> bool {
        self.cell.as_ref().is_some_and(|cell| cell.text.plain.is_empty() && cell.text.spans.is_empty())
    }
}

impl Reader<'_> {
    pub(super) fn end_cell(&mut self, line: usize) {
        self.flow.keep_styles(self.groups.last().map_or(0, |table| table.styles));
        let Some(table) = self.tables.last_mut() else { return };
        let cell = Cell { more_columns: std::mem::take(&mut table.more_columns), ..self.flow.take_cell(line) };
        let after = |last: &Slot| last.column + 1 + last.cell.as_ref().map_or(0, |cell| cell.more_columns);
        let column = table.row.last().map_or(0, after);
        table.row.push(Slot { column, cell: Some(cell), height: std::mem::take(&mut table.height) });
    }

    pub(super) fn end_row(&mut self, line: usize) {
        self.end_cell(line);
        self.flow.end_row(&mut Vec::new(), 0, line);
        let Some(table) = self.tables.last_mut() else { return };
        let row = std::mem::take(&mut table.row);
        // One empty cell is only space, or what follows the last `\\`.
        if !matches!(&row[..], [only] if only.is_empty()) {
            table.rows.push(row);
        }
    }

    pub(super) fn end_table(&mut self, line: usize) {
        self.end_row(line);
        let Some(Table { mut rows, .. }) = self.tables.pop() else { return };
        for row in 0..rows.len() {
            for index in 0..rows[row].len() {
                merge(&mut rows, row, index);
            }
        }
        self.flow
            .end_table(rows.into_iter().map(|row| row.into_iter().filter_map(|slot| slot.cell).collect()).collect());
    }

    pub(super) fn table_command(&mut self, name: &str, line: usize) {
        if name == "kill" && self.environment() == Some("tabbing") {
            self.end_cell(line);
        }
        let Some(table) = self.tables.last_mut() else { return };
        match name {
            "multicolumn" => {
                let width: usize = spelled(&self.input.argument()).parse().unwrap_or(1);
                table.more_columns = width.clamp(1, MAX_SPAN) - 1;
                self.input.skip_arguments(1);
            }
            "multirow" => {
                self.input.option();
                table.height = spelled(&self.input.argument()).parse::<f32>().map_or(0, |height| height as isize);
                self.input.skip_arguments(1);
            }
            "cmidrule" => {
                self.input.option();
                if matches!(self.input.peek(), Some(Kind::Word(trim)) if trim.starts_with('(')) {
                    self.input.take();
                }
                self.input.skip_arguments(1);
            }
            "kill" => table.row.clear(),
            "endfirsthead" | "endhead" if table.head.is_none() => table.head = Some(table.rows.len()),
            // The head and the foot of further pages.
            _ => table.rows.truncate(table.head.unwrap_or(0)),
        }
    }
}

/// Lets a cell cover the empty ones below or above it, as far as its height says.
fn merge(rows: &mut [Vec<Slot>], row: usize, index: usize) {
    let Slot { column, height, .. } = rows[row][index];
    if height.unsigned_abs() < 2 {
        return;
    }
    let Some(mut cell) = rows[row][index].cell.take() else { return };
    let mut top = (row, index);
    for distance in 1..height.saturating_abs() {
        let Some(other) = row.checked_add_signed(distance * height.signum()).filter(|&other| other < rows.len()) else {
            break;
        };
        let slots = &mut rows[other];
        let Ok(first) = slots.binary_search_by_key(&column, |slot| slot.column) else { break };
        let end = slots.partition_point(|slot| slot.column <= column + cell.more_columns);
        if !slots[first..end].iter().all(Slot::is_empty) {
            break;
        }
        slots[first..end].iter_mut().for_each(|slot| slot.cell = None);
        cell.more_rows += 1;
        top = top.min((other, first));
    }
    rows[top.0][top.1].cell = Some(cell);
}
