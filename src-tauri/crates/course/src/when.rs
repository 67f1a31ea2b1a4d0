//! A day on a course's own clock, with or without a time.

use std::cmp::Ordering;
use std::fmt;

use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};

/// Names that several zones go by, each with the one that it most often means.
const AMBIGUOUS: [(&str, &str); 3] = [("CST", "America/Chicago"), ("IST", "Asia/Kolkata"), ("AST", "America/Halifax")];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct When {
    pub date: Date,
    /// `HH:MM`.
    pub time: Option<String>,
    /// The zone that the time is stated in, if not just in the course's: an IANA name, an offset such as `UTC+5:30`, or
    /// a name that does not settle it, such as `IST`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
}

impl When {
    /// The instant that it stands for. With no time, that is the day's last second.
    pub fn instant(&self, course: &TimeZone) -> Timestamp {
        let zone = self.sure_zone(course).unwrap_or_else(|| self.likeliest_zone(course));
        zone.to_timestamp(self.date.to_datetime(self.clock())).unwrap_or(Timestamp::MAX)
    }

    /// If the zone that is written does not settle its instant: the name of the one that it is read in.
    pub fn guessed_zone(&self, course: &TimeZone) -> Option<String> {
        let guess = self.sure_zone(course).is_none().then(|| self.likeliest_zone(course))?;
        Some(guess.iana_name().unwrap_or("UTC").to_owned())
    }

    /// As it is displayed, and with a word of warning if its zone is a guess.
    pub fn shown(&self, course: &TimeZone) -> String {
        format!("{}{}", Self { zone: None, ..self.clone() }, self.zone_shown(course))
    }

    /// The zone as it is displayed after the time. Empty in the course's own zone.
    pub fn zone_shown(&self, course: &TimeZone) -> String {
        let doubt = if self.sure_zone(course).is_none() { ", time zone unsure" } else { "" };
        self.zone.iter().map(|zone| format!(" {zone}{doubt}")).collect()
    }

    fn sure_zone(&self, course: &TimeZone) -> Option<TimeZone> {
        let Some(name) = self.zone.as_deref() else { return Some(course.clone()) };
        // In winter or in summer, since staff write "CST" all year round.
        let is_the_courses = || {
            [1, 7].into_iter().any(|month| {
                let day = Date::new(self.date.year(), month, 15)
                    .and_then(|day| course.to_timestamp(day.to_datetime(Time::MIN)));
                day.is_ok_and(|day| course.to_offset_info(day).abbreviation() == name)
            })
        };
        offset(name).or_else(|| TimeZone::get(name).ok()).or_else(|| is_the_courses().then(|| course.clone()))
    }

    fn likeliest_zone(&self, course: &TimeZone) -> TimeZone {
        let meant = AMBIGUOUS.iter().find(|(name, _)| self.zone.as_deref() == Some(name));
        meant.and_then(|(_, zone)| TimeZone::get(zone).ok()).unwrap_or_else(|| course.clone())
    }

    /// Whether both are the same day and time of day, whatever their zones.
    pub fn reads_as(&self, other: &Self) -> bool {
        (self.date, &self.time) == (other.date, &other.time)
    }

    /// A day without a time contradicts no time on that day.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.date == other.date && (self.time.is_none() || other.time.is_none() || self.time == other.time)
    }

    fn clock(&self) -> Time {
        self.time.as_deref().and_then(|time| time.parse().ok()).unwrap_or(Time::constant(23, 59, 59, 0))
    }
}

/// Parses `UTC-12` or `UTC+5:30`.
fn offset(name: &str) -> Option<TimeZone> {
    let signed = name.strip_prefix("UTC")?;
    let (hours, minutes) = signed.split_once(':').unwrap_or((signed, "0"));
    let minutes = i32::from(hours.parse::<i8>().ok()?).abs() * 60 + i32::from(minutes.parse::<u8>().ok()?);
    let east = if signed.starts_with('-') { -minutes } else { minutes };
    Offset::from_seconds(east * 60).ok().map(TimeZone::fixed)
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
        self.zone.iter().try_for_each(|zone| write!(f, " {zone}"))
    }
}
