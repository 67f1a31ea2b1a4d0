//! What a file's path says: its words, and how likely such a file is to hold an answer.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::passages::Shape;
use crate::words::{Forms, Link, Term, pair, plain, words};

/// How much a word of a file's name counts, and one of a folder's.
pub(crate) const IN_NAME: u8 = 10;
const IN_FOLDER: u8 = 6;

#[rustfmt::skip]
const TESTS: &[&str] = &["test", "tests", "testing", "spec", "specs", "e2e", "mock", "mocks", "bench", "benches", "playground"];
const HISTORIES: &[&str] = &["changelog", "changes", "history", "news", "releasenotes"];
const LICENCES: &[&str] = &["license", "licence", "copying"];
const SET_ASIDE: &[&str] = &["old", "archive", "archived", "backup", "deprecated", "obsolete", "wip"];
const DATA_FOLDERS: &[&str] =
    &["fixtures", "testdata", "snapshots", "__snapshots__", "locale", "locales", "deps", "third_party"];
#[rustfmt::skip]
const DATA: &[&str] = &[
    "csv", "tsv", "json", "jsonl", "xml", "svg", "log", "dat", "snap", "po", "pot", "in", "out", "expected", "golden",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Main,
    Test,
    /// Data, and lists of changes: they match many questions and answer few.
    Record,
    Licence,
}

/// What kind of file it is, and where it lies.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub role: Role,
    /// Whether its passages are embedded ahead of any question.
    pub is_prose: bool,
    /// Whether it is in a folder such as `old/`.
    pub set_aside: bool,
    pub depth: u32,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub(crate) standing: Standing,
    /// Sorted, each once, with how much it counts.
    pub(crate) terms: Vec<(Term, u8)>,
}

impl Place {
    pub fn of(path: &str) -> Self {
        let shape = Shape::of(path);
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, extension) = name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""));
        // A README or an index goes by the name of its folder.
        let (folders, stem) = match stem.to_ascii_lowercase().as_str() {
            "readme" | "index" | "mod" | "__init__" if !folders.is_empty() => {
                folders.rsplit_once('/').unwrap_or(("", folders))
            }
            _ => (folders, stem),
        };
        let (mut terms, mut before) = (Vec::new(), None::<Forms>);
        for (text, weight) in [(folders, IN_FOLDER), (stem, IN_NAME)] {
            for word in words(text) {
                let forms = Forms::of(word.text);
                terms.push((forms.stem, weight));
                terms.extend(forms.root.map(|root| (root, weight)));
                if let Some(before) = before.filter(|_| word.link != Link::Apart) {
                    terms.push((pair(before.stem, forms.stem), weight));
                    terms.extend(
                        before
                            .shortened
                            .into_iter()
                            .filter(|_| forms.number)
                            .map(|short| (pair(short, forms.stem), weight)),
                    );
                }
                before = Some(forms);
            }
        }
        terms.extend(words(name).map(|word| (Forms::of(word.text).stem, IN_FOLDER)));

        let is = |list: &[&str], word: &str| list.iter().any(|known| known.eq_ignore_ascii_case(word));
        let role = if is(LICENCES, stem) {
            Role::Licence
        } else if is(DATA, extension)
            || is(HISTORIES, stem)
            || path.split('/').any(|part| is(DATA_FOLDERS, part) || is(HISTORIES, part))
        {
            Role::Record
        } else if shape == Shape::Code && words(path).any(|word| TESTS.contains(&plain(word.text).as_str())) {
            Role::Test
        } else {
            Role::Main
        };
        let set_aside =
            words(path.rsplit_once('/').map_or("", |(folders, _)| folders)).any(|word| is(SET_ASIDE, word.text));
        let (is_prose, depth) = (shape != Shape::Code && role == Role::Main, path.matches('/').count() as u32);
        terms.sort_unstable_by_key(|&(term, weight)| (term, Reverse(weight)));
        terms.dedup_by_key(|&mut (term, _)| term);
        Self { standing: Standing { role, is_prose, set_aside, depth }, terms }
    }

    /// How much a term counts in the path, if it is there.
    pub(crate) fn weight(&self, term: Term) -> Option<u8> {
        self.terms.binary_search_by_key(&term, |&(known, _)| known).ok().map(|at| self.terms[at].1)
    }
}
