//! A repository may hold the pages of earlier terms beside this one's, under any names.

use std::collections::HashSet;

use itertools::Itertools;
use jiff::civil::Date;

use super::Indexed;
use crate::dates::{end_of_term_in, is_archived};
use crate::names::{Name, Wording};
use crate::terms::DateKind;

/// In days. No break within a course is as long as the summer between two of its runs.
const LONGEST_BREAK: i32 = 100;
const FEWEST_DAYS: usize = 3;

/// Without the documents of earlier terms. Only a name such as `old/` rules out a date that is still to come.
pub fn of_this_term(mut documents: Vec<&Indexed>, today: Date) -> Vec<&Indexed> {
    let is_old = |indexed: &Indexed| is_archived(&indexed.document.path);
    let name = |indexed: &Indexed| Wording::of_path(&indexed.document.path).name();
    let current: HashSet<Name> = documents.iter().filter(|it| !is_old(it)).filter_map(|it| name(it)).collect();
    // Copies that are left over would dispute this term's dates. But `lab2-primary-backup.md` may be the only lab 2.
    documents.retain(|it| {
        let is_only = || name(it).is_some_and(|name| !current.contains(&name)) && !is_in_archive(&it.document.path);
        !is_old(it) || (it.dates.iter().any(|date| date.when.date >= today) && is_only())
    });
    let named_end = |indexed: &Indexed| end_of_term_in(&indexed.document.path);
    let latest_run = start_of_latest_run(&days(documents.iter().copied()));
    let unnamed = days(documents.iter().copied().filter(|it| named_end(it).is_none()));
    let under_way = unnamed.get(unnamed.len() / 4).filter(|_| unnamed.len() >= FEWEST_DAYS);
    documents.retain(|indexed| {
        let Some(last) = indexed.dates.iter().map(|date| date.when.date).max() else { return true };
        let is_before_run = latest_run.is_some_and(|start| last < start);
        let is_named_earlier = named_end(indexed).zip(under_way).is_some_and(|(end, &day)| end < day && last < day);
        last >= today || !(is_before_run || is_named_earlier)
    });
    documents
}

/// Of deadlines alone, in order: resits come long after their course.
fn days<'a>(documents: impl Iterator<Item = &'a Indexed>) -> Vec<Date> {
    let deadlines = documents.flat_map(|it| &it.dates).filter(|it| it.kind == DateKind::Deadline);
    deadlines.map(|it| it.when.date).sorted().dedup().collect()
}

/// A few stray days are no run.
fn start_of_latest_run(days: &[Date]) -> Option<Date> {
    let runs: Vec<&[Date]> = days.chunk_by(|a, b| (*b - *a).get_days() <= LONGEST_BREAK).collect();
    let longest = runs.iter().map(|run| run.len()).max()?;
    Some(runs.iter().rfind(|run| run.len() >= FEWEST_DAYS && 3 * run.len() >= longest)?[0])
}

/// Whether a name on the path says that it is old, and is not that of numbered work with a subject of several words.
fn is_in_archive(path: &str) -> bool {
    let has_subject = |words: Wording| words.name().is_some() && words.topic().len() > 1;
    path.split('/').any(|name| is_archived(name) && !has_subject(Wording::of_path(name)))
}
