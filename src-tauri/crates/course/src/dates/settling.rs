//! Turns the candidates of all files into dates, by the evidence of the whole course.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::{Date, Time};
use lectern_types::resolve_link;

use super::clock::Hour;
use super::order::{self, Order};
use super::reading::{Candidate, Reading};
use super::repeats::{self, Found};
use super::term::Term;
use super::tokens::{self, Token, holds};
use super::words::Cue::{self, Archive, Event, Exam, Plural, Task};
use super::written::Written;
use super::year::{self, YearEvidence, around, fits_weekday, in_year};
use super::{Dated, Dates, title};
use crate::Evidence;
use crate::paths::{parent, stem};
use crate::terms::DateKind;

/// Dates, each as its month and day.
type Days = HashSet<(i8, i8)>;

struct File<'a> {
    path: &'a str,
    reading: &'a Reading,
    order: Option<Order>,
    /// The course's usual order of day and month. It is used only where the weekday does not decide.
    habit: Option<Order>,
    term: Option<Term>,
    archived: bool,
    committed: Option<Date>,
    /// Its first deadline or exam with a year.
    full_date: Option<Date>,
    /// The days that the file gives for each piece of work.
    days: HashMap<(DateKind, Option<&'a str>), Days>,
}

/// Settles the readings of a course's files, each given with its path.
pub fn settle(readings: &[(&str, &Reading)], evidence: Evidence<'_>) -> Dates {
    let files = files(readings, evidence);
    let middle = signs(&files, evidence).middle();
    let mut found = Vec::new();
    for file in &files {
        for candidate in &file.reading.candidates {
            let term = candidate.term.filter(|&term| year::is_plausible(term.year, evidence)).or(file.term);
            let date = file.date(candidate.claim.written, term, middle);
            let date = date.and_then(|date| candidate.claim.in_week.map_or(Some(date), |day| in_week(date, day)));
            if let Some(date) = date.filter(|date| year::counts(date.year(), evidence)) {
                found.push((candidate, file.found(candidate, date)));
            }
        }
    }
    let stated =
        found.iter().filter(|(candidate, _)| candidate.witness.is_none() && candidate.claim.kind == DateKind::Deadline);
    let stated: HashMap<_, _> =
        stated.rev().map(|(_, Found { dated, .. })| ((page(&dated.path), dated.date), dated.clone())).collect();
    let witnessed = found.into_iter().filter_map(|(candidate, mut found)| {
        if let Some(link) = &candidate.witness {
            let own = stated.get(&(page(&follow(&found.dated.path, link)), found.dated.date))?;
            if own.time.is_some() {
                found.dated.time.clone_from(&own.time);
                found.dated.zone.clone_from(&own.zone);
            }
            found.dated.title.clone_from(&own.title);
        }
        Some(found)
    });
    let mut dates = Dates::default();
    for Found { kind, dated, .. } in repeats::once(repeats::current(witnessed.collect())) {
        if kind == DateKind::Exam { &mut dates.exams } else { &mut dates.deadlines }.push(dated);
    }
    dates
}

/// That weekday in the week that begins on `start`. A week that begins on a Sunday has two.
fn in_week(start: Date, weekday: i8) -> Option<Date> {
    match start.weekday().to_monday_one_offset() {
        1 => start.checked_add((weekday - 1).days()).ok(),
        7 if weekday < 7 => start.checked_add(weekday.days()).ok(),
        _ => None,
    }
}

fn files<'a>(readings: &[(&'a str, &'a Reading)], evidence: Evidence<'_>) -> Vec<File<'a>> {
    let all_dates = || readings.iter().flat_map(|(_, reading)| &reading.dates);
    let shown = Order::shown(all_dates());
    let habit = Order::habit(all_dates());
    let plausible = |term: &Term| year::is_plausible(term.year, evidence);
    let file = |&(path, reading): &(&'a str, &'a Reading)| {
        let language = reading.day_first_language.then_some(Order::DayFirst);
        let order = Order::shown(reading.dates.iter()).or(language).or(shown);
        let mut written =
            reading.candidates.iter().flat_map(|candidate| order::readings(candidate.claim.written, order));
        let days = reading.candidates.iter().map(|Candidate { claim, subject, .. }| {
            ((claim.kind, subject.work.as_deref()), (claim.written.month, claim.written.day))
        });
        File {
            days: days.into_grouping_map().collect(),
            committed: evidence.day(),
            path,
            reading,
            order,
            habit,
            term: reading.term.filter(plausible).or(Term::in_path(path).filter(plausible)),
            archived: is_archived(path),
            full_date: written.find_map(|date| in_year(date, date.year?)),
        }
    };
    readings.iter().map(file).collect()
}

