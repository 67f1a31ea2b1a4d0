//! A cell's value as text. Dates and times are written one way, whatever the sheet's format or language.

use calamine::{Data, ExcelDateTime, Style};
use regex::regex;

use crate::parts::printable;
use crate::symbols::{self, struck};

/// The first day of the year 10000, which Excel cannot show.
const LAST_DAY: f64 = 2_958_466.0;
const DAY_SECONDS: f64 = 86_400.0;

/// Only `.xlsx` files come with styles.
pub fn shown(value: &Data, style: Option<&Style>) -> String {
    let format = style.and_then(|style| style.number_format.as_ref()).map_or("", |format| &format.format_code);
    let text = match value {
        Data::Float(share) if regex!(r"[0#] ?%").is_match(format) => number(share * 100.0) + "%",
        Data::Float(value) => number(*value),
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::DateTime(moment) => from_serial(moment),
        Data::DateTimeIso(text) => from_iso(text),
        Data::DurationIso(text) => from_iso_duration(text).unwrap_or_else(|| text.clone()),
        other => printable(&symbols::plain(&other.to_string(), "")),
    };
    let is_struck = style.and_then(|style| style.font.as_ref()).is_some_and(|font| font.has_strikethrough());
    if is_struck { struck(text.trim()) } else { text.trim().to_owned() }
}

/// To the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.14e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-9..1e21).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}

/// A spreadsheet counts in days, and a time of day is a fraction of one.
fn from_serial(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if !(0.0..LAST_DAY).contains(&days) {
        return number(days);
    }
    if moment.is_duration() || days < 1.0 {
        return clock((days * DAY_SECONDS).round() as u64);
    }
    let (year, month, day, hour, minute, second, millisecond) = moment.to_ymd_hms_milli();
    let seconds = u64::from(hour) * 3600 + u64::from(minute) * 60 + u64::from(second) + u64::from(millisecond >= 500);
    match seconds.min(DAY_SECONDS as u64 - 1) {
        0 => format!("{year:04}-{month:02}-{day:02}"),
        seconds => format!("{year:04}-{month:02}-{day:02} {}", clock(seconds)),
    }
}

fn from_iso(text: &str) -> String {
    let Some(found) = regex!(r"^([0-9-]{10})T([0-9]{2}:[0-9]{2})(:[0-9]{2})?").captures(text) else {
        return text.to_owned();
    };
    match (&found[2], found.get(3).map(|it| it.as_str()).filter(|&seconds| seconds != ":00")) {
        ("00:00", None) => found[1].to_owned(),
        (time, seconds) => format!("{} {time}{}", &found[1], seconds.unwrap_or("")),
    }
}

/// OpenDocument writes 17:00 as `PT17H00M00S`.
fn from_iso_duration(text: &str) -> Option<String> {
    let found = regex!(r"^PT(?:([0-9]{1,9})H)?(?:([0-9]{1,9})M)?(?:([0-9]{1,9})[.0-9]*S)?$").captures(text)?;
    let part = |at| found.get(at).and_then(|it| it.as_str().parse::<u64>().ok()).unwrap_or(0);
    Some(clock(part(1) * 3600 + part(2) * 60 + part(3)))
}

fn clock(seconds: u64) -> String {
    let time = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    if seconds.is_multiple_of(60) { time } else { format!("{time}:{:02}", seconds % 60) }
}
