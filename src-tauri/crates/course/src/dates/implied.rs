//! Work and exams whose day is not written as a date: "due Friday", "in week 6", "TBA".

use std::ops::Range;

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::habits::is_due_at_class;
use super::passage::Passage;
use super::sentence::{Claim, Day};
use super::title::{self, numbered_work};
use super::tokens::{Token, content, holds, without, without_asides};
use super::wording::{Lead, is_exam_and_no_task, is_quiz, names_hand_in};
use super::words::Cue::*;
use super::written::Written;
use super::{doubts, entries, weeks};
use crate::terms::DateKind;

/// In content words. A longer sentence is a policy or a story.
const LONGEST_SENTENCE: usize = 20;

/// The day or week under which something is said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    Day(Written),
    /// The first date of a week's row or heading.
    WeekOf(Written),
    Week(u8),
    /// Whatever day or week the page as a whole is of.
    #[default]
    Page,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Timing {
    /// "In week 6", or "Friday of week 6". Monday is 1.
    InWeek(u8, Option<i8>),
    /// "Friday".
    Weekday(i8),
    /// "Next week", or "Friday of next week".
    NextWeek(Option<i8>),
    /// "Tonight" and "tomorrow".
    DaysLater(i8),
    /// It is just listed under its week.
    ThisWeek,
    /// It is named where it is handed out.
    HandedOut,
    /// It stands beside a date, with no word on what that is for.
    BesideDate,
    /// It counts for a share of the grade.
    Graded,
    /// "Every Friday".
    Weekly,
    Undecided,
    /// Such as "next Friday", which people mean in two ways.
    Vague,
}

impl Anchor {
    pub fn written(self) -> Option<Written> {
        if let Self::Day(written) | Self::WeekOf(written) = self { Some(written) } else { None }
    }
}

/// What is known of the place where some words stand.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub anchor: Anchor,
    pub lead: &'a Lead,
    /// That of their column, in a grid of weekdays.
    pub weekday: Option<i8>,
}

pub fn claims(passage: &Passage, setting: Setting<'_>) -> Vec<Claim> {
    let dateless = passage.sentences.iter().filter_map(|sentence| match passage.dates_in(sentence) {
        [] => Some(sentence.clone()),
        // What follows the dates of "Week 2 (Mar 3-7): Midterm".
        [first, .., last] | [first @ last]
            if sentence.start == 0 && Some(first.written) == setting.anchor.written() =>
        {
            let between = &passage.tokens[first.tokens.start..last.tokens.end];
            let rest = (last.tokens.end..sentence.end).find(|&at| passage.tokens[at].word)?;
            (content(between) == 0).then_some(rest..sentence.end)
        }
        _ => None,
    });
    let phrases = dateless.flat_map(|words| shares(passage, words));
    phrases.filter_map(|words| in_sentence(passage, &words, setting)).collect()
}

/// "Labs 60%, exam 40%" is two phrases. Any other sentence is one.
fn shares(passage: &Passage, words: Range<usize>) -> Vec<Range<usize>> {
    let is_list = passage.tokens[words.clone()].iter().filter(|t| t.is("%")).count() > 1;
    let commas = words.clone().filter(|&at| is_list && passage.tokens[at].is(","));
    [words.start].into_iter().chain(commas).chain([words.end]).tuple_windows().map(|(start, end)| start..end).collect()
}

fn in_sentence(passage: &Passage, sentence: &Range<usize>, setting: Setting<'_>) -> Option<Claim> {
    let tokens = &passage.tokens[sentence.clone()];
    let is_void = tokens.iter().any(|t| t.has(Veto) && !t.has(Undecided));
    let is_about_work = holds(tokens, &[Task, Exam, ExamAlone, Due]) || setting.lead.kind.is_some();
    if !is_about_work || is_void || content(tokens) > LONGEST_SENTENCE {
        return None;
    }
    let (kind, timing) = timed(tokens, setting).or_else(|| listed(tokens, setting)).or_else(|| named(tokens))?;
    // A span of hours is a meeting's.
    if kind == DateKind::Deadline
        && !holds(tokens, &[Due])
        && passage.clocks_in(sentence).iter().any(|it| it.start != it.end)
    {
        return None;
    }
    let time = passage.clocks_in(sentence).first().map(|clock| clock.hour(kind)).or(setting.lead.time);
    let quote = doubts::quote(passage, tokens);
    let label = title::in_words(passage, tokens);
    let claim = Claim::on(kind, Day::Implied(timing, quote), passage.line(sentence.start), time, label);
    Some(Claim { anchor: setting.anchor, is_sitting: is_quiz(tokens), is_at_class: is_due_at_class(tokens), ..claim })
}

