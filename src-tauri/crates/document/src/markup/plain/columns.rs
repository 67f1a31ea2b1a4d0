//! Finds the tables whose columns are parted by tabs, bars or runs of spaces.

use regex::regex;

use super::is_rule;
use crate::markup::lines::{Line, column_after};

/// The pieces of a row's lines, each with its column, in the order of the columns.
pub struct Row<'a> {
    pub pieces: Vec<(usize, Line<'a>)>,
    pub line: usize,
}

/// The stretches of a line between its wide gaps.
fn pieces<'a>(line: &Line<'a>) -> Vec<Line<'a>> {
    let (mut pieces, mut rest, mut start) = (Vec::new(), *line, 0);
    for gap in regex!(r"\s{2,}|\t").find_iter(line.text) {
        let (before, after) = (&line.text[start..gap.start()], &line.text[gap.end()..]);
        // Two spaces also follow a sentence, and pad the day in `Jan  3`.
        let pads_day = before.ends_with(char::is_alphabetic) && regex!(r"^[0-9](?:\s|,|$)").is_match(after);
        if gap.as_str() != "  " || !(pads_day || before.ends_with(['.', '?', '!'])) {
            pieces.push(Line { text: before, ..rest });
            rest = rest.after(before.len());
            start = gap.end();
        }
    }
    pieces.push(rest);
    pieces
}

/// A label with its value far from it, or a bullet with its words, is no row.
pub fn has_gap(line: &Line) -> bool {
    let is_label = |first: &Line| first.text.ends_with(':') || regex!(r"^(?:[-*+•]|\w{1,2}[.)])$").is_match(first.text);
    match &pieces(line)[..] {
        _ if line.text.contains(" | ") || (line.text.len() > 1 && line.text.starts_with('|')) => true,
        [_] => false,
        [first, _] => !is_label(first),
        _ => true,
    }
}

/// How many lines may be one table. Rules, a blank line or a short row may lie between two rows, and a row may run on
/// in indented lines.
pub fn extent(lines: &[Line]) -> usize {
    let is_row = |line: &Line| !is_rule(line) && has_gap(line);
    if !is_row(&lines[0]) {
        return 0;
    }
    let starts: Vec<_> = pieces(&lines[0]).iter().skip(1).map(|piece| piece.indent).collect();
    let second = starts.first().copied().unwrap_or(usize::MAX);
    let (mut end, mut follows_blank) = (1, false);
    for (at, line) in lines.iter().enumerate().skip(1) {
        let is_aligned = || pieces(line).iter().any(|piece| starts.binary_search(&piece.indent).is_ok());
        if (is_row(line) && (!follows_blank || is_aligned())) || (at == end && line.indent >= second) {
            (end, follows_blank) = (at + 1, false);
        } else if at > end + 1 || (follows_blank && !line.is_blank() && !is_rule(line)) {
            break;
        }
        follows_blank |= line.is_blank();
    }
    end
}

/// None unless they are a table.
pub fn rows<'a>(lines: &[Line<'a>]) -> Option<Vec<Row<'a>>> {
    let lines: Vec<_> = lines.iter().filter(|line| !line.is_blank() && !is_rule(line)).copied().collect();
    let first = lines.first().filter(|_| lines.iter().filter(|line| has_gap(line)).count() > 1)?;
    let tabs = |line: &Line| line.text.matches('\t').count();
    let most_tabs = tabs(first);
    if first.text.contains('|') {
        Some(
            lines
                .iter()
                .map(|line| delimited(line.text.strip_prefix('|').unwrap_or(line.text), '|', 0, line))
                .collect(),
        )
    } else if most_tabs > 0 && !first.text.contains("\t\t") && lines.iter().all(|line| tabs(line) <= most_tabs) {
        // Each tab ends a cell, as in a copy from a spreadsheet.
        let empty_cells = |line: &Line| line.indent.saturating_sub(first.indent) / 8;
        Some(lines.iter().map(|line| delimited(line.text, '\t', empty_cells(line), line)).collect())
    } else {
        aligned(&lines)
    }
}

fn delimited<'a>(text: &'a str, delimiter: char, first_column: usize, line: &Line) -> Row<'a> {
    let pieces = text.split_terminator(delimiter).map(|piece| Line::new(piece, line.number));
    Row { pieces: (first_column..).zip(pieces).collect(), line: line.number }
}

/// The first of the fullest lines shows where the columns are.
fn aligned<'a>(lines: &[Line<'a>]) -> Option<Vec<Row<'a>>> {
    let lines: Vec<_> = lines.iter().map(pieces).collect();
    let model = lines.iter().rev().max_by_key(|pieces| pieces.len())?;
    let end = |piece: &Line| piece.text.chars().fold(piece.indent, column_after);
    let ends: Vec<_> = model.iter().map(end).collect();
    let nearest = |piece: &Line| {
        let after = model.partition_point(|column| column.indent <= piece.indent).max(1);
        let reaches_next = model.get(after).is_some_and(|next| {
            next.indent - piece.indent.min(next.indent) <= 2
                || (piece.indent >= ends[after - 1] && end(piece) > next.indent)
        });
        after - usize::from(!reaches_next)
    };
    let (mut rows, mut flush_lines) = (Vec::<Row>::new(), 0);
    for pieces in &lines {
        let column = |(index, piece): (usize, &Line<'a>)| {
            (if pieces.len() == model.len() { index } else { nearest(piece) }, *piece)
        };
        let placed: Vec<_> = pieces.iter().enumerate().map(column).collect();
        let is_flush = |(column, piece): &(usize, Line)| {
            *column > 0 && (piece.indent.abs_diff(model[*column].indent) <= 1 || end(piece) == ends[*column])
        };
        flush_lines += usize::from(placed.iter().any(is_flush));
        match rows.last_mut().filter(|_| matches!(placed[..], [(column, _)] if column > 0)) {
            Some(above) => above.pieces.extend(placed),
            None => rows.push(Row { line: pieces[0].number, pieces: placed }),
        }
    }
    rows.iter_mut().for_each(|row| row.pieces.sort_by_key(|&(column, _)| column));
    let is_even = model.len() > 2 && lines.iter().all(|pieces| pieces.len() == model.len());
    (is_even || (flush_lines > 1 && flush_lines * 2 > lines.len())).then_some(rows)
}
