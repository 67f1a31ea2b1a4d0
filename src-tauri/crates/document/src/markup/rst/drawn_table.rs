//! Cuts grid tables and simple tables into the lines of their cells.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::markup::lines::{Line, count_while};

#[derive(Default)]
pub struct SourceCell<'a> {
    pub lines: Vec<Line<'a>>,
    pub more_rows: usize,
    pub more_columns: usize,
}

/// Its rows, and how many lines it has.
type Table<'a> = (Vec<Vec<SourceCell<'a>>>, usize);

/// A line whose columns can be looked up. They count from the table's left edge.
struct Ruled<'a> {
    line: Line<'a>,
    margin: usize,
    bytes: Vec<usize>,
}

impl<'a> Ruled<'a> {
    fn new(line: &Line<'a>, edge: usize) -> Self {
        Self { line: *line, margin: line.indent.saturating_sub(edge), bytes: line.bytes_by_column() }
    }

    fn width(&self) -> usize {
        self.margin + self.bytes.len()
    }

    fn holds(&self, column: usize, marks: &[u8]) -> bool {
        let byte = column.checked_sub(self.margin).and_then(|column| self.bytes.get(column));
        byte.is_some_and(|&byte| marks.contains(&self.line.text.as_bytes()[byte]))
    }

    fn cut(&self, columns: Range<usize>) -> Line<'a> {
        let byte = |column: usize| self.bytes.get(column.saturating_sub(self.margin)).copied();
        let [start, end] = [columns.start, columns.end].map(|column| byte(column).unwrap_or(self.line.text.len()));
        let piece = Line::new(&self.line.text[start..end], self.line.number);
        Line { indent: piece.indent + self.margin.saturating_sub(columns.start), ..piece }
    }
}

pub fn grid<'a>(lines: &[Line<'a>]) -> Option<Table<'a>> {
    let border = lines[0].text;
    let has_row = lines.get(1).is_some_and(|line| line.text.starts_with('|'));
    if !(has_row && border.starts_with("+-") && border.bytes().all(|byte| b"+-".contains(&byte))) {
        return None;
    }
    let height = count_while(lines, |line| line.text.starts_with(['+', '|']));
    let grid: Vec<_> = lines[..height].iter().map(|line| Ruled::new(line, line.indent)).collect();
    let leads_right = |row: usize, column| grid[row].holds(column, b"+") && grid[row].holds(column + 1, b"-=");
    let leads_down = |row: usize, column| grid[row].holds(column, b"+") && grid[row + 1].holds(column, b"|");
    // For each column, the row at which the last cell in it ends. A corner above that belongs to that cell's words.
    let mut floors = vec![0; grid.iter().map(Ruled::width).max().unwrap_or(0)];
    let mut boxes = BTreeMap::<usize, Vec<(Range<usize>, usize)>>::new();
    for top in 0..height - 1 {
        for left in 0..grid[top].width() {
            if floors[left] > top || !leads_right(top, left) || !leads_down(top, left) {
                continue;
            }
            let last = grid[top].width() - 1;
            let right = (left + 1..last).find(|&column| floors[column] > top || leads_down(top, column));
            let right = right.unwrap_or(last);
            let bottom = (top + 1..height).find(|&row| leads_right(row, left) || grid[row].width() <= left);
            let bottom = bottom.unwrap_or(height);
            floors[left..right].fill(bottom);
            boxes.entry(top).or_default().push((left..right, bottom));
        }
    }
    let tops: Vec<_> = boxes.keys().copied().collect();
    let mut lefts: Vec<_> = boxes.values().flatten().map(|(columns, _)| columns.start).collect();
    lefts.sort_unstable();
    lefts.dedup();
    let cell = |top: usize, (columns, bottom): &(Range<usize>, usize)| SourceCell {
        lines: grid[top + 1..*bottom].iter().map(|row| row.cut(columns.start + 1..columns.end)).collect(),
        more_rows: count_within(&tops, top + 1..*bottom),
        more_columns: count_within(&lefts, columns.start + 1..columns.end),
    };
    Some((boxes.iter().map(|(&top, row)| row.iter().map(|found| cell(top, found)).collect()).collect(), height))
}

fn count_within(sorted: &[usize], range: Range<usize>) -> usize {
    sorted.partition_point(|&value| value < range.end) - sorted.partition_point(|&value| value < range.start)
}

fn is_rule(line: &Line, mark: char) -> bool {
    line.text.starts_with(mark) && line.text.chars().all(|other| other == mark || other == ' ')
}

/// The columns at which the strokes of a rule begin.
fn strokes(rule: &Line) -> Vec<usize> {
    let bytes = rule.text.as_bytes();
    (0..bytes.len()).filter(|&at| bytes[at] != b' ' && (at == 0 || bytes[at - 1] == b' ')).collect()
}

pub fn simple<'a>(lines: &[Line<'a>]) -> Option<Table<'a>> {
    let starts = is_rule(&lines[0], '=').then(|| strokes(&lines[0])).filter(|starts| starts.len() > 1)?;
    let mut borders = (1..lines.len()).filter(|&at| is_rule(&lines[at], '='));
    let second = borders.next()?;
    let goes_on = lines.get(second + 1).is_some_and(|next| !next.is_blank());
    let end = if goes_on { borders.next().unwrap_or(second) } else { second };
    let edge = lines[0].indent;
    let is_any_rule = |line: &Line| line.text.len() > 3 && (is_rule(line, '=') || is_rule(line, '-'));
    let (mut rows, mut at) = (Vec::new(), 1);
    while at < end {
        if lines[at].is_blank() || is_any_rule(&lines[at]) {
            at += 1;
            continue;
        }
        // A line with nothing in the first column goes on with the row above it.
        let next = at + 1 + count_while(&lines[at + 1..end], |line| line.is_blank() || line.indent >= edge + starts[1]);
        let merged = is_any_rule(&lines[next]).then(|| strokes(&lines[next]));
        rows.push(simple_row(&lines[at..next], edge, merged.as_deref().unwrap_or(&starts), &starts));
        at = next;
    }
    Some((rows, end + 1))
}

/// `starts` are the columns at which this row's cells begin, and `columns` those of the whole table.
fn simple_row<'a>(lines: &[Line<'a>], edge: usize, starts: &[usize], columns: &[usize]) -> Vec<SourceCell<'a>> {
    let mut cells: Vec<SourceCell> = Vec::new();
    for line in lines {
        let ruled = Ruled::new(line, edge);
        for (index, &start) in starts.iter().enumerate().take_while(|&(_, &start)| start < ruled.width()) {
            let end = starts.get(index + 1).copied().unwrap_or(usize::MAX);
            if index == cells.len() {
                cells.push(SourceCell { more_columns: count_within(columns, start + 1..end), ..SourceCell::default() });
            }
            let cell = &mut cells[index].lines;
            let follows_blank = cell.last().is_some_and(|last| last.number + 1 < line.number);
            cell.extend(follows_blank.then(|| Line::new("", line.number - 1)));
            cell.push(ruled.cut(start..end));
        }
    }
    cells
}
