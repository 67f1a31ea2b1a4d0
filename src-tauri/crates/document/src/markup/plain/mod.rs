//! Plain text, whose only markup is its layout.

mod columns;

use std::collections::HashMap;

use regex::regex;

use super::flow::{Flow, Gap};
use super::lines::{self, Line, count_while};
use crate::{Cell, Text, Tree};

/// In characters.
const LONGEST_HEADING: usize = 70;

pub fn read(text: &str) -> Tree {
    let lines = lines::split(text);
    let markers = markers(&lines);
    let mut reader = Reader::default();
    let mut at = 0;
    while at < lines.len() {
        let stands_first = at == 0 || lines[at - 1].is_blank() || is_rule(&lines[at - 1]);
        at += reader.read(&lines[at..], markers[at], stands_first);
    }
    reader.flow.finish()
}

#[derive(Default)]
struct Reader {
    flow: Flow,
    /// Of the bullets of the open lists.
    indents: Vec<usize>,
    /// Lines up to this one have been found to be no table.
    prose_until: usize,
}

impl Reader {
    /// Reads the first line, or the heading or table that begins with it, and says how many lines that took.
    fn read(&mut self, lines: &[Line], marker: Option<usize>, stands_first: bool) -> usize {
        let line = lines[0];
        if line.is_blank() || is_rule(&line) {
            self.flow.end_paragraph();
            return 1;
        }
        if line.number > self.prose_until && marker.is_none_or(|marker| columns::has_gap(&line.after(marker))) {
            let length = columns::extent(lines);
            if let Some(rows) = columns::rows(&lines[..length]) {
                self.table(rows);
                return length;
            }
            self.prose_until = line.number + length.saturating_sub(1);
        }
        if let Some((level, title)) = heading(lines, stands_first).filter(|_| marker.is_none() || is_underlined(lines))
        {
            self.leave_lists(0);
            self.write(title);
            self.flow.end_heading(level);
        } else if let Some(marker) = marker {
            self.leave_lists(line.indent);
            self.indents.push(line.indent);
            self.flow.set_depth(self.indents.len());
            self.flow.begin_item();
            self.write(line.after(marker));
        } else {
            // Only a sentence runs on at the margin of its bullet.
            let leaves_item = self.indents.last().is_some_and(|&indent| indent >= line.indent);
            if stands_first || (leaves_item && !line.text.starts_with(char::is_lowercase)) {
                self.leave_lists(line.indent);
            }
            self.write(line);
        }
        1
    }

    /// Ends the open text, and the lists whose bullets are at `indent` or further in.
    fn leave_lists(&mut self, indent: usize) {
        self.indents.truncate(self.indents.partition_point(|&open| open < indent));
        self.flow.set_depth(self.indents.len());
    }

    fn write(&mut self, line: Line) {
        self.flow.gap(Gap::Wrap);
        self.flow.copy(&Text::on_line(line.text, line.number), 0..line.text.len());
    }

    fn table(&mut self, source: Vec<columns::Row>) {
        self.leave_lists(0);
        self.flow.begin_table();
        let width = source.iter().filter_map(|row| row.pieces.last()).map(|&(column, _)| column + 1).max().unwrap_or(0);
        let mut rows = Vec::new();
        for columns::Row { pieces, line } in source {
            let mut row: Vec<Cell> = Vec::new();
            for cell in pieces.chunk_by(|(a, _), (b, _)| a == b) {
                self.flow.end_row(&mut row, cell[0].0, line);
                cell.iter().for_each(|&(_, piece)| self.write(piece));
                row.push(self.flow.take_cell(line));
            }
            self.flow.end_row(&mut row, width, line);
            rows.push(row);
        }
        self.flow.end_table(rows);
    }
}

fn is_rule(line: &Line) -> bool {
    line.text.len() >= 3 && line.text.chars().all(|mark| "-=_*~#+|: \t─━═—┼│".contains(mark))
}

fn is_underlined(lines: &[Line]) -> bool {
    lines.get(1).is_some_and(|next| next.text.len() >= 3 && next.repeated_mark().is_some() && is_rule(next))
}

/// With its level.
fn heading<'a>(lines: &[Line<'a>], stands_first: bool) -> Option<(usize, Line<'a>)> {
    let line = lines[0];
    if line.text.chars().count() > LONGEST_HEADING {
        return None;
    }
    if let Some(hashes) = regex!(r"^#{1,6} ").find(line.text) {
        return Some((hashes.len() - 1, line.after(hashes.len())));
    }
    let is_capitalised =
        |line: &Line| !line.text.contains(char::is_lowercase) && regex!(r"\p{Lu}{4}").is_match(line.text);
    // `DUE: MARCH 3` and `HW 1 DUE 3/4` state something.
    let is_statement = line.text.contains(": ") || regex!(r"[0-9][^0-9]+[0-9]{1,2}\b|[.!]$").is_match(line.text);
    if !stands_first {
        None
    } else if is_underlined(lines) {
        Some((if lines[1].text.starts_with(['=', '═', '#', '*']) { 1 } else { 2 }, line))
    } else if is_capitalised(&line) && !is_statement && count_while(&lines[..lines.len().min(3)], is_capitalised) < 3 {
        Some((if line.number == 1 { 1 } else { 2 }, line))
    } else {
        None
    }
}

/// The length of each line's bullet. A number is one only in a row of numbers, since a lone `3. März` is a date.
fn markers(lines: &[Line]) -> Vec<Option<usize>> {
    let bullet = |line: &Line| regex!(r"^(?:[-*+o•·◦▪–]|\(?[a-z]\))\s").find(line.text).map(|found| found.len());
    let mut markers: Vec<_> = lines.iter().map(bullet).collect();
    // The last numbered line at each indentation: its number, its index and its marker.
    let mut last = HashMap::<usize, (usize, usize, usize)>::new();
    for (at, line) in lines.iter().enumerate() {
        let Some(found) = regex!(r"^\(?([0-9]{1,2})[.)]\s").captures(line.text) else { continue };
        let (number, marker) = (found[1].parse().unwrap_or(0), found[0].len());
        if let Some((previous, above, its_marker)) = last.insert(line.indent, (number, at, marker))
            && previous + 1 == number
            && (previous == 1 || markers[above].is_some())
        {
            markers[above] = Some(its_marker);
            markers[at] = Some(marker);
        }
    }
    markers
}
