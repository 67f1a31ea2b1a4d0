//! One file among a course's: what its path and its own dates add to its candidates.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use jiff::civil::Date;

use super::doubts::{Doubt, DoubtKind};
use super::implied::{Anchor, Placed, Timing};
use super::naming::Subject;
use super::order::{self, Order};
use super::passage::Passage;
use super::placing::{Rhythm, Standing, Work};
use super::reading::{Candidate, Reading};
use super::repeats::Found;
use super::sentence::Day;
use super::term::Term;
use super::tokens::{self, Token, holds};
use super::wording::is_exam_and_no_task;
use super::words::Cue::{self, Archive, Event, Exam, Plural, Task};
use super::written::Written;
use super::year::{self, around, fits_weekday, in_year};
use super::{Dated, title, weeks};
use crate::Evidence;
use crate::names::Wording;
use crate::paths::{spaced, stem};
use crate::terms::DateKind;

/// Dates, each as its month and day.
type Days = HashSet<(i8, i8)>;

pub struct File<'a> {
    pub path: &'a str,
    pub reading: &'a Reading,
    pub order: Option<Order>,
    /// The course's usual order of day and month. It is used only where the weekday does not decide.
    pub habit: Option<Order>,
    pub term: Option<Term>,
    pub archived: bool,
    evidence: Evidence<'a>,
    /// Its first deadline or exam with a year.
    full_date: Option<Date>,
    /// The days that the file gives for each piece of work.
    days: HashMap<(DateKind, Option<&'a str>), Days>,
    /// The day or the week that the whole page is of.
    anchor: Anchor,
}

impl<'a> File<'a> {
    pub fn all(readings: &[(&'a str, &'a Reading)], evidence: Evidence<'a>) -> Vec<Self> {
        let all_dates = || readings.iter().flat_map(|(_, reading)| &reading.dates);
        let shown = Order::shown(all_dates());
        let habit = Order::habit(all_dates());
        // Outside git, "Fall 2014" is believed however new the file is.
        let plausible = |term: &Term| {
            year::is_plausible(term.year, evidence) || (term.month.is_some() && year::counts(term.year, evidence))
        };
        let file = |&(path, reading): &(&'a str, &'a Reading)| {
            let language = reading.day_first_language.then_some(Order::DayFirst);
            let order = Order::shown(reading.dates.iter()).or(language).or(shown);
            let written = reading.candidates.iter().filter_map(|it| Some((it, it.claim.written()?)));
            let days =
                written.clone().map(|(it, day)| ((it.claim.kind, it.subject.work.as_deref()), (day.month, day.day)));
            Self {
                days: days.into_grouping_map().collect(),
                evidence,
                path,
                reading,
                order,
                habit,
                term: reading.term.filter(plausible).or(Term::in_path(path).filter(plausible)),
                archived: is_archived(path),
                full_date: written
                    .flat_map(|(_, day)| order::readings(day, order))
                    .find_map(|it| in_year(it, it.year?)),
                anchor: page_anchor(path, reading),
            }
        };
        readings.iter().map(file).collect()
    }

    /// `middle` is that of the course.
    pub fn date(&self, written: Written, term: Option<Term>, middle: Option<Date>) -> Option<Date> {
        let term = term.filter(|term| year::is_plausible(term.year, self.evidence)).or(self.term);
        let possible = order::readings(written, self.order);
        if let [only] = possible[..] {
            return self.with_year(only, term, middle);
        }
        let middle = middle.or_else(|| term?.middle()).or(self.evidence.day());
        let fitting =
            possible.iter().filter_map(|&read| self.with_year(read, term, middle).filter(|&d| fits_weekday(read, d)));
        match fitting.collect::<Vec<_>>()[..] {
            [only] if written.weekday.is_some() => Some(only),
            _ => {
                let order = self.habit.or_else(|| self.order_by_weekdays(term, middle))?;
                self.with_year(order.apply(written)?, term, middle)
            }
        }
    }

