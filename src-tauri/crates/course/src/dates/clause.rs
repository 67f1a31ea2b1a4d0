//! Decides, from the words around it, whether a date is a deadline, an exam or neither.

use super::clock::Clock;
use super::tokens::{Token, content, holds, without_asides};
use super::wording::{self, Lead, is_exam_and_no_task, is_exam_word, names_exam, names_hand_in};
use super::words::Cue::*;
use super::written::Mention;
use crate::terms::DateKind;

/// How many content words may part a date from the word that makes it a deadline or an exam.
const REACH: usize = 9;

/// A date and the words that belong to it.
pub struct Clause<'a> {
    pub date: &'a Mention,
    /// From the start of the sentence to the date.
    pub opening: &'a [Token],
    /// From the previous date.
    pub before: &'a [Token],
    /// To the next date.
    pub after: &'a [Token],
    /// Whether it is the sentence's first date, and whether its last.
    pub first: bool,
    pub last: bool,
    pub clock: Option<&'a Clock>,
}

/// What is in the bracket that the words begin with.
pub fn bracket(tokens: &[Token]) -> &[Token] {
    match tokens {
        [open, rest @ ..] if open.is("(") => rest.split(|t| t.is(")")).next().unwrap_or_default(),
        _ => &[],
    }
}

/// Whether a bracketed remark cancels the date beside it, as "(late)" does and "(no late work)" does not.
fn qualifies(tokens: &[Token]) -> bool {
    holds(bracket(tokens), &[Veto]) && !bracket(tokens).iter().any(|t| t.is("no"))
}

