//! A day on a course's own clock, with or without a time.

use std::cmp::Ordering;
use std::fmt;

use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct When {
    pub date: Date,
    /// `HH:MM`.
    pub time: Option<String>,
}

impl When {
    /// With no time, the day's last second.
    pub fn instant(&self, zone: &TimeZone) -> Timestamp {
        zone.to_timestamp(self.date.to_datetime(self.clock())).unwrap_or(Timestamp::MAX)
    }

    /// A day without a time contradicts no time on that day.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.date == other.date && (self.time.is_none() || other.time.is_none() || self.time == other.time)
    }

    fn clock(&self) -> Time {
        self.time.as_deref().and_then(|time| time.parse().ok()).unwrap_or(Time::constant(23, 59, 59, 0))
    }
}

impl Ord for When {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.date, self.clock(), &self.time).cmp(&(other.date, other.clock(), &other.time))
    }
}

impl PartialOrd for When {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `Thu 20 Feb 2025 23:59`.
impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date.strftime("%a %-d %b %Y"))?;
        self.time.iter().try_for_each(|time| write!(f, " {time}"))
    }
}
