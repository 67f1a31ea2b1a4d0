//! The gaps that a course's list of work shows: an assignment with no date, and a number that is passed over.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use regex::regex;

use super::doubts::Settled;
use super::{Gap, GapKind};
use crate::names::{Name, Wording, may_be_practice};
use crate::schedule::{Assignment, Indexed, RepoPath, Scheduled};
use crate::terms::DateKind;

/// More missing numbers in a row are another way of numbering.
const LONGEST_SKIP: u32 = 3;
/// Beyond so many gaps of one kind, the rest are counted.
const MOST_OF_A_KIND: usize = 30;

/// Work that may be practice counts only if its page speaks of handing in or of marks, or others of its kind are due.
pub fn undated(documents: &[&Indexed], assignments: &[Assignment], settled: &Settled<'_>) -> Vec<Gap> {
    let by_place: HashMap<RepoPath, &Indexed> = documents.iter().map(|&it| (it.place(), it)).collect();
    let gap = |assignment: &Assignment| {
        let main = by_place.get(assignment.documents.first()?)?;
        let counts = ["submission", "weight", "deadline"].iter().any(|key| main.document.fields.contains_key(*key));
        let is_work = match assignment.names.first() {
            // Number 0 sets up the tools.
            Some(Name { kind, number }) => *number > 0 && (settled.has_kind(kind) || !may_be_practice(kind)),
            None => {
                Wording::of(&assignment.title).kind().is_some_and(|it| !may_be_practice(it) && !settled.has_kind(it))
            }
        };
        let text = format!("No date was found for {}.", assignment.title);
        // A full schedule may call unnumbered work by other words than its page does.
        let is_surely_work = counts && (!assignment.names.is_empty() || !settled.has_full_schedule());
        (is_surely_work || is_work).then(|| Gap {
            title: Some(assignment.title.clone()),
            assignment: Some(assignment.id.clone()),
            place: Some(main.place()),
            line: Some(1),
            ..Gap::of_course(&format!("work:{}", assignment.id), GapKind::Undated, text)
        })
    };
    assignments.iter().filter(|it| !settled.has_assignment(it)).filter_map(gap).collect()
}

/// Each opens the place of the deadline before it.
pub fn skipped(dates: &[Scheduled], assignments: &[Assignment]) -> Vec<Gap> {
    let mut series = BTreeMap::<String, BTreeMap<u32, &Scheduled>>::new();
    let mut known: HashSet<Name> = assignments.iter().flat_map(|it| it.names.clone()).collect();
    for date in dates.iter().filter(|date| date.kind == DateKind::Deadline) {
        known.extend(date.sources.iter().flat_map(|source| Wording::of(&source.quote).names_listed()));
        if let Some(Name { kind, number }) = Wording::of(&date.title).name() {
            series.entry(kind).or_default().insert(number, date);
        }
    }
    let mut all = Vec::new();
    for (kind, dated) in &series {
        // Labs and projects may share one run of numbers.
        let shares_numbers = |other: &BTreeMap<u32, _>| other.keys().all(|number| !dated.contains_key(number));
        let taken: HashSet<&u32> =
            series.values().filter(|other| shares_numbers(other)).flat_map(|it| it.keys()).collect();
        for ((&low, before), (&high, _)) in dated.iter().tuple_windows().filter(|(a, b)| b.0 - a.0 <= LONGEST_SKIP + 1)
        {
            let names =
                (low + 1..high).filter(|it| !taken.contains(it)).map(|number| Name { kind: kind.clone(), number });
            all.extend(names.filter(|name| !known.contains(name)).map(|name| skip(&name, before, low, high)));
        }
    }
    all
}

fn skip(name: &Name, before: &Scheduled, low: u32, high: u32) -> Gap {
    let called = regex!(r"^[^0-9]*").find(&before.title).map_or("", |start| start.as_str());
    let title = format!("{called}{}", name.number);
    let text = format!("{title} was not found, though {low} and {high} were.");
    let source = &before.sources[0];
    let gap = Gap::of_course(&format!("work:{name}"), GapKind::Skipped, text);
    Gap { title: Some(title), place: Some(source.place.clone()), line: Some(source.line), ..gap }
}

/// No more of each kind than a student would go through.
pub fn gathered(all: impl Iterator<Item = Gap>) -> Vec<Gap> {
    let mut kept = Vec::new();
    for (kind, mut gaps) in BTreeMap::from_iter(all.into_group_map_by(|gap| gap.kind)) {
        let rest = gaps.split_off(if gaps.len() > MOST_OF_A_KIND + 1 { MOST_OF_A_KIND } else { gaps.len() });
        kept.append(&mut gaps);
        if let Some(next) = rest.first() {
            let text = format!("{} So it is with {} more.", next.text, rest.len() - 1);
            let gap = Gap::of_course(&format!("more:{kind:?}"), kind, text);
            kept.push(Gap { place: next.place.clone(), line: next.line, ..gap });
        }
    }
    kept
}
