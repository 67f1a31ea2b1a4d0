//! Counting in o200k, with a cache, since the token meter asks for nearly the same counts at every keystroke.
//!
//! The tokenizer first splits text into pieces by a pattern and counts each alone. So counts add up exactly across a
//! *seam*: a place where a piece ends whatever stands on either side. Two kinds of seam are used in this crate: before
//! a line that is not blank and does not begin with `/`, and before a space that follows a visible character.

use std::sync::LazyLock;

use lectern_types::{Memo, memo};

/// Enough for a context of a million tokens.
const CACHED_BYTES: u64 = 8 << 20;
/// Counts are cached for chunks of about this many lines, so that a keystroke recounts only its own chunk.
const LINES_PER_CHUNK: usize = 16;
const LONG_CHUNK: usize = 4096;

/// The o200k count. Strings such as `<|endoftext|>` are ordinary text.
pub fn count(text: &str) -> usize {
    chunks(text).map(cached_count).sum()
}

fn cached_count(chunk: &str) -> usize {
    static COUNTS: LazyLock<Memo<Box<str>, usize>> = LazyLock::new(|| memo(CACHED_BYTES, |text, _| text.len()));
    COUNTS.get(chunk).unwrap_or_else(|| {
        let tokens = lectern_tokens::count(chunk);
        if (chunk.len() as u64) < CACHED_BYTES / 8 {
            COUNTS.insert(chunk.into(), tokens);
        }
        tokens
    })
}

/// Cuts at seams chosen by the lines' content, so that the same lines make the same chunks in any text.
fn chunks(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut end = 0;
        while end < text.len() {
            let rest = &text.as_bytes()[end..];
            let line = &rest[..memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1)];
            end += line.len();
            let chosen = (line.len() + usize::from(line[line.len() / 2])).is_multiple_of(LINES_PER_CHUNK);
            if (chosen || end > LONG_CHUNK) && opens_at_seam(&text[end..]) {
                break;
            }
        }
        let (chunk, rest) = text.split_at(end);
        text = rest;
        (end > 0).then_some(chunk)
    })
}

/// Whether there is a seam between a line break and this text.
fn opens_at_seam(text: &str) -> bool {
    !text.starts_with('/') && text.trim_start_matches([' ', '\t']).starts_with(|c: char| !c.is_whitespace())
}

/// The text up to its first seam at a line break, or all of it.
pub(crate) fn head(text: &str) -> &str {
    let seam = text.match_indices('\n').map(|(at, _)| at + 1).find(|&at| opens_at_seam(&text[at..]));
    &text[..seam.unwrap_or(text.len())]
}

/// The start of `text` that holds about `limit` tokens, and about how many it holds. Little but that start is counted.
pub(crate) fn start_within(text: &str, limit: usize) -> (&str, usize) {
    let mut end = 0;
    let mut used = 0;
    for chunk in chunks(text).take_while(|chunk| chunk.len() < 16 * LONG_CHUNK) {
        let cost = cached_count(chunk);
        if used + cost > limit {
            break;
        }
        end += chunk.len();
        used += cost;
    }
    for (piece, cost) in lectern_tokens::pieces(&text[end..]) {
        if used + cost > limit {
            // One piece can be huge (a run of one letter), so take its share.
            let share = piece.floor_char_boundary(piece.len() * (limit - used) / cost);
            return (&text[..end + share], limit);
        }
        end += piece.len();
        used += cost;
    }
    (text, used)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

        #[test]
        fn counts_add_up_across_every_seam(text in "(\n|\n|\r| |  |\t|\u{a0}|/|;|'s|a|B|7|\u{301}){0,40}") {
            let whole = lectern_tokens::count(&text);
            let (head, rest) = text.split_at(head(&text).len());
            prop_assert_eq!(lectern_tokens::count(head) + lectern_tokens::count(rest), whole);
            prop_assert_eq!(count(&text), whole);
        }
    }
}
