//! The filter's file tree, as flat rows.

use std::collections::HashSet;

use lectern_types::{Totals, grouped};
use serde::Serialize;
use ts_rs::TS;

use super::{Filtered, RuleProblem, Verdict};
use crate::files::Item;
use crate::names::{file_name, fold};

/// What a set of rules would do to a repository.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FilterPreview {
    /// The rows to draw, in order: open folders' children, or the search's matches.
    pub rows: Vec<TreeRow>,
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
    let found: Option<HashSet<&str>> = (!search.trim().is_empty()).then(|| {
        let matches = |file: &usize| {
            let path = fold(files.path(*file));
            search.split_whitespace().all(|word| path.contains(word))
        };
        files.with_folders((0..files.entries().len()).filter(matches)).into_iter().collect()
    });
    let open: HashSet<&str> = open.iter().map(String::as_str).collect();

    let mut rows = Vec::new();
    let mut pending: Vec<Item<'_>> = files.children("").into_iter().rev().collect();
    while let Some(item) = pending.pop() {
        if found.as_ref().is_some_and(|found| !found.contains(item.path)) {
            continue;
        }
        let open = item.folder && (found.is_some() || open.contains(item.path));
        if open {
            pending.extend(files.children(item.path).into_iter().rev());
        }
        rows.push(row(filtered, &item, open));
    }
    FilterPreview {
        rows,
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

    // A folder speaks for the files that a tick of it would move; its clutter and binaries do not make it mixed.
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
