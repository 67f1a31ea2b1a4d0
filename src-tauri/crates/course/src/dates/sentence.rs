//! The dates of a sentence, where one may replace another, end its range or share its purpose.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::clause::Clause;
use super::clock::Hour;
use super::habits::{is_at_class, is_due_at_class};
use super::implied::{self, Anchor, Timing};
use super::passage::Passage;
use super::tokens::{content, holds, without_asides};
use super::wording::{Lead, is_quiz};
use super::words::Cue::*;
use super::written::{Mention, Written};
use super::{doubts, title};
use crate::terms::DateKind;

/// In days. A longer range is an exam period, not an exam.
const LONGEST_EXAM: i8 = 3;
const LONGEST_ORAL: i8 = 4;
/// In days: how long an exam that is taken at home may be open.
pub const LONGEST_WINDOW: i8 = 14;

/// A day that the text marks as a deadline or an exam.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub kind: DateKind,
    pub day: Day,
    pub line: usize,
    pub time: Option<Hour>,
    /// What the text calls it, if it does.
    pub label: Option<String>,
    pub anchor: Anchor,
    /// It says that it replaces another date.
    pub moved: bool,
    /// It is a quiz that is held on its day, and not handed in.
    pub is_sitting: bool,
    /// It is due when that day's class begins.
    pub is_at_class: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Day {
    Written(Written),
    /// With the words that say so.
    Implied(Timing, String),
}

impl Claim {
    pub fn new(kind: DateKind, date: &Mention, line: usize, time: Option<Hour>, label: Option<String>) -> Self {
        Self::on(kind, Day::Written(date.written), line, time, label)
    }

    pub fn on(kind: DateKind, day: Day, line: usize, time: Option<Hour>, label: Option<String>) -> Self {
        Self { kind, day, line, time, label, anchor: Anchor::Page, moved: false, is_sitting: false, is_at_class: false }
    }

    pub fn written(&self) -> Option<Written> {
        if let Day::Written(written) = self.day { Some(written) } else { None }
    }
}

pub fn claims(passage: &Passage, lead: &Lead) -> Vec<Claim> {
    let mut found: Vec<Claim> = Vec::new();
    let mut own_lead = None;
    // The work that the line above names.
    let mut above: Option<String> = None;
    for sentence in &passage.sentences {
        let tokens = &passage.tokens[sentence.clone()];
        let earlier = found.len();
        in_sentence(passage, sentence, own_lead.as_ref().unwrap_or(lead), &mut found);
        if found.len() == earlier && !lead.bars {
            found.extend(implied::beside_date(passage, sentence));
        }
        for claim in found.iter_mut().skip(earlier).filter(|claim| claim.label.is_none()) {
            claim.label.clone_from(&above);
        }
        above = tokens.last().filter(|t| t.is("\n")).and_then(|_| title::opening_work(passage, tokens));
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
            let days = date.written.days_after(dates[index - 1].written);
            let longest = if holds(&tokens[sentence.clone()], &[Oral]) { LONGEST_ORAL } else { LONGEST_EXAM };
            let brief = days.is_some_and(|days| days <= longest);
            let exam_days = !moved && previous_kind == Some(DateKind::Exam);
            if previous_claimed {
                label = if exam_days && brief { found.last().cloned() } else { found.pop() }.and_then(|old| old.label);
            }
            let is_window =
                days.is_some_and(|days| days <= LONGEST_WINDOW) && holds(&tokens[sentence.clone()], &[TakenHome]);
            if previous_claimed && exam_days && !brief && !is_window {
                let period = Day::Implied(Timing::Vague, doubts::quote(passage, &tokens[sentence.clone()]));
                found.push(Claim::on(DateKind::Exam, period, passage.line(date.tokens.start), None, label.clone()));
            }
            previous_kind.filter(|_| brief || is_window || !exam_days)
        } else if listed && !range && !is_void && clause.is_alternative() {
            label = clause.bracketed_label(passage).or_else(|| found.last()?.label.clone());
            previous_kind
        } else if previous_claimed && previous_kind == Some(DateKind::Deadline) && clause.is_parallel() {
            previous_kind
        } else if previous_claimed && previous_kind == Some(DateKind::Exam) && clause.is_next_exam() {
            label = title::in_words(passage, clause.before);
            previous_kind
        } else if clause.first
            && moved
            && clause.has_no_subject()
            && !is_void
            && found.last().is_some_and(|it| it.written().is_some())
        {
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
        found.push(Claim {
            moved: moved || clause.is_new(),
            is_sitting: is_quiz(&tokens[sentence.clone()]),
            is_at_class: is_due_at_class(clause.before) || is_at_class(clause.after),
            ..Claim::new(kind, date, line, time, label)
        });
    }
}
