//! The year of a date that is written without one.

use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::term::Term;
use super::written::Written;
use crate::Evidence;

/// How many days before the middle of its course a date may lie. More lie after it, for resits.
const DAYS_BEFORE: i32 = 165;
/// How many days after the newest commit the middle of the course may lie.
const DAYS_AHEAD: i32 = 150;
/// How many years before its newest commit a course may have been held.
const YEARS_BACK: i16 = 10;

/// What a course says about when it is held.
#[derive(Default)]
pub struct YearEvidence {
    /// With day and month in order.
    pub dates: BTreeSet<Written>,
    pub deadlines: Vec<Written>,
    pub name: Option<Term>,
    pub titles: Vec<Term>,
    pub committed: Option<Date>,
}

pub fn in_year(written: Written, year: i16) -> Option<Date> {
    Date::new(year, written.month, written.day).ok()
}

/// The date in the twelve months around `middle`.
pub fn around(written: Written, middle: Date) -> Option<Date> {
    let years = middle.year() - 1..=middle.year() + 1;
    let window = -DAYS_BEFORE..366 - DAYS_BEFORE;
    years.filter_map(|year| in_year(written, year)).find(|&date| window.contains(&(date - middle).get_days()))
}

pub fn fits_weekday(written: Written, date: Date) -> bool {
    written.weekday.is_none_or(|weekday| weekday == date.weekday().to_monday_one_offset())
}

/// Whether a number can be the year of a course, unlike the 2030 of a course code.
pub fn is_plausible(year: i16, evidence: Evidence<'_>) -> bool {
    let mut days = evidence.committed.iter().chain(&evidence.written);
    evidence.day().is_none() || days.any(|&day| years_near(day).contains(&year))
}

/// Whether a date of that year counts. Only a commit can rule one out: a file's time says little of its words.
pub fn counts(year: i16, evidence: Evidence<'_>) -> bool {
    evidence.committed.is_none() || is_plausible(year, evidence)
}

fn years_near(day: Date) -> RangeInclusive<i16> {
    day.year() - YEARS_BACK..=day.year() + 1
}

impl YearEvidence {
    /// The middle of the course, in the year that the most evidence speaks for.
    pub fn middle(&self) -> Option<Date> {
        let day = self.mean_day()?;
        let stated = self.name.iter().chain(&self.titles).map(|term| term.year);
        let stated = stated.chain(self.deadlines.iter().filter_map(|date| date.year));
        let years: BTreeSet<i16> = match self.committed {
            Some(committed) => years_near(committed).chain(self.titles.iter().map(|term| term.year)).collect(),
            None => stated.flat_map(|year| year - 1..=year + 1).collect(),
        };
        let middles =
            years.into_iter().filter_map(|year| Date::new(year, 1, 1).ok()?.with().day_of_year(day).build().ok());
        let supported = middles.map(|middle| (self.support(middle), middle));
        supported.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, middle)| middle)
    }

    /// The circular mean of the course's days of the year, so that a term across New Year averages to winter.
    fn mean_day(&self) -> Option<i16> {
        let yearless = self.dates.iter().filter(|date| date.year.is_none());
        let days = yearless.chain(&self.deadlines).filter_map(|&date| in_year(date, 2001)).map(Date::day_of_year);
        let points = days.map(|day| (f64::from(day) / 365.0 * TAU).sin_cos());
        let (sin, cos) = points.reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
        Some(((sin.atan2(cos).rem_euclid(TAU) / TAU * 365.0) as i16).clamp(1, 365))
    }

    /// Several weekdays outweigh the name, which outweighs titles, full dates and the commit date, in that order.
    fn support(&self, middle: Date) -> f64 {
        let agrees = |term: &Term| match term.middle() {
            Some(own) => (middle - own).get_days().abs() <= 183,
            None => term.year == middle.year(),
        };
        let weekdays = self.dates.iter().filter(|date| date.year.is_none() && date.weekday.is_some());
        let weekdays =
            share(weekdays.map(|&date| around(date, middle).is_some_and(|day| fits_weekday(date, day))), 2.0);
        let full = self.deadlines.iter().filter(|date| date.year.is_some());
        let full = share(full.map(|&date| around(date, middle).map(Date::year) == date.year), 1.0);
        let age = self.committed.map(|committed| (committed - middle).get_days() + DAYS_AHEAD);
        let recency = age.map_or(0.0, |age| match age {
            ..0 => -3.0,
            0..365 => 2.0,
            _ => -0.2 * f64::from(age / 365),
        });
        let name = share(self.name.iter().map(agrees), 0.0);
        let titles = share(self.titles.iter().map(agrees), 0.3);
        12.0 * weekdays + 5.0 * name + 4.5 * titles + 3.0 * full + recency
    }
}

/// The share of votes in favour, counting `doubt` more against so that a few votes weigh less than many.
fn share(votes: impl Iterator<Item = bool>, doubt: f64) -> f64 {
    let (yes, all) = votes.fold((0.0, doubt), |(yes, all), vote| (yes + f64::from(u8::from(vote)), all + 1.0));
    if all > 0.0 { yes / all } else { 0.0 }
}