/// Work or an exam with words for its day.
fn timed(tokens: &[Token], setting: Setting<'_>) -> Option<(DateKind, Timing)> {
    let due = tokens.iter().position(|t| t.has(Due));
    let recurs = |t: &Token| t.has(Every) || (t.meaning.weekday.is_some() && t.text.ends_with("days"));
    let is_general = due.is_some_and(|at| holds(&tokens[..=at], &[Plural]) || tokens.iter().any(recurs));
    let is_rule = is_general && numbered_work(tokens).is_none();
    let (kind, said) = match due {
        _ if is_rule => {
            let is_weekly = holds(tokens, &[Task]) && tokens.iter().any(|t| t.meaning.weekday.is_some());
            return is_weekly.then_some((DateKind::Deadline, Timing::Weekly));
        }
        Some(at) => (if is_exam_and_no_task(tokens) { DateKind::Exam } else { DateKind::Deadline }, &tokens[at + 1..]),
        None if is_exam_and_no_task(&without(tokens, &[Week, Undecided])) => (DateKind::Exam, tokens),
        None if setting.lead.mixed && !names_hand_in(tokens) => return None,
        None if content(&without(tokens, &[Week, Undecided])) == 0
            || (content(tokens) <= 8 && entries::names_work(tokens)) =>
        {
            (setting.lead.kind?, tokens)
        }
        None => return None,
    };
    let said = said.split(|t| t.any(&[Release, Opens]) && !t.has(Undecided)).next().unwrap_or_default();
    // In running text, a short word such as "sat" or "ter" is no weekday.
    let weekday = said.iter().filter(|t| t.capital || t.text.len() > 3).find_map(|t| t.meaning.weekday);
    let is_next_week = said.windows(2).any(|pair| holds(pair, &[Next]) && holds(pair, &[Week]));
    let timing = match (weeks::number(said), weekday) {
        _ if is_undecided(said) => Timing::Undecided,
        (Some((week, at)), _) if is_time_of(&said[..at]) => Timing::InWeek(week, weekday),
        _ if is_next_week => Timing::NextWeek(weekday),
        _ if holds(said, &[Today]) => Timing::DaysLater(0),
        _ if holds(said, &[Tomorrow]) => Timing::DaysLater(1),
        // A date with a misspelt month is not the next such weekday.
        (_, Some(_)) if holds(said, &[Next, Every]) || has_day_number(said) => Timing::Vague,
        // In a week's row, "Lab 2 (due Tuesday)" may be handed out this week and due the next. So may what is due on
        // Monday.
        (_, Some(day)) if is_week(setting.anchor) && (day == 1 || is_aside(tokens)) => Timing::Vague,
        (_, Some(day)) => Timing::Weekday(day),
        _ if due.is_some() && holds(said, &[Relative, Week, CloseOf]) => Timing::Vague,
        _ => return None,
    };
    Some((kind, timing))
}

/// Whether the date is open, and not just the room.
fn is_undecided(said: &[Token]) -> bool {
    let Some(at) = said.iter().position(|t| t.has(Undecided)) else { return false };
    holds(&said[..at], &[Date]) || said[..at].iter().rfind(|t| t.is_content()).is_none_or(|t| !t.has(Venue))
}

/// Whether the words before a week's number lead up to when something is, and not to what it covers.
fn is_time_of(before: &[Token]) -> bool {
    !holds(before, &[From, Relative]) && before.iter().filter(|t| t.is_content() && !t.any(&[Exam, Week])).count() <= 3
}

fn has_day_number(said: &[Token]) -> bool {
    said.windows(2)
        .any(|pair| pair[0].number.is_some() && !pair[1].spaced && pair[1].has(Ordinal) && pair[1].text.len() > 1)
}

fn is_week(anchor: Anchor) -> bool {
    matches!(anchor, Anchor::WeekOf(_) | Anchor::Week(_))
}

