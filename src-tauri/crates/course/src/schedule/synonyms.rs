//! Recognises that a course uses two words for one kind of work.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::matching::name_in;
use super::{Assignment, Statement};
use crate::names::{Name, Wording};

/// A plan may say `Assignment 1` for what the files call `Lab 1`. Equal numbers prove nothing, since a course may have
/// both, so half of the dates must agree too, and no file may name both kinds.
pub fn adopt(all: &mut [Assignment], deadlines: &[&Statement]) {
    let named: Vec<_> = deadlines.iter().filter_map(|it| Some((name_in(&Wording::of(&it.title))?, *it))).collect();
    let documented: BTreeSet<String> = all.iter().flat_map(|it| &it.names).map(|name| name.kind.clone()).collect();
    let others: BTreeSet<&String> = named.iter().map(|it| &it.0.kind).filter(|&it| !documented.contains(it)).collect();
    let days = |kind: &str| -> BTreeSet<_> {
        named.iter().filter(|it| it.0.kind == kind).map(|(name, it)| (name.number, it.when.date)).collect()
    };
    let files =
        |kind: &str| -> BTreeSet<_> { named.iter().filter(|it| it.0.kind == kind).map(|it| &it.1.place).collect() };
    for other in others {
        let is_same = |kind: &&String| {
            let (own, theirs) = (days(kind), days(other));
            let agreed = own.intersection(&theirs).count();
            agreed > 0 && agreed * 2 >= own.len().min(theirs.len()) && files(kind).is_disjoint(&files(other))
        };
        let Ok(kind) = documented.iter().filter(is_same).exactly_one() else { continue };
        for assignment in all.iter_mut() {
            let number = assignment.names.iter().find(|name| name.kind == *kind).map(|name| name.number);
            assignment.names.extend(number.map(|number| Name { kind: other.clone(), number }));
        }
    }
}