impl Clause<'_> {
    /// The words that lead up to the date, back to and including the nearest content word. The "class" of "before class
    /// on" is skipped.
    fn approach(&self) -> &[Token] {
        &self.before[self.before.iter().rposition(|t| t.is_content() && !t.has(Event)).unwrap_or(0)..]
    }

    pub fn is_void(&self) -> bool {
        // A closed bracket is an aside, and "no" reaches only to the next comma.
        let mut depth = 0_usize;
        let mut own_clause = true;
        let vetoed = self.before.iter().rev().any(|t| {
            depth = (depth + usize::from(t.is(")"))).saturating_sub(usize::from(t.is("(")));
            own_clause &= !t.is(",");
            depth == 0 && t.has(Veto) && (own_clause || !t.is("no"))
        });
        let remark = self.before.iter().rposition(|t| t.has(Due)).is_some_and(|at| qualifies(&self.before[at + 1..]));
        let is_supposed = self.opening.first().is_some_and(|t| t.is("if")) && !self.opening.iter().any(|t| t.is(","));
        vetoed || remark || is_supposed || (holds(self.approach(), &[Replaced]) && !holds(self.approach(), &[Until]))
    }

    pub fn starts_period(&self) -> bool {
        holds(self.approach(), &[From]) && !holds(self.approach(), &[Until])
    }

    pub fn is_called_off(&self) -> bool {
        let remark = self.after.iter().find(|t| t.is_content());
        self.last && content(self.after) <= 2 && remark.is_some_and(|t| t.has(CalledOff))
    }

    /// Whether it moves the date before it: it says "extended to" or the like, and names no work of its own.
    pub fn announces_move(&self) -> bool {
        self.is_new() && !holds(self.before, &[Task, Exam])
    }

    pub fn is_new(&self) -> bool {
        let at = self.before.iter().rposition(|t| t.has(Moved));
        at.is_some_and(|at| self.before[at..].iter().all(|t| !t.is_content() || t.any(&[Moved, Due])))
    }

    pub fn has_no_subject(&self) -> bool {
        self.before.iter().all(|t| !t.is_content() || t.any(&[Moved, Due, Release]))
    }

    /// The second of "Oct 15 and Oct 16", unless it opens an entry of its own.
    pub fn is_alternative(&self) -> bool {
        self.before.iter().any(|t| t.has(And) || t.is("&") || t.is("/") || t.is(","))
            && !self.after.first().is_some_and(|t| t.is(":"))
            && !qualifies(self.after)
    }

    /// The second of "Part 1 is due March 3 and part 2 March 10".
    pub fn is_parallel(&self) -> bool {
        let named =
            self.before.get(1..).is_some_and(|rest| rest.iter().all(|t| !t.is_content() || t.any(&[Task, Part])));
        named && self.before[0].has(And) && content(self.before) > 0 && !holds(self.before, &[Verb, Sitting])
    }

    /// The second of "The midterm is on March 3 and the final on May 20".
    pub fn is_next_exam(&self) -> bool {
        self.before.first().is_some_and(|t| t.has(And) || t.is(","))
            && content(self.before) == 1
            && holds(self.before, &[ExamAlone])
    }

    pub fn kind(&self, lead: &Lead) -> Option<DateKind> {
        let counted = self.before.last().is_some_and(|t| t.is_content() && !t.any(&[Due, Submit, Exam, Moved]));
        let equals = self.before.last().is_some_and(|t| t.has(Verb)) && !holds(self.before, &[Due, Exam]);
        // "4.3. Helper links" is a section.
        let is_section = self.opening.is_empty()
            && !self.date.written.is_slashed()
            && self.after.first().is_some_and(|t| t.is("."))
            && self.date.written.month < 10;
        if (self.date.doubtful && (counted || equals || is_section) && !self.is_stage()) || self.is_offset() {
            return None;
        }
        let kind = self.stated(lead).or_else(|| self.stated_after()).or_else(|| self.led(lead));
        let kind = kind.or_else(|| (self.is_stage() || self.has_closing_hour(lead)).then_some(DateKind::Deadline))?;
        let subject = match () {
            () if holds(self.before, &[Task]) => self.before,
            () if content(self.opening) == 0 && self.last => &without_asides(self.after),
            () => self.opening,
        };
        Some(if is_exam_and_no_task(subject) { DateKind::Exam } else { kind })
    }

    /// "Two days before the exam on May 20" is another day.
    fn is_offset(&self) -> bool {
        let counts = |pair: &[Token]| pair[0].any(&[Relative, Week, Quantity]) && pair[1].any(&[Until, From]);
        let at = self.before.windows(2).rposition(|pair| counts(pair) && !pair[0].has(From));
        let rest = at.map(|at| &self.before[at + 2..]);
        rest.is_some_and(|rest| holds(rest, &[Event, Exam]) && !holds(rest, &[Due, Until]))
    }

    /// "Milestone 1: March 3", and the second date of "due March 10, checkpoint March 3".
    fn is_stage(&self) -> bool {
        let word = self.before.iter().rfind(|t| !t.is(":"));
        let beside_due = holds(self.opening, &[Due]) || holds(self.after, &[Due]);
        let names = |t: &Token| t.has(Part) && t.has(KeyDates);
        let named = self.before.first().is_some_and(names)
            && self.before.iter().all(|t| names(t) || !t.word)
            && self.before.last().is_some_and(Token::is_mark);
        (beside_due && word.is_some_and(|t| t.has(Part) && t.has(Task)))
            || (named && !holds(self.after, &[Release, Opens, Event]))
    }

    /// Nothing but a deadline is at 23:59, and work that is dated "by 17:00" is due then.
    fn has_closing_hour(&self, lead: &Lead) -> bool {
        let Some(clock) = self.clock.filter(|clock| clock.start == clock.end && !lead.bars) else { return false };
        let remark = &self.after[..self.after.iter().position(Token::is_content).unwrap_or(self.after.len())];
        let until = holds(self.approach(), &[Until]) || holds(remark, &[Until]);
        let midnight = clock.end.hour() == 23 && clock.end.minute() >= 45;
        let work = holds(self.opening, &[Task]) || (lead.in_task && content(self.opening) <= 3);
        let other = |tokens| holds(tokens, &[Release, Opens, Event, ExamAside, From]);
        [until, midnight, work].into_iter().filter(|&sign| sign).count() >= 2
            && !other(self.before)
            && (content(self.before) > 0 || !other(self.after))
    }

    /// The kind that the nearest cue word before the date gives it.
    fn stated(&self, lead: &Lead) -> Option<DateKind> {
        let until = holds(self.approach(), &[Until]);
        let up_to = until || holds(self.approach(), &[To]);
        let for_work =
            (up_to && holds(self.opening, &[Task, Exam])) || (until && (lead.in_task || self.clock.is_some()));
        let is_numbered =
            self.before.windows(2).any(|pair| pair[0].capital && pair[0].is_content() && pair[1].number.is_some());
        let may_move_task = (holds(self.before, &[Task]) || (is_numbered && !holds(self.before, &[Exam, Week])))
            && !holds(self.before, &[Event, Release]);
        let mut distance = 0;
        for (at, token) in self.before.iter().enumerate().rev() {
            if token.has(Due) {
                return (distance <= REACH).then_some(DateKind::Deadline);
            }
            let between = &self.before[at + 1..];
            let labels = between.iter().any(|t| t.is(":"));
            // "Innlevering 2" is a name, and "innlevering 5. april" a deadline.
            let touches = distance == 0 && (!token.has(Task) || between.is_empty());
            let governs = touches || (!token.has(Task) && holds(between, &[Task]));
            // "Handed in on Moodle on March 3".
            let place = distance == 1
                && !token.has(Task)
                && matches!(between, [on, name, ..] if on.has(Filler) && name.capital && name.is_content());
            let near = distance <= 3 && !holds(between, &[Event]) && (labels || governs || place);
            let moves_task = token.has(Moved) && distance == 0 && may_move_task;
            if (token.has(Submit) && (until || near)) || (token.has(Finish) && for_work) || moves_task {
                return Some(DateKind::Deadline);
            }
            if token.any(&[Release, Opens]) && !(until && token.has(Opens)) {
                return None;
            }
            if is_exam_word(self.before, at) && !holds(&self.before[..at], &[Due, Submit]) {
                let elsewhere = until || holds(between, &[Relative]) || holds(&self.before[..at], &[From, Until]);
                if distance <= 5 && !elsewhere && names_exam(self.before) {
                    return Some(DateKind::Exam);
                }
            }
            distance += usize::from(token.is_content());
        }
        let open_task =
            holds(self.opening, &[Opens]) && holds(self.opening, &[Task]) && !holds(self.opening, &[ExamAside]);
        let verb_last = self.after.iter().filter(|t| t.is_content()).take(4).any(|t| {
            t.any(&[Submit, Due]) || (t.has(Finish) && (holds(self.after, &[Task]) || holds(self.opening, &[Task])))
        });
        let by = self.before.iter().rposition(|t| t.has(Until)).and_then(|at| self.before[..at].last());
        let labelled_by = by.is_some_and(|t| t.is(":") || t.is("(")) && names_hand_in(self.before);
        (until && (open_task || labelled_by || (verb_last && self.last))).then_some(DateKind::Deadline)
    }

    /// "March 3: Lab 2 due" and "March 3 (deadline)".
    fn stated_after(&self) -> Option<DateKind> {
        let is_week = holds(self.before, &[Week]) && self.date.written.weekday.is_none();
        let opens = self.first && self.before.iter().all(|t| !t.is_content() || t.any(&[Week, Event])) && !is_week;
        let marked = matches!(self.after, [open, word, close, ..] if open.is("(") && word.has(Due) && close.is(")"));
        let entry = || self.after.split(|t| t.is("+") && t.spaced).find_map(wording::entry);
        (opens && self.last).then(entry).flatten().or(marked.then_some(DateKind::Deadline))
    }

    /// "Lab 2: March 3" below "Due dates".
    fn led(&self, lead: &Lead) -> Option<DateKind> {
        // An "aula" is a class in one language, and a room in others.
        let other =
            |tokens: &[Token]| tokens.iter().any(|t| t.any(&[Release, Opens, Event, ExamAside, Veto]) && !t.has(Venue));
        let labelled = if content(self.before) == 0 {
            self.first
        } else {
            self.approach().iter().any(|t| !t.word || t.any(&[Until, To]))
        };
        let remark = self.after.split(|t| t.is("(")).next().unwrap_or_default();
        let foreign = other(self.before) || (content(self.before) == 0 && other(remark));
        let brief = content(self.before) <= 7 && content(remark) <= 6;
        let task = holds(self.before, &[Task, Due]) || holds(remark, &[Task, Due]);
        let fits = |kind| match kind {
            DateKind::Exam => !task,
            DateKind::Deadline => {
                !lead.mixed || names_hand_in(self.before) || wording::is_quiz(self.before) || names_hand_in(remark)
            }
        };
        lead.kind.filter(|&kind| labelled && brief && !foreign && fits(kind))
    }
}
