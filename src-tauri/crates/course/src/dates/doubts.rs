//! What a file says of work or an exam without giving a day that the rules could settle.

use std::fmt;

use lectern_types::clipped;
use serde::{Deserialize, Serialize};

use super::passage::Passage;
use super::tokens::{self, Token, content, holds};
use super::words::Cue::*;
use crate::terms::DateKind;

/// In characters.
const LONGEST_QUOTE: usize = 90;

/// The one that says most about a piece of work comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DoubtKind {
    NoFirstWeek,
    Undecided,
    /// A date whose weekday fits no year of the course, or whose order of day and month is open.
    Misdated,
    Unplaced,
    /// "Homework 3: March 3", which may be the day on which it is handed out.
    BesideDate,
    /// "Quizzes are due every Friday".
    Weekly,
    HandedOut,
    Graded,
    /// A schedule that is a picture, or is embedded from another site.
    Picture,
    Link,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub path: String,
    pub line: usize,
    pub kind: DoubtKind,
    pub date_kind: DateKind,
    pub title: String,
    /// Its title names some work or exam, and is not just that of the page.
    pub is_named: bool,
    pub quote: String,
}

impl Doubt {
    pub(super) fn of(path: &str, Pointer { kind, line, quote }: &Pointer) -> Self {
        let (path, quote) = (path.to_owned(), quote.clone());
        Self {
            path,
            line: *line,
            kind: *kind,
            date_kind: DateKind::Deadline,
            title: String::new(),
            is_named: true,
            quote,
        }
    }
}

/// Words or a picture that stand in place of the course's dates.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pointer {
    pub kind: DoubtKind,
    pub line: usize,
    pub quote: String,
}

pub fn quote(passage: &Passage, tokens: &[Token]) -> String {
    clipped(passage.quote(tokens).trim_matches(['.', ';', ',', ':', ' ']), LONGEST_QUOTE)
}

/// `is_schedule` says that it stands below a heading such as "Schedule".
pub fn pointers(passage: &Passage, is_schedule: bool) -> Vec<Pointer> {
    let pointer = |kind, token, quote| Pointer { kind, line: passage.line(token), quote };
    let sentences = passage.sentences.iter().filter(|it| points_away(&passage.tokens[(*it).clone()], is_schedule));
    let mut all: Vec<Pointer> =
        sentences.map(|it| pointer(DoubtKind::Link, it.start, quote(passage, &passage.tokens[it.clone()]))).collect();
    let is_alone = is_schedule && content(&passage.tokens) <= 4;
    if passage.text.pictures().any(|source| is_alone || names_schedule(&tokens::split(source))) {
        all.push(pointer(DoubtKind::Picture, 0, String::new()));
    }
    if passage.text.links().any(|link| link.contains("://"))
        && (is_alone || (names_schedule(&passage.tokens) && content(&passage.tokens) <= 3))
    {
        all.push(pointer(DoubtKind::Link, 0, quote(passage, &passage.tokens)));
    }
    all
}

/// "Schedule" or "Due dates", but not the calendar of office hours.
pub fn names_schedule(tokens: &[Token]) -> bool {
    tokens.iter().any(|t| t.has(Plan) || (t.has(Due) && t.has(Plural))) && !holds(tokens, &[SideSession, Every, Veto])
}

/// "See Canvas for the due dates", but not "Submit on Canvas by the deadline".
fn points_away(tokens: &[Token], is_schedule: bool) -> bool {
    let due_dates = tokens.windows(2).any(|pair| pair[0].has(Due) && pair[1].has(Date) && pair[1].has(Plural));
    holds(tokens, &[Platform])
        && !holds(tokens, &[Submit, Veto])
        && (is_schedule || due_dates || names_schedule(tokens))
}

/// Which of a course's exams a title means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExamName {
    Numbered(i16),
    Midterm,
    Final,
    Any,
}

impl ExamName {
    pub fn of(title: &str) -> Self {
        let tokens = tokens::split(title);
        let roman = |t: &Token| ["i", "ii", "iii", "iv"].into_iter().zip(1..).find(|it| t.is(it.0)).map(|it| it.1);
        let mut after = tokens.iter().skip_while(|t| !t.any(&[Exam, ExamAlone, Task]));
        let next = after.find(|t| !t.any(&[Exam, ExamAlone, Task]) && !t.is("#"));
        match next.and_then(|t| t.number.filter(|&number| number < 10).or_else(|| roman(t))) {
            Some(number) => Self::Numbered(number),
            None if tokens.iter().any(|t| t.text.starts_with("final")) => Self::Final,
            None if tokens.iter().any(|t| t.text.starts_with("mid")) => Self::Midterm,
            None => Self::Any,
        }
    }

    /// Whether an exam of this name may be the one that a page calls `other`.
    pub fn may_be(self, other: Self) -> bool {
        match (self, other) {
            (Self::Any, _) | (_, Self::Any) => true,
            (Self::Numbered(_), Self::Midterm) | (Self::Midterm, Self::Numbered(1)) => true,
            _ => self == other,
        }
    }
}

impl fmt::Display for ExamName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(number) => write!(f, "{number}"),
            Self::Midterm => f.write_str("midterm"),
            Self::Final => f.write_str("final"),
            Self::Any => f.write_str("any"),
        }
    }
}
