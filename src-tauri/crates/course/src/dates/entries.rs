//! Entries of a calendar, such as "Lab 2 due", which take the date they are listed under.

use std::ops::Range;

use super::passage::Passage;
use super::sentence::Claim;
use super::title;
use super::tokens::{Token, content, holds};
use super::wording::{self, Kind, Lead};
use super::words::Cue::*;
use super::written::Mention;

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
        let elsewhen = tokens.iter().any(|t| t.any(&[Relative, CalledOff]) || t.meaning.weekday.is_some());
        if elsewhen || !passage.dates_in(sentence).is_empty() {
            continue;
        }
        let listed = content(tokens) <= 12 && !holds(tokens, &[Verb]);
        for part in tokens.split(|t| listed && t.is(",")) {
            let by_column = column.kind.filter(|&kind| kind == Kind::Deadline && names_work(part));
            let Some(kind) = wording::entry(part).or(by_column) else { continue };
            let time = passage.clocks_in(sentence).first().map(|clock| kind.time(clock)).or(column.time);
            let (line, label) = (passage.line(sentence.start), title::in_words(passage, part));
            found.push(Claim { kind, written: date.written, line, time, label });
        }
    }
    found
}

/// By a word such as "essay" or a code such as "A1".
fn names_work(tokens: &[Token]) -> bool {
    let code = matches!(tokens, [letters, number, ..] if letters.word && number.number.is_some() && !number.spaced);
    (code || holds(tokens, &[Task])) && !holds(tokens, &[Release, Opens, Veto])
}
