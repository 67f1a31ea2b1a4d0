//! Reads the cells of tables, and those tables that are written as directives.

use super::directive::Directive;
use super::drawn_table::{self, SourceCell};
use super::{Reader, indented, markers, skip_marker};
use crate::Cell;
use crate::markup::csv::{self, Field};
use crate::markup::lines::{self, Line};

impl Reader {
    /// How many lines it took, if they begin with a table.
    pub(super) fn drawn_table(&mut self, lines: &[Line]) -> Option<usize> {
        let (rows, taken) = drawn_table::grid(lines).or_else(|| drawn_table::simple(lines))?;
        self.table(rows);
        Some(taken)
    }

    pub(super) fn list_table(&mut self, directive: &mut Directive) {
        self.paragraph(&[directive.argument]);
        let rows = items(directive.body).into_iter().map(|mut row| items(&mut row.lines)).collect();
        self.table(rows);
    }

    pub(super) fn csv_table(&mut self, directive: &Directive) {
        self.paragraph(&[directive.argument]);
        let delimiter = match directive.option("delim").map(|delimiter| delimiter.text.as_bytes()) {
            Some(b"tab") => b'\t',
            Some(b"space") => b' ',
            Some(&[delimiter]) => delimiter,
            _ => b',',
        };
        let mut records = Vec::new();
        if let Some(header) = directive.option("header") {
            let delimiter = if header.text.as_bytes().contains(&delimiter) { delimiter } else { b',' };
            records = csv::records(header.text, delimiter, header.number, 1);
        }
        if let Some(first) = directive.body.first() {
            records.extend(csv::records(&lines::unindented(directive.body), delimiter, first.number, usize::MAX));
        }
        self.table(records.iter().map(|record| record.iter().map(field_cell).collect()).collect());
    }

    fn table(&mut self, source: Vec<Vec<SourceCell>>) {
        let covered = |cells: &[SourceCell]| cells.iter().map(|cell| cell.more_columns).sum::<usize>();
        // Only a grid table merges rows, and none of its rows is short.
        let merges_rows = source.iter().flatten().any(|cell| cell.more_rows > 0);
        let widest = source.iter().map(|cells| cells.len() + covered(cells)).max().filter(|_| !merges_rows);
        self.flow.begin_table();
        let mut rows = Vec::new();
        for cells in source {
            let width = widest.map_or(0, |widest| widest - covered(&cells));
            let (mut row, mut line) = (Vec::new(), 1);
            for SourceCell { mut lines, more_rows, more_columns } in cells {
                line = lines.first().map_or(line, |first| first.number);
                self.blocks(&mut lines);
                row.push(Cell { more_rows, more_columns, ..self.flow.take_cell(line) });
            }
            self.flow.end_row(&mut row, width, line);
            rows.push(row);
        }
        self.flow.end_table(rows);
    }
}

fn field_cell(field: &Field) -> SourceCell<'_> {
    SourceCell { lines: field.lines(), ..SourceCell::default() }
}

/// The items of a bulleted list, without their bullets.
fn items<'a>(lines: &mut [Line<'a>]) -> Vec<SourceCell<'a>> {
    let (mut items, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let Some(marker) = markers::bullet(lines[at].text) else {
            at += 1;
            continue;
        };
        let end = at + indented(&lines[at..]);
        skip_marker(&mut lines[at..end], marker);
        items.push(SourceCell { lines: lines[at..end].to_vec(), ..SourceCell::default() });
        at = end;
    }
    items
}
