//! A document's text as the date rules read it.

use lectern_document::{Text, WRAP};

use regex::{Captures, regex};

use super::tokens::{self, holds};
use super::words::Cue::{Due, Exam, Task, Today, Tomorrow};
use super::written;

/// The words that are in force, in which `\n` ends a statement. It keeps its links and pictures.
pub fn of(text: &Text) -> Text {
    without_breaks_in_dates(unwrap_lines(without_leaders(text.in_force(|before, code| {
        let is_value = before.len() < 30 && before.ends_with(": ") && written::opens(code);
        before.push_str(if is_name(code) || is_value { code } else { "…" });
    }))))
}

/// A narrow cell may break "due April 22nd" after any word.
fn without_breaks_in_dates(text: Text) -> Text {
    let mut plain = String::with_capacity(text.plain.len());
    let mut previous: Option<&str> = None;
    for line in text.plain.split('\n') {
        plain.extend(previous.map(|previous| if is_one_date(previous, line) { ' ' } else { '\n' }));
        plain.push_str(line);
        previous = Some(line);
    }
    Text { plain, ..text }
}

fn is_one_date(first: &str, second: &str) -> bool {
    if !second.starts_with(char::is_numeric) || second.len() > 30 || written::opens(second) {
        return false;
    }
    let words = tokens::split(first);
    words.last().is_some_and(|t| t.meaning.month.is_some()) && words.iter().rev().take(4).any(|t| t.has(Due))
}

/// The dots that lead from a name to its date read as a colon. Every byte keeps its place.
fn without_leaders(text: Text) -> Text {
    let colon = |dots: &Captures<'_>| format!("{:1$}", ":", dots[0].len());
    Text { plain: regex!(r"(?: ?\.){5,}").replace_all(&text.plain, colon).into_owned(), ..text }
}

/// Inline code such as `lab3` or `QZ01 - Quiz`, which may be a title and cannot be a date.
fn is_name(code: &str) -> bool {
    let is_badge =
        || code.len() <= 24 && code.starts_with(char::is_uppercase) && holds(&tokens::split(code), &[Task, Exam]);
    (!code.contains(' ') || is_badge())
        && code.starts_with(char::is_alphabetic)
        && code.matches(char::is_numeric).count() <= 2
}

/// Turns each wrap into a space where it is in a sentence, and otherwise into `\n`.
fn unwrap_lines(text: Text) -> Text {
    let mut plain = String::with_capacity(text.plain.len());
    let mut previous: Option<&str> = None;
    // In a run of days, each line with a date or a capital begins an entry.
    let is_calendar = written::opens(&text.plain) && text.plain.split(WRAP).skip(1).any(written::opens);
    for line in text.plain.split(WRAP) {
        if let Some(previous) = previous {
            let last_word = previous.split_whitespace().next_back().unwrap_or_default();
            let open = last_word.chars().all(char::is_lowercase) && !is_labelled(previous);
            let marked = line.starts_with(['|', ':']);
            let is_entry = is_calendar && (line.starts_with(char::is_uppercase) || written::opens(line));
            let apart = marked
                || (line.starts_with(char::is_uppercase) && !written::opens(line) && is_whole_deadline(previous))
                || is_entry
                || (is_labelled(line) && !open)
                || (written::opens(line) && written::opens(previous));
            plain.push(if apart { '\n' } else { ' ' });
        }
        plain.push_str(line);
        previous = Some(line);
    }
    Text { plain, ..text }
}

fn is_labelled(line: &str) -> bool {
    !line.starts_with(char::is_lowercase) && line.find(": ").is_some_and(|colon| colon < 32)
}

/// "Lab 2 due Friday" needs no full stop, as on a slide.
fn is_whole_deadline(line: &str) -> bool {
    let words = if line.len() < 60 { tokens::split(line) } else { Vec::new() };
    matches!(&words[..], [.., due, day] if due.has(Due) && (day.meaning.weekday.is_some() || day.any(&[Today, Tomorrow])))
}
