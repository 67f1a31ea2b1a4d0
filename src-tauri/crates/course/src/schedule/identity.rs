//! Giving assignments and deadlines the ids that they had before, whatever has changed about them.

use std::collections::{HashMap, HashSet};

use super::{Assignment, Schedule, Scheduled, short_title};
use crate::names::{Wording, letter};

type Likeness<'a, T> = &'a dyn Fn(&T, &T) -> bool;

/// Returns the earlier ones that are no longer there.
pub fn carry_assignments(before: &Schedule, now: &mut [Assignment]) -> Vec<Assignment> {
    let earlier: Vec<&Assignment> = before.assignments.iter().chain(&before.former_assignments).collect();
    // A file that is reused for another lab is another lab.
    let may_be = |a: &Assignment, b: &Assignment| a.names.is_empty() || b.names.is_empty();
    let same_name = |a: &Assignment, b: &Assignment| !a.names.is_empty() && a.names.first() == b.names.first();
    let same_subject = |a: &Assignment, b: &Assignment| short_title(&a.title) == short_title(&b.title);
    let is_within = |a: &Assignment, b: &Assignment| {
        let words = Wording::of(&a.title);
        !words.is_generic() && words.is_within(&Wording::of(&b.title))
    };
    let matches = pair(
        &earlier,
        now,
        &[
            &|a, b| same_name(a, b) && same_subject(a, b) && a.documents.first() == b.documents.first(),
            &|a, b| same_name(a, b) && same_subject(a, b),
            // Staff number the labs anew when they put one in between.
            &|a, b| short_title(&a.title) != a.title && same_subject(a, b),
            &|a, b| same_name(a, b) && letter(&a.title) == letter(&b.title),
            &|a, b| a.title == b.title,
            &|a, b| a.names.iter().any(|name| b.names.contains(name)),
            &|a, b| may_be(a, b) && a.documents.first().is_some_and(|main| b.documents.contains(main)),
            &|a, b| a.names.is_empty() && b.names.is_empty() && (is_within(a, b) || is_within(b, a)),
        ],
    );
    let mut taken: HashSet<String> = earlier.iter().map(|it| it.id.clone()).collect();
    for (assignment, matched) in now.iter_mut().zip(&matches) {
        let lettered = |name| format!("{name}{}", String::from_iter(letter(&assignment.title)));
        let name = assignment.names.first().map_or_else(|| Wording::of(&assignment.title).slug(), lettered);
        assignment.id = matched.map_or_else(|| fresh(&name, &mut taken), |at| earlier[at].id.clone());
    }
    left_over(&earlier, &matches)
}

/// Returns the earlier ones that are no longer there.
pub fn carry_dates(before: &Schedule, now: &mut [Scheduled]) -> Vec<Scheduled> {
    let earlier: Vec<&Scheduled> = before.dates.iter().chain(&before.former_dates).collect();
    let (counts_before, counts_now) = (counts(&before.dates), counts(now));
    // A series that has grown or shrunk has not moved.
    let is_steady = |signature: &String| counts_before.get(signature).unwrap_or(&1) == &counts_now[signature];
    let share = |a: &Scheduled, b: &Scheduled, file_too: bool| {
        let mut pairs = a.sources.iter().flat_map(|a| b.sources.iter().map(move |b| (a, b)));
        a.kind == b.kind && pairs.any(|(a, b)| a.when.date == b.when.date && (!file_too || a.place == b.place))
    };
    let may_be =
        |a: &Scheduled, b: &Scheduled| a.assignment == b.assignment || a.assignment.is_none() || b.assignment.is_none();
    let matches = pair(
        &earlier,
        now,
        &[
            &|a, b| a.signature == b.signature && share(a, b, false),
            &|a, b| a.signature == b.signature && is_steady(&b.signature),
            &|a, b| may_be(a, b) && share(a, b, true),
            &|a, b| a.assignment.is_some() && a.assignment == b.assignment && share(a, b, false),
        ],
    );
    let mut taken: HashSet<String> = earlier.iter().map(|it| it.id.clone()).collect();
    for (date, matched) in now.iter_mut().zip(&matches) {
        date.id = matched.map_or_else(|| fresh(&date.signature, &mut taken), |at| earlier[at].id.clone());
    }
    left_over(&earlier, &matches)
}

fn counts(dates: &[Scheduled]) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    dates.iter().for_each(|date| *counts.entry(date.signature.clone()).or_default() += 1);
    counts
}

/// For each of `now`, the earlier one that it is. The surer likenesses come first, and choose first.
fn pair<T>(earlier: &[&T], now: &[T], likenesses: &[Likeness<'_, T>]) -> Vec<Option<usize>> {
    let (mut matches, mut taken) = (vec![None; now.len()], vec![false; earlier.len()]);
    for is_like in likenesses {
        for (one, matched) in now.iter().zip(&mut matches).filter(|(_, matched)| matched.is_none()) {
            *matched = (0..earlier.len()).find(|&at| !taken[at] && is_like(earlier[at], one));
            matched.inspect(|&at| taken[at] = true);
        }
    }
    matches
}

fn left_over<T: Clone>(earlier: &[&T], matches: &[Option<usize>]) -> Vec<T> {
    let matched: HashSet<usize> = matches.iter().flatten().copied().collect();
    (0..earlier.len()).filter(|at| !matched.contains(at)).map(|at| earlier[at].clone()).collect()
}

fn fresh(name: &str, taken: &mut HashSet<String>) -> String {
    let name = if name.is_empty() { "untitled" } else { name };
    let mut ids = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}.{number}")));
    ids.find(|id| taken.insert(id.clone())).unwrap_or_default()
}
