//! Removes the repeats of a deadline within a file, and the dates that an extension replaces.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use jiff::civil::Date;

use super::Dated;
use super::naming::identity;
use crate::terms::DateKind;

pub struct Found {
    pub kind: DateKind,
    pub dated: Dated,
    /// Its time is written with it, and is not the file's rule.
    pub timed: bool,
    /// It is a quiz that is held on its day.
    pub is_sitting: bool,
}

/// Drops the dates that an extension under the same title replaces. A title with several other dates is a series.
pub fn current(mut found: Vec<Found>) -> Vec<Found> {
    let name = |found: &Found| (found.kind, found.dated.path.clone(), found.dated.title.clone());
    let dates = |moved: bool| {
        let named = found.iter().filter(move |one| !one.dated.unnamed && one.dated.moved == moved);
        named.map(|one| (name(one), one.dated.date)).into_grouping_map()
    };
    let moved = dates(true).max();
    let first = dates(false).collect::<BTreeSet<Date>>();
    found.retain(|one| {
        let is_series =
            |new: &Date| first.get(&name(one)).is_some_and(|all| all.len() > 1 + usize::from(all.contains(new)));
        moved.get(&name(one)).is_none_or(|new| one.dated.date == *new || is_series(new))
    });
    found
}

/// Keeps the most complete statement of each date. Two times for one day are both kept, to be shown as a disagreement.
pub fn once(found: Vec<Found>) -> impl Iterator<Item = Found> {
    let day = |found: &Found| (found.kind, found.dated.path.clone(), found.dated.date);
    // Beside "Homework 5", a mere "Homework" names nothing.
    let series = |found: &Found| Some((day(found), identity(&found.dated.title).split_once(' ')?.0.to_owned()));
    let series: HashSet<_> = found.iter().filter_map(series).collect();
    let work = move |found: &Found| {
        Some(identity(&found.dated.title))
            .filter(|work| !found.dated.unnamed && !series.contains(&(day(found), work.clone())))
    };
    let with_work = found.iter().filter(|found| work(found).is_some());
    let named: HashSet<_> = with_work.map(|found| (day(found), found.dated.time.clone())).collect();
    let named_days: HashSet<_> = named.iter().map(|(day, _)| day.clone()).collect();
    let timed: HashSet<_> = found.iter().filter(|found| found.timed).map(|found| (day(found), work(found))).collect();
    let mut seen = HashSet::new();
    found.into_iter().filter(move |found| {
        let day = day(found);
        let work = work(found);
        let time = found.dated.time.clone();
        let named_elsewhere =
            if found.timed { named.contains(&(day.clone(), time.clone())) } else { named_days.contains(&day) };
        let timed_elsewhere = !found.timed && timed.contains(&(day.clone(), work.clone()));
        (work.is_some() || !named_elsewhere) && !timed_elsewhere && seen.insert((day, work, time))
    })
}
