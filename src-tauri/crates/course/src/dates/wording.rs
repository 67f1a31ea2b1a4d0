//! What a few words, such as a heading, a label or a table cell, say a date is for.

use std::ops::Range;

use super::clock::Hour;
use super::passage::Passage;
use super::title::numbered_work;
use super::tokens::{Token, content, holds, without_asides};
use super::words::Cue::*;
use crate::terms::DateKind;

/// What a heading, a column or a line such as "Due dates:" says of the dates below it.
#[derive(Clone, Debug, Default)]
pub struct Lead {
    pub kind: Option<DateKind>,
    /// The dates below are known to be something else.
    pub bars: bool,
    /// It announces other things too, as "Schedule and deadlines" does, so only named work takes its kind.
    pub mixed: bool,
    /// It heads a column of nothing but what is due.
    pub is_only_due: bool,
    /// The text stands in the description of a task.
    pub in_task: bool,
    pub time: Option<Hour>,
}

impl Lead {
    pub fn of(passage: &Passage) -> Self {
        Self::of_sentence(passage, &passage.sentences.last().cloned().unwrap_or_default())
    }

    pub fn of_sentence(passage: &Passage, sentence: &Range<usize>) -> Self {
        let tokens = &passage.tokens[sentence.clone()];
        let ends_in_colon = tokens.iter().rfind(|t| !t.is("\n")).is_some_and(|t| t.is(":"));
        // "Software Delivery Pipeline" is a subject.
        let due = holds(tokens, &[Due]) || (holds(tokens, &[Submit]) && (content(tokens) <= 4 || ends_in_colon));
        // "… by the following deadlines:"
        let announces = matches!(tokens, [.., word, colon] if word.has(Due) && colon.is(":")) && content(tokens) > 4;
        let kind = match () {
            () if holds(tokens, &[Veto, Release]) || (content(tokens) > 10 && !announces) => None,
            // "Lab 3 is due" may be the end of a day's line, and says nothing of the next days.
            () if holds(tokens, &[Verb]) && !ends_in_colon && numbered_work(tokens).is_some() => None,
            () if due => Some(DateKind::Deadline),
            () if names_exam(tokens) && !holds(tokens, &[Task, Event]) => Some(DateKind::Exam),
            () if holds(tokens, &[KeyDates]) && content(tokens) <= 3 => Some(DateKind::Deadline),
            () => None,
        };
        let bars = kind.is_none() && holds(tokens, &[Veto, Release, Opens, Event, ExamAside]);
        let mixed = kind == Some(DateKind::Deadline)
            && !announces
            && (!due || tokens.iter().any(|t| t.any(&[And, Event]) || t.is("&")));
        let time = passage.clocks_in(sentence).first().map(|clock| clock.hour(DateKind::Deadline));
        Lead { kind, bars, mixed, is_only_due: false, in_task: false, time }
    }
}

pub fn is_exam_word(tokens: &[Token], at: usize) -> bool {
    let qualifies = |t: &Token| t.is_content() || t.has(Of) || t.is("-") && !t.spaced;
    let alone = tokens[at].has(ExamAlone)
        && tokens[at].capital
        && !tokens.get(at + 1).is_some_and(qualifies)
        && !tokens[..at].last().is_some_and(Token::is_content);
    tokens[at].has(Exam) || alone
}

/// Whether the words are about an exam itself, unlike "midterm review" and "midterm report".
pub fn names_exam(tokens: &[Token]) -> bool {
    let Some(at) = (0..tokens.len()).rev().find(|&at| is_exam_word(tokens, at)) else { return false };
    let handed_in = tokens[..at].last().is_some_and(|t| t.has(Submit) || (t.has(Task) && !t.any(&[Part, Sitting])));
    !handed_in && !holds(tokens, &[ExamAside, Veto]) && !holds(&tokens[at + 1..], &[Task])
}

pub fn is_exam_and_no_task(tokens: &[Token]) -> bool {
    names_exam(tokens) && !holds(tokens, &[Task])
}

/// Whether the words name something that is handed in, and not just held.
pub fn names_hand_in(tokens: &[Token]) -> bool {
    holds(tokens, &[Due]) || tokens.iter().any(|t| t.has(Task) && !t.has(Sitting))
}

