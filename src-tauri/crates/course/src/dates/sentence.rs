//! The dates of a sentence, where one may replace another, end its range or share its purpose.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::clause::Clause;
use super::clock::Hour;
use super::passage::Passage;
use super::tokens::{content, holds, without_asides};
use super::wording::Lead;
use super::words::Cue::*;
use super::written::{Mention, Written};
use crate::terms::DateKind;

/// In days. A longer range is an exam period, not an exam.
const LONGEST_EXAM: i8 = 3;

/// A date that the text marks as a deadline or an exam.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub kind: DateKind,
    pub written: Written,
    pub line: usize,
    pub time: Option<Hour>,
    /// What the text calls it, if it does.
    pub label: Option<String>,
    /// The weekday meant, where the date is only that of the week's beginning.
    pub in_week: Option<i8>,
    /// It says that it replaces another date.
    pub moved: bool,
}

impl Claim {
    pub fn new(kind: DateKind, date: &Mention, line: usize, time: Option<Hour>, label: Option<String>) -> Self {
        Self { kind, written: date.written, line, time, label, in_week: None, moved: false }
    }
}

pub fn claims(passage: &Passage, lead: &Lead) -> Vec<Claim> {
    let mut found: Vec<Claim> = Vec::new();
    let mut own_lead = None;
    for sentence in &passage.sentences {
        let tokens = &passage.tokens[sentence.clone()];
        in_sentence(passage, sentence, own_lead.as_ref().unwrap_or(lead), &mut found);
        let label = content(tokens) == 1 && holds(tokens, &[Due, Submit, Exam, Release]);
        let introduces = label || tokens.iter().rfind(|t| !t.is("\n")).is_some_and(|t| t.is(":"));
        if introduces && passage.dates_in(sentence).is_empty() {
            own_lead = Some(Lead::of_sentence(passage, sentence));
        }
    }
    found
}

/// Adds the sentence's claims to `found`, and takes out those that they replace.
fn in_sentence(passage: &Passage, sentence: &Range<usize>, lead: &Lead, found: &mut Vec<Claim>) {
    let tokens = &passage.tokens;
    let dates = passage.dates_in(sentence);
    // The previous date's kind, even if something has replaced that date.
    let mut previous_kind: Option<DateKind> = None;
    let mut previous_claimed = false;
    for (index, date) in dates.iter().enumerate() {
        let start = index.checked_sub(1).map_or(sentence.start, |at| dates[at].tokens.end);
        let end = dates.get(index + 1).map_or(sentence.end, |next| next.tokens.start).max(date.tokens.end);
        let clause = Clause {
            date,
            opening: &tokens[sentence.start..date.tokens.start],
            before: &tokens[start..date.tokens.start],
            after: &tokens[date.tokens.end..end],
            first: index == 0,
            last: index + 1 == dates.len(),
            clock: passage.clock_of(date, &(start..end), index + 1 == dates.len()),
        };
        let joined = !clause.first && content(clause.before) == 0;
        let listed = previous_claimed && content(&without_asides(clause.before)) == 0;
        let arrow = joined && clause.before.iter().any(|t| t.is("→") || t.is(">"));
        let range = joined && clause.before.iter().any(|t| t.is("-") || t.any(&[To, Until])) && !arrow;
        let moved = clause.announces_move() || arrow || (range && holds(clause.opening, &[Moved]));
        let is_void = clause.is_void();
        let mut label = None;
        let kind = if previous_kind.is_some() && (moved || range) && !is_void {
            let brief = date.written.days_after(dates[index - 1].written).is_some_and(|days| days <= LONGEST_EXAM);
            let exam_days = !moved && previous_kind == Some(DateKind::Exam);
            if previous_claimed {
                label = if exam_days && brief { found.last().cloned() } else { found.pop() }.and_then(|old| old.label);
            }
            previous_kind.filter(|_| brief || !exam_days)
        } else if listed && !range && !is_void && clause.is_alternative() {
            label = clause.bracketed_label(passage).or_else(|| found.last()?.label.clone());
            previous_kind
        } else if previous_claimed && previous_kind == Some(DateKind::Deadline) && clause.is_parallel() {
            previous_kind
        } else if clause.first && moved && clause.has_no_subject() && !is_void && !found.is_empty() {
            found.pop().map(|old| {
                label = old.label;
                old.kind
            })
        } else {
            clause.kind(lead)
        };
        let claimed = kind.filter(|_| !is_void && !clause.starts_period() && !clause.is_called_off());
        previous_kind = kind;
        previous_claimed = claimed.is_some();
        let Some(kind) = claimed else { continue };
        let time = clause.clock.map(|clock| clock.hour(kind)).or(lead.time);
        let label = label.or_else(|| clause.label(passage));
        let line = passage.line(date.tokens.start);
        found.push(Claim { moved: moved || clause.is_new(), ..Claim::new(kind, date, line, time, label) });
    }
}
