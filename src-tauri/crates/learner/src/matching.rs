//! Which statements a question is about, and which a document covers, by the words that they share.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A word's first letters stand for it, which serves as a stemmer in any language.
const ROOT: usize = 6;
/// Stop words. In a small graph their rarity would otherwise give them weight.
const FILLER: &str = "a about after all also an and any are as at be because been before but by can could did do does \
    each every explain for from git has have help how i if in into is it its just may me more must my no not of on one \
    only or our please should so some such tell than that the their them then there these they this to us use was we \
    were what when where which while who why will with work would you your";

/// An inverted index from word stems (`roots`) to statements.
#[derive(Debug)]
pub(crate) struct Words {
    holders: HashMap<String, Vec<usize>>,
    /// For each statement, how many roots it has and what they weigh together.
    totals: Vec<(usize, f32)>,
}

impl Words {
    pub fn of<'a>(statements: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let totals = vec![(0, 0.0); statements.len()];
        let each = statements.enumerate().flat_map(|(index, it)| roots(it).into_iter().map(move |root| (root, index)));
        let mut words = Self { holders: each.into_group_map(), totals };
        // In a fixed order, so that the sums, and with them a tie between two statements, come out the same each time.
        for (_, holders) in words.holders.iter().sorted_unstable_by_key(|(root, _)| *root) {
            let weight = words.weight(holders);
            for &index in holders {
                words.totals[index].0 += 1;
                words.totals[index].1 += weight;
            }
        }
        words
    }

    /// Inverse document frequency: a rarer stem weighs more.
    fn weight(&self, holders: &[usize]) -> f32 {
        (1.0 + self.totals.len() as f32 / holders.len() as f32).ln()
    }

    /// The weight that each statement shares with a text, for those that share any.
    fn shared(&self, text: &str) -> Vec<(usize, f32)> {
        let mut shared = vec![0.0; self.totals.len()];
        for holders in roots(text).iter().filter_map(|root| self.holders.get(root)) {
            let weight = self.weight(holders);
            holders.iter().for_each(|&index| shared[index] += weight);
        }
        shared.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0).collect()
    }

    /// The statements that match a question, best first. One that is far behind the best is no match.
    pub fn matching(&self, question: &str, most: usize) -> Vec<usize> {
        let mut found = self.shared(question);
        found.sort_by(|one, other| other.1.total_cmp(&one.1));
        let floor = found.first().map_or(0.0, |best| best.1 / 3.0);
        found.into_iter().take_while(|&(_, weight)| weight >= floor).take(most).map(|(index, _)| index).collect()
    }

    /// The statements of which a text holds at least `share`, most first. One word alone is too easily found.
    pub fn covered(&self, text: &str, share: f32) -> Vec<usize> {
        let shares = self.shared(text).into_iter().map(|(index, weight)| (index, weight / self.totals[index].1));
        let found = shares.filter(|&(index, held)| held >= share && self.totals[index].0 > 1);
        found.sorted_by(|one, other| other.1.total_cmp(&one.1)).map(|(index, _)| index).collect()
    }
}

fn roots(text: &str) -> BTreeSet<String> {
    static FILLERS: std::sync::LazyLock<BTreeSet<&str>> = std::sync::LazyLock::new(|| FILLER.split(' ').collect());
    let plain = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect(),
    };
    let mut roots = BTreeSet::new();
    for word in plain.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1 && !FILLERS.contains(word)) {
        // Chinese and Japanese have no spaces, so each two neighbours count as a word.
        if word.contains(|c| ('\u{3041}'..='\u{9fff}').contains(&c)) {
            roots.extend(word.chars().zip(word.chars().skip(1)).map(|(one, next)| String::from_iter([one, next])));
        } else if word.starts_with(|c: char| c.is_numeric()) {
            roots.insert(word.to_owned());
        } else {
            let endings = ["ing", "es", "ed", "s", "e"].iter();
            let stem = endings.filter_map(|ending| word.strip_suffix(ending)).find(|stem| stem.len() > 2);
            roots.insert(stem.unwrap_or(word).chars().take(ROOT).collect());
        }
    }
    roots
}
