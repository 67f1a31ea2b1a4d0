//! Keys that a printed listing or a terminal has wrapped over several lines.

use regex::regex;

use super::Secret;
use super::values::{self, is_in_key};

/// In bytes. A shorter line was not wrapped.
const SHORTEST_FULL_LINE: usize = 30;

/// The secrets that show once the wrapped lines are joined. `known` are those of the text as it is, in order.
pub fn find(text: &str, known: &[Secret]) -> Vec<Secret> {
    // A line break, with any page's heading, indentation or wrap arrow, and the key's characters that follow it.
    let line_break = regex!(r"\n(?:\n?\[Page [0-9]+\]\n)?[ \t]*(?:(?:↪|,→) *)?[A-Za-z0-9_+/.-]+");
    let mut joined = String::new();
    // For each break that was taken out: where it was in the joined text, and how many bytes are gone by then.
    let mut breaks = Vec::new();
    let mut done = 0;
    for found in line_break.find_iter(text) {
        let line = text[..found.start()].rsplit('\n').next().unwrap_or("");
        let start = text[..found.end()].trim_end_matches(is_in_key).len();
        if line.len() >= SHORTEST_FULL_LINE
            && line.ends_with(is_in_key)
            && goes_on(&text[start..found.end()], &text[found.end()..])
            && known.binary_search_by_key(&start, |secret| secret.place.start).is_err()
        {
            joined += &text[done..found.start()];
            breaks.push((joined.len(), start - joined.len()));
            done = start;
        }
    }
    if breaks.is_empty() {
        return Vec::new();
    }
    joined += &text[done..];
    let in_text = |at: usize| at + breaks[..breaks.partition_point(|it| it.0 <= at)].last().map_or(0, |it| it.1);
    let secrets = super::find(&joined).into_iter();
    secrets
        .map(|Secret { place, kind }| Secret { place: in_text(place.start)..in_text(place.end - 1) + 1, kind })
        .collect()
}

/// Whether the start of a line is the rest of a key, and not a word, a line's number or the next setting's name.
fn goes_on(piece: &str, after: &str) -> bool {
    let after = after.trim_start_matches('=');
    let mut next = after.chars();
    match next.next() {
        Some('"' | '\'' | '”' | '’') => next.next().is_none_or(|c| c.is_whitespace() || ",;)]}".contains(c)),
        None | Some('\n') => piece.len() >= 4 && values::is_unreadable(piece),
        Some(' ') => piece.len() >= 12 && values::is_random(piece),
        Some(_) => false,
    }
}
