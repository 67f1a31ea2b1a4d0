//! Pairs each document with its earlier version, following renames and splits.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use itertools::Itertools;

use super::{Comparison, is_notes, substance};
use crate::documents::words::Folded;
use crate::schedule::{Indexed, RepoPath};

/// How many of the documents that hold a word it scores for, and how many of the best are then compared in full.
const MOST_HOLDERS: usize = 8;
const MOST_COMPARED: usize = 3;

/// For each current path: the document that was there before, or else a similar one whose own path is gone. Notes
/// that are split off others have those as their earlier version.
pub fn earlier<'a>(comparison: &Comparison<'a>) -> HashMap<RepoPath, &'a Indexed> {
    let mut gone: HashMap<RepoPath, &Indexed> = comparison.before.documents.iter().map(|it| (it.place(), it)).collect();
    let mut earlier = HashMap::<RepoPath, &Indexed>::new();
    let mut new = Vec::new();
    for indexed in comparison.after.documents {
        match gone.remove(&indexed.place()) {
            Some(old) => drop(earlier.insert(indexed.place(), old)),
            None => new.push(indexed),
        }
    }
    let gone: Vec<&Indexed> = comparison.before.documents.iter().filter(|it| gone.contains_key(&it.place())).collect();
    let by_blob = gone.iter().map(|&it| (&it.blob, it)).into_group_map();
    let by_title = gone.iter().map(|&it| ((&it.document.title, it.document.r#type), it)).into_group_map();
    let by_sample = Holders::of(gone.iter().map(|it| it.fingerprint.sample()));
    let edited = comparison
        .after
        .documents
        .iter()
        .filter_map(|is| earlier.get(&is.place()).filter(|was| was.blob != is.blob).map(|&was| (was, Some(is))));
    let notes = edited.chain(gone.iter().map(|&was| (was, None))).filter(|(was, _)| is_notes(was)).collect_vec();
    let notes_by_sample = Holders::of(notes.iter().map(|(was, _)| was.fingerprint.sample()));
    let mut texts = None;
    for indexed in new.into_iter().filter(|_| !gone.is_empty() || !notes.is_empty()) {
        let title = (&indexed.document.title, indexed.document.r#type);
        let same = by_blob.get(&indexed.blob).or_else(|| by_title.get(&title)).map(|all| all[0]);
        let alike = || {
            let text = (!gone.is_empty()).then(|| (comparison.text)(&indexed.blob))??;
            texts.get_or_insert_with(|| Texts::of(&gone, comparison.text)).like(&text)
        };
        // The text of lecture notes is not kept.
        let sampled = || {
            let mut likeliest = by_sample.likeliest(indexed.fingerprint.sample()).map(|at| gone[at]);
            likeliest.find(|old| old.fingerprint.is_of_one_text_with(&indexed.fingerprint))
        };
        let split = || {
            let mut likeliest = notes_by_sample.likeliest(indexed.fingerprint.sample()).map(|at| notes[at]);
            let is_source = |(was, is): &(&Indexed, Option<&Indexed>)| {
                indexed.fingerprint.is_taken_from(&was.fingerprint, is.map(|is| &is.fingerprint))
            };
            likeliest.find(is_source).map(|(was, _)| was)
        };
        let of_notes = || is_notes(indexed).then(|| sampled().or_else(split)).flatten();
        earlier.extend(same.or_else(alike).or_else(of_notes).map(|old| (indexed.place(), old)));
    }
    earlier
}

/// The texts of the documents that are gone, by their words.
struct Texts<'a> {
    all: Vec<(&'a Indexed, String)>,
    by_word: Holders<String>,
}

impl<'a> Texts<'a> {
    fn of(gone: &[&'a Indexed], text: &dyn Fn(&str) -> Option<String>) -> Self {
        let all: Vec<_> = gone.iter().filter_map(|&it| Some((it, text(&it.blob)?))).collect();
        Self { by_word: Holders::of(all.iter().map(|(_, text)| words(text))), all }
    }

    fn like(&self, text: &str) -> Option<&'a Indexed> {
        let mut compared = self.by_word.likeliest(words(text)).map(|at| &self.all[at]);
        compared.find(|(_, old)| substance::is_alike(old, text)).map(|&(indexed, _)| indexed)
    }
}

/// For each word, the places in a list of the documents that hold it.
struct Holders<Word>(HashMap<Word, Vec<usize>>);

impl<Word: Hash + Eq> Holders<Word> {
    fn of(documents: impl Iterator<Item: IntoIterator<Item = Word>>) -> Self {
        Self(documents.enumerate().flat_map(|(at, words)| words.into_iter().map(move |it| (it, at))).into_group_map())
    }

    /// The rarer a word that two texts share, the more it says.
    fn likeliest(&self, words: impl IntoIterator<Item = Word>) -> impl Iterator<Item = usize> {
        let mut scores = HashMap::<usize, f64>::new();
        for holders in words.into_iter().filter_map(|word| self.0.get(&word)) {
            for &at in holders.iter().take(MOST_HOLDERS) {
                *scores.entry(at).or_default() += 1.0 / holders.len() as f64;
            }
        }
        let likeliest = scores.into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        likeliest.take(MOST_COMPARED).map(|(at, _)| at)
    }
}

fn words(text: &str) -> BTreeSet<String> {
    Folded::of(text).words().map(str::to_owned).collect()
}