fn signs(files: &[File<'_>], evidence: Evidence<'_>) -> YearEvidence {
    let name =
        Term::in_words(&tokens::split(evidence.name), true).filter(|term| year::is_plausible(term.year, evidence));
    let mut signs = YearEvidence { name, committed: evidence.day(), ..YearEvidence::default() };
    for file in files.iter().filter(|file| !file.archived) {
        let sure = |written| order::readings(written, file.order.or(file.habit)).into_iter().exactly_one().ok();
        let in_dated_folder = file.path.contains('/') && Term::in_path(file.path).is_some();
        if !in_dated_folder {
            signs.titles.extend(file.term);
            signs.dates.extend(file.reading.dates.iter().copied().filter_map(sure));
        }
        signs.deadlines.extend(file.reading.candidates.iter().filter_map(|candidate| sure(candidate.claim.written)));
    }
    signs
}

impl File<'_> {
    fn date(&self, written: Written, term: Option<Term>, middle: Option<Date>) -> Option<Date> {
        let possible = order::readings(written, self.order);
        if let [only] = possible[..] {
            return self.with_year(only, term, middle);
        }
        let middle = middle.or_else(|| term?.middle()).or(self.committed);
        let fitting =
            possible.iter().filter_map(|&read| self.with_year(read, term, middle).filter(|&d| fits_weekday(read, d)));
        match fitting.collect::<Vec<_>>()[..] {
            [only] if written.weekday.is_some() => Some(only),
            _ => self.with_year(self.habit?.apply(written)?, term, middle),
        }
    }

    /// The nearest evidence decides, unless the weekday contradicts it. A weekday that fits none leaves no date.
    fn with_year(&self, written: Written, term: Option<Term>, middle: Option<Date>) -> Option<Date> {
        if let Some(year) = written.year {
            return in_year(written, year);
        }
        let by_course = middle.filter(|_| !self.archived);
        let by_term = term.and_then(|term| match term.middle().or(by_course.filter(|day| day.year() == term.year)) {
            Some(middle) => around(written, middle),
            None => in_year(written, term.year),
        });
        let by_course = by_course.and_then(|middle| around(written, middle));
        // A full date within the course says no more than the course does.
        let elsewhere =
            |&day: &Date| middle.is_none_or(|middle| self.archived || (day - middle).get_days().abs() > 200);
        let by_file = self.full_date.filter(elsewhere).and_then(|day| around(written, day));
        [by_term, by_file, by_course].into_iter().flatten().find(|&date| fits_weekday(written, date))
    }

    fn found(&self, candidate: &Candidate, date: Date) -> Found {
        let Candidate { claim, heading, subject, .. } = candidate;
        let time = claim.time.or_else(|| self.default_time(date).filter(|_| claim.kind == DateKind::Deadline));
        let page_zone = self.reading.zones.iter().copied().exactly_one().ok();
        let one_day = self.days.get(&(claim.kind, subject.work.as_deref())).is_some_and(|days| days.len() == 1);
        let label = claim.label.as_deref().filter(|label| !label.is_empty());
        let title = subject.in_file(self.path, heading.as_deref()).title(label, one_day);
        let named = title.is_some();
        let title = match (title, heading) {
            // "#2" below "Homeworks".
            (Some(title), Some(heading)) if title.starts_with('#') => format!("{heading} {title}"),
            (title, _) => title.or(heading.clone()).unwrap_or_else(|| title::of_path(self.path)),
        };
        let dated = Dated {
            path: self.path.to_owned(),
            line: claim.line,
            title,
            date,
            time: time.map(|hour| hour.time.strftime("%H:%M").to_string()),
            zone: time.and_then(|hour| hour.zone.or(page_zone)?.name()),
            moved: claim.moved,
            derived: claim.in_week.is_some(),
            inferred: claim.written.year.is_none()
                || claim.in_week.is_some()
                || order::readings(claim.written, None).len() > 1,
        };
        Found { kind: claim.kind, dated, named, timed: claim.time.is_some() }
    }

    /// The file's default time for that weekday ("due on Fridays at 17:00"), if it has exactly one.
    fn default_time(&self, date: Date) -> Option<Hour> {
        let weekday = date.weekday().to_monday_one_offset();
        let rules = |day| {
            let from = self.reading.default_times.range((day, Hour { time: Time::MIN, zone: None })..);
            from.take_while(move |rule| rule.0 == day).map(|&(_, hour)| hour)
        };
        let mut times = rules(Some(weekday)).chain(rules(None));
        let first = times.next()?;
        times.all(|hour| hour.time == first.time).then_some(first)
    }
}

/// `old/lab1.md`, `backup_labs/` and `plan_old.md` are left from another term. `legacy-code.md` is not.
pub fn is_archived(path: &str) -> bool {
    stem(path).split('/').any(|name| {
        let mut words = tokens::split(name);
        words.retain(|t| t.word);
        let says_what = |t: &Token| t.text.len() <= 3 || t.any(&[Archive, Task, Plural, Exam, Event, Cue::Term]);
        words.last().is_some_and(|t| t.has(Archive)) || (holds(&words, &[Archive]) && words.iter().all(says_what))
    })
}

/// The path that a relative link leads to.
fn follow(from: &str, link: &str) -> String {
    resolve_link(parent(from), link.split(['#', '?']).next().unwrap_or_default()).replace("%20", " ")
}

/// A path without what a link to it may leave out or change.
fn page(path: &str) -> String {
    stem(&path.to_lowercase()).trim_end_matches("/readme").trim_end_matches("/index").to_owned()
}
