//! Entries of a calendar, such as "Lab 2 due", which take the date they are listed under.

use std::ops::Range;

use super::passage::Passage;
use super::sentence::Claim;
use super::title::{self, numbered_work};
use super::tokens::{Token, content, holds, without_asides};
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
    let another_day = |sentence: &Range<usize>| {
        let first = passage.dates_in(sentence).first();
        sentence.start > 0 && first.is_some_and(|date| content(&passage.tokens[sentence.start..date.tokens.start]) == 0)
    };
    let mut found = Vec::new();
    for sentence in passage.sentences.iter().take_while(|sentence| !another_day(sentence)) {
        let tokens = &passage.tokens[sentence.clone()];
        if wording::is_about_another_day(tokens) || !passage.dates_in(sentence).is_empty() {
            continue;
        }
        let listed = content(tokens) <= 12 && !holds(tokens, &[Verb]);
        let parts = tokens.split(|t| (listed && t.is(",")) || (t.is("+") && t.spaced));
        for part in parts.clone() {
            let by_column = column.kind.filter(|&kind| kind == DateKind::Deadline && names_work(part));
            let Some(kind) = wording::entry(part).or(by_column) else { continue };
            let time = passage.clocks_in(sentence).first().map(|clock| clock.hour(kind)).or(column.time);
            // "Peer review, Project 1" is one entry.
            let has_piece = parts.clone().any(|other| holds(other, &[Part]) && numbered_work(other).is_none());
            let is_alone = parts.clone().filter(|other| holds(other, &[Task, Due])).count() == 1;
            let words = if has_piece && is_alone { tokens } else { part };
            found.push(Claim::new(kind, date, passage.line(sentence.start), time, title::in_words(passage, words)));
        }
    }
    found
}

/// What a cell says of the week that begins on `start`, in the column of a weekday or with its own.
pub fn in_week(cell: &Passage, start: &Mention, column: Option<i8>) -> Vec<Claim> {
    let entry = |sentence: &Range<usize>| {
        let tokens = &cell.tokens[sentence.clone()];
        let (named, rest): (Vec<Token>, _) = tokens.iter().cloned().partition(|t| t.meaning.weekday.is_some());
        // "Lab 2 (due Tuesday)" may be handed out this week and due the next, and so may what is due on Monday.
        let certain = holds(&without_asides(&rest), &[Due, Exam]) && !holds(&rest, &[Release, Opens]);
        let weekday = match &named[..] {
            [] => column?,
            [own] => own.meaning.weekday.filter(|&day| certain && day > 1 && column.is_none())?,
            _ => return None,
        };
        let kind = wording::entry(&rest)?;
        let time = cell.clocks_in(sentence).first().map(|clock| clock.hour(kind));
        let claim = Claim::new(kind, start, cell.line(sentence.start), time, title::in_words(cell, tokens));
        Some(Claim { in_week: Some(weekday), ..claim })
    };
    cell.sentences.iter().filter_map(entry).collect()
}

/// By a word such as "essay", or a number as in "A1" and "Tutorial 2".
fn names_work(tokens: &[Token]) -> bool {
    let numbered = |pair: &[Token]| pair[0].word && pair[1].number.is_some() && !pair[0].has(Week);
    let code = tokens.get(..2).is_some_and(|pair| numbered(pair) && (!pair[1].spaced || tokens.len() == 2));
    (code || holds(tokens, &[Task])) && !holds(tokens, &[Release, Opens, Veto])
}
