//! How a feed's entries bear on the other claims of their name. Two entries of one feed are always two pieces of work.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::merging::{Claim, Group};

/// Of `Homework 1` and `Homework 1 Reflection`, only the first can contradict a handout. Returns the groups that may be
/// rivals, and those that hold only entries of which their feed has a closer one.
pub fn rivals(groups: Vec<Group<'_>>) -> (Vec<Group<'_>>, Vec<Group<'_>>) {
    let claims = || groups.iter().flatten().copied();
    let written = claims().find(|claim| claim.feed().is_none()).unwrap_or(groups[0][0]);
    let distances = claims().filter_map(|claim| Some((claim.feed()?, claim.distance_from(written))));
    let least = distances.into_grouping_map().min();
    let is_rival = |claim: &&Claim<'_>| claim.feed().is_none_or(|feed| claim.distance_from(written) == least[&feed]);
    groups.into_iter().partition(|group| group.iter().any(is_rival))
}

/// An entry that is put off overrides the sources that still give a date which it had. Any other date is news to it.
pub fn without_overridden(groups: Vec<Group<'_>>) -> Vec<Group<'_>> {
    let mut left = HashMap::<_, Vec<_>>::new();
    for (at, group) in groups.iter().enumerate() {
        for statement in group.iter().map(|claim| claim.statement) {
            for from in statement.entry.iter().flat_map(|entry| &entry.moved_from) {
                left.entry(from.date).or_default().push((from, statement, at));
            }
        }
    }
    let standing = groups.into_iter().enumerate().map(|(own, mut group)| {
        let feeds: HashSet<_> = group.iter().filter_map(|claim| claim.feed()).collect();
        group.retain(|Claim { statement: old, .. }| {
            !left.get(&old.when.date).into_iter().flatten().any(|&(from, new, at)| {
                let is_of_another_entry = at != own && feeds.contains(&new.place.repo);
                let is_put_off = old.when < new.when && !old.when.agrees_with(&new.when);
                !is_of_another_entry && is_put_off && old.when.agrees_with(from)
            })
        });
        group
    });
    standing.filter(|group| !group.is_empty()).collect()
}
