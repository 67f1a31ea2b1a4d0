//! What a course says once for all its work, such as "Labs are due on Fridays at 17:00", and when its class meets.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::clock::Hour;
use super::passage::Passage;
use super::title::numbered_work;
use super::tokens::{Token, content, holds};
use super::words::Cue::*;
use crate::names::{Wording, is_of_family};
use crate::terms::DateKind;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Habit {
    /// The kind of work that it is about. Absent for all work.
    pub work: Option<String>,
    /// It is worded for the whole course, and not just for its own page.
    pub is_general: bool,
    /// Monday is 1.
    pub weekday: Option<i8>,
    /// The work is due in the week after the one in which it is handed out.
    pub is_next_week: bool,
    pub time: Option<HabitTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HabitTime {
    At(Hour),
    /// Only on the days on which the class meets.
    OnClassDays(Hour),
    StartOfClass,
}

/// A weekday on which the class meets, and when it begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    pub weekday: i8,
    pub start: Hour,
}

impl Habit {
    /// The rule that a sentence states before it comes to a date, an example or a condition.
    pub fn of(passage: &Passage, sentence: &Range<usize>) -> Option<Self> {
        let dated = passage.dates_in(sentence).first().map_or(sentence.end, |date| date.tokens.start);
        let end = (sentence.start..dated).find(|&at| passage.tokens[at].has(Veto)).unwrap_or(dated);
        let tokens = &passage.tokens[sentence.start..end];
        let is_due = |at: &usize| tokens[*at].has(Due) || (tokens[*at].has(Submit) && holds(&tokens[*at..], &[Until]));
        let due = (0..tokens.len()).find(is_due)?;
        let (subject, said) = (&tokens[..=due], &tokens[due + 1..]);
        let is_general = holds(subject, &[Plural, Every]) || holds(said, &[Every]);
        let is_one_date = dated < sentence.end && end == dated;
        if numbered_work(tokens).is_some() || is_one_date || names_only_exams(subject) {
            return None;
        }
        let said = said.split(|t| t.any(&[Release, Opens])).next().unwrap_or_default();
        // "Discussion posts" are a kind of their own, though no list has it.
        let other = subject
            .iter()
            .rfind(|t| t.is_content() && !t.any(&[Due, Submit, Every]))
            .filter(|_| !holds(subject, &[Task]));
        let work = Wording::of(&passage.quote(subject)).kind().map(str::to_owned).or(other.map(|t| t.text.clone()));
        let weekdays = said.iter().filter_map(|t| t.meaning.weekday).dedup().collect_vec();
        let habit = Self {
            is_general: is_general || subject.first().is_some_and(|t| t.has(Task)),
            // "The midnight between Sunday and Monday" is one day, and "Tuesdays or Thursdays" is none.
            weekday: weekdays.first().copied().filter(|_| weekdays.len() == 1 || holds(said, &[Midnight])),
            is_next_week: says_next_week(said),
            time: time(passage, sentence.start..end, due),
            work,
        };
        (habit.weekday.is_some() || habit.is_next_week || habit.time.is_some()).then_some(habit)
    }

    /// `kind` is that of a piece of work, if its title tells. A rule on the work's own page needs no more than that.
    pub fn covers(&self, kind: Option<&str>, is_on_its_page: bool) -> bool {
        match (self.work.as_deref(), kind) {
            _ if !self.is_general && !is_on_its_page => false,
            (None | Some("assignment"), _) => true,
            (Some(own), Some(kind)) => is_of_family(own, kind),
            (Some(own), None) => is_on_its_page && Wording::of(own).kind().is_some(),
        }
    }

    /// Its time on a weekday.
    pub fn hour(&self, weekday: i8, meetings: &[Meeting]) -> Option<Hour> {
        let class = || start_of_class(meetings, weekday);
        match self.time.filter(|_| self.weekday.is_none_or(|own| own == weekday))? {
            HabitTime::At(hour) => Some(hour),
            HabitTime::OnClassDays(hour) => class().map(|_| hour),
            HabitTime::StartOfClass => class(),
        }
    }
}

/// When the class begins on a weekday, if its meetings agree.
pub fn start_of_class(meetings: &[Meeting], weekday: i8) -> Option<Hour> {
    meetings.iter().filter(|it| it.weekday == weekday).map(|it| it.start).all_equal_value().ok()
}

