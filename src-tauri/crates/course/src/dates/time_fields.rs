//! A time of day on a line of its own, such as "Time: 09:00" below "Date: May 20".

use std::ops::Range;

use super::passage::Passage;
use super::reading::Candidate;
use super::tokens::{Token, content};
use super::words::Cue::{BeforeHour, Date};

/// How many lines above its time a date may stand.
const REACH: usize = 2;

pub fn in_text(passage: &Passage, candidates: &mut [Candidate]) {
    for sentence in &passage.sentences {
        if is_label(passage.tokens[sentence.clone()].split(|t| !t.word).next().unwrap_or_default()) {
            complete(passage, sentence, candidates);
        }
    }
}

pub fn in_table(rows: &[Vec<Passage>], candidates: &mut [Candidate]) {
    for row in rows {
        match &row[..] {
            [label, cell] if is_label(&label.tokens) => complete(cell, &(0..cell.tokens.len()), candidates),
            _ => {}
        }
    }
}

fn is_label(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|t| t.any(&[Date, BeforeHour])) && content(tokens) == 0
}

/// If the words give one time and no day of their own, the date just above them takes that time, unless it has one.
fn complete(passage: &Passage, range: &Range<usize>, candidates: &mut [Candidate]) {
    let [clock] = passage.clocks_in(range) else { return };
    let tokens = &passage.tokens[range.clone()];
    let has_day = !passage.dates_in(range).is_empty() || tokens.iter().any(|t| t.meaning.weekday.is_some());
    if has_day || content(tokens) > 2 {
        return;
    }
    let line = passage.line(clock.tokens.start);
    let mut recent = candidates.iter_mut().rev().take(8).map(|candidate| &mut candidate.claim);
    if let Some(claim) =
        recent.find(|claim| claim.written().is_some() && claim.line < line && line <= claim.line + REACH)
    {
        claim.time.get_or_insert(clock.hour(claim.kind));
    }
}
