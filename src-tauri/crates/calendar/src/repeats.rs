//! The days that an RRULE gives, within bounds.
//!
//! The library is asked for days alone. The series' own clock gives them their time, so it keeps its hour when summer
//! time begins.

use chrono::{Datelike, TimeZone};
use itertools::Itertools;
use jiff::civil::Date;
use lectern_types::{Code, Error, Result};
use rrule::{Frequency, RRule, Tz, Unvalidated};

use crate::moments::Moment;

/// Of one series.
const MOST_TIMES: usize = 400;
/// How many days the library may go through for one calendar. For a rule that never fits, as on 30 February, it goes
/// through thousands of years.
const MOST_DAYS: i64 = 6_000_000;
const DAYS_OF_A_VAIN_SEARCH: i64 = 3_000_000;
/// In bytes.
const LONGEST_RULE: usize = 200;

#[derive(Default)]
pub struct Repeats {
    days_searched: i64,
}

impl Repeats {
    /// The times of the series that begins at `first`, that one among them. One without an end of its own stops after
    /// `horizon`. Absent if the rule cannot be read, or repeats within a day.
    pub fn of(&mut self, rule: &str, first: &Moment, horizon: Date) -> Result<Option<Vec<Moment>>> {
        let Some(Rule { days, count, until }) = Rule::parse(rule, first.time.date()) else { return Ok(None) };
        let is_over = |next: &Moment| match &until {
            Some(until) => next.is_after(until),
            None => count.is_none() && next.time.date() > horizon,
        };
        let mut all = vec![first.clone()];
        let mut days = days.into_iter().map_while(|day| {
            Date::new(day.year().try_into().ok()?, day.month().try_into().ok()?, day.day().try_into().ok()?).ok()
        });
        let mut reached = first.time.date();
        while all.len() < count.unwrap_or(MOST_TIMES).min(MOST_TIMES) {
            let Some(day) = days.next() else { return self.spend(DAYS_OF_A_VAIN_SEARCH).map(|()| Some(all)) };
            self.spend((day - std::mem::replace(&mut reached, day)).get_days().into())?;
            let next = first.at(day.to_datetime(first.time.time()));
            if is_over(&next) {
                break;
            }
            all.extend((day > first.time.date()).then_some(next));
        }
        Ok(Some(all))
    }

    fn spend(&mut self, days: i64) -> Result<()> {
        self.days_searched += days;
        if self.days_searched >= MOST_DAYS {
            let message = "The calendar's rules of repeats are over the limit of what is worked out.";
            return Err(Error::new(Code::TooLarge, message).hint("Export one term or one course of it."));
        }
        Ok(())
    }
}

struct Rule {
    /// Without an end.
    days: rrule::RRuleSet,
    count: Option<usize>,
    until: Option<Moment>,
}

impl Rule {
    /// COUNT and UNTIL are applied here: the library refuses an UNTIL that is a day, which is how many write it.
    fn parse(text: &str, first: Date) -> Option<Self> {
        let text = text.to_ascii_uppercase();
        let parts: Vec<(&str, &str)> = text.split(';').filter_map(|part| part.trim().split_once('=')).collect();
        let value = |name: &str| parts.iter().find(|(key, _)| *key == name).map(|&(_, value)| value);
        let of_days =
            ["FREQ", "INTERVAL", "WKST", "BYDAY", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYMONTH", "BYSETPOS"];
        let of_days = of_days.iter().filter_map(|&name| Some(format!("{name}={}", value(name)?))).join(";");
        let rule: RRule<Unvalidated> = Some(of_days).filter(|rule| rule.len() <= LONGEST_RULE)?.parse().ok()?;
        let by_days = [Frequency::Daily, Frequency::Weekly, Frequency::Monthly, Frequency::Yearly];
        if !by_days.contains(&rule.get_freq()) || rule.get_interval() == 0 {
            return None;
        }
        let (month, day) = (first.month().try_into().ok()?, first.day().try_into().ok()?);
        let start = Tz::UTC.with_ymd_and_hms(first.year().into(), month, day, 0, 0, 0).single()?;
        let count = value("COUNT").map(str::parse).transpose().ok()?;
        // The year 9999 is a way to write no end.
        let until = value("UNTIL").and_then(|until| Moment::parse(until, None));
        Some(Self { days: rule.build(start).ok()?.limit(), count, until })
    }
}
