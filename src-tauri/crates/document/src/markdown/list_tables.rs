//! Rewrites MyST's `{list-table}`, a list of rows that are lists of cells, as an HTML table with Markdown in its cells.

use regex::regex;

use super::Line;

pub(super) fn rewrite(lines: &mut [Line]) {
    let mut lines = lines.iter_mut().flatten();
    while let Some(opening) = lines.next() {
        let Some(found) = regex!(r"^( *)(```+|:::+) *\{list-table\}(.*)").captures(opening) else { continue };
        // The margin keeps the table within its note.
        let [margin, fence, caption] = found.extract().1.map(str::to_owned);
        let mut body = Vec::new();
        // One that is never closed is left as it is.
        let closing = loop {
            match lines.next() {
                None => return,
                Some(line) if line.trim().starts_with(&fence) && line.trim().trim_matches(['`', ':']).is_empty() => {
                    break line;
                }
                Some(line) => body.push(line),
            }
        };
        let mut table = Table::default();
        body.into_iter().for_each(|line| *line = margin.clone() + &table.rewritten(line));
        *opening = format!("{margin}\n{}\n\n<table>\n", caption.trim());
        *closing = margin + "\n</table>\n";
    }
}

/// How far its rows' marks and its cells' marks are indented, once there is one.
#[derive(Default)]
struct Table {
    rows: Option<usize>,
    cells: Option<usize>,
}

impl Table {
    fn rewritten(&mut self, line: &str) -> String {
        let bare = line.trim_start_matches(' ');
        let indent = line.len() - bare.len();
        // An option's value may be a list too, but its items hold no list.
        let row = regex!(r"^[*+-](?:\s*$| +([*+-](?:\s.*)?)$)").captures(bare);
        if let Some(row) = row.filter(|_| self.rows.is_none_or(|rows| indent <= rows)) {
            *self = Self { rows: Some(indent), cells: None };
            let first = row.get(1).map(|cell| self.in_row(indent + cell.start(), cell.as_str()));
            return format!("\n<tr>\n{}", first.unwrap_or_default());
        }
        // Before the first row there are only options, and `%` begins a comment.
        if self.rows.is_none() || bare.starts_with('%') { String::new() } else { self.in_row(indent, bare) }
    }

    fn in_row(&mut self, indent: usize, bare: &str) -> String {
        match regex!(r"^[*+-](?:\s+(.*))?$").captures(bare).filter(|_| self.cells.is_none_or(|cells| indent <= cells)) {
            Some(cell) => {
                self.cells = Some(indent);
                format!("\n<td>\n\n{}", cell.get(1).map_or("", |words| words.as_str()))
            }
            None => " ".repeat(indent.saturating_sub(self.cells.unwrap_or(indent) + 2)) + bare,
        }
    }
}
