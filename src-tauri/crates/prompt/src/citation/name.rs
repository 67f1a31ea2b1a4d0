//! Which file a citation's path means.

use std::borrow::Cow;

use lectern_types::{ManifestFile, file_name};

use crate::names::fold;

const DECORATION: &str = "`*\"“”„";
const LONGEST_EXTENSION: usize = 10;
/// Words that models put before a path.
const LEAD_INS: &[&str] = &["see ", "also ", "and ", "cf. ", "from ", "in ", "source: ", "file: ", "cite: ", "ref: "];

/// A path without the decoration that models add: lead-ins, Markdown, escapes and the syntax of a mention.
pub(super) fn bare_path(typed: &str) -> String {
    let bare: String = typed.trim().trim_matches('\'').chars().filter(|&c| !DECORATION.contains(c)).collect();
    let mut path = bare.trim();
    while let Some(rest) = LEAD_INS.iter().chain(&["@git:", "git:", "./"]).find_map(|start| after(path, start)) {
        path = rest.trim_start();
    }
    let path = path.replace("\\_", "_").replace('\\', "/").replace(": ", ":").replace(":/", "/").replacen(':', "/", 1);
    // The instructions spell a citation `alias/path`, and small models copy the first word.
    path.strip_prefix("alias/").unwrap_or(&path).trim_start_matches('/').to_owned()
}

/// Normalises a real path as [`bare_path`] does a cited one, so that `Lecture 1: A* search.pdf` still matches its
/// citation.
fn plain(path: &str) -> Cow<'_, str> {
    if !path.contains(|c| matches!(c, ':' | '%') || DECORATION.contains(c)) {
        return path.into();
    }
    let bare = path.replace("%20", " ").replace(|c| DECORATION.contains(c), "");
    bare.replace(": ", ":").replace(":/", "/").replace(':', "/").into()
}

fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.get(..start.len()).filter(|head| head.eq_ignore_ascii_case(start)).map(|_| &text[start.len()..])
}

pub(super) fn has_extension(path: &str) -> bool {
    file_name(path).rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() <= LONGEST_EXTENSION
            && extension.contains(|c: char| c.is_ascii_alphabetic())
            && extension.chars().all(|c| c.is_ascii_alphanumeric())
    })
}

pub(super) fn looks_like_path(path: &str) -> bool {
    has_extension(path) || (path.contains('/') && !path.contains(' '))
}

/// How a path names a file, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Exact,
    /// Equal but for letter case, Unicode normal form, or the marks that [`plain`] drops.
    Folded,
    NoAlias,
    /// The end of its path, such as its name alone, with or without the alias.
    Tail,
}

/// A cited path, normalised once to be compared with many files.
pub(super) struct Name<'a> {
    typed: &'a str,
    folded: String,
}

impl<'a> Name<'a> {
    pub fn new(typed: &'a str) -> Self {
        Self { typed, folded: fold(&plain(typed)) }
    }

    pub fn fit(&self, file: &ManifestFile) -> Option<Fit> {
        if self.typed.strip_prefix(&file.alias).and_then(|rest| rest.strip_prefix('/')) == Some(&file.path) {
            return Some(Fit::Exact);
        }
        let path = plain(&file.path);
        let name = file_name(&path);
        if name.is_ascii() && !name.eq_ignore_ascii_case(file_name(&self.folded)) {
            return None;
        }
        let path = fold(&path);
        let in_repo = self.folded.strip_prefix(&fold(&file.alias)).and_then(|rest| rest.strip_prefix('/'));
        let ends_in = |tail: &str| path.strip_suffix(tail).is_some_and(|folders| folders.ends_with('/'));
        if in_repo == Some(&path) {
            Some(Fit::Folded)
        } else if self.folded == path {
            Some(Fit::NoAlias)
        } else {
            (ends_in(&self.folded) || in_repo.is_some_and(ends_in)).then_some(Fit::Tail)
        }
    }
}
