//! What a heading, or a paragraph with items below it, says of all that stands under it.

use super::implied::Anchor;
use super::naming::Subject;
use super::passage::Passage;
use super::term::Term;
use super::tokens::{content, holds};
use super::wording::{Lead, is_exam_and_no_task};
use super::words::Cue::*;
use super::written::Mention;
use super::{title, weeks};

/// The rank of a paragraph outside any list.
pub const PARAGRAPH: usize = 7;

#[derive(Clone, Default)]
pub struct Scope {
    /// Headings rank 1 to 6; paragraphs follow, by the depth of their list.
    pub rank: usize,
    pub lead: Lead,
    pub section: Option<Section>,
    pub subject: Subject,
    pub term: Option<Term>,
    /// The day that it opens with, in a calendar written as headings or lists.
    pub day: Option<Mention>,
    pub anchor: Anchor,
    /// The number of the week that it lies in.
    pub week: Option<u8>,
    /// It is headed "Schedule" or the like.
    pub is_schedule: bool,
    /// It is about office hours, labs or the like, and so gives no hours of the class.
    pub is_side_session: bool,
}

#[derive(Clone)]
pub struct Section {
    pub name: String,
    /// It names a task or an exam.
    pub is_task: bool,
    pub is_exam: bool,
}

impl Section {
    pub fn of(heading: &Passage) -> Option<Self> {
        let is_task = holds(&heading.tokens, &[Task, Exam]);
        let is_exam = heading.tokens.len() < 40 && is_exam_and_no_task(&heading.tokens);
        Some(Self { name: title::of_heading(heading), is_task, is_exam }).filter(|section| !section.name.is_empty())
    }
}

/// The date of a heading or list item such as "March 3", "March 3: Heaps" or "Lecture 5 (March 3)".
pub fn day(passage: &Passage) -> Option<Mention> {
    let line = passage.sentences.first()?;
    let [date] = passage.dates_in(line) else { return None };
    let tokens = &passage.tokens[line.clone()];
    let before = &passage.tokens[..date.tokens.start];
    let is_meeting = holds(before, &[Event]) && content(before) <= 3;
    let is_own_entry = holds(tokens, &[Due, Submit, Release]) || holds(before, &[Week, From]);
    let is_alone = content(tokens) == 0;
    let is_sure = !date.doubtful || (date.tokens.start == 0 && date.written.is_slashed());
    ((is_alone || ((content(before) == 0 || is_meeting) && !is_own_entry)) && is_sure).then(|| date.clone())
}

/// The week of a heading or a line such as "Week 3", "Week 3 (Jan 20)", "Week of Jan 20" or "Jan 20-24".
pub fn week(passage: &Passage) -> Option<Anchor> {
    let number = weeks::opening(passage);
    let dates = passage.dates_in(passage.sentences.first()?);
    let before = dates.first().map_or(&[][..], |date| &passage.tokens[..date.tokens.start]);
    let is_span = matches!(dates, [first, last] if last.tokens.start - first.tokens.end <= 1) && content(before) == 0;
    let is_week = number.is_some() || is_span || (holds(before, &[Week]) && content(before) <= 2);
    match dates.first().filter(|_| is_week && !holds(before, &[Due, Submit, Exam])) {
        Some(start) => Some(Anchor::WeekOf(start.written)),
        None => number.map(Anchor::Week),
    }
}
