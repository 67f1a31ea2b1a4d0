//! Days and times of day, as a student types them.

use jiff::civil::{Date, Time};
use lectern_course::when::When;
use lectern_types::{Error, Result};

use super::Courses;

/// A deadline at midnight is at the end of the day that is named.
const END_OF_DAY: Time = Time::constant(23, 59, 0, 0);

impl Courses {
    /// The time as `HH:MM`, for a picker to show what was understood. Absent if nothing was typed.
    pub fn check_time(&self, typed: String) -> Result<Option<String>> {
        spelled_time(&typed)
    }
}

/// On the course's clock.
pub(super) fn when(date: &str, time: Option<&str>) -> Result<When> {
    Ok(When { date: day(date)?, time: spelled_time(time.unwrap_or_default())?, zone: None })
}

pub(super) fn day(typed: &str) -> Result<Date> {
    let date = Date::strptime("%Y-%m-%d", typed.trim()).ok().filter(|date| (1970..=2999).contains(&date.year()));
    date.ok_or_else(|| Error::invalid(format!("“{typed}” is not a date.")).hint("Write it as 2026-02-20."))
}

fn spelled_time(typed: &str) -> Result<Option<String>> {
    (!typed.trim().is_empty()).then(|| time_of_day(typed).map(spell)).transpose()
}

pub(super) fn spell(time: Time) -> String {
    time.strftime("%H:%M").to_string()
}

pub(super) fn time_of_day(typed: &str) -> Result<Time> {
    let compact = typed.to_lowercase().split_whitespace().collect::<String>();
    let time = match compact.trim_end_matches('.').replace("a.m", "am").replace("p.m", "pm").as_str() {
        "noon" | "12noon" | "midday" => Some(Time::constant(12, 0, 0, 0)),
        "midnight" | "12midnight" | "24:00" | "24.00" => Some(END_OF_DAY),
        figures => clock(figures),
    };
    time.ok_or_else(|| {
        Error::invalid(format!("“{typed}” is not a time of day.")).hint("Write it as 23:59, 11:59pm, 5 pm or noon.")
    })
}

/// An hour alone needs `am` or `pm`, since `5` may be either.
fn clock(text: &str) -> Option<Time> {
    let half_day = [("am", 0), ("pm", 12)].into_iter().find_map(|(word, from)| Some((text.strip_suffix(word)?, from)));
    let figures = half_day.map_or(text, |(figures, _)| figures);
    let (hour, minute) = match figures.split([':', '.', 'h']).collect::<Vec<_>>()[..] {
        [hour, minute] | [hour, minute, "00" | "59"] => (hour, minute),
        [joined] if joined.len() > 2 => joined.split_at_checked(joined.len() - 2)?,
        [hour] if half_day.is_some() => (hour, "00"),
        _ => return None,
    };
    let number = |digits: &str| digits.parse::<i8>().ok().filter(|_| digits.bytes().all(|it| it.is_ascii_digit()));
    let hour = match (number(hour)?, half_day) {
        (hour @ 1..=12, Some((_, from))) => hour % 12 + from,
        (_, Some(_)) => return None,
        (hour, None) => hour,
    };
    Time::new(hour, number(minute).filter(|_| minute.len() == 2)?, 0, 0).ok()
}
