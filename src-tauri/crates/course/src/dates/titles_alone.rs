//! What a title says with no text around it, as that of a calendar's entry.

use super::title::numbered_work;
use super::tokens::{Token, content, holds, split};
use super::wording::{entry, names_exam, names_hand_in};
use super::words::Cue::{self, *};
use crate::terms::DateKind;

/// Words that make a title about something else than the work or the exam that it names.
const ASIDE: [Cue; 6] = [Veto, Release, Opens, Event, ExamAside, Plural];

/// Absent for a lecture, office hours or "Quiz opens", and for "Lab 3", which may be a session.
pub fn kind_of_title(title: &str) -> Option<DateKind> {
    let mut tokens = split(title);
    // The entry has its own date, so "Week 3" and "Friday" only tell one of a series from the next. "Exam week" stays.
    let is_numbered = tokens.windows(2).any(|pair| pair[0].has(Week) && pair[1].number.is_some());
    tokens.retain(|token| !(token.has(Moved) || token.meaning.weekday.is_some() || (is_numbered && token.has(Week))));
    entry(&tokens).or_else(|| match () {
        () if holds(&tokens, &[Veto]) => None,
        () if tokens.last().is_some_and(|last| last.has(Due)) => Some(DateKind::Deadline),
        () if ends_in_exam(&tokens) => Some(DateKind::Exam),
        () if holds(subject(&tokens), &ASIDE) || holds(&tokens, &[Event]) => None,
        () if names_exam(&tokens) && !holds(&tokens, &[Task]) => Some(DateKind::Exam),
        () => (names_hand_in(&tokens) && is_named_work(&tokens)).then_some(DateKind::Deadline),
    })
}

/// Whether it names work of any kind, as "Lab 3" and "Reading quiz" do.
pub fn names_work(title: &str) -> bool {
    let tokens = split(title);
    holds(&tokens, &[Task]) && !holds(subject(&tokens), &ASIDE) && !holds(&tokens, &[Event])
}

/// "Lab 3" of "Lab 3 is due" and of "Deadline: Lab 3".
pub fn without_due(title: &str) -> &str {
    let tokens = split(title);
    let is_label = |token: &&Token| token.any(&[Due, Verb, Date]) || token.is(":") || token.is("-");
    let label = |run: Vec<&Token>| if run.iter().any(|token| token.has(Due)) { run.len() } else { 0 };
    let before = label(tokens.iter().take_while(is_label).collect());
    // Without a mark after it, the word begins the name, as in "Due diligence report".
    let before = if tokens[..before].last().is_some_and(|last| !last.word) { before } else { 0 };
    let after = label(tokens[before..].iter().rev().take_while(is_label).collect());
    match &tokens[before..tokens.len() - after] {
        [] => title,
        rest => &title[rest[0].bytes.start..rest[rest.len() - 1].bytes.end],
    }
}

/// Without the topic of "Lab 2: Open addressing", which may hold any word. That of "Lab 2: released" is none.
fn subject(tokens: &[Token]) -> &[Token] {
    let colon = tokens.iter().position(|token| token.is(":") || token.is_dash());
    colon.filter(|&at| content(&tokens[at..]) > 1).map_or(tokens, |at| &tokens[..at])
}

/// A course's name may stand before it, as in "Distributed Systems final exam".
fn ends_in_exam(tokens: &[Token]) -> bool {
    tokens.last().is_some_and(|last| last.has(Exam)) && names_exam(tokens) && !holds(tokens, &[Task, Event])
}

/// "Homework 3: Trees" and "Project proposal", but not "Choosing a project topic".
fn is_named_work(tokens: &[Token]) -> bool {
    let ends_in_work = tokens.iter().rfind(|token| token.is_content()).is_some_and(|last| last.has(Task));
    numbered_work(tokens).is_some() || (ends_in_work && content(tokens) <= 3)
}
