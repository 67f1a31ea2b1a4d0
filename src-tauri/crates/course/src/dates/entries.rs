//! Entries of a calendar, such as "Lab 2 due", which take the date they are listed under.

use super::habits::is_due_at_class;
use super::implied::Anchor;
use super::passage::Passage;
use super::sentence::Claim;
use super::title::{self, numbered_work};
use super::tokens::{Token, content, holds};
use super::wording::{self, Lead};
use super::words::Cue::*;
use super::written::Mention;
use crate::terms::DateKind;

/// The entries below a date that stands alone on the first line of a cell or paragraph.
pub fn below_first_line(passage: &Passage) -> Vec<Claim> {
    let Some(first) = passage.sentences.first() else { return Vec::new() };
    match passage.dates_in(first) {
        [date] if content(&passage.tokens[first.clone()]) == 0 => on(passage, date, &Lead::default()),
        _ => Vec::new(),
    }
}

/// What the dateless statements of a passage say of the day they are listed under.
pub fn on(passage: &Passage, date: &Mention, column: &Lead) -> Vec<Claim> {
    let mut found = Vec::new();
    let mut date = date;
    for sentence in &passage.sentences {
        match passage.dates_in(sentence) {
            [first, rest @ ..]
                if sentence.start > 0 && content(&passage.tokens[sentence.start..first.tokens.start]) == 0 =>
            {
                // A further day begins here, unless the line is a range or the date of the entry above.
                if !rest.is_empty() || passage.dates.first().is_none_or(|it| it.tokens.start > 0) {
                    break;
                }
                date = first;
            }
            _ => {}
        }
        // A weekday that is the day's own says nothing new.
        let is_own_day = |t: &Token| t.meaning.weekday.is_some() && t.meaning.weekday == date.written.known_weekday();
        let tokens =
            &passage.tokens[sentence.clone()].iter().filter(|t| !is_own_day(t)).cloned().collect::<Vec<_>>()[..];
        if wording::is_about_another_day(tokens) || !passage.dates_in(sentence).is_empty() {
            continue;
        }
        // "Assignments due:" only leads in to them.
        if tokens.iter().rfind(|t| !t.is("\n")).is_some_and(|t| t.is(":")) && numbered_work(tokens).is_none() {
            continue;
        }
        let listed = content(tokens) <= 12 && !holds(tokens, &[Verb]);
        let parts = tokens.split(|t| (listed && t.is(",")) || (t.is("+") && t.spaced));
        for part in parts.clone() {
            let Some(kind) = kind(part, column) else { continue };
            let time = passage.clocks_in(sentence).first().map(|clock| clock.hour(kind)).or(column.time);
            // "Peer review, Project 1" is one entry.
            let has_piece = parts.clone().any(|other| holds(other, &[Part]) && numbered_work(other).is_none());
            let is_alone = parts.clone().filter(|other| holds(other, &[Task, Due])).count() == 1;
            let words = if has_piece && is_alone { tokens } else { part };
            let label = title::in_words(passage, words);
            found.push(Claim {
                anchor: Anchor::Day(date.written),
                is_sitting: wording::is_quiz(part) && column.kind.is_none(),
                is_at_class: is_due_at_class(part),
                ..Claim::new(kind, date, passage.line(sentence.start), time, label)
            });
        }
    }
    found
}

/// What a phrase says of its day, by its own words or by standing in a column of deadlines.
pub fn kind(tokens: &[Token], column: &Lead) -> Option<DateKind> {
    let is_listed = || names_work(tokens) || (column.is_only_due && is_something(tokens));
    wording::entry(tokens).or(column.kind.filter(|&kind| kind == DateKind::Deadline && is_listed()))
}

/// Anything but a blank, a reading or a remark.
fn is_something(tokens: &[Token]) -> bool {
    let first = tokens.iter().find(|t| t.word);
    let is_other = holds(tokens, &[Release, Opens, Veto, Event, Week, Preparation, Verb]);
    first.is_some_and(|t| (t.capital || !t.text.starts_with(char::is_lowercase)) && t.is_content())
        && !is_other
        && content(tokens) <= 6
        && holds_long_word(tokens)
}

fn holds_long_word(tokens: &[Token]) -> bool {
    tokens.iter().any(|t| t.is_content() && t.text.len() > 3)
}

/// By a word such as "essay", or a number as in "A1" and "Tutorial 2".
pub fn names_work(tokens: &[Token]) -> bool {
    let numbered = |pair: &[Token]| pair[0].word && pair[1].number.is_some() && !pair[0].has(Week);
    let code = tokens.get(..2).is_some_and(|pair| numbered(pair) && (!pair[1].spaced || tokens.len() == 2));
    let is_reading = tokens.iter().find(|t| t.word).is_some_and(|t| t.has(Preparation) && !t.has(Task));
    let hyphened = matches!(tokens, [word, mark, number, ..] if word.is_content() && mark.is("-") && !mark.spaced && number.number.is_some());
    (code || hyphened || holds(tokens, &[Task])) && !holds(tokens, &[Release, Opens, Veto]) && !is_reading
}
