//! A repository may hold the pages of earlier terms beside this one's, under any names.

use itertools::Itertools;
use jiff::civil::Date;

use super::Indexed;
use crate::dates::end_of_term_in;
use crate::terms::DateKind;

/// In days. No break within a course is as long as the summer between two of its runs.
const LONGEST_BREAK: i32 = 100;
const FEWEST_DAYS: usize = 3;

/// Without the documents of earlier terms. One with a date that is still to come always stays.
pub fn of_this_term(mut documents: Vec<&Indexed>, today: Date) -> Vec<&Indexed> {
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
