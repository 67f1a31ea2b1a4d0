//! What a TZID stands for.

use std::collections::HashMap;
use std::rc::Rc;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, date};
use jiff::fmt::strtime;
use jiff::tz::{Offset, TimeZone};
use lectern_types::{Result, clipped, one_line};
use windows_timezones::WindowsTimezone;

use crate::content::{Property, ZoneComponent};
use crate::moments::Moment;
use crate::repeats::Repeats;

/// The years in which a zone's own rules are worked out. Outlook begins them in 1601.
const FIRST_YEAR: i16 = 1970;
const LAST_DAY: Date = date(2070, 1, 1);
/// In characters.
const LONGEST_NAME: usize = 60;

pub enum Zone {
    Known(TimeZone),
    /// By its VTIMEZONE: each offset with the time at which it begins, earliest first.
    Described(Vec<(DateTime, Offset)>),
    Unknown(String),
}

impl Zone {
    pub fn instant(&self, time: DateTime) -> Option<Timestamp> {
        match self {
            Self::Known(zone) => zone.to_timestamp(time).ok(),
            Self::Described(onsets) => {
                let begun = onsets.partition_point(|(onset, _)| *onset <= time);
                onsets.get(begun.saturating_sub(1))?.1.to_timestamp(time).ok()
            }
            Self::Unknown(_) => None,
        }
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Known(zone) => zone.iana_name(),
            Self::Described(_) => None,
            Self::Unknown(name) => Some(name),
        }
    }
}

pub struct Zones<'a> {
    described: HashMap<&'a str, &'a ZoneComponent>,
    found: HashMap<String, Rc<Zone>>,
}

impl<'a> Zones<'a> {
    pub fn new(all: &'a [ZoneComponent]) -> Self {
        Self { described: all.iter().map(|zone| (zone.own.text("TZID"), zone)).collect(), found: HashMap::new() }
    }

    /// The values of a property that can be read.
    pub fn moments(&mut self, property: &Property, repeats: &mut Repeats) -> Result<Vec<Moment>> {
        let zone = property.zone.as_deref().map(|name| self.named(name.trim(), repeats)).transpose()?;
        Ok(property.value.split(',').filter_map(|value| Moment::parse(value, zone.clone())).collect())
    }

    /// The system's rules for a place are kept up to date, so they come before the calendar's own. A bare `EST` or `CET`
    /// comes after them, since it often stands for summer time too.
    fn named(&mut self, name: &str, repeats: &mut Repeats) -> Result<Rc<Zone>> {
        if let Some(found) = self.found.get(name) {
            return Ok(found.clone());
        }
        let zone = match of_a_place(name) {
            Some(zone) => Zone::Known(zone),
            None => match self.described.get(name).map(|zone| onsets(zone, repeats)).transpose()? {
                Some(onsets) if !onsets.is_empty() => Zone::Described(onsets),
                _ => known(name).map_or_else(|| Zone::Unknown(clipped(&one_line(name), LONGEST_NAME)), Zone::Known),
            },
        };
        Ok(self.found.entry(name.to_owned()).or_insert(Rc::new(zone)).clone())
    }
}

/// `Europe/Oslo`, `/mozilla.org/20050126_1/Europe/Oslo` or Windows' `W. Europe Standard Time`.
pub fn of_a_place(name: &str) -> Option<TimeZone> {
    let starts = name.rmatch_indices('/').map(|(at, _)| at + 1).chain([0]).skip(1).take(2);
    let by_windows = || known(name.parse::<WindowsTimezone>().ok()?.tzdb_id());
    starts.filter_map(|start| known(&name[start..])).last().or_else(by_windows)
}

fn known(name: &str) -> Option<TimeZone> {
    Some(name).filter(|name| name.len() <= LONGEST_NAME).and_then(|name| TimeZone::get(name).ok())
}

fn onsets(zone: &ZoneComponent, repeats: &mut Repeats) -> Result<Vec<(DateTime, Offset)>> {
    let mut onsets = Vec::new();
    for observance in &zone.observances {
        let offset = strtime::parse("%z", observance.text("TZOFFSETTO")).ok().and_then(|parsed| parsed.offset());
        let Some((offset, first)) = offset.zip(Moment::parse(observance.text("DTSTART"), None)) else { continue };
        let first = first.at(first.time.with().year(first.time.year().max(FIRST_YEAR)).build().unwrap_or(first.time));
        let ruled = observance.get("RRULE").map(|rule| repeats.of(&rule.value, &first, LAST_DAY)).transpose()?;
        let listed =
            observance.all("RDATE").flat_map(|it| it.value.split(',')).filter_map(|it| Moment::parse(it, None));
        let all = ruled.flatten().unwrap_or_else(|| vec![first]).into_iter().chain(listed);
        onsets.extend(all.map(|moment| (moment.time, offset)));
    }
    onsets.sort();
    Ok(onsets)
}
