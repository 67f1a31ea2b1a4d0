//! Decides, from the sentence around it, whether a date is a deadline, an exam or neither.

use std::ops::Range;

use jiff::civil::Time;
use serde::{Deserialize, Serialize};

use super::passage::Passage;
use super::title;
use super::tokens::{Token, content, holds};
use super::wording::{self, Kind, Lead, is_exam_word, names_exam};
use super::words::Cue::*;
use super::written::{Mention, Written};

/// How many content words may part a date from the word that makes it a deadline or an exam.
const REACH: usize = 9;
/// In days. A longer range is an exam period, not an exam.
const LONGEST_EXAM: i8 = 3;

/// A date that the text gives a purpose.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub kind: Kind,
    pub written: Written,
    pub line: usize,
    pub time: Option<Time>,
    /// What the text calls it, if it does.
    pub label: Option<String>,
}

/// A date and the words that belong to it.
struct Clause<'a> {
    date: &'a Mention,
    /// From the start of the sentence to the date.
    opening: &'a [Token],
    /// From the previous date.
    before: &'a [Token],
    /// To the next date.
    after: &'a [Token],
    last: bool,
}

pub fn claims(passage: &Passage, lead: &Lead) -> Vec<Claim> {
    let mut found: Vec<Claim> = Vec::new();
    let mut own_lead = None;
    for sentence in &passage.sentences {
        let tokens = &passage.tokens[sentence.clone()];
        let stated = in_sentence(passage, sentence, own_lead.as_ref().unwrap_or(lead), &mut found);
        found.extend(stated);
        let label = content(tokens) == 1 && holds(tokens, &[Due, Submit, Exam, Release]);
        let introduces = label || tokens.iter().rfind(|t| !t.is("\n")).is_some_and(|t| t.is(":"));
        if introduces && passage.dates_in(sentence).is_empty() {
            own_lead = Some(Lead::of_sentence(passage, sentence));
        }
    }
    found
}

fn in_sentence(passage: &Passage, sentence: &Range<usize>, lead: &Lead, earlier: &mut Vec<Claim>) -> Vec<Claim> {
    let (tokens, dates) = (&passage.tokens, passage.dates_in(sentence));
    let mut found: Vec<Claim> = Vec::new();
    // What the previous date would be, had nothing replaced it, and whether it was claimed.
    let mut previous: (Option<Kind>, bool) = (None, false);
    for (index, date) in dates.iter().enumerate() {
        let start = index.checked_sub(1).map_or(sentence.start, |at| dates[at].tokens.end);
        let end = dates.get(index + 1).map_or(sentence.end, |next| next.tokens.start).max(date.tokens.end);
        let clause = Clause {
            date,
            opening: &tokens[sentence.start..date.tokens.start],
            before: &tokens[start..date.tokens.start],
            after: &tokens[date.tokens.end..end],
            last: index + 1 == dates.len(),
        };
        let joined = index > 0 && content(clause.before) == 0;
        let arrow = joined && clause.before.iter().any(|t| t.is("→") || t.is(">"));
        let range = joined && clause.before.iter().any(|t| t.is("-") || t.any(&[To, Until])) && !arrow;
        let moved = clause.announces_move() || arrow || (range && holds(clause.opening, &[Moved]));
        let mut label = None;
        let kind = if index > 0 && previous.0.is_some() && (moved || range) && !clause.is_void() {
            let since = dates[index - 1].written;
            let brief = since.month == date.written.month && date.written.day - since.day <= LONGEST_EXAM;
            let exam_days = !moved && previous.0 == Some(Kind::Exam);
            if previous.1 {
                label = if exam_days && brief { found.last().cloned() } else { found.pop() }.and_then(|old| old.label);
            }
            previous.0.filter(|_| brief || !exam_days)
        } else if joined && !range && previous.1 && !clause.is_void() && clause.is_alternative() {
            label = found.last().and_then(|claim| claim.label.clone());
            previous.0
        } else if index == 0 && moved && clause.has_no_subject() && !earlier.is_empty() && !clause.is_void() {
            earlier.pop().map(|old| {
                label = old.label;
                old.kind
            })
        } else {
            clause.kind(lead, index == 0)
        };
        let claimed = kind.filter(|_| !clause.is_void() && !clause.starts_period() && !clause.is_called_off());
        previous = (kind, claimed.is_some());
        let Some(kind) = claimed else { continue };
        let clock = passage.clock_of(date, &(start..end), clause.last);
        let time = clock.map(|clock| kind.time(clock));
        let label = label.or_else(|| clause.label(passage, index == 0));
        let line = passage.line(date.tokens.start);
        found.push(Claim { kind, written: date.written, line, time: time.or(lead.time), label });
    }
    found
}

