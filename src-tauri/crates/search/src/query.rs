//! A question as weighted terms.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::Place;
use crate::place::IN_NAME;
use crate::words::{Forms, Link, Term, Word, pair, plain, words};

static FILLER: LazyLock<HashSet<&str>> = LazyLock::new(|| list(include_str!("../data/filler.txt")));
static POINTING: LazyLock<HashSet<&str>> = LazyLock::new(|| list(include_str!("../data/pointing.txt")));
static ASKING_ON: LazyLock<HashSet<&str>> = LazyLock::new(|| list(include_str!("../data/asking-on.txt")));
static COURSE_WORDS: LazyLock<Vec<Vec<Term>>> = LazyLock::new(|| {
    let stems = |line: &str| line.split_whitespace().map(|word| Forms::of(word).stem).collect();
    lines(include_str!("../data/course-words.txt")).map(stems).collect()
});
const ORDINALS: &str = include_str!("../data/ordinals.txt");

/// A pasted log or program must not make a search slow.
const MOST_TERMS: usize = 256;
/// The question stands before or after what is pasted, so this many bytes of the end are read first.
const END: usize = 300;

/// Weights, beside the 1 of a word.
const NUMBER: f32 = 0.6;
const ROOT: f32 = 0.4;
const NAME: f32 = 1.3;
const PHRASE: f32 = 0.5;
const SHORTENED: f32 = 1.8;

fn list(text: &str) -> HashSet<&str> {
    lines(text).flat_map(str::split_whitespace).collect()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('#'))
}

#[derive(Clone, Debug)]
pub(crate) struct Asked {
    pub term: Term,
    pub weight: f32,
    /// As typed, for a term that is one word.
    pub word: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Query {
    pub text: String,
    pub(crate) terms: Vec<Asked>,
    /// For each word that has any, all the words for the same thing.
    pub(crate) synonyms: Vec<&'static [Term]>,
    pub(crate) about_tests: bool,
    /// How many of its words name something.
    subjects: usize,
    points_back: bool,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        let end = text.len().checked_sub(END).filter(|&at| at > END).map(|at| text.floor_char_boundary(at));
        let end = end.map(|at| at + text[at..].find(char::is_whitespace).unwrap_or(0));
        let text = end.map_or(text.to_owned(), |at| format!("{}\n{}", &text[at..], &text[..at]));

        let mut query = Self::default();
        let all: Vec<Word<'_>> = words(&text).take(4 * MOST_TERMS).collect();
        let mut before = None;
        for (at, word) in all.iter().enumerate() {
            let joined = |at: usize| at > 0 && all.get(at).is_some_and(|word| word.link == Link::Joined);
            before = Some(query.read(word, before, joined(at) || joined(at + 1)));
            let plain = plain(word.text);
            let ordinal = lines(ORDINALS).position(|line| line.split(' ').any(|known| known == plain));
            if let (Some(ordinal), Some(next)) = (ordinal, all.get(at + 1)) {
                query.ask_numbered(Forms::of(next.text), Forms::of(&(ordinal + 1).to_string()));
            }
        }
        let asked = |term: &Term| query.terms.iter().any(|asked| asked.term == *term);
        let synonyms = COURSE_WORDS.iter().filter(|group| group.iter().any(asked)).map(Vec::as_slice).collect();
        Self { text, synonyms, ..query }
    }

    /// Like [`Self::new`], but a search for nothing but small words, such as `this`, looks for those.
    pub fn literal(text: &str) -> Self {
        let mut query = Self::new(text);
        if query.terms.is_empty() {
            words(text).for_each(|word| query.ask(Forms::of(word.text).stem, 1.0, Some(word.text)));
        }
        query
    }

    /// Adds a word, alone and with the one `before`. Gives its forms, and whether it is a small word.
    fn read(&mut self, word: &Word<'_>, before: Option<(Forms, bool)>, in_name: bool) -> (Forms, bool) {
        let (forms, plain) = (Forms::of(word.text), plain(word.text));
        let small = FILLER.contains(plain.as_str());
        self.about_tests |= plain.starts_with("test");
        self.points_back |= !in_name && POINTING.contains(plain.as_str());
        if !small {
            self.subjects += usize::from(!ASKING_ON.contains(plain.as_str()));
            self.ask(forms.stem, if forms.number { NUMBER } else { 1.0 }, Some(word.text));
            forms.root.into_iter().for_each(|root| self.ask(root, ROOT, None));
        }
        match (before, word.link) {
            (Some((before, _)), Link::Joined) | (Some((before, false)), Link::Near) if forms.number => {
                self.ask_numbered(before, forms)
            }
            (Some((before, _)), Link::Joined) => self.ask(pair(before.stem, forms.stem), NAME, None),
            (Some((before, false)), Link::Near) if !small => self.ask(pair(before.stem, forms.stem), PHRASE, None),
            _ => {}
        }
        (forms, small)
    }

    /// Such as `lab 6`, which a path may spell `l06`.
    fn ask_numbered(&mut self, name: Forms, number: Forms) {
        self.ask(pair(name.stem, number.stem), NAME, None);
        name.shortened.into_iter().for_each(|short| self.ask(pair(short, number.stem), SHORTENED, None));
    }

    fn ask(&mut self, term: Term, weight: f32, word: Option<&str>) {
        if self.terms.len() < MOST_TERMS && self.terms.iter().all(|asked| asked.term != term) {
            self.terms.push(Asked { term, weight, word: word.map(str::to_owned) });
        }
    }

    /// Whether it has nothing to look for, as "why?" has.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Whether it is about something that it does not name: "why?", "give an example", "does that work for lists?".
    pub fn points_back(&self) -> bool {
        self.subjects <= if self.points_back { 5 } else { 0 }
    }

    /// Whether the question before may complete it. That also holds for one word, such as "deadline?".
    pub fn is_follow_up(&self) -> bool {
        self.points_back() || self.subjects <= 1
    }

    /// How well a path alone matches. One word of a file's name gives 1.
    pub fn in_path(&self, path: &str) -> f32 {
        let place = Place::of(path);
        let share = |term| f32::from(place.weight(term).unwrap_or(0)) / f32::from(IN_NAME);
        self.terms.iter().map(|asked| asked.weight * share(asked.term)).sum()
    }
}
