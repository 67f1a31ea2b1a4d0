//! Dates as they are written, before their year and order are settled.

use std::fmt;
use std::ops::Range;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::clock;
use super::tokens::{self, Token};
use super::words::Cue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Form {
    /// "5 March"
    DayName,
    /// "March 5"
    NameDay,
    /// Numbers whose order convention fixes: "2025-03-05", "5.3.2025".
    Fixed,
    /// "5/3", held as if the day came first.
    Slashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Written {
    pub year: Option<i16>,
    pub month: i8,
    pub day: i8,
    /// Monday is 1.
    pub weekday: Option<i8>,
    pub form: Form,
}

impl Written {
    /// The one that is written, or that its year settles.
    pub fn known_weekday(self) -> Option<i8> {
        let date = || Date::new(self.year.filter(|_| !self.is_slashed())?, self.month, self.day).ok();
        self.weekday.or_else(|| Some(date()?.weekday().to_monday_one_offset()))
    }
    pub fn is_slashed(self) -> bool {
        self.form == Form::Slashed
    }

    /// Absent unless it lies in the same month as `earlier`, or in the next. February counts as 28 days.
    pub fn days_after(self, earlier: Self) -> Option<i8> {
        match (self.month - earlier.month).rem_euclid(12) {
            0 => Some(self.day - earlier.day),
            1 => Some(Date::new(2001, earlier.month, 1).ok()?.days_in_month() - earlier.day + self.day),
            _ => None,
        }
    }
}

/// `Fri 3 Mar`, or `3/4` where the order is open.
impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // 1 January 2001 was a Monday.
        let spelled = |month, day, format| Date::new(2001, month, day).map(|it| it.strftime(format).to_string());
        self.weekday.iter().try_for_each(|&day| write!(f, "{} ", spelled(1, day, "%a").unwrap_or_default()))?;
        match spelled(self.month, 1, "%b") {
            Ok(month) if !self.is_slashed() => write!(f, "{} {month}", self.day),
            _ => write!(f, "{}/{}", self.day, self.month),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mention {
    /// Its tokens, the weekday included.
    pub tokens: Range<usize>,
    pub written: Written,
    /// It could as well be a fraction or a section number.
    pub doubtful: bool,
}

/// The date that starts at a token, or the two of "3-5 March" and "March 3 and 4".
pub fn at(tokens: &[Token], start: usize) -> Option<(Mention, Option<Mention>)> {
    if continues_a_name(tokens, start) {
        return None;
    }
    let (mut first, second) =
        match numeric(tokens, start).or_else(|| day_name(tokens, start)).or_else(|| with_signs(tokens, start)) {
            Some(mention) => (mention, None),
            None => name_day(tokens, start).or_else(|| shared_month(tokens, start))?,
        };
    add_weekday(tokens, &mut first, second.is_none());
    Some((first, second))
}

/// Whether a line opens with a date, as the lines of a calendar do.
pub fn opens(line: &str) -> bool {
    let opening: String = line.chars().take(30).collect();
    let tokens = if opening.contains(char::is_numeric) { tokens::split(&opening) } else { Vec::new() };
    let date = (0..tokens.len().min(4)).find_map(|start| at(&tokens, start));
    date.is_some_and(|(date, _)| date.tokens.start == 0)
}

/// Part of an identifier, a path, a version or a longer number.
fn continues_a_name(tokens: &[Token], start: usize) -> bool {
    let [.., before, last] = &tokens[..start] else { return start == 1 && !tokens[1].spaced && tokens[0].word };
    let attached = last.word || last.is("_") || last.is("#") || last.is("=");
    let after_weekday = before.meaning.weekday.is_some() || before.is("d");
    let chained = (last.is("/") || last.is(".")) && !last.spaced && !before.is_mark() && !after_weekday;
    !tokens[start].spaced && (attached || chained)
}

fn mention(tokens: Range<usize>, year: Option<i16>, month: i8, day: i8, form: Form) -> Mention {
    Mention { tokens, written: Written { year, month, day, weekday: None, form }, doubtful: false }
}

fn numeric(tokens: &[Token], start: usize) -> Option<Mention> {
    let first = tokens.get(start).filter(|t| t.number.is_some())?;
    let tight = |offset: usize| tokens.get(start + offset).filter(|t| !t.spaced);
    let mark = tight(1).filter(|t| t.is("-") || t.is("/") || t.is("."))?;
    let closed = tight(3).is_some_and(|t| t.text == mark.text);
    let spaced_year = tokens.get(start + 4).filter(|t| closed && t.year().is_some());
    let second = tight(2).or_else(|| tokens.get(start + 2).filter(|_| spaced_year.is_some()))?;
    let third = tight(4).filter(|t| closed && t.number.is_some()).or(spaced_year);
    if let Some(year) = first.year() {
        let (month, day) = (second.small(1..=12)?, third?.small(1..=31)?);
        return Some(mention(start..start + 5, Some(year), month, day, Form::Fixed));
    }
    let (day, month) = (first.small(1..=31)?, second.small(1..=31)?);
    let dotted = mark.is(".");
    if day.min(month) > 12 || (dotted && month > 12 && third.and_then(Token::year).is_none()) {
        return None;
    }
    let form = if dotted && month <= 12 { Form::Fixed } else { Form::Slashed };
    if let Some(third) = third {
        let short = third.small(10..=60).filter(|_| !mark.is("-")).map(|year| 2000 + i16::from(year));
        let found = mention(start..start + 5, Some(third.year().or(short)?), month, day, form);
        return Some(Mention { doubtful: dotted && short.is_some() && second.text.len() == 1, ..found });
    }
    let next = tokens.get(start + 3);
    let counted = next.is_some_and(|t| t.has(Cue::Quantity) || t.is("%") || (t.word && !t.spaced));
    if mark.is("-") || counted || (dotted && !closed && clock::at(tokens, start).is_some()) {
        return None;
    }
    // "3.4" is a section or a decimal, unless a weekday or an hour goes with it.
    let timed = next.is_some_and(|t| t.has(Cue::BeforeHour) && !t.is("at"));
    let on_weekday = start > 0 && tokens[start - 1].meaning.weekday.is_some();
    if dotted && !closed && second.text.len() == 1 && !on_weekday && !timed {
        return None;
    }
    let year_at = start + 3 + usize::from(tight(3).is_some_and(|t| t.is("-")));
    let year = tokens.get(year_at).and_then(Token::year);
    let found = mention(start..if year.is_some() { year_at + 1 } else { start + 3 }, year, month, day, form);
    Some(Mention { doubtful: year.is_none() && !(dotted && closed && second.text.len() == 2), ..found })
}

/// "2025年3月5日", as Chinese and Japanese write it. Unread, it would leave its "Deadline" to another date.
fn with_signs(tokens: &[Token], start: usize) -> Option<Mention> {
    let is_signed = |at: usize, sign| tokens.get(at + 1).is_some_and(|t| t.text.starts_with(sign));
    let year = tokens[start].year().filter(|_| is_signed(start, '年'));
    let at = start + if year.is_some() { 2 } else { 0 };
    let month = tokens.get(at)?.small(1..=12).filter(|_| is_signed(at, '月'))?;
    let day = tokens.get(at + 2)?.small(1..=31).filter(|_| is_signed(at + 2, '日'))?;
    Some(mention(start..at + 4, year, month, day, Form::Fixed))
}

/// A day of the month and the end of its ordinal ending.
fn day(tokens: &[Token], at: usize) -> Option<(i8, usize)> {
    let day = tokens.get(at)?.small(1..=31)?;
    let ending = at + 1 + usize::from(tokens.get(at + 1).is_some_and(|t| t.is(":") || t.is("^")));
    let ordinal = tokens.get(ending).is_some_and(|t| !t.spaced && (t.has(Cue::Ordinal) || t.is("°")));
    Some((day, if ordinal { skip(tokens, ending + 1, |t| t.is("^")) } else { at + 1 }))
}

fn month(tokens: &[Token], at: usize) -> Option<i8> {
    let token = tokens.get(at)?;
    let dated = || tokens[..at].last().is_some_and(|t| t.is(".") || t.any(&[Cue::Of, Cue::Ordinal]));
    let is_joined = || tokens[..at].last().is_some_and(|t| t.is("de") || (!token.spaced && (t.is("/") || t.is("-"))));
    let month = token.meaning.month.filter(|_| !token.has(Cue::Scarce) || is_joined());
    month.filter(|_| token.capital || !token.has(Cue::Ordinary) || dated())
}

fn skip(tokens: &[Token], at: usize, wanted: impl Fn(&Token) -> bool) -> usize {
    at + usize::from(tokens.get(at).is_some_and(wanted))
}

/// The year after a date that ends at `end`, and the date's end with it.
fn year(tokens: &[Token], end: usize) -> (Option<i16>, usize) {
    let at = skip(tokens, end, |t| t.is("."));
    let at = skip(tokens, at, |t| t.is(",") || t.has(Cue::Of) || (!t.spaced && (t.is("-") || t.is("/"))));
    tokens.get(at).and_then(Token::year).map_or((None, end), |year| (Some(year), at + 1))
}

fn day_name(tokens: &[Token], start: usize) -> Option<Mention> {
    let (number, end) = day(tokens, start)?;
    let at = skip(tokens, end, |t| t.is(".") || t.has(Cue::Of) || (!t.spaced && (t.is("-") || t.is("/"))));
    let month = month(tokens, at)?;
    // The 3 of "Lab 3 March 5" is not the day.
    let numbered = start > 0 && tokens[start - 1].any(&[Cue::Task, Cue::Week, Cue::Exam]);
    if (at == start + 1 || numbered) && name_day(tokens, at).is_some() {
        return None;
    }
    let (year, end) = year(tokens, at + 1);
    Some(mention(start..end, year, month, number, Form::DayName))
}

fn name_day(tokens: &[Token], start: usize) -> Option<(Mention, Option<Mention>)> {
    let month = month(tokens, start)?;
    let short = tokens[start].text.len() <= 4;
    let at = skip(tokens, start + 1, |t| (short && (t.is(".") || (t.is("-") && !t.is_dash()))) || t.is("the"));
    let (first, end) = day(tokens, at)?;
    // French and Spanish shorten Tuesday to "mar".
    let weekday =
        tokens[start].meaning.weekday.is_some() && numeric(tokens, at).or_else(|| day_name(tokens, at)).is_some();
    if weekday || clock::at(tokens, at).is_some_and(|clock| clock.start == clock.end || !tokens[end].spaced) {
        return None;
    }
    let alone = |&(second, after): &(i8, usize)| {
        let other = clock::at(tokens, end + 1).is_some() || numeric(tokens, end + 1).is_some();
        second > first && !other && self::month(tokens, after).is_none()
    };
    let second = tokens.get(end).filter(|t| joins(t)).and_then(|_| day(tokens, end + 1)).filter(alone);
    let (year, last) = year(tokens, second.map_or(end, |(_, after)| after));
    let second = second.map(|(day, _)| mention(end + 1..last, year, month, day, Form::NameDay));
    Some((mention(start..if second.is_some() { end } else { last }, year, month, first, Form::NameDay), second))
}

fn joins(token: &Token) -> bool {
    token.is("-") || token.is("/") || token.is("&") || token.is("bis") || token.any(&[Cue::And, Cue::To])
}

fn shared_month(tokens: &[Token], start: usize) -> Option<(Mention, Option<Mention>)> {
    let (first, end) = day(tokens, start)?;
    let joint = skip(tokens, end, |t| t.is("."));
    let numbered = start > 0 && tokens[start - 1].word && !tokens[start - 1].any(&[Cue::Filler, Cue::From]);
    tokens.get(joint).filter(|t| joins(t) && !numbered)?;
    let dotted = || numeric(tokens, joint + 1).filter(|m| joint > end && m.written.form == Form::Fixed);
    let second = day_name(tokens, joint + 1).or_else(dotted).filter(|second| second.written.day > first)?;
    let written = Written { day: first, ..second.written };
    Some((Mention { tokens: start..joint, written, doubtful: second.doubtful }, Some(second)))
}

fn add_weekday(tokens: &[Token], mention: &mut Mention, may_follow: bool) {
    let Range { start, end } = mention.tokens;
    let between = |t: &Token| {
        [",", ".", "(", "feira", "dia", "the", "den", "dem", "der", "d", "le", "el"].contains(&t.text.as_str())
    };
    let before = (start.saturating_sub(4)..start).rev().find(|&at| !between(&tokens[at]));
    if let Some((at, day)) = before.and_then(|at| Some((at, tokens[at].meaning.weekday?))) {
        mention.tokens.start = at;
        mention.written.weekday = Some(day);
    } else if let [open, name, rest @ ..] = &tokens[end..]
        && may_follow
        && (open.is("(") || (open.is(",") && rest.first().is_none_or(|t| t.is(","))))
        && let Some(day) = name.meaning.weekday
    {
        mention.tokens.end = skip(tokens, end + 2, |t| t.is(")"));
        mention.written.weekday = Some(day);
    }
    mention.doubtful &= mention.written.weekday.is_none();
}
