//! Rewrites MyST's `{list-table}`, a list of rows that are lists of cells, as an HTML table with Markdown in its cells.

use regex::{Match, regex};

use super::Line;

struct Table {
    fence: String,
    /// How far its rows' marks and its cells' marks are indented, once there is a row.
    indents: Option<(usize, usize)>,
}

pub(super) fn rewrite(lines: &mut [Line]) {
    let mut open: Option<Table> = None;
    for line in lines.iter_mut().flatten() {
        if let Some(own) = open.as_mut().and_then(|table| table.rewritten(line)) {
            *line = own;
            continue;
        }
        let ended = open.take();
        if ended.as_ref().is_some_and(|table| table.fence == line.trim()) {
            line.clear();
        } else if let Some(found) = regex!(r"^ *(```+|:::+) *\{list-table\}(.*)").captures(line) {
            open = Some(Table { fence: found[1].to_owned(), indents: None });
            *line = format!("\n{}\n\n<table>\n", found[2].trim());
        }
        if ended.is_some() {
            line.insert_str(0, "\n</table>\n\n");
        }
    }
}

impl Table {
    /// `None` for a line that is not the table's.
    fn rewritten(&mut self, line: &str) -> Option<String> {
        let bare = line.trim_start_matches(' ');
        let indent = line.len() - bare.len();
        let cell = |tags: &str, words: Option<Match<'_>>| format!("\n{tags}\n\n{}", words.map_or("", |it| it.as_str()));
        match self.indents {
            _ if bare.is_empty() => Some(String::new()),
            Some((rows, cells)) if indent > rows => {
                let found = regex!(r"^[*+-](?: +(.*))?$").captures(bare).filter(|_| indent <= cells);
                Some(found.map_or_else(|| line[indent.min(cells + 2)..].to_owned(), |it| cell("<td>", it.get(1))))
            }
            None if regex!(r"^(?::?[a-z-]+:|---)").is_match(bare) => Some(String::new()),
            _ => {
                let found = regex!(r"^( *[*+-] +)[*+-](?: +(.*))?$").captures(line)?;
                self.indents = Some((indent, found[1].len()));
                Some(cell("<tr><td>", found.get(2)))
            }
        }
    }
}
