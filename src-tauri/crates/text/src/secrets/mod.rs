//! Masks the secrets in a text, and keeps its line numbers.

mod forms;
mod keys;
mod named;
mod names;
mod shapes;
mod tables;
mod values;
mod wrapped;

use std::cmp::Reverse;
use std::ops::Range;

use lectern_types::{Division, mask};

pub use self::keys::is_key_file;

/// A key, token or password in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    /// In bytes.
    pub place: Range<usize>,
    /// Such as `GitHub token`.
    pub kind: &'static str,
}

/// What [`masked`] hides, in order. No two overlap.
pub fn secrets_in(text: &str) -> Vec<Secret> {
    let mut secrets = merged(find(text));
    secrets.extend(wrapped::find(text, &secrets));
    merged(secrets)
}

/// The text with a mask in place of each key, token and password.
pub fn masked(text: String) -> String {
    let secrets = secrets_in(&text);
    with_masks(text, secrets)
}

/// Like [`masked`], for a text that no layout has wrapped, so that no key spans two lines.
pub fn masked_source(text: String) -> String {
    let secrets = merged(find(&text));
    with_masks(text, secrets)
}

fn find(text: &str) -> Vec<Secret> {
    [keys::find(text), shapes::find(text), named::find(text), tables::find(text)].concat()
}

/// Secrets that overlap become one. It has the kind of the first, then of the longest, then of the earliest rule.
fn merged(mut secrets: Vec<Secret>) -> Vec<Secret> {
    secrets.sort_by_key(|secret| (secret.place.start, Reverse(secret.place.end)));
    secrets.dedup_by(|next, kept| {
        let overlaps = next.place.start < kept.place.end;
        if overlaps {
            kept.place.end = kept.place.end.max(next.place.end);
        }
        overlaps
    });
    secrets
}

fn with_masks(text: String, secrets: Vec<Secret>) -> String {
    if secrets.is_empty() {
        return text;
    }
    let mut masked = String::with_capacity(text.len());
    let mut done = 0;
    for Secret { place, kind } in secrets {
        masked += &text[done..place.start];
        masked += &mask(kind);
        for (line_end, _) in text[place.clone()].match_indices('\n') {
            let line = place.start + line_end + 1;
            masked.push('\n');
            masked += &blanked(&text[line..], place.end - line);
        }
        done = place.end;
    }
    masked + &text[done..]
}

/// A further line of a secret, from the text that follows and how much of that is secret.
fn blanked(rest: &str, secret: usize) -> String {
    let whole = rest.split('\n').next().unwrap_or(rest);
    let line = &whole[..secret.min(whole.len())];
    // A key may run over the end of a page, whose heading has to stay.
    let is_heading = [Division::Page, Division::Slide, Division::Sheet, Division::Cell]
        .iter()
        .any(|part| part.number(whole).is_some());
    match line.trim_start() {
        text if text.is_empty() || is_heading => line.to_owned(),
        text => format!("{}…", &line[..line.len() - text.len()]),
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// A pattern for any of some words, which spaces separate.
fn any_of(words: &str) -> String {
    words.replace(' ', "|")
}

/// A pattern with each of the named parts written out. A part may use those that follow it.
fn filled(pattern: &str, parts: &[(&str, &str)]) -> String {
    parts.iter().fold(pattern.to_owned(), |pattern, (name, part)| pattern.replace(name, part))
}
