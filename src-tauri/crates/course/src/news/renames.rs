//! Pairs each document with its earlier version, following renames.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::{Comparison, substance};
use crate::documents::words::Folded;
use crate::schedule::{Indexed, RepoPath};

/// How many of the documents that hold a word it scores for, and how many of the best are then compared in full.
const MOST_HOLDERS: usize = 8;
const MOST_COMPARED: usize = 3;

/// For each current path: the document that was there before, or else a similar one whose own path is gone.
pub fn earlier<'a>(comparison: &Comparison<'a>) -> HashMap<RepoPath, &'a Indexed> {
    let mut gone: HashMap<RepoPath, &Indexed> = comparison.before.documents.iter().map(|it| (it.place(), it)).collect();
    let mut earlier = HashMap::new();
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
    let mut texts = None;
    for indexed in new.into_iter().filter(|_| !gone.is_empty()) {
        let title = (&indexed.document.title, indexed.document.r#type);
        let same = by_blob.get(&indexed.blob).or_else(|| by_title.get(&title)).map(|all| all[0]);
        let alike = || {
            let text = (comparison.text)(&indexed.blob)?;
            texts.get_or_insert_with(|| Texts::of(&gone, comparison.text)).like(&text)
        };
        earlier.extend(same.or_else(alike).map(|old| (indexed.place(), old)));
    }
    earlier
}

/// The texts of the documents that are gone, by their words.
struct Texts<'a> {
    all: Vec<(&'a Indexed, String)>,
    by_word: HashMap<String, Vec<usize>>,
}

impl<'a> Texts<'a> {
    fn of(gone: &[&'a Indexed], text: &dyn Fn(&str) -> Option<String>) -> Self {
        let all: Vec<_> = gone.iter().filter_map(|&it| Some((it, text(&it.blob)?))).collect();
        let each = all.iter().enumerate().flat_map(|(at, (_, text))| words(text).into_iter().map(move |it| (it, at)));
        Self { by_word: each.into_group_map(), all }
    }

    /// The rarer a word that two texts share, the more it says.
    fn like(&self, text: &str) -> Option<&'a Indexed> {
        let mut scores = HashMap::<usize, f64>::new();
        for holders in words(text).iter().filter_map(|word| self.by_word.get(word)) {
            for &at in holders.iter().take(MOST_HOLDERS) {
                *scores.entry(at).or_default() += 1.0 / holders.len() as f64;
            }
        }
        let likeliest = scores.into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let mut compared = likeliest.take(MOST_COMPARED).map(|(at, _)| &self.all[at]);
        compared.find(|(_, old)| substance::is_alike(old, text)).map(|&(indexed, _)| indexed)
    }
}

fn words(text: &str) -> BTreeSet<String> {
    Folded::of(text).words().map(str::to_owned).collect()
}
