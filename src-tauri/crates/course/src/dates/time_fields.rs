//! A time of day on a line of its own, such as "Time: 09:00" below "Date: May 20".

use std::ops::Range;

use super::clock::Clock;
use super::passage::Passage;
use super::reading::Candidate;
use super::tokens::{Token, content};
use super::words::Cue::{BeforeHour, Date};

/// How many lines above its time a date may stand.
const REACH: usize = 2;

pub struct TimeField<'a> {
    line: usize,
    clock: &'a Clock,
}

impl TimeField<'_> {
    /// Gives the time to the date just above it, if that has none.
    pub fn complete(&self, candidates: &mut [Candidate]) {
        let mut recent = candidates.iter_mut().rev().take(8).map(|candidate| &mut candidate.claim);
        if let Some(claim) = recent.find(|claim| claim.line < self.line && self.line <= claim.line + REACH) {
            claim.time.get_or_insert(self.clock.hour(claim.kind));
        }
    }
}

pub fn in_text(passage: &Passage) -> impl Iterator<Item = TimeField<'_>> {
    let is_labelled = |sentence: &&Range<usize>| {
        is_label(passage.tokens[sentence.start..sentence.end].split(|t| !t.word).next().unwrap_or_default())
    };
    passage.sentences.iter().filter(is_labelled).filter_map(|sentence| value(passage, sentence))
}

pub fn in_table(rows: &[Vec<Passage>]) -> impl Iterator<Item = TimeField<'_>> {
    rows.iter().filter_map(|row| match &row[..] {
        [label, cell] if is_label(&label.tokens) => value(cell, &cell.all()),
        _ => None,
    })
}

fn is_label(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|t| t.any(&[Date, BeforeHour])) && content(tokens) == 0
}

/// One time, and no day of its own.
fn value<'a>(passage: &'a Passage, range: &Range<usize>) -> Option<TimeField<'a>> {
    let [clock] = passage.clocks_in(range) else { return None };
    let tokens = &passage.tokens[range.clone()];
    let has_day = !passage.dates_in(range).is_empty() || tokens.iter().any(|t| t.meaning.weekday.is_some());
    (!has_day && content(tokens) <= 2).then(|| TimeField { line: passage.line(clock.tokens.start), clock })
}