impl Clause<'_> {
    /// The words before the date, back to the nearest one with content, which is included.
    fn approach(&self) -> &[Token] {
        &self.before[self.before.iter().rposition(Token::is_content).unwrap_or(0)..]
    }

    fn is_void(&self) -> bool {
        // A closed bracket is an aside, and "no" reaches only to the next comma.
        let mut depth = 0_usize;
        let mut own_clause = true;
        let vetoed = self.before.iter().rev().any(|t| {
            depth = (depth + usize::from(t.is(")"))).saturating_sub(usize::from(t.is("(")));
            own_clause &= !t.is(",");
            depth == 0 && t.has(Veto) && (own_clause || !t.is("no"))
        });
        vetoed || (holds(self.approach(), &[Replaced]) && !holds(self.approach(), &[Until]))
    }

    fn starts_period(&self) -> bool {
        holds(self.approach(), &[From]) && !holds(self.approach(), &[Until])
    }

    fn is_called_off(&self) -> bool {
        let remark = self.after.iter().find(|t| t.is_content());
        self.last && content(self.after) <= 2 && remark.is_some_and(|t| t.has(CalledOff))
    }

    fn announces_move(&self) -> bool {
        let at = self.before.iter().rposition(|t| t.has(Moved));
        at.is_some_and(|at| self.before[at..].iter().all(|t| !t.is_content() || t.any(&[Moved, Due])))
            && !holds(self.before, &[Task, Exam])
    }

    fn has_no_subject(&self) -> bool {
        self.before.iter().all(|t| !t.is_content() || t.any(&[Moved, Due, Release]))
    }

    /// The second of "Oct 15 and Oct 16", unless it opens an entry of its own.
    fn is_alternative(&self) -> bool {
        self.before.iter().any(|t| t.has(And) || t.is("&") || t.is("/") || t.is(","))
            && !self.after.first().is_some_and(|t| t.is(":"))
    }

    fn kind(&self, lead: &Lead, first: bool) -> Option<Kind> {
        if self.date.doubtful
            && self.before.last().is_some_and(|t| t.is_content() && !t.any(&[Due, Submit, Exam, Moved]))
        {
            return None;
        }
        let kind = self.stated(lead).or_else(|| self.stated_after(first)).or_else(|| self.led(lead, first))?;
        let subject = if holds(self.before, &[Task]) { self.before } else { self.opening };
        let exam = names_exam(subject) && !holds(subject, &[Task]);
        Some(if exam { Kind::Exam } else { kind })
    }

    /// By the nearest telling word before the date.
    fn stated(&self, lead: &Lead) -> Option<Kind> {
        let until = holds(self.approach(), &[Until]);
        let up_to = until || holds(self.approach(), &[To]);
        let for_work = (up_to && holds(self.opening, &[Task, Exam])) || (until && lead.in_task);
        let mut distance = 0;
        for (at, token) in self.before.iter().enumerate().rev() {
            if token.has(Due) {
                return (distance <= REACH).then_some(Kind::Deadline);
            }
            let between = &self.before[at + 1..];
            let labels = between.iter().any(|t| t.is(":"));
            let governs = !token.has(Task) && (distance == 0 || holds(between, &[Task]));
            let near = distance <= 3 && !holds(between, &[Event]) && (labels || governs);
            if (token.has(Submit) && (until || near)) || (token.has(Finish) && for_work) {
                return Some(Kind::Deadline);
            }
            if token.has(Moved)
                && distance == 0
                && holds(self.before, &[Task])
                && !holds(self.before, &[Event, Release])
            {
                return Some(Kind::Deadline);
            }
            if token.any(&[Release, Opens]) && !(until && token.has(Opens)) {
                return None;
            }
            if is_exam_word(self.before, at) && !holds(&self.before[..at], &[Due, Submit]) {
                let elsewhere = until || holds(between, &[Relative]) || holds(&self.before[..at], &[From, Until]);
                if distance <= 5 && !elsewhere && names_exam(self.before) {
                    return Some(Kind::Exam);
                }
            }
            distance += usize::from(token.is_content());
        }
        let open_task =
            holds(self.opening, &[Opens]) && holds(self.opening, &[Task]) && !holds(self.opening, &[ExamAside]);
        let verb_last = self.after.iter().filter(|t| t.is_content()).take(4).any(|t| t.any(&[Submit, Due]));
        (until && (open_task || (verb_last && self.last))).then_some(Kind::Deadline)
    }

    /// "March 3: Lab 2 due" and "March 3 (deadline)".
    fn stated_after(&self, first: bool) -> Option<Kind> {
        let opens = first && self.before.iter().all(|t| !t.is_content() || t.has(Week)) && !self.is_week();
        let marked = matches!(self.after, [open, word, close, ..] if open.is("(") && word.has(Due) && close.is(")"));
        wording::entry(self.after).filter(|_| opens && self.last).or(marked.then_some(Kind::Deadline))
    }

    fn is_week(&self) -> bool {
        holds(self.before, &[Week]) && self.date.written.weekday.is_none()
    }

    /// "Lab 2: March 3" below "Due dates".
    fn led(&self, lead: &Lead, first: bool) -> Option<Kind> {
        let other = |tokens: &[Token]| holds(tokens, &[Release, Opens, Event, ExamAside, Veto]);
        let labelled = if content(self.before) == 0 {
            first
        } else {
            self.approach().iter().any(|t| t.is_mark() || t.any(&[Until, To]))
        };
        let remark = self.after.split(|t| t.is("(")).next().unwrap_or_default();
        let foreign = other(self.before) || (content(self.before) == 0 && other(remark));
        let brief = content(self.before) <= 7 && content(remark) <= 6;
        let task = holds(self.before, &[Task, Due]) || holds(remark, &[Task, Due]);
        lead.kind.filter(|&kind| {
            labelled && brief && !foreign && if kind == Kind::Exam { !task } else { task || !lead.mixed }
        })
    }

    fn label(&self, passage: &Passage, first: bool) -> Option<String> {
        let opening =
            || title::in_words(passage, self.opening).filter(|_| !first && holds(self.opening, &[Task, Exam]));
        let after =
            || title::in_words(passage, self.after).filter(|_| content(self.before) == 0 || holds(self.after, &[Task]));
        let after = || after().filter(|_| self.last && holds(self.after, &[Task, Exam, Due]));
        title::in_words(passage, self.before).or_else(opening).or_else(after)
    }
}
