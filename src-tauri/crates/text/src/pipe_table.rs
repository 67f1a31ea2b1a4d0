//! The Markdown table in which the tables of every format are written.

use itertools::Itertools;

/// What separates the lines of a cell.
pub const LINE_BREAK: &str = "<br>";

/// The first row is the header. Short rows are filled up, and empty ones left out.
pub fn written(rows: &[Vec<String>]) -> String {
    let rows: Vec<_> = rows.iter().filter(|row| row.iter().any(|cell| !cell.is_empty())).collect();
    let columns = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let mut cells =
            (0..columns).map(|column| row.get(column).map_or(String::new(), |cell| cell.replace('|', "\\|")));
        format!("| {} |", cells.join(" | "))
    };
    let mut lines: Vec<String> = rows.into_iter().map(line).collect();
    if !lines.is_empty() {
        lines.insert(1, line(&vec!["---".to_owned(); columns]));
    }
    lines.join("\n")
}
