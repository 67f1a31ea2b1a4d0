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
    /// The IANA name of the zone that the time is stated in, if not just in the course's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
}

impl When {
    /// With no time, the day's last second.
    pub fn instant(&self, course: &TimeZone) -> Timestamp {
        let own = self.zone.as_deref().and_then(|name| TimeZone::get(name).ok());
        let zone = own.as_ref().unwrap_or(course);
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
        // Of two statements of one time, that with its zone comes first.
        let order = |it: &Self| (it.date, it.clock(), it.time.is_some(), it.zone.is_none());
        order(self).cmp(&order(other)).then_with(|| (&self.time, &self.zone).cmp(&(&other.time, &other.zone)))
    }
}

impl PartialOrd for When {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `Thu 20 Feb 2025 23:59`, or with a zone `Thu 20 Feb 2025 23:59 UTC-12`.
impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date.strftime("%a %-d %b %Y"))?;
        self.time.iter().try_for_each(|time| write!(f, " {time}"))?;
        // `Etc/GMT+12` is twelve hours behind UTC.
        let shown = |zone: &String| zone.replace("Etc/GMT+", "UTC-").replace("Etc/GMT-", "UTC+");
        self.zone.iter().try_for_each(|zone| write!(f, " {}", shown(zone)))
    }
}
