//! Times of day.

use std::ops::Range;

use jiff::civil::Time;
use serde::{Deserialize, Serialize};

use super::tokens::Token;
use super::words::Cue;
use super::zone::Zone;
use crate::terms::DateKind;

/// A time, or a span such as "2-4pm".
#[derive(Clone, Debug)]
pub struct Clock {
    pub tokens: Range<usize>,
    pub start: Time,
    pub end: Time,
    zone: Option<Zone>,
    /// Nothing says which half of the day it is in.
    is_half_open: bool,
}

/// A time of day, with its zone if that is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hour {
    pub time: Time,
    pub zone: Option<Zone>,
}

impl Clock {
    fn new(all: &[Token], tokens: Range<usize>, start: Time, end: Time) -> Self {
        let is_timestamp = start == end && is_timestamp(all, tokens.clone());
        let is_half_open = !is_timestamp && all[tokens.clone()].iter().all(|t| !t.word);
        Self {
            is_half_open,
            zone: all.get(tokens.end..).and_then(|rest| Zone::after_time(rest, is_timestamp)),
            tokens,
            start,
            end,
        }
    }

    /// The time that counts in a span: its start for an exam, and its end for a deadline.
    pub fn hour(&self, kind: DateKind) -> Hour {
        let time = if kind == DateKind::Exam { self.start } else { self.end };
        // Nothing is due a minute before noon unless it says "am".
        let is_night = kind == DateKind::Deadline && time == Time::constant(11, 59, 0, 0) && self.is_half_open;
        Hour { time: if is_night { Time::constant(23, 59, 0, 0) } else { time }, zone: self.zone }
    }
}

/// Hours and minutes that may yet turn out to be some other number.
struct Figure {
    hour: i8,
    minute: i8,
    afternoon: Option<bool>,
    certain: bool,
    end: usize,
}

impl Figure {
    /// Midnight belongs to the day it ends.
    fn time(&self, afternoon: Option<bool>) -> Option<Time> {
        let hour = match (self.hour, afternoon) {
            (24, _) => return Time::new(23, 59, 0, 0).ok(),
            (12, Some(false)) => 0,
            (1..12, Some(true)) => self.hour + 12,
            (hour, _) => hour,
        };
        Time::new(hour, self.minute, 0, 0).ok()
    }
}

/// The time that starts at a token.
pub fn at(tokens: &[Token], start: usize) -> Option<Clock> {
    opening_with(figure(tokens, start)?, tokens, start)
}

/// The time that starts right after a date, where "16.00" is no decimal number.
pub fn after_date(tokens: &[Token], start: usize) -> Option<Clock> {
    let mut first = figure(tokens, start)?;
    let counts = tokens.get(first.end).is_some_and(|t| t.has(Cue::Quantity) || t.is("%"));
    let round = first.end > start + 1 && tokens[start].text.len() == 2 && first.minute % 5 == 0;
    first.certain |= round && !counts;
    opening_with(first, tokens, start)
}

fn opening_with(first: Figure, tokens: &[Token], start: usize) -> Option<Clock> {
    // An unspaced dash after seconds is a zone offset.
    let joined = tokens.get(first.end).is_some_and(|t| t.is("-") || t.any(&[Cue::To, Cue::Until]));
    let second = (joined && !is_timestamp(tokens, start..first.end)).then(|| figure(tokens, first.end + 1)).flatten();
    if let Some(second) = second.filter(|second| second.certain || first.certain) {
        let shared = second.afternoon.filter(|_| first.hour % 12 <= second.hour % 12);
        let (from, to) = (first.time(first.afternoon.or(shared))?, second.time(second.afternoon)?);
        if from < to {
            return Some(Clock::new(tokens, start..second.end, from, to));
        }
    }
    let time = first.time(first.afternoon).filter(|_| first.certain)?;
    Some(Clock::new(tokens, start..first.end, time, time))
}

