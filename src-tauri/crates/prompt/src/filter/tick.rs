//! Turning a tick in the file tree into rules.

use std::sync::Arc;

use lectern_types::{Code, Error, Result};

use super::rules::{anchored, tidy};
use super::{Filtered, Rules, Verdict};
use crate::Files;

/// The rules after `path` is ticked in or out. No file outside it changes.
pub fn tick(files: &Arc<Files>, rules: &str, path: &str, include: bool) -> Result<String> {
    let item = files.item(path).filter(|_| !path.is_empty());
    let item = item.ok_or_else(|| Error::new(Code::FileNotFound, format!("There is no file or folder {path}.")))?;
    let filter = |lines: &[String]| Filtered::new(files.clone(), Rules::parse(&lines.join("\n")));
    let mut lines: Vec<String> = rules.trim_end_matches(['\n', '\r']).lines().map(str::to_owned).collect();
    let before = filter(&lines);

    // Earlier ticks of the same item go, so that ticking back and forth does not pile up rules.
    let pattern = anchored(path, item.folder);
    lines.retain(|line| tidy(line).is_none_or(|rule| rule.strip_prefix('!').unwrap_or(&rule) != pattern));
    let pruned = keeping_default(lines.clone(), &before.rules);
    lines.push(if include { pattern } else { format!("!{pattern}") });
    let mut written = keeping_default(lines.clone(), &before.rules);

    // A folder's rule does not name the clutter that earlier rules let in below it, and would put it out again.
    let mut after = filter(&written);
    let lost = |file: &usize| before.verdict(*file).is_in() && matches!(after.verdict(*file), Verdict::Clutter(_));
    let lost: Vec<_> = item.files.clone().filter(lost).map(|file| anchored(files.path(file), false)).collect();
    if include && !lost.is_empty() {
        lines.retain(|line| !lost.contains(line));
        written = keeping_default([lines, lost].concat(), &before.rules);
        after = filter(&written);
    }

    let without_rule = filter(&pruned);
    let needed = item.files.clone().any(|file| without_rule.verdict(file).is_in() != after.verdict(file).is_in());
    Ok(if needed { written } else { pruned }.iter().flat_map(|line| [line, "\n"]).collect())
}

/// The first rule settles whether unmatched files are in. Where that has changed, a leading rule puts it back.
fn keeping_default(mut lines: Vec<String>, before: &Rules) -> Vec<String> {
    let now = Rules::parse(&lines.join("\n"));
    if now.unmatched_included() != before.unmatched_included() {
        let first_rule = now.list.first().map_or(lines.len(), |rule| rule.line - 1);
        lines.insert(first_rule, if before.unmatched_included() { "*" } else { "!*" }.to_owned());
    }
    lines
}