/// "All work but the exams" is no rule for exams.
fn names_only_exams(subject: &[Token]) -> bool {
    subject.iter().find(|t| t.any(&[Exam, Task])).is_some_and(|t| t.has(Exam))
}

/// "The following week", "one week later" and "week k + 1".
fn says_next_week(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| match &tokens[at..] {
        [next, rest @ ..] if next.has(Next) => rest.first().is_some_and(|t| t.has(Week)),
        [one, week, later, ..] if one.is("one") || one.is("a") || one.is("1") => {
            week.has(Week) && later.any(&[Relative, From])
        }
        [week, rest @ ..] if week.has(Week) => {
            rest[..rest.len().min(5)].windows(2).any(|pair| pair[0].is("+") && pair[1].is("1"))
        }
        _ => false,
    })
}

/// `due` counts from the start of the words.
fn time(passage: &Passage, words: Range<usize>, due: usize) -> Option<HabitTime> {
    let due = words.start + due;
    let [clock] = passage.clocks_in(&words) else {
        return is_at_class(&passage.tokens[due..words.end]).then_some(HabitTime::StartOfClass);
    };
    let before = &passage.tokens[words.start..clock.tokens.start];
    // "A 10pm deadline" has the time first.
    let between = passage.tokens.get(due..clock.tokens.start).or(passage.tokens.get(clock.tokens.end..due))?;
    let nearest = &between[between.iter().rposition(|t| t.has(Due)).unwrap_or(0)..];
    let reach = if due < clock.tokens.start { 6 } else { 0 };
    if content(nearest) > reach || holds(nearest, &[Release, Opens]) || holds(between, &[Exam, Today, Tomorrow]) {
        return None;
    }
    let hour = clock.hour(DateKind::Deadline);
    let on_class_days = holds(between, &[Event]) && !is_at_class(between) && !holds(before, &[Next]);
    Some(if on_class_days { HabitTime::OnClassDays(hour) } else { HabitTime::At(hour) })
}

/// "At the start of class" and "before Monday's lecture", but not "the night before class".
pub fn is_at_class(tokens: &[Token]) -> bool {
    let Some(at) = tokens.iter().position(|t| t.has(Outset)) else { return false };
    let next = tokens[at..].iter().find(|t| t.is_content() && t.text.len() > 1 && !t.any(&[Every, Next]));
    next.is_some_and(|t| t.has(Event) && !t.has(SideSession))
        && tokens[..at].iter().all(|t| !t.is_content() || t.has(Due))
}

/// "Lab 2 is due at the start of class".
pub fn is_due_at_class(tokens: &[Token]) -> bool {
    tokens.iter().positions(|t| t.has(Due)).any(|at| is_at_class(&tokens[at..]))
}

/// The class's hours in a line such as "Mondays and Wednesdays, 10:00-11:20" or "Lectures: MWF 9-10am".
pub fn meetings(passage: &Passage, sentence: &Range<usize>) -> Vec<Meeting> {
    let tokens = &passage.tokens[sentence.clone()];
    let [clock] = passage.clocks_in(sentence) else { return Vec::new() };
    let is_other = holds(tokens, &[SideSession, Task, Exam, Due, Veto]) || !passage.dates_in(sentence).is_empty();
    if is_other || clock.start == clock.end {
        return Vec::new();
    }
    let near = &passage.tokens[sentence.start..sentence.end.min(clock.tokens.end + 6)];
    let days = near.iter().flat_map(|t| t.meaning.weekday.map_or_else(|| weekday_letters(t), |day| vec![day]));
    days.unique().map(|weekday| Meeting { weekday, start: clock.hour(DateKind::Exam) }).collect()
}

/// The days of "MWF", "TuTh" or "TR". Empty for any other word.
fn weekday_letters(token: &Token) -> Vec<i8> {
    const LETTERS: [(&str, i8); 7] = [("m", 1), ("tu", 2), ("th", 4), ("t", 2), ("w", 3), ("r", 4), ("f", 5)];
    let mut rest = if token.capital && !token.any(&[Am, Pm]) { token.text.as_str() } else { "" };
    let mut days = Vec::new();
    while let Some((letters, day)) = LETTERS.iter().find(|(letters, _)| rest.starts_with(letters)) {
        rest = &rest[letters.len()..];
        days.push(*day);
    }
    if rest.is_empty() && days.is_sorted_by(|a, b| a < b) { days } else { Vec::new() }
}