    /// The order that the first few of the file's dates agree on, of those whose weekday fits one order alone.
    fn order_by_weekdays(&self, term: Option<Term>, middle: Option<Date>) -> Option<Order> {
        let shown = self.reading.dates.iter().take(30).filter(|it| it.weekday.is_some()).filter_map(|&written| {
            let fits = |order: &Order| {
                let read = order.apply(written);
                read.is_some_and(|it| self.with_year(it, term, middle).is_some_and(|day| fits_weekday(it, day)))
            };
            [Order::DayFirst, Order::MonthFirst].into_iter().filter(fits).exactly_one().ok()
        });
        shown.dedup().exactly_one().ok()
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

    fn standing(&self, candidate: &Candidate, middle: Option<Date>) -> Standing {
        let date = |written| self.date(written, candidate.term, middle);
        let placed = match if candidate.claim.anchor == Anchor::Page { self.anchor } else { candidate.claim.anchor } {
            Anchor::Day(written) => date(written).map(Placed::Day),
            Anchor::WeekOf(written) => date(written).map(Placed::Week),
            Anchor::Week(number) => return Standing::InWeek(number),
            Anchor::Page => None,
        };
        placed.map_or(Standing::Nowhere, Standing::In)
    }

    /// A candidate's title, and whether that names some work and is not just the page's.
    fn title(&self, Candidate { claim, heading, subject, .. }: &Candidate) -> (String, bool) {
        let one_day = self.days.get(&(claim.kind, subject.work.as_deref())).is_none_or(|days| days.len() == 1);
        let label = claim.label.as_deref().filter(|label| !label.is_empty());
        if let (
            Day::Implied(Timing::Graded | Timing::BesideDate | Timing::Weekly | Timing::HandedOut, _),
            Some(label),
        ) = (&claim.day, label)
        {
            return (title::capitalised(label), true);
        }
        // Work that is listed below an exam's heading is not that exam.
        let is_exam = subject.work.as_deref().is_some_and(|work| is_exam_and_no_task(&tokens::split(work)));
        let subject = if is_exam && claim.kind == DateKind::Deadline { &Subject::default() } else { subject };
        match (subject.in_file(self.path, heading.as_deref()).title(label, one_day), heading) {
            // "#2" below "Homeworks".
            (Some(title), Some(heading)) if title.starts_with('#') => (format!("{heading} {title}"), true),
            // The page "Midterm review" gives the midterm's date.
            (Some(title), _) if claim.kind == DateKind::Exam => (title::before_aside(&title).to_owned(), true),
            (Some(title), _) => (title, true),
            (None, _) => (heading.clone().unwrap_or_else(|| title::of_path(self.path)), false),
        }
    }

    /// A date, or else a doubt. There is neither for a date of another year than the course's.
    pub fn settle(
        &self,
        candidate: &Candidate,
        middle: Option<Date>,
        rhythm: &Rhythm<'_>,
    ) -> Option<Result<Found, Doubt>> {
        let claim = &candidate.claim;
        let (title, named) = self.title(candidate);
        let wording = Wording::of(&title);
        let work = Work { kind: wording.kind(), habits: &self.reading.habits };
        let is_handed_in = claim.kind == DateKind::Deadline && !claim.is_sitting;
        let standing = self.standing(candidate, middle);
        let date = match &claim.day {
            Day::Written(written) => {
                self.date(*written, candidate.term, middle).ok_or((DoubtKind::Misdated, written.to_string()))
            }
            Day::Implied(timing, quote) => {
                rhythm.day(is_handed_in, *timing, standing, work).map_err(|why| (why, quote.clone()))
            }
        };
        let date = match date {
            Ok(date) => Some(date).filter(|date| year::counts(date.year(), self.evidence))?,
            Err(_) if candidate.witness.is_some() => return None,
            Err((kind, quote)) => {
                let words = tokens::split(&title);
                let is_short = words.iter().filter(|t| t.word).count() <= 4 || title::numbered_work(&words).is_some();
                let is_named = named
                    && (kind == DoubtKind::Misdated || (is_short && holds(&words, &[Task, Exam, Cue::ExamAlone])));
                let path = self.path.to_owned();
                return Some(Err(Doubt {
                    path,
                    line: claim.line,
                    kind,
                    date_kind: claim.kind,
                    title,
                    is_named,
                    quote,
                }));
            }
        };
        let own_time = claim.time.or_else(|| rhythm.start_of_class(date).filter(|_| claim.is_at_class));
        let time = own_time.or_else(|| rhythm.hour(work, date).filter(|_| is_handed_in && !claim.is_at_class));
        let page_zone = self.reading.zones.iter().copied().exactly_one().ok();
        let dated = Dated {
            path: self.path.to_owned(),
            line: claim.line,
            title,
            date,
            time: time.map(|hour| hour.time.strftime("%H:%M").to_string()),
            zone: time.and_then(|hour| hour.zone.or(page_zone)?.name()),
            moved: claim.moved,
            inferred: claim.written().is_none_or(|it| it.year.is_none() || order::readings(it, None).len() > 1),
            derived: claim.written().is_none(),
            said: match standing {
                Standing::In(placed) => Some(placed.date()),
                Standing::InWeek(week) => rhythm.weeks.monday(week),
                Standing::Nowhere => None,
            },
            unnamed: !named,
        };
        Some(Ok(Found { kind: claim.kind, dated, timed: claim.time.is_some(), is_sitting: claim.is_sitting }))
    }
}

/// By its front matter, or by a name such as `2025-03-03-news.md` or `week3/README.md`. The date of a handout's page may
/// be that of its first draft, or its deadline.
fn page_anchor(path: &str, reading: &Reading) -> Anchor {
    let names = stem(path).rsplit('/').take(2).map(|name| Passage::on_line(&name.replace('_', "-"), 0)).collect_vec();
    let in_name = names[0].dates.first().map(|date| date.written).filter(|date| date.year.is_some());
    let spelled = |name: &Passage| weeks::opening(&Passage::on_line(&name.text.plain.replace('-', " "), 0));
    let week = reading.week.or_else(|| names.iter().find_map(spelled));
    let day = in_name.or(reading.day).filter(|_| title::work_in_path(path).is_none());
    match (week, day) {
        (Some(_), Some(day)) => Anchor::WeekOf(day),
        (None, Some(day)) => Anchor::Day(day),
        (week, None) => week.map_or(Anchor::Page, Anchor::Week),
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

/// Whether a name says that it holds a schedule, as `fall_schedule` and `due-dates` do.
pub fn names_plan(name: &str) -> bool {
    holds(&tokens::split(&spaced(name)), &[Cue::Plan, Cue::Due, Cue::KeyDates])
}

/// Whether a name says that all its dates are the course's, as `schedule` and `homework` do.
pub fn names_dates(name: &str) -> bool {
    let words = tokens::split(stem(name));
    names_plan(name) || (holds(&words, &[Task, Exam]) && words.iter().all(|t| t.is_mark() || t.any(&[Task, Exam])))
}

/// Whether a name is of something that a course has dates for.
pub fn names_course_matter(name: &str) -> bool {
    let words = tokens::split(&spaced(name));
    let is_word =
        |t: &Token| t.text.len() > 1 && t.any(&[Task, Exam, Event, Cue::Week, Cue::Term, Cue::Spring, Cue::Autumn]);
    names_plan(name) || words.iter().any(|t| is_word(t) || (t.has(Cue::Date) && t.has(Plural)))
}
