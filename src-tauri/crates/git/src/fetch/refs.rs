//! A remote's branches and tags, and which of them a request means.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use git2::{Oid, RemoteHead};
use lectern_types::{Code, Error, Result};

use crate::Page;
use crate::address::names_a_commit;

const BRANCHES: &str = "refs/heads/";
const TAGS: &str = "refs/tags/";
const USUAL_DEFAULTS: [&str; 2] = ["main", "master"];
const BRANCHES_IN_HINT: usize = 8;
const ID_DIGITS: usize = 40;

#[derive(Default)]
pub(super) struct Refs {
    branches: BTreeMap<String, Oid>,
    /// Each with its commit, also when the tag is an object of its own.
    tags: BTreeMap<String, Oid>,
    head: Option<Oid>,
    head_branch: Option<String>,
}

pub(super) struct Choice {
    pub name: String,
    /// What the server is asked for: a ref, or the id of a commit that it does not list.
    pub full_name: String,
    pub commit: Oid,
    /// What the page's address holds after the branch.
    pub path: Option<String>,
}

impl Choice {
    pub fn is_unlisted(&self) -> bool {
        !self.full_name.starts_with("refs/")
    }
}

impl Refs {
    pub fn from_heads(heads: &[RemoteHead]) -> Self {
        let mut refs = Self::default();
        for head in heads {
            // git2 panics on a name that is not UTF-8 and has no way to get its bytes. One such branch must not make
            // the others unreachable.
            let Ok((name, target)) = catch_unwind(AssertUnwindSafe(|| (head.name(), head.symref_target()))) else {
                continue;
            };
            if name == "HEAD" {
                refs.head = Some(head.oid());
                refs.head_branch = target.and_then(|target| target.strip_prefix(BRANCHES)).map(str::to_owned);
            } else if let Some(branch) = name.strip_prefix(BRANCHES) {
                refs.branches.insert(branch.to_owned(), head.oid());
            } else if let Some(tag) = name.strip_prefix(TAGS) {
                // An annotated tag is listed twice: as itself, and then with this suffix as its commit.
                refs.tags.insert(tag.trim_end_matches("^{}").to_owned(), head.oid());
            }
        }
        refs
    }

    pub fn branch_names(&self) -> Vec<String> {
        self.branches.keys().cloned().collect()
    }

    /// The branch that the remote's `HEAD` names. An old server only gives its commit, and `HEAD` dangles when `main`
    /// was pushed to a repository that was made with `master`: then the likeliest branch stands in.
    pub fn default_branch(&self) -> Option<&str> {
        let likeliest = self.branches.iter().min_by_key(|&(name, &commit)| {
            (
                Some(name) != self.head_branch.as_ref(),
                Some(commit) != self.head,
                !USUAL_DEFAULTS.contains(&name.as_str()),
            )
        });
        likeliest.map(|(name, _)| name.as_str())
    }

    pub fn choose(&self, branch: Option<&str>, page: Option<&Page>) -> Result<Choice> {
        let (on_page, path) = page.map(|page| self.split(&page.tail)).unzip();
        let on_page = on_page.filter(|&name| name != "HEAD");
        let Some(name) = branch.or(on_page).or_else(|| self.default_branch()) else { return Err(empty()) };
        let path = path.filter(|path| !path.is_empty()).map(str::to_owned);
        match self.listed().find(|(_, listed, _)| *listed == name) {
            Some((prefix, _, commit)) => {
                Ok(Choice { name: name.to_owned(), full_name: format!("{prefix}{name}"), commit, path })
            }
            None if names_a_commit(name) => self.commit(name).map(|choice| Choice { path, ..choice }),
            None => Err(self.missing(name)),
        }
    }

    /// The branches and then the tags, each with the start of its full name.
    fn listed(&self) -> impl Iterator<Item = (&'static str, &str, Oid)> {
        let kinds = [(BRANCHES, &self.branches), (TAGS, &self.tags)].into_iter();
        kinds.flat_map(|(prefix, refs)| refs.iter().map(move |(name, &commit)| (prefix, name.as_str(), commit)))
    }

    /// A permalink's commit. Any server sends one that a branch or tag points at, and the large hosts send any other.
    fn commit(&self, id: &str) -> Result<Choice> {
        let id = id.to_ascii_lowercase();
        let (full_name, commit) = match self.listed().find(|(.., commit)| commit.to_string().starts_with(&id)) {
            Some((prefix, name, commit)) => (format!("{prefix}{name}"), commit),
            None => {
                let whole = Oid::from_str(&id).ok().filter(|_| id.len() == ID_DIGITS);
                whole.map(|commit| (commit.to_string(), commit)).ok_or_else(|| shortened(&id))?
            }
        };
        Ok(Choice { name: commit.to_string(), full_name, commit, path: None })
    }

    /// Splits `<branch>/<path>` after the longest branch that fits, or else the longest tag, or else one segment.
    fn split<'a>(&self, tail: &'a str) -> (&'a str, &'a str) {
        let cuts = || {
            std::iter::once((tail, "")).chain(tail.rmatch_indices('/').map(|(at, _)| (&tail[..at], &tail[at + 1..])))
        };
        let known =
            [&self.branches, &self.tags].into_iter().find_map(|refs| cuts().find(|(name, _)| refs.contains_key(*name)));
        known.or_else(|| tail.split_once('/')).unwrap_or((tail, ""))
    }

    fn missing(&self, name: &str) -> Error {
        let Some(default) = self.default_branch() else { return empty() };
        let others = self.branches.keys().map(String::as_str).filter(|&other| other != default);
        let mut listed = std::iter::once(default).chain(others).take(BRANCHES_IN_HINT).collect::<Vec<_>>().join(", ");
        if self.branches.len() > BRANCHES_IN_HINT {
            listed += &format!(" and {} more", self.branches.len() - BRANCHES_IN_HINT);
        }
        Error::new(Code::BranchNotFound, format!("This repository has no branch named “{name}”."))
            .hint(format!("Choose one that it has: {listed}."))
    }
}

fn shortened(id: &str) -> Error {
    let message =
        format!("This repository has no branch named “{id}”, and a commit cannot be pulled by a shortened id.");
    Error::new(Code::BranchNotFound, message)
        .hint(format!("Use the address with all {ID_DIGITS} characters of the commit's id, or a branch's."))
}

pub(super) fn commit_refused(id: &str) -> Error {
    Error::new(Code::BranchNotFound, format!("The server does not have commit {id}, or sends no commit by its id."))
        .hint("Use the address of a branch or a tag. Or check the commit out yourself, and add its folder.")
}

fn empty() -> Error {
    Error::new(Code::EmptyRepo, "This repository is empty: it has no branch yet.")
        .hint("Pull again once something has been pushed to it.")
}
