//! Telling a change of substance from mended typos, links and layout.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lectern_types::counted;

use crate::documents::words::Folded;
use crate::documents::{Document, DocumentType, Field};

/// How many words must differ in a syllabus or in exam information, and in an assignment.
const FEW_WORDS: usize = 4;
const MANY_WORDS: usize = 25;
/// Beyond this many, looking for typos among them is not worth its time.
const MOST_TYPOS: usize = 200;

/// A document's words at one time. `source` and `rest` lack the lines that other news accounts for.
pub struct Version<'a> {
    pub document: &'a Document,
    /// As it is written, with its settings.
    pub source: String,
    /// As a reader sees it.
    pub rest: String,
    /// The same, with every line.
    pub whole: String,
}

pub struct Change {
    pub what: String,
    words: HashSet<String>,
}

impl Change {
    /// Whether both add or remove much the same words.
    pub fn is_like(&self, other: &Self) -> bool {
        let shared = self.words.intersection(&other.words).count();
        shared > 0 && 3 * shared >= self.words.len() + other.words.len()
    }

    /// Whether it only brings a text that `was` one way and `is` another into line with its `twin`, which says much the
    /// same in another form.
    pub fn catches_up(&self, was: &str, is: &str, twin: &str) -> bool {
        let [was, is, twin] = [was, is, twin].map(word_counts);
        let count = |words: &HashMap<String, usize>, word| words.get(word).copied().unwrap_or(0);
        let shared = is.keys().filter(|&word| twin.contains_key(word)).count();
        let is_twin = 3 * shared >= is.len() + twin.len();
        let agrees = |word| {
            let [was, is, twin] = [&was, &is, &twin].map(|words| count(words, word));
            is == twin || is.cmp(&was) == twin.cmp(&is)
        };
        is_twin && !self.words.is_empty() && self.words.iter().all(agrees)
    }
}

/// What has changed between two versions, if that is worth a student's attention.
pub fn of_change(was: &Version<'_>, is: &Version<'_>) -> Option<Change> {
    if differing_words(&was.source, &is.source).is_empty() {
        return None;
    }
    let (old, new) = (was.document, is.document);
    // A row that only gains or loses a deadline leaves the rest or joins it, with all its words unchanged.
    let mut overall = differing_words(&was.whole, &is.whole).into_iter().counts();
    let mut differing = differing_words(&was.rest, &is.rest);
    differing.retain(|word| overall.get_mut(word).filter(|left| **left > 0).map(|left| *left -= 1).is_some());
    let change = |what: String| Change { what, words: differing.iter().cloned().collect() };
    let values = |document: &Document, key: &str| {
        let stated = document.fields.get(key).into_iter().flat_map(Field::all);
        stated.map(|stated| stated.value.as_text().map_or_else(|| format!("{:?}", stated.value), Into::into)).join(" ")
    };
    let keys = old.fields.keys().merge(new.fields.keys()).dedup();
    // Dates are compared as dates, across the course.
    let keys = keys.filter(|key| !["title", "deadline", "date", "milestones"].contains(&key.as_str()));
    let changed = keys.filter(|key| !differing_words(&values(old, key), &values(new, key)).is_empty()).join(", ");
    if !changed.is_empty() {
        return Some(change(changed.replace('_', " ")));
    }
    let is_significant = match new.r#type {
        DocumentType::Syllabus | DocumentType::ExamInfo => {
            let is_figure = |word: &String| word == "%" || word.starts_with(|letter: char| letter.is_ascii_digit());
            differing.len() >= FEW_WORDS || differing.iter().any(is_figure)
        }
        _ => differing.len() >= MANY_WORDS,
    };
    is_significant.then(|| change(format!("{} added or removed", counted(differing.len(), "word"))))
}

/// Whether two texts share two thirds of their words, as a renamed file does with its earlier self.
pub fn is_alike(was: &str, is: &str) -> bool {
    3 * differing_words(was, is).len() < Folded::of(was).words().count() + Folded::of(is).words().count()
}

/// The words that only one of the texts has so often, less the pairs that are one word spelled two ways.
fn differing_words(was: &str, is: &str) -> Vec<String> {
    let (was, is) = (word_counts(was), word_counts(is));
    let surplus = |own: &HashMap<String, usize>, other: &HashMap<String, usize>| -> Vec<String> {
        let extra = own.iter().map(|(word, count)| (word, count.saturating_sub(*other.get(word).unwrap_or(&0))));
        extra.flat_map(|(word, count)| std::iter::repeat_n(word, count)).cloned().sorted().collect()
    };
    let (mut removed, mut added) = (surplus(&was, &is), surplus(&is, &was));
    if removed.len().max(added.len()) <= MOST_TYPOS {
        removed.retain(|old| added.iter().position(|new| is_typo(old, new)).map(|at| added.remove(at)).is_none());
    }
    [removed, added].concat()
}

fn word_counts(text: &str) -> HashMap<String, usize> {
    let prose = text.split([' ', '\n', '\r', '(', ')']).filter(|piece| !is_address(piece)).join(" ");
    Folded::of(&prose.replace('`', " ")).words().counts_by(str::to_owned)
}

fn is_address(piece: &str) -> bool {
    piece.contains("://") || (piece.contains('/') && piece.contains('.') && piece.contains(char::is_alphabetic))
}

/// One letter added, dropped or replaced, or two swapped.
fn is_typo(a: &str, b: &str) -> bool {
    let (a, b): (Vec<char>, Vec<char>) = (a.chars().collect(), b.chars().collect());
    let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let is_slip = match (&a[start..a.len() - end], &b[start..b.len() - end]) {
        ([x, y], swapped) => swapped == [*y, *x],
        (a, b) => a.len().max(b.len()) == 1,
    };
    // `no` and `not`, `now` and `not`, or two numbers are different words.
    is_slip && !a[0].is_numeric() && (a.len().max(b.len()) > 3 || a.len() - start - end == 2)
}