/// Whether the words are about another day than the one they are listed under. An exam may cover other weeks.
pub fn is_about_another_day(tokens: &[Token]) -> bool {
    let due = holds(tokens, &[Due, Submit]);
    let mut own = tokens.iter().take_while(|t| due || !t.has(Release));
    own.any(|t| t.any(&[Relative, CalledOff]) || t.meaning.weekday.is_some())
}

/// What a short phrase without a date, such as "Lab 2 due", says of the day it is listed under.
pub fn entry(tokens: &[Token]) -> Option<DateKind> {
    let names_week = tokens.iter().any(|t| t.has(Week) && !t.has(Relative));
    let is_another_day = is_about_another_day(tokens) || holds(tokens, &[Moved]) || names_week;
    // A remark in brackets counts only where it makes the deadline.
    let outside = without_asides(tokens);
    let tokens = if holds(tokens, &[Due]) && !holds(&outside, &[Due, Submit, Exam]) { tokens } else { &outside[..] };
    if is_another_day || holds(tokens, &[Veto]) {
        return None;
    }
    let is_order =
        tokens.iter().find(|t| t.is_content()).is_some_and(|t| t.capital && t.has(Order)) && content(tokens) > 1;
    if content(tokens) > 10 && !is_order {
        // A day's topic may run on into "Lab 2 is due".
        let end = &tokens[tokens.len().saturating_sub(7)..];
        let is_due = end.iter().rfind(|t| t.word).is_some_and(|t| t.has(Due)) && numbered_work(end).is_some();
        return is_due.then_some(DateKind::Deadline);
    }
    let first = tokens.iter().position(|t| t.is_content())?;
    let handing_in = tokens[first].has(Submit) && !holds(tokens, &[Release, Opens, Event, ExamAside]);

    let named = !tokens[first].has(Task) && (holds(tokens, &[Task]) || content(tokens) == 1);
    // "Deadline scheduling" and "due diligence" are subjects of lectures.
    let labels = |at: usize| {
        let rest = &tokens[at + 1..];
        let stands_apart = content(rest) == 0 || rest[0].is_mark() || rest.iter().any(|t| t.number.is_some());
        stands_apart || holds(tokens, &[Task, Exam])
    };
    let due = tokens.iter().rposition(|t| t.has(Due)).filter(|&at| labels(at));
    let last = tokens.iter().rposition(Token::is_content)?;
    let closing =
        tokens[last].has(Submit) && tokens[..last].iter().any(|t| t.has(Task) || (t.number.is_some() && !t.spaced));
    // "HW 1 in", beside "HW 2 out".
    let is_in = numbered_work(tokens)
        .is_some_and(|work| work.start == first && matches!(&tokens[work.end..], [word] if word.is("in")));
    if due.is_some() || is_order || is_in || (handing_in && named) || (closing && (2..=3).contains(&content(tokens))) {
        return Some(if is_exam_and_no_task(tokens) { DateKind::Exam } else { DateKind::Deadline });
    }
    let is_numbered = |work: Range<usize>| content(&tokens[..work.start]) <= 1;
    if is_quiz(tokens) && numbered_work(tokens).is_some_and(is_numbered) && !holds(tokens, &[Verb, Until, From]) {
        return Some(DateKind::Deadline);
    }
    let opening = (first..tokens.len())
        .take_while(|&at| !tokens[at].has(Of))
        .filter(|&at| tokens[at].is_content())
        .take(3)
        .any(|at| is_exam_word(tokens, at));
    let subject = tokens[first..].split(|t| t.is("(") || t.is_dash()).next().unwrap_or_default();
    // "Exam strategies" is a subject, and "Midterm covering heaps" is not.
    let after = tokens.iter().rposition(|t| t.has(Exam)).and_then(|at| tokens.get(at + 1));
    let qualifies = after.is_some_and(|t| {
        t.is_content() && !t.capital && t.text.len() > 4 && !t.any(&[Release, ExamAlone, Oral, TakenHome])
    });
    (opening && names_exam(tokens) && !qualifies && !holds(subject, &[Release, Opens, Until, From, Verb]))
        .then_some(DateKind::Exam)
}

/// Whether the words are of a quiz that is held, such as "Quiz 2 on heaps".
pub fn is_quiz(tokens: &[Token]) -> bool {
    let first = tokens.iter().find(|t| t.any(&[Task, Exam]));
    first.is_some_and(|t| t.has(Quiz)) && !holds(tokens, &[Due, Submit, Release, Opens, ExamAside, Veto, TakenHome])
}
