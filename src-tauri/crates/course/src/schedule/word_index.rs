//! An inverted index that finds the titles whose words are a subset or a superset of another's.

use std::collections::HashMap;

use itertools::Itertools;

use crate::names::{Word, Wording};

/// Each wording stands for a number of the caller's. A search may give a number more than once.
pub struct WordIndex {
    entries: Vec<(Wording, usize)>,
    by_word: HashMap<Word, Vec<usize>>,
    /// Each entry once, under the word that it shares with the fewest others.
    by_rarest_word: HashMap<Word, Vec<usize>>,
}

impl WordIndex {
    pub fn new(entries: impl IntoIterator<Item = (Wording, usize)>) -> Self {
        let entries: Vec<_> = entries.into_iter().collect();
        let each = || entries.iter().map(|(wording, _)| wording.words().iter()).zip(0usize..);
        let by_word = each().flat_map(|(words, at)| words.map(move |word| (word.clone(), at))).into_group_map();
        let rarest =
            each().filter_map(|(words, at)| Some((words.min_by_key(|&word| by_word[word].len())?.clone(), at)));
        Self { by_rarest_word: rarest.into_group_map(), by_word, entries }
    }

    /// The entries whose words are all in `words`.
    pub fn within(&self, words: &Wording) -> impl Iterator<Item = usize> {
        let candidates = words.words().iter().filter_map(|word| self.by_rarest_word.get(word)).flatten();
        candidates.map(|&at| &self.entries[at]).filter(|(own, _)| own.is_within(words)).map(|(_, number)| *number)
    }

    /// The entries that hold all of `words`.
    pub fn holding(&self, words: &Wording) -> impl Iterator<Item = usize> {
        let lists = words.words().iter().map(|word| self.by_word.get(word).map_or(&[][..], Vec::as_slice));
        let candidates = lists.min_by_key(|list| list.len()).unwrap_or_default().iter();
        candidates.map(|&at| &self.entries[at]).filter(|(own, _)| words.is_within(own)).map(|(_, number)| *number)
    }
}
