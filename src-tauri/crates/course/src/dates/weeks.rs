//! When a course's numbered weeks begin.

use std::collections::BTreeMap;

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::{Date, ISOWeekDate, Weekday};

use super::passage::Passage;
use super::tokens::Token;
use super::words::Cue;

/// A term has no more weeks, so a higher number is the calendar's.
const LONGEST_TERM: u8 = 20;
/// In weeks. Breaks shift a term's numbering by less, so a week that lies further off is of another series.
const LONGEST_BREAK: i32 = 5;

/// The 3 of the first "week 3", and the token that it is.
pub fn number(tokens: &[Token]) -> Option<(u8, usize)> {
    (1..tokens.len()).find_map(|at| {
        let word = tokens[..at].iter().rev().take(2).find(|t| !t.is("#") && !t.is(":") && !t.is("."))?;
        let week = tokens[at].small(0..=53).filter(|_| word.has(Cue::Week))?;
        Some((week.unsigned_abs(), at))
    })
}

/// The number of a heading or a cell that opens with "Week 3". The 3 of "Week 3 March" is a day.
pub fn opening(passage: &Passage) -> Option<u8> {
    let (week, at) = number(&passage.tokens[..passage.tokens.len().min(4)])?;
    let is_day = passage.dates.first().is_some_and(|date| date.tokens.contains(&at));
    let is_first = !passage.tokens[..at].iter().any(|t| t.is_content() && !t.has(Cue::Week));
    (is_first && !is_day).then_some(week)
}

/// The Monday of a day's week. A Sunday that heads a week goes with the days after it.
pub fn monday(day: Date) -> Date {
    let since = day.weekday().to_sunday_zero_offset() - 1;
    day.saturating_sub(since.days())
}

#[derive(Default)]
pub struct Weeks {
    /// The Monday of each week that the course dates.
    mondays: BTreeMap<u8, Date>,
    /// The weekday that all its weeks are dated by, if there are several and they agree. Monday is 1.
    dated_by: Option<i8>,
    /// The middle of the course.
    middle: Option<Date>,
}

impl Weeks {
    /// `marks` are weeks' numbers, each with a day that the course puts in that week.
    pub fn new(marks: &[(u8, Date)], middle: Option<Date>) -> Self {
        let first = |&(week, day): &(u8, Date)| monday(day).saturating_sub(i32::from(week).weeks());
        let usual = marks.iter().map(first).sorted().nth(marks.len() / 2);
        let off = |mark: &(u8, Date)| usual.map_or(0, |usual| (first(mark) - usual).get_days().abs());
        let votes = marks.iter().filter(|mark| off(mark) <= 7 * LONGEST_BREAK);
        let votes = votes.map(|&(week, day)| (week, monday(day))).counts();
        // The last one that is put in stays: that with the most votes, and then that nearest to the usual count.
        let ranked = votes.into_iter().sorted_by_key(|(mark, count)| (*count, -off(mark), mark.1));
        let weekdays = marks.iter().map(|(_, day)| day.weekday().to_monday_one_offset());
        let dated_by = weekdays.clone().all_equal_value().ok().filter(|&day| marks.len() > 1 && day < 7);
        Self { mondays: ranked.map(|(mark, _)| mark).collect(), dated_by, middle }
    }

    /// Whether a week of this number could be placed, if only the first week were known.
    pub fn lacks_start(&self, week: u8) -> bool {
        self.mondays.is_empty() && week <= LONGEST_TERM
    }

    /// Where each week is dated by its Wednesday, its Tuesday may be the day before or six days on.
    pub fn is_sure_of(&self, weekday: i8) -> bool {
        self.dated_by.is_none_or(|first| first <= weekday)
    }

    /// Between two dated weeks that have a break between them, a week cannot be placed.
    pub fn monday(&self, week: u8) -> Option<Date> {
        let from = |(&known, day): (&u8, &Date)| day.saturating_add((i32::from(week) - i32::from(known)).weeks());
        let before = self.mondays.range(..=week).next_back();
        let after = self.mondays.range(week..).next();
        if week > LONGEST_TERM && before.or(after).is_none_or(|(&known, _)| known.abs_diff(week) > LONGEST_TERM / 2) {
            return self.of_calendar(week);
        }
        before.into_iter().chain(after).map(from).all_equal_value().ok()
    }

    fn of_calendar(&self, week: u8) -> Option<Date> {
        let middle = self.middle?;
        let in_year = |year| Some(ISOWeekDate::new(year, i8::try_from(week).ok()?, Weekday::Monday).ok()?.date());
        (middle.year() - 1..=middle.year() + 1).filter_map(in_year).min_by_key(|&day| (day - middle).get_days().abs())
    }
}
