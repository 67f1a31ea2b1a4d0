//! What was sent as numbered rows: by itself, or beside the file as it is now.

use std::ops::Range;
use std::time::Instant;

use lectern_types::{LineRange, counted, grouped};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::align::{Aligner, Step};
use super::excerpt::{Excerpt, Run};
use crate::ranges::spell;

/// How many unchanged lines stand on each side of a change.
const CONTEXT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "ListingRow")]
pub struct Row {
    pub kind: RowKind,
    /// Its line in the file as it was sent, and in the file now.
    pub sent: Option<usize>,
    pub now: Option<usize>,
    pub text: String,
    /// The part of an edited line that differs, in UTF-16 units.
    pub edit: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "ListingRowKind")]
pub enum RowKind {
    Line,
    Removed,
    Added,
    /// Lectern's own words about lines that are not shown.
    Gap,
}

impl Row {
    fn new(kind: RowKind, sent: Option<usize>, now: Option<usize>, text: &str) -> Self {
        Self { kind, sent, now, text: text.to_owned(), edit: None }
    }

    pub fn gap(text: String) -> Self {
        Self { kind: RowKind::Gap, sent: None, now: None, text, edit: None }
    }
}

/// The lines as they were sent, with a row for each gap.
pub fn listing(excerpt: &Excerpt) -> Vec<Row> {
    let mut rows = Vec::new();
    for (number, line) in excerpt.runs.iter().flat_map(Run::numbered) {
        rows.push(Row::new(RowKind::Line, Some(number), None, line));
        if excerpt.broken == Some(number) {
            rows.push(Row::gap(format!("Not sent: the rest of line {number}")));
        }
    }
    with_gaps(excerpt, rows)
}

/// What has become of the lines that were sent. Empty if they all still stand, wherever they have moved.
pub fn diff(excerpt: &Excerpt, now: &str, deadline: Instant) -> Vec<Row> {
    let now: Vec<&str> = now.split_terminator('\n').collect();
    if excerpt.runs.is_empty() {
        return (1..).zip(now).map(|(number, line)| Row::new(RowKind::Added, None, Some(number), line)).collect();
    }
    let aligner = Aligner::new(&now, deadline);
    let mut rows = Vec::new();
    let mut shift = 0;
    for run in &excerpt.runs {
        let near = (run.first - 1).saturating_add_signed(shift);
        let old: Vec<&str> = run
            .numbered()
            .map(|(number, line)| match excerpt.broken == Some(number) {
                true => completed(line, &now, near + number - run.first),
                false => line,
            })
            .collect();
        let steps = match excerpt.whole {
            true => aligner.steps(&old, 0..now.len()),
            false => aligner.run(&old, near, now.len() == excerpt.total),
        };
        if let Some(step) = steps.iter().rfind(|step| step.same) {
            shift = step.new.start as isize - (run.first - 1 + step.old.start) as isize;
        }
        for (at, step) in steps.iter().enumerate() {
            match step.same {
                true => rows.extend(unchanged(run, step, at > 0, at + 1 < steps.len())),
                false => rows.extend(changed(run, step, &now)),
            }
        }
    }
    let differs = rows.iter().any(|row| matches!(row.kind, RowKind::Added | RowKind::Removed));
    if differs { with_gaps(excerpt, rows) } else { Vec::new() }
}

/// Inserts a gap row for each run of lines that the rows skip.
fn with_gaps(excerpt: &Excerpt, rows: Vec<Row>) -> Vec<Row> {
    let gap = |lines: Range<usize>| {
        let overlap = |run: &Run| lines.end.min(run.first + run.lines.len()).saturating_sub(lines.start.max(run.first));
        let sent: usize = excerpt.runs.iter().map(overlap).sum();
        Row::gap(match (sent, lines.len() - sent) {
            (0, _) => format!("Not sent: {}", spell(&[LineRange { first: lines.start, last: lines.end - 1 }])),
            (_, 0) => counted(sent, "unchanged line"),
            (_, unsent) => format!("{}, and {} not sent", counted(sent, "unchanged line"), grouped(unsent)),
        })
    };
    let mut all = Vec::new();
    let mut next = 1;
    for row in rows {
        if let Some(number) = row.sent {
            all.extend((next < number).then(|| gap(next..number)));
            next = number + 1;
        }
        all.push(row);
    }
    all.extend((next <= excerpt.total).then(|| gap(next..excerpt.total + 1)));
    all
}

/// A line of which only the start was sent is unchanged if a line still starts that way.
fn completed<'a>(start: &'a str, now: &[&'a str], near: usize) -> &'a str {
    let fitting = now.iter().enumerate().filter(|(_, line)| line.starts_with(start));
    fitting.min_by_key(|(at, _)| at.abs_diff(near)).map_or(start, |(_, line)| line)
}

fn unchanged(run: &Run, step: &Step, after_change: bool, before_change: bool) -> Vec<Row> {
    let row = |offset: usize| {
        let at = step.old.start + offset;
        Row::new(RowKind::Line, Some(run.first + at), Some(step.new.start + offset + 1), &run.lines[at])
    };
    let length = step.old.len();
    let (head, tail) = (CONTEXT * usize::from(after_change), CONTEXT * usize::from(before_change));
    if length <= head + tail + 1 {
        return (0..length).map(row).collect();
    }
    (0..head).chain(length - tail..length).map(row).collect()
}

fn changed(run: &Run, step: &Step, now: &[&str]) -> Vec<Row> {
    let removed = |at: usize| Row::new(RowKind::Removed, Some(run.first + at), None, &run.lines[at]);
    let mut removed: Vec<Row> = step.old.clone().map(removed).collect();
    let mut added: Vec<Row> =
        step.new.clone().map(|at| Row::new(RowKind::Added, None, Some(at + 1), now[at])).collect();
    if removed.len() == added.len() {
        removed.iter_mut().zip(&mut added).for_each(|(old, new)| mark_edit(old, new));
    }
    removed.append(&mut added);
    removed
}

/// Marks the words between what two lines begin and end with alike, unless that is most of them.
fn mark_edit(old: &mut Row, new: &mut Row) {
    let (a, b) = (words(&old.text), words(&new.text));
    let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let units = |words: &[&str]| words.iter().map(|word| word.encode_utf16().count()).sum::<usize>();
    let span = |words: &[&str]| {
        Some((units(&words[..start]), units(&words[..words.len() - end]))).filter(|(from, to)| from < to)
    };
    if 3 * (start + end) >= a.len().min(b.len()) {
        (old.edit, new.edit) = (span(&a), span(&b));
    }
}

/// Words, and each other character by itself.
fn words(mut line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = line.chars().next() {
        let length = line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len()).max(first.len_utf8());
        words.push(&line[..length]);
        line = &line[length..];
    }
    words
}
