//! The intersection of two filters, as one set of rules.

use std::sync::Arc;

use itertools::Itertools;

use super::rules::{Rule, anchored};
use super::{Filtered, Rules};
use crate::Files;

/// The most rules that re-include single files. It is well within the limit on all rules.
const MOST_NAMED: usize = 2000;

/// Rules under which each of `files` is in just if both filters let it in. A file that comes later stays out if a rule
/// of either would keep it out, and it may stay out although none would.
pub fn both_filters(files: &Arc<Files>, first: &str, second: &str) -> String {
    if first == second {
        return first.to_owned();
    }
    let (one, other) = (Rules::parse(first), Rules::parse(second));
    let mut lines: Vec<&str> = match (one.rest_included(), other.rest_included()) {
        (_, true) => first.lines().chain(exclusions(&other)).collect(),
        (true, false) => second.lines().chain(exclusions(&one)).collect(),
        (false, false) => {
            let is_shared = |rule: &&Rule| rule.includes && other.particular().iter().any(|it| it.text == rule.text);
            let shared = one.particular().iter().filter(is_shared).map(|rule| rule.text.as_str());
            ["!*"].into_iter().chain(shared).chain(exclusions(&one)).chain(exclusions(&other)).collect()
        }
    };
    // Within the run of exclusions at the end, a repeat changes nothing.
    let run = lines.split_off(lines.iter().rposition(|line| !line.starts_with('!')).map_or(0, |at| at + 1));
    lines.extend(run.into_iter().unique());

    let filter = |rules| Filtered::new(files.clone(), rules);
    let one = filter(one.clone());
    let other = filter(other.clone());
    let joined = filter(Rules::parse(&lines.join("\n")));
    let (mut hidden, mut shown) = (Vec::new(), Vec::new());
    for file in 0..files.entries().len() {
        match (one.verdict(file).is_in() && other.verdict(file).is_in(), joined.verdict(file).is_in()) {
            (true, false) if shown.len() < MOST_NAMED => shown.push(anchored(files.path(file), false)),
            (false, true) => hidden.push(format!("!{}", anchored(files.path(file), false))),
            _ => {}
        }
    }
    lines.into_iter().chain(hidden.iter().chain(&shown).map(String::as_str)).flat_map(|line| [line, "\n"]).collect()
}

fn exclusions(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.particular().iter().filter(|rule| !rule.includes).map(|rule| rule.text.as_str())
}