/// A time with seconds, or after the `T` of `2025-03-03T17:00`.
fn is_timestamp(tokens: &[Token], time: Range<usize>) -> bool {
    let follows_t = time.start > 0 && tokens[time.start - 1].is("t");
    follows_t || tokens[time].iter().filter(|t| t.is(":")).count() > 1
}

fn figure(tokens: &[Token], start: usize) -> Option<Figure> {
    let token = tokens.get(start)?;
    let named = |hour, end| Some(Figure { hour, minute: 0, afternoon: None, certain: true, end });
    if token.any(&[Cue::Noon, Cue::Midnight]) {
        return named(if token.has(Cue::Noon) { 12 } else { 24 }, start + 1);
    }
    let before = tokens[..start].iter().rev().take(2).find(|t| !t.is("."));
    if token.text.len() == 4 {
        let is_announced = before.is_some_and(|t| t.has(Cue::BeforeHour) && !t.is("at"));
        let is_half = |t: &&Token| !t.spaced && t.text.len() == 2 && t.any(&[Cue::Am, Cue::Pm]);
        let half = if is_announced { None } else { Some(tokens.get(start + 1).filter(is_half)?) };
        let (hour, minute) = (i8::try_from(token.number? / 100).ok()?, i8::try_from(token.number? % 100).ok()?);
        let afternoon = half.map(|half| half.has(Cue::Pm));
        return Some(Figure { hour, minute, afternoon, certain: true, end: start + 1 + usize::from(half.is_some()) });
    }
    let hour = token.small(0..=24)?;
    if !token.spaced && before.is_some_and(|t| (t.word && !t.is("t") && !t.has(Cue::BeforeHour)) || t.is("+")) {
        return None;
    }
    // "UTC-3:30" is an offset.
    let is_utc = |t: &Token| t.is("utc") || t.is("gmt");
    if !token.spaced && matches!(&tokens[..start], [.., name, sign] if is_utc(name) && sign.is_mark()) {
        return None;
    }
    let sixtieths = |at: usize, marks: &[&str]| {
        tokens.get(at).filter(|mark| marks.contains(&mark.text.as_str()) && (!mark.spaced || mark.word))?;
        tokens.get(at + 1).filter(|t| t.text.len() == 2 && (!t.spaced || tokens[at].word))?.small(0..=59)
    };
    let mut found = Figure { hour, minute: 0, afternoon: None, certain: false, end: start + 1 };
    if let Some(minute) = sixtieths(found.end, &[":", ".", "h"]) {
        found.minute = minute;
        found.certain = !tokens[found.end].is(".") || (hour, minute) == (23, 59);
        found.end += if sixtieths(found.end + 2, &[":"]).is_some() { 4 } else { 2 };
    }
    // "At 5" leaves the half of the day open, "kl. 5" does not.
    found.certain |= before.is_some_and(|t| t.has(Cue::BeforeHour) && (!t.is("at") || hour > 12));
    let counts = !found.certain && before.is_some_and(|t| t.any(&[Cue::Task, Cue::Exam]));
    match tokens.get(found.end) {
        Some(t) if t.has(Cue::Midnight) && hour == 12 => return named(24, found.end + 1),
        // German "am" is followed by the day.
        Some(t) if t.has(Cue::Am) && (hour > 12 || (counts && t.spaced)) => return Some(found),
        Some(t) if t.any(&[Cue::Am, Cue::Pm]) => found.afternoon = Some(t.has(Cue::Pm)),
        // "3 h" is how long an exam lasts.
        Some(t) if t.any(&[Cue::AfterHour, Cue::Noon]) && (found.certain || hour > 6) => {}
        _ => return Some(found),
    }
    let dotted = tokens[found.end].text.len() == 1 && found.afternoon.is_some();
    let rest = tokens[found.end + 1..].iter().take(2).take_while(|t| dotted && t.any(&[Cue::Am, Cue::Pm])).count();
    Some(Figure { certain: true, end: found.end + 1 + rest, ..found })
}
