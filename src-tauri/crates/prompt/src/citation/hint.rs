//! The line or page numbers that models add although they are asked not to.

use lectern_types::LineRange;

const LINE_WORDS: &[&str] = &["l", "ll", "ln", "line", "lines"];
const PAGE_WORDS: &[&str] = &["p", "pp", "pg", "page", "pages", "slide", "slides", "sheet", "sheets", "cell", "cells"];
const JOINING_WORDS: &[&str] = &["and", "at", "on", "to"];
const PUNCTUATION: &str = " :#,.()=~-–—";

/// Where a model says that its quote stands. Models miscount, so this only chooses among a quote's occurrences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    Lines(LineRange),
    /// Pages, slides or cells.
    Pages(LineRange),
}

impl Hint {
    /// From all of a text such as `:41`, `#L10-L40`, `, p. 4` or ` (slides 2–3)`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        // A bare number after a space is more likely part of a name, as in `Lab 4`.
        let mut named = text.starts_with([':', '#', ',']);
        let mut pages = false;
        let mut numbers = Vec::new();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(|c| PUNCTUATION.contains(c));
            let Some(first) = rest.chars().next() else { break };
            let alike = |c: char| if first.is_ascii_digit() { c.is_ascii_digit() } else { c.is_ascii_alphabetic() };
            let (token, after) = rest.split_at(rest.find(|c| !alike(c)).unwrap_or(rest.len()));
            let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(token));
            if among(PAGE_WORDS) || among(LINE_WORDS) {
                pages |= among(PAGE_WORDS) && numbers.is_empty();
                named |= numbers.is_empty();
            } else if !among(JOINING_WORDS) {
                numbers.push(token.parse::<usize>().ok()?);
            }
            rest = after;
        }
        let first = *numbers.first().filter(|_| named)?;
        let range = LineRange { first, last: numbers.get(1).map_or(first, |&last| last.max(first)) };
        Some(if pages { Self::Pages(range) } else { Self::Lines(range) })
    }

    /// A path, and the hint that ends it if one does.
    pub(super) fn split_off(text: &str) -> (&str, Option<Self>) {
        let mut starts = text.match_indices([':', '#', ',', '(', ' ']).filter(|&(at, _)| at > 0);
        starts.find_map(|(at, _)| Some((&text[..at], Some(Self::parse(&text[at..])?)))).unwrap_or((text, None))
    }
}
