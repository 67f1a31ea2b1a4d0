//! Masks the secrets in a text, and keeps its line numbers.

mod keys;
mod tokens;

use std::cmp::Reverse;
use std::ops::Range;

use lectern_types::{Division, mask};

pub use self::keys::is_key_file;

struct Secret {
    place: Range<usize>,
    kind: &'static str,
}

/// The text with a mask in place of each key, token and password.
pub fn masked(text: String) -> String {
    let mut secrets = keys::find(&text);
    secrets.extend(tokens::find(&text));
    if secrets.is_empty() {
        return text;
    }
    // Of two that begin together the longer wins, and then the one whose rule comes first.
    secrets.sort_by_key(|secret| (secret.place.start, Reverse(secret.place.end)));
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for Secret { place, kind } in secrets {
        if place.start >= done {
            masked += &text[done..place.start];
            masked += &mask(kind);
            done = place.start;
        }
        if place.end > done {
            for (line_end, _) in text[done..place.end].match_indices('\n') {
                masked.push('\n');
                masked += &blanked(&text[done + line_end + 1..], place.end - (done + line_end + 1));
            }
            done = place.end;
        }
    }
    masked + &text[done..]
}

/// A further line of a secret, from the text that follows and how much of that is secret.
fn blanked(rest: &str, secret: usize) -> String {
    let whole = rest.split('\n').next().unwrap_or(rest);
    let line = &whole[..secret.min(whole.len())];
    // A key may run over the end of a page, whose heading has to stay.
    let is_heading = [Division::Page, Division::Slide, Division::Cell].iter().any(|part| part.number(whole).is_some());
    match line.trim_start() {
        text if text.is_empty() || is_heading => line.to_owned(),
        text => format!("{}…", &line[..line.len() - text.len()]),
    }
}
