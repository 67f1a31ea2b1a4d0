//! From a calendar's components to its deadlines and exams.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use jiff::civil::Time;
use jiff::{SignedDuration, Span, SpanRelativeTo, ToSpan};
use lectern_course::dates::{kind_of_title, names_work, without_due};
use lectern_course::terms::DateKind;
use lectern_types::{Result, grouped};
use regex::regex;

use crate::content::{Component, Content};
use crate::lms::{Described, Lms, Role, tidy};
use crate::moments::{Exceptions, Moment, Start};
use crate::repeats::Repeats;
use crate::zones::{Zones, of_a_place};
use crate::{Calendar, Entry, MOST_ENTRIES, Skipped, check_size, too_large};

const DAY: SignedDuration = SignedDuration::from_hours(24);
/// In bytes.
const LONGEST_URL: usize = 2_000;

pub fn read(text: &str) -> Result<Calendar> {
    check_size(text.len())?;
    let content = Content::of(text)?;
    let lms = Lms::of(&content);
    let own_name = Some(tidy(content.own.text("X-WR-CALNAME"))).filter(|name| lms.is_none() && !name.is_empty());
    let mut reader = Reader {
        calendar: Calendar {
            lms,
            name: own_name.unwrap_or_else(|| Lms::calendar_name(lms).to_owned()),
            ..Calendar::default()
        },
        zones: Zones::new(&content.zones),
        repeats: Repeats::default(),
        home: of_a_place(content.own.text("X-WR-TIMEZONE")).and_then(|zone| Some(zone.iana_name()?.to_owned())),
        replaced: HashMap::new(),
        openings: Vec::new(),
    };
    let events = newest(&content.events);
    for event in &events {
        if let Some(time) = reader.moment(event, "RECURRENCE-ID")? {
            reader.replaced.entry(event.text("UID")).or_default().add(&time);
        }
    }
    let is_whole = |event: &&&Component| is_cancelled(event) && event.get("RECURRENCE-ID").is_none();
    let cancelled: HashSet<&str> = events.iter().filter(is_whole).map(|event| event.text("UID")).collect();
    for event in events {
        let described = Described::of(event, lms);
        reader.calendar.uids.insert(described.uid.clone());
        let is_of_cancelled = event.get("RECURRENCE-ID").is_some() && cancelled.contains(event.text("UID"));
        if !is_cancelled(event) && !is_of_cancelled {
            reader.add(event, described)?;
        }
    }
    Ok(reader.finish())
}

/// Without the versions that a higher SEQUENCE replaces.
fn newest(events: &[Component]) -> Vec<&Component> {
    fn key(event: &Component) -> (&str, &str) {
        (event.text("UID"), event.text("RECURRENCE-ID"))
    }
    let sequence = |event: &Component| event.text("SEQUENCE").parse::<u64>().unwrap_or(0);
    let highest = events.iter().map(|event| (key(event), sequence(event))).into_grouping_map().max();
    events.iter().filter(|event| event.text("UID").is_empty() || highest[&key(event)] == sequence(event)).collect()
}

fn is_cancelled(event: &Component) -> bool {
    event.text("STATUS").eq_ignore_ascii_case("CANCELLED")
}

struct Reader<'a> {
    calendar: Calendar,
    zones: Zones<'a>,
    repeats: Repeats,
    /// The zone that the calendar says it is in.
    home: Option<String>,
    /// For each series: its times that have an entry of their own.
    replaced: HashMap<&'a str, Exceptions>,
    /// Where Moodle says that an exam opens.
    openings: Vec<Entry>,
}