fn is_aside(tokens: &[Token]) -> bool {
    let outside = without_asides(tokens);
    holds(tokens, &[Due]) && (!holds(&outside, &[Due]) || holds(&outside, &[Release, Opens]))
}

/// An entry such as "Lab 2 due" that has a week for its day, or nothing.
fn listed(tokens: &[Token], setting: Setting<'_>) -> Option<(DateKind, Timing)> {
    let lead = if setting.lead.mixed { &Lead::default() } else { setting.lead };
    let kind = entries::kind(tokens, lead).filter(|_| !holds(tokens, &[Verb]))?;
    match (setting.anchor, setting.weekday) {
        (_, Some(day)) => Some((kind, Timing::Weekday(day))),
        (Anchor::Day(_), _) => None,
        (Anchor::Page, _) if kind == DateKind::Exam || numbered_work(tokens).is_none() => None,
        _ => Some((kind, Timing::ThisWeek)),
    }
}

/// Work that is only named, as it is where it is handed out or among the parts of the grade.
fn named(tokens: &[Token]) -> Option<(DateKind, Timing)> {
    let first = tokens.iter().position(Token::is_content)?;
    if content(tokens) > 6 || holds(tokens, &[Verb, ExamAside, Due]) {
        return None;
    }
    if numbered_work(tokens).is_some_and(|work| work.start == first && names_hand_in(&tokens[work])) {
        return Some((DateKind::Deadline, Timing::HandedOut));
    }
    // Among the parts of a grade, a final that is no piece of work is the exam, whatever it is called.
    let is_final = tokens[first].has(ExamAlone)
        && tokens[first].capital
        && content(tokens) <= 2
        && !holds(tokens, &[Task, Event, Part, Total]);
    let kind = if is_exam_and_no_task(tokens) || is_final { DateKind::Exam } else { DateKind::Deadline };
    let is_graded = is_large_share(tokens)
        && !tokens.iter().any(|t| t.is("="))
        && (kind == DateKind::Exam || names_hand_in(tokens));
    is_graded.then_some((kind, Timing::Graded))
}

/// A doubt for a line such as "Homework 3: March 3", whose date the rules have taken for nothing.
pub fn beside_date(passage: &Passage, sentence: &Range<usize>) -> Option<Claim> {
    let tokens = &passage.tokens[sentence.clone()];
    let is_dated = passage.dates_in(sentence).iter().any(|date| !date.doubtful);
    let is_other = holds(tokens, &[Veto, Release, Opens, ExamAside, Event, From]) || content(tokens) > 8;
    let work = numbered_work(tokens).filter(|work| is_dated && !is_other && names_hand_in(&tokens[work.clone()]))?;
    let day = Day::Implied(Timing::BesideDate, doubts::quote(passage, tokens));
    Some(Claim::on(DateKind::Deadline, day, passage.line(sentence.start), None, Some(passage.quote(&tokens[work]))))
}

/// Whether the words give a tenth of the grade or more.
pub fn is_large_share(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| pair[1].is("%") && pair[0].small(10..=99).is_some())
}

/// An anchor with its year settled.
#[derive(Clone, Copy)]
pub enum Placed {
    Day(Date),
    /// The first day that is given for a week.
    Week(Date),
}

impl Placed {
    pub fn date(self) -> Date {
        let (Self::Day(date) | Self::Week(date)) = self;
        date
    }

    /// That weekday as it comes next, or as it lies in the week.
    pub fn weekday(self, weekday: i8) -> Option<Date> {
        let own = self.date().weekday().to_monday_one_offset();
        match self {
            // Said on a Friday, "due Friday" may be either.
            Self::Day(day) => (weekday != own).then(|| day.saturating_add((weekday - own).rem_euclid(7).days())),
            // A week that begins on a Sunday has two, and one that begins on a Thursday may run on to Wednesday.
            Self::Week(start) => {
                Some(in_week(start, 0, weekday)).filter(|&day| day >= start && (own, weekday) != (7, 7))
            }
        }
    }
}

/// That weekday, some weeks after the week of `day`.
pub fn in_week(day: Date, weeks_later: i8, weekday: i8) -> Date {
    weeks::monday(day).saturating_add((7 * weeks_later + weekday - 1).days())
}
