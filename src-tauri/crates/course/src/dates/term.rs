//! Terms and years named in a heading, a path or a course's name.

use jiff::ToSpan;
use jiff::civil::Date;
use lectern_types::file_name;
use serde::{Deserialize, Serialize};

use super::tokens::{self, Token};
use super::words::Cue::*;

/// In tokens.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub year: i16,
    /// The month in the middle of it, if more than the year is known.
    pub month: Option<i8>,
}

impl Term {
    pub fn middle(self) -> Option<Date> {
        Date::new(self.year, self.month?, 15).ok()
    }

    /// "Fall 2024", "WS 24/25", "2024-2025". A bare year counts only if `bare`.
    pub fn in_words(tokens: &[Token], bare: bool) -> Option<Self> {
        let tokens = &tokens[..tokens.len().min(LONGEST_NAME)];
        let mut best = None;
        for (at, token) in tokens.iter().enumerate() {
            let word = tokens[..at].iter().rev().take(2).find(|t| !t.is_mark());
            let season = word.and_then(season).or_else(|| season(tokens.get(at + 1).filter(|t| t.text.len() > 2)?));
            let marked = word.is_some_and(|t| t.any(&[Spring, Summer, Autumn, Term]));
            // "s22" is a term where "Term 22" and "S1" are not, but in a heading it may be a number.
            let spelled = word.is_some_and(|t| t.text.len() > 1);
            let code = marked && ((bare && !token.spaced) || (spelled && season.is_some()));
            let short = token.small(10..=45).filter(|_| code).map(|year| 2000 + i16::from(year));
            let Some(year) = token.year().or(short) else { continue };
            let follows =
                |t: &Token| t.year() == Some(year + 1) || t.small(0..=99).map(i16::from) == Some((year + 1) % 100);
            let next = tokens.get(at + 2).filter(|t| follows(t) && tokens[at + 1].is_mark());
            let is_day =
                tokens.get(at + 3).is_some_and(|t| t.is("-")) && tokens.get(at + 4).is_some_and(|t| t.number.is_some());
            if (next.is_some() && !is_day) || tokens[at + 1..].iter().take(8).any(|t| t.year() == Some(year + 1)) {
                return Some(Self { year: year + 1, month: Some(1) });
            }
            if marked || season.is_some() {
                best = Some(Self { year, month: season });
            } else if (bare || tokens::holds(tokens, &[Term])) && best.is_none_or(|best: Self| best.month.is_none()) {
                best = Some(Self { year, month: None });
            }
        }
        best
    }

    /// The term in the innermost part of a path that names one. In a file's name, "h10" is more likely homework than
    /// autumn.
    pub fn in_path(path: &str) -> Option<Self> {
        path.rsplit('/').enumerate().find_map(|(depth, part)| {
            let tokens = tokens::split(part);
            let spelled_out = tokens.iter().any(|t| t.year().is_some());
            let code = depth > 0 && tokens.first().is_some_and(|t| t.text.len() > 1) && tokens.len() <= 4;
            // The "ht21" of "cs101-ht21".
            let is_code = |part: &&[Token]| part[0].is_mark() && part[1].text.len() > 1 && season(&part[1]).is_some();
            let after_course = || Self::in_words(tokens.windows(3).filter(|_| depth > 0).find(is_code)?, true);
            Self::in_words(&tokens, true).filter(|_| spelled_out || code).or_else(after_course)
        })
    }
}

fn season(token: &Token) -> Option<i8> {
    [(Spring, 3), (Summer, 6), (Autumn, 11)].into_iter().find(|&(cue, _)| token.has(cue)).map(|(_, month)| month)
}

/// When the term that a path names, such as `fa23/` or `plan-2023.csv`, is over at the latest.
pub fn end_of_term_in(path: &str) -> Option<Date> {
    let in_name = || {
        let tokens = tokens::split(file_name(path));
        let is_code = |pair: &&[Token]| pair[0].text.len() > 1 && season(&pair[0]).is_some() && !pair[1].spaced;
        Term::in_words(tokens.windows(2).find(is_code)?, true)
    };
    let term = Term::in_path(path).or_else(in_name)?;
    term.middle().or(Date::new(term.year, 12, 31).ok())?.checked_add(10.weeks()).ok()
}
