//! Days and times as a calendar writes them.

use std::collections::HashSet;
use std::rc::Rc;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use lectern_course::when::When;
use serde::{Deserialize, Serialize};

use crate::zones::Zone;

/// When an entry is, whatever the course's zone may be.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    Day(Date),
    /// On the clock of whoever reads it, or in a zone that nothing defines.
    Floating {
        time: DateTime,
        zone: Option<String>,
    },
    /// With the IANA name of the zone that it was written in, if there is one.
    Instant {
        at: Timestamp,
        zone: Option<String>,
    },
}

impl Start {
    pub fn on_clock(&self, course: &TimeZone) -> When {
        let timed =
            |time: DateTime, zone| When { date: time.date(), time: Some(time.strftime("%H:%M").to_string()), zone };
        match self {
            Self::Day(date) => When { date: *date, time: None, zone: None },
            Self::Floating { time, zone } => timed(*time, zone.clone()),
            Self::Instant { at, .. } => timed(course.to_datetime(*at), None),
        }
    }

    pub(crate) fn as_written(&self) -> When {
        let Self::Instant { zone, .. } = self else { return self.on_clock(&TimeZone::UTC) };
        let zone = zone.as_deref().and_then(|name| TimeZone::get(name).ok()).unwrap_or(TimeZone::UTC);
        When { zone: Some(zone.iana_name().unwrap_or("UTC").to_owned()), ..self.on_clock(&zone) }
    }

    /// Near enough to put entries in order.
    pub(crate) fn rank(&self) -> DateTime {
        match self {
            Self::Day(date) => date.to_datetime(Time::MAX),
            Self::Floating { time, .. } => *time,
            Self::Instant { at, .. } => TimeZone::UTC.to_datetime(*at),
        }
    }
}

#[derive(Clone)]
pub enum Clock {
    AllDay,
    Floating,
    Zoned(Rc<Zone>),
}

/// A DATE or a DATE-TIME.
#[derive(Clone)]
pub struct Moment {
    pub time: DateTime,
    pub clock: Clock,
}

impl Moment {
    /// `zone` is that of its TZID. The value's form decides whether it is a day, since VALUE is often wrong or doubled.
    pub fn parse(value: &str, zone: Option<Rc<Zone>>) -> Option<Self> {
        // A period counts from its start.
        let value = value.split('/').next()?.trim();
        let (value, zone) = match value.strip_suffix(['Z', 'z']) {
            Some(value) => (value, Some(Rc::new(Zone::Known(TimeZone::UTC)))),
            None => (value, zone),
        };
        let time: DateTime = value.parse().ok()?;
        let clock = if value.contains(['T', 't']) { zone.map_or(Clock::Floating, Clock::Zoned) } else { Clock::AllDay };
        (time.year() > 1600 && time.year() < 3000).then_some(Self { time, clock })
    }

    pub fn at(&self, time: DateTime) -> Self {
        Self { time, clock: self.clock.clone() }
    }

    pub fn is_all_day(&self) -> bool {
        matches!(self.clock, Clock::AllDay)
    }

    pub fn instant(&self) -> Option<Timestamp> {
        if let Clock::Zoned(zone) = &self.clock { zone.instant(self.time) } else { None }
    }

    /// Of two on different kinds of clock, only what both say is compared.
    pub fn is_after(&self, other: &Self) -> bool {
        match self.instant().zip(other.instant()) {
            Some((own, other)) => own > other,
            None if self.is_all_day() || other.is_all_day() => self.time.date() > other.time.date(),
            None => self.time > other.time,
        }
    }

    /// `home` is the zone that the calendar as a whole says it is in.
    pub fn start(&self, home: Option<&str>) -> Start {
        match (&self.clock, self.instant()) {
            (Clock::AllDay, _) => Start::Day(self.time.date()),
            (Clock::Floating, _) => Start::Floating { time: self.time, zone: None },
            (Clock::Zoned(zone), None) => Start::Floating { time: self.time, zone: zone.name().map(Into::into) },
            (Clock::Zoned(zone), Some(at)) => {
                Start::Instant { at, zone: zone.name().filter(|&name| name != "UTC").or(home).map(Into::into) }
            }
        }
    }
}

/// The times that are taken out of a series. They should be on its own kind of clock, and often are not.
#[derive(Default)]
pub struct Exceptions {
    instants: HashSet<Timestamp>,
    /// Those that are no instants.
    times: HashSet<DateTime>,
    whole_days: HashSet<Date>,
    /// The days of them all.
    days: HashSet<Date>,
}

impl Exceptions {
    pub fn add(&mut self, moment: &Moment) {
        self.days.insert(moment.time.date());
        match moment.instant() {
            Some(at) => self.instants.insert(at),
            None if moment.is_all_day() => self.whole_days.insert(moment.time.date()),
            None => self.times.insert(moment.time),
        };
    }

    pub fn hold(&self, moment: &Moment) -> bool {
        let day = moment.time.date();
        match moment.instant() {
            Some(at) => {
                self.instants.contains(&at) || self.times.contains(&moment.time) || self.whole_days.contains(&day)
            }
            None => self.days.contains(&day),
        }
    }
}
