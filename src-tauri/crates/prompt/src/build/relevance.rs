//! Which files a reader would want first, knowing nothing of the question.

use std::collections::HashMap;

use lectern_types::{Origin, RepoId};

use super::Candidate;
use crate::names::{extension, file_name};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Readme,
    /// What the project is built from, such as `package.json`.
    Manifest,
    Source,
    /// Or an example.
    Test,
    Data,
    Empty,
}

impl Kind {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Readme => "The README gives the overview",
            Self::Manifest => "It says what the project is built from",
            _ => "There was room for it: sources go before tests and data, smaller before larger",
        }
    }
}

#[rustfmt::skip]
const DATA_EXTENSIONS: &[&str] = &[
    "csv", "tsv", "json", "jsonl", "xml", "yaml", "yml", "svg", "log", "dat", "snap", "po", "pot", "in", "out",
    "expected", "golden",
];
const DATA_FOLDERS: &[&str] = &["data", "fixtures", "testdata", "snapshots", "__snapshots__", "locale", "locales"];
const EXAMPLE_FOLDERS: &[&str] = &["examples", "samples", "playground", "templates", "benches", "benchmarks"];
#[rustfmt::skip]
const MANIFESTS: &[&str] = &[
    "package.json", "cargo.toml", "pyproject.toml", "requirements.txt", "go.mod", "pom.xml", "build.gradle",
    "build.gradle.kts", "cmakelists.txt", "makefile", "gemfile", "composer.json",
];
const TEST_WORDS: &[&str] = &["test", "tests", "testing", "spec", "specs", "e2e"];

/// The candidates' indices and kinds, most relevant first.
pub(super) fn order(candidates: &[Candidate]) -> Vec<(usize, Kind)> {
    let depth = |candidate: &Candidate| candidate.path.matches('/').count();
    // Only the README at the top of what was asked for leads: a large project has hundreds.
    let mut top: HashMap<(RepoId, Origin), usize> = HashMap::new();
    for candidate in candidates {
        let known = top.entry((candidate.repo, candidate.origin())).or_insert(usize::MAX);
        *known = depth(candidate).min(*known);
    }
    let ranked = candidates.iter().enumerate().map(|(at, candidate)| {
        let at_top = depth(candidate) == top[&(candidate.repo, candidate.origin())];
        // Retrieved files come ranked.
        let rank = if candidate.why.is_some() { at } else { usize::MAX };
        (rank, kind(candidate, at_top), candidate.size.tokens, at)
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, kind, _, at)| (at, kind)).collect()
}

fn kind(candidate: &Candidate, at_top: bool) -> Kind {
    let path = candidate.path.to_ascii_lowercase();
    let name = file_name(&path);
    let in_folder = |names: &[&str]| path.split('/').rev().skip(1).any(|folder| names.contains(&folder));
    let hidden = path.split('/').any(|part| part.starts_with('.'));
    if candidate.size.lines == 0 {
        Kind::Empty
    } else if at_top && name.starts_with("readme") {
        Kind::Readme
    } else if at_top && MANIFESTS.contains(&name) {
        Kind::Manifest
    } else if hidden || in_folder(DATA_FOLDERS) || DATA_EXTENSIONS.contains(&extension(name).as_str()) {
        Kind::Data
    } else if in_folder(EXAMPLE_FOLDERS) || path.split(['/', '.', '_', '-']).any(|word| TEST_WORDS.contains(&word)) {
        Kind::Test
    } else {
        Kind::Source
    }
}