impl Reader<'_> {
    fn add(&mut self, event: &Component, described: Described) -> Result<()> {
        let begins = self.moment(event, "DTSTART")?;
        let end = self.end(event, begins.as_ref())?;
        let first = begins.or_else(|| end.clone().filter(|_| event.is_todo));
        let length = first.as_ref().zip(end.as_ref()).map(|(first, end)| first.time.duration_until(end.time));
        let is_a_point = first.as_ref().is_some_and(|first| {
            let is_at_night = first.time.time() >= Time::constant(23, 55, 0, 0);
            !first.is_all_day() && (is_at_night || length.is_none_or(|length| length.is_zero()))
        });
        let kind = kind(event, &described, is_a_point, self.calendar.lms);
        let Described { uid, title, part, role } = described;
        let Some((kind, first)) = kind.zip(first) else {
            let has_date = event.get("DTSTART").or(event.get("DUE")).is_some();
            self.calendar.skipped.push(Skipped { title, part, unreadable: kind.is_some() && has_date });
            return Ok(());
        };
        // Work that is open for days is due at their end. The DTEND of whole days is the day after the last.
        let is_window = kind == DateKind::Deadline && length.is_some_and(|length| length > DAY);
        let end = end.filter(|_| event.is_todo || is_window).map(|end| match end.is_all_day() && !event.is_todo {
            true => end.at(end.time.saturating_sub(DAY)),
            false => end,
        });
        let times = self.series(event, &first)?.unwrap_or_else(|| {
            self.calendar.skipped.push(Skipped { title: title.clone(), part: part.clone(), unreadable: true });
            vec![first.clone()]
        });
        let url = Some(event.text("URL")).filter(|url| url.len() <= LONGEST_URL && is_web_address(url));
        let line = event.get("SUMMARY").or(event.get("DTSTART")).or(event.get("DUE")).map_or(1, |it| it.line);
        let replaces = self.moment(event, "RECURRENCE-ID")?;
        let repeats = event.get("RRULE").or(event.get("RDATE")).is_some();
        for time in times {
            let recurrence = replaces.as_ref().or(repeats.then_some(&time)).map(|it| it.start(None).rank());
            let shifted = |end: &Moment| end.at(end.time.saturating_add(first.time.duration_until(time.time)));
            let start = match end.as_ref().map(shifted).unwrap_or(time).start(self.home.as_deref()) {
                // Canvas writes a deadline at 23:59 as a whole day.
                Start::Day(day)
                    if (self.calendar.lms, role, kind) == (Some(Lms::Canvas), Role::Due, DateKind::Deadline) =>
                {
                    Start::Floating { time: day.at(23, 59, 0, 0), zone: None }
                }
                start => start,
            };
            let title = if role == Role::Unsaid { without_due(&title) } else { &title }.to_owned();
            let url = url.map(Into::into);
            let (uid, part) = (uid.clone(), part.clone());
            let entry = Entry { uid, recurrence, kind, title, part, start, url, line, moved_from: Vec::new() };
            if role == Role::Opens { &mut self.openings } else { &mut self.calendar.entries }.push(entry);
        }
        if self.calendar.entries.len() + self.openings.len() > MOST_ENTRIES {
            return Err(too_large(&format!("{} deadlines and exams", grouped(MOST_ENTRIES))));
        }
        Ok(())
    }

    fn moment(&mut self, event: &Component, name: &str) -> Result<Option<Moment>> {
        let Some(property) = event.get(name) else { return Ok(None) };
        Ok(self.zones.moments(property, &mut self.repeats)?.into_iter().next())
    }

    fn end(&mut self, event: &Component, begins: Option<&Moment>) -> Result<Option<Moment>> {
        let by_duration = || {
            let length = event.text("DURATION").parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours());
            let end = begins?.time.checked_add(length.ok()?).ok()?;
            Some(begins?.at(end)).filter(|_| end.year() < 3000)
        };
        Ok(self.moment(event, if event.is_todo { "DUE" } else { "DTEND" })?.or_else(by_duration))
    }

    /// Every time at which it begins. Absent if its rule cannot be read.
    fn series(&mut self, event: &Component, first: &Moment) -> Result<Option<Vec<Moment>>> {
        if event.get("RECURRENCE-ID").is_some() {
            return Ok(Some(vec![first.clone()]));
        }
        let times = match event.get("RRULE") {
            Some(rule) => self.repeats.of(&rule.value, first, first.time.date().saturating_add(1.year()))?,
            None => Some(vec![first.clone()]),
        };
        let Some(mut times) = times else { return Ok(None) };
        for listed in event.all("RDATE") {
            times.extend(self.zones.moments(listed, &mut self.repeats)?.into_iter().take(MOST_ENTRIES + 1));
        }
        let mut exceptions = Exceptions::default();
        for listed in event.all("EXDATE") {
            self.zones.moments(listed, &mut self.repeats)?.iter().for_each(|time| exceptions.add(time));
        }
        let replaced = self.replaced.get(event.text("UID"));
        times.retain(|time| !exceptions.hold(time) && !replaced.is_some_and(|replaced| replaced.hold(time)));
        times.truncate(MOST_ENTRIES + 1);
        Ok(Some(times))
    }

    fn finish(self) -> Calendar {
        let Self { mut calendar, openings, .. } = self;
        // An exam that is open for some hours is at its opening. One that is open for days is at its close.
        let name = |entry: &Entry| (entry.part.clone(), entry.title.clone());
        let mut openings: HashMap<_, Entry> = openings.into_iter().map(|entry| (name(&entry), entry)).collect();
        for entry in &mut calendar.entries {
            let is_that_day = |opening: &Entry| opening.start.rank().duration_until(entry.start.rank()).abs() <= DAY;
            if let Some(opening) = openings.remove(&name(entry)).filter(is_that_day) {
                *entry = opening;
            }
        }
        calendar.entries.extend(openings.into_values());
        calendar.entries.sort_by_cached_key(|entry| (entry.start.rank(), name(entry), entry.uid.clone()));
        calendar.entries.dedup_by(|a, b| (&a.title, &a.part, &a.start) == (&b.title, &b.part, &b.start));
        calendar
    }
}

/// `is_a_point` says that it takes no time, as a deadline does and a session does not.
fn kind(event: &Component, described: &Described, is_a_point: bool, lms: Option<Lms>) -> Option<DateKind> {
    let title = &described.title;
    let by_title = kind_of_title(title);
    // Moodle's category is the course's name.
    let by_category = || {
        let mut categories = event.categories().filter(|_| lms != Some(Lms::Moodle)).take(10);
        categories.find_map(|category| kind_of_title(&tidy(&category)))
    };
    match described.role {
        Role::Other => None,
        Role::Opens => by_title.filter(|&kind| kind == DateKind::Exam),
        Role::Unsaid if !event.is_todo => {
            by_title.or_else(by_category).or_else(|| (is_a_point && names_work(title)).then_some(DateKind::Deadline))
        }
        Role::Due | Role::Unsaid => by_title.or(Some(DateKind::Deadline)),
    }
}

fn is_web_address(url: &str) -> bool {
    regex!(r"^https?://[^\s\p{Cc}]+$").is_match(url)
}
