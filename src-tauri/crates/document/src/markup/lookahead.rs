//! Finds the marks that close inline markup.

use std::collections::HashMap;

/// Remembers each answer, so a text full of marks that never close is still searched only once for each kind.
pub struct Lookahead<'a> {
    text: &'a str,
    found: HashMap<&'static str, Option<usize>>,
}

impl<'a> Lookahead<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, found: HashMap::new() }
    }

    pub fn find(&mut self, mark: &'static str, from: usize) -> Option<usize> {
        self.find_where(mark, from, |_, _| true)
    }

    /// The next `mark` that `fits` the characters before and after it. For one mark, `from` must never fall and `fits`
    /// must not change.
    pub fn find_where(&mut self, mark: &'static str, from: usize, fits: fn(char, char) -> bool) -> Option<usize> {
        if let Some(&known) = self.found.get(mark).filter(|known| known.is_none_or(|at| at >= from)) {
            return known;
        }
        let text = self.text;
        let mut places = text.get(from..)?.match_indices(mark).map(|(at, _)| from + at);
        let found = places.find(|&at| fits(char_before(text, at), char_at(text, at + mark.len())));
        self.found.insert(mark, found);
        found
    }
}

/// A space at the start of the text.
pub fn char_before(text: &str, at: usize) -> char {
    text[..at].chars().next_back().unwrap_or(' ')
}

/// A space at the end of the text.
pub fn char_at(text: &str, at: usize) -> char {
    text[at..].chars().next().unwrap_or(' ')
}
