//! A question as weighted terms.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::rank::knob;
use crate::words::{Forms, Link, Term, pair, plain, words};

static FILLER: LazyLock<HashSet<&str>> = LazyLock::new(|| list(include_str!("../data/filler.txt")));
static POINTING: LazyLock<HashSet<&str>> = LazyLock::new(|| list(include_str!("../data/pointing.txt")));

/// A pasted log or program must not make a search slow.
const MOST_TERMS: usize = 256;

fn list(text: &str) -> HashSet<&str> {
    text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Asked {
    pub term: Term,
    pub weight: f32,
    /// As typed, for a term that is one word.
    pub word: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub text: String,
    pub(crate) terms: Vec<Asked>,
    pub(crate) about_tests: bool,
    points_back: bool,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let mut query =
            Self { text: text.trim().to_owned(), terms: Vec::new(), about_tests: false, points_back: false };
        let all: Vec<_> = words(text).collect();
        let mut before: Option<(Forms, bool)> = None;
        for (at, word) in all.iter().enumerate() {
            let (forms, plain) = (Forms::of(word.text), plain(word.text));
            let in_name =
                (at > 0 && word.link == Link::Joined) || all.get(at + 1).is_some_and(|next| next.link == Link::Joined);
            let filler = FILLER.contains(plain.as_str());
            query.about_tests |= plain.starts_with("test");
            query.points_back |= !in_name && POINTING.contains(plain.as_str());
            if !filler {
                query.ask(forms.stem, if forms.number { knob("NUM", 0.6) } else { 1.0 }, Some(word.text));
                forms.root.into_iter().for_each(|root| query.ask(root, knob("ROOT", 0.4), None));
            }
            match before {
                Some((before, _)) if word.link == Link::Joined => {
                    query.ask(pair(before.stem, forms.stem), knob("JOIN", 1.3), None)
                }
                Some((before, false)) if word.link == Link::Near && !filler => {
                    query.ask(pair(before.stem, forms.stem), if forms.number { 1.0 } else { knob("NEAR", 0.5) }, None)
                }
                _ => {}
            }
            if let Some((before, _)) =
                before.filter(|&(_, filler)| forms.number && (in_name || !filler) && word.link != Link::Apart)
            {
                for short in before.shortened {
                    query.ask(pair(short, forms.stem), knob("INITIAL", 0.7), None);
                }
            }
            before = Some((forms, filler));
        }
        query
    }

    /// Like [`Self::new`], but a search for nothing but small words, such as `this`, looks for those.
    pub fn literal(text: &str) -> Self {
        let mut query = Self::new(text);
        if query.terms.is_empty() {
            words(text).for_each(|word| query.ask(Forms::of(word.text).stem, 1.0, Some(word.text)));
        }
        query
    }

    fn ask(&mut self, term: Term, weight: f32, word: Option<&str>) {
        if self.terms.len() < MOST_TERMS && self.terms.iter().all(|asked| asked.term != term) {
            self.terms.push(Asked { term, weight, word: word.map(str::to_owned) });
        }
    }

    /// Whether it names nothing to look for, as "why?" does.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Whether it may make sense only after the question before it.
    pub fn is_follow_up(&self) -> bool {
        self.terms.iter().filter(|asked| asked.word.is_some()).count() <= if self.points_back { 5 } else { 2 }
    }
}
