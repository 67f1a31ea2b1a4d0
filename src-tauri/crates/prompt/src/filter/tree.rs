//! The filter's file tree, as flat rows.

use std::collections::HashSet;

use lectern_types::{Totals, file_name, grouped};
use serde::Serialize;
use ts_rs::TS;

use super::{Filtered, RuleProblem, Verdict};
use crate::files::Item;
use crate::names::fold;
use crate::paths::lowered;

/// A search shows so many files at most. Nobody scrolls through more, and the window would wait for them.
const MOST_FOUND: usize = 2000;

/// What a set of rules would do to a repository.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FilterPreview {
    /// The rows to draw, in order: open folders' children, or the search's matches.
    pub rows: Vec<TreeRow>,
    /// How many more files the search matches than the rows show.
    pub more_found: usize,
    pub problems: Vec<RuleProblem>,
    pub totals: Totals,
    /// Whether a file that no rule singles out is in.
    pub rest_included: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TreeRow {
    pub path: String,
    pub name: String,
    pub depth: usize,
    pub folder: bool,
    /// Whether a folder's children follow it.
    pub open: bool,
    pub state: RowState,
    /// The rule or default that decided it.
    pub reason: String,
    /// The deciding rule's line, from 1.
    pub rule_line: Option<usize>,
    /// The tokens that are in; for a row that is out, those it holds. Absent for what has not been read.
    pub tokens: Option<usize>,
    pub bytes: usize,
    /// The files at or below this row, and how many of them are in.
    pub files: usize,
    pub included: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum RowState {
    In,
    Out,
    /// A folder of which the rules leave some files in and some out.
    Mixed,
    /// No rule can bring it in, so it cannot be ticked.
    Never,
}

/// `open` lists the open folders. A `search` shows the paths that hold all its words, in their folders, instead.
pub fn preview(filtered: &Filtered, open: &[String], search: &str) -> FilterPreview {
    let files = filtered.files();
    let search = fold(search);
    let words: Vec<&str> = search.split_whitespace().collect();
    let finders: Vec<_> = words.iter().map(memchr::memmem::Finder::new).collect();
    let matches = |&file: &usize| {
        let path = files.path(file);
        let path = if path.is_ascii() { lowered(path) } else { fold(path).into() };
        finders.iter().all(|word| word.find(path.as_bytes()).is_some())
    };
    let mut found: Vec<usize> = (0..if words.is_empty() { 0 } else { files.entries().len() }).filter(matches).collect();
    let more_found = found.len().saturating_sub(MOST_FOUND);
    found.truncate(MOST_FOUND);
    let holds_a_match = |item: &Item<'_>| {
        found.get(found.partition_point(|&file| file < item.files.start)).is_some_and(|file| item.files.contains(file))
    };
    let children = |folder| files.children(folder, |item| words.is_empty() || holds_a_match(item)).into_iter().rev();
    let open: HashSet<&str> = open.iter().map(String::as_str).collect();

    let mut rows = Vec::new();
    let mut pending: Vec<Item<'_>> = children("").collect();
    while let Some(item) = pending.pop() {
        let open = item.folder && (!words.is_empty() || open.contains(item.path));
        if open {
            pending.extend(children(item.path));
        }
        rows.push(row(filtered, &item, open));
    }
    FilterPreview {
        rows,
        more_found,
        problems: filtered.problems(),
        totals: filtered.totals(),
        rest_included: filtered.rules.rest_included(),
    }
}

fn row(filtered: &Filtered, item: &Item<'_>, open: bool) -> TreeRow {
    let all: Vec<(usize, Verdict)> = item.files.clone().map(|file| (file, filtered.verdict(file))).collect();
    let among = |test: fn(Verdict) -> bool| all.iter().copied().filter(|file| test(file.1)).collect::<Vec<_>>();
    let included = among(Verdict::is_in);
    let excluded = among(|verdict| matches!(verdict, Verdict::Out(_)));
    let clutter = among(|verdict| matches!(verdict, Verdict::Clutter(_)));

    // A folder's state comes from the files that ticking it would change. Its clutter and binaries do not make it
    // mixed.
    let (state, telling) = match (included.is_empty(), excluded.is_empty()) {
        (false, true) => (RowState::In, &included),
        (false, false) => (RowState::Mixed, &included),
        (true, false) => (RowState::Out, &excluded),
        (true, true) if !clutter.is_empty() => (RowState::Out, &clutter),
        (true, true) => (RowState::Never, &all),
    };
    let shared = Some(telling[0].1).filter(|&first| state != RowState::Mixed && telling.iter().all(|f| f.1 == first));
    let rule = match shared {
        Some(Verdict::In(rule) | Verdict::Out(rule)) => rule,
        _ => None,
    };
    let tally = || format!("{} of {} files in", grouped(included.len()), grouped(all.len()));
    TreeRow {
        path: item.path.to_owned(),
        name: file_name(item.path).to_owned(),
        depth: item.path.matches('/').count(),
        folder: item.folder,
        open,
        state,
        reason: shared.map_or_else(tally, |verdict| filtered.reason(verdict)),
        rule_line: rule.map(|rule| filtered.rules.list[rule].line),
        tokens: telling.iter().map(|&(file, _)| filtered.tokens(file)).sum(),
        bytes: item.files.clone().map(|file| filtered.files().entries()[file].size as usize).sum(),
        files: all.len(),
        included: included.len(),
    }
}
