//! Which claims of one day speak of the same thing.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;

use super::merging::{Claim, Group};
use super::word_index::WordIndex;
use crate::names::Wording;
use crate::terms::DateKind;

/// A document's claim joins the first group whose leader it repeats. Then each feed gives a group one entry at most.
pub fn repeated<'a>(claims: &'a [Claim<'a>]) -> Vec<Group<'a>> {
    let mut day = Day::new(claims);
    for claim in claims.iter().filter(|claim| claim.feed().is_none()) {
        let first = day.repeated_by(claim).filter_map(|mut groups| groups.next()).min();
        day.add(claim, first);
    }
    let feeds = claims.iter().filter_map(|claim| Some((claim.feed()?, claim))).into_group_map();
    BTreeMap::from_iter(feeds).into_values().for_each(|entries| day.add_feed(entries));
    day.groups.iter_mut().for_each(|group| group.sort_by_key(|claim| claim.rank()));
    day.groups
}

/// The groups so far, with their leaders indexed.
struct Day<'a> {
    groups: Vec<Group<'a>>,
    wordings: Vec<&'a Wording>,
    index: WordIndex,
    by_assignment: HashMap<&'a str, Vec<usize>>,
    by_words: HashMap<&'a Wording, Vec<usize>>,
    by_mark: HashMap<&'a str, Vec<usize>>,
    exams: Vec<usize>,
}

impl<'a> Day<'a> {
    fn new(claims: &'a [Claim<'a>]) -> Self {
        let wordings: Vec<&Wording> = claims.iter().map(|claim| &claim.words).unique().collect();
        let index = WordIndex::new(wordings.iter().map(|&words| words.clone()).zip(0..));
        let (by_assignment, by_words, by_mark) = Default::default();
        Self { groups: Vec::new(), wordings, index, by_assignment, by_words, by_mark, exams: Vec::new() }
    }

    /// The groups whose leaders it repeats, in several ascending lists. It is compared only with the leaders that share
    /// its assignment, its words or its mark, and an exam with the other exams.
    fn repeated_by(&self, claim: &'a Claim<'a>) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let mut lists = Vec::from_iter((claim.statement.kind == DateKind::Exam).then_some(&self.exams));
        lists.extend(claim.assignment.and_then(|it| self.by_assignment.get(it.id.as_str())));
        // Of the documents' claims the documented come first, and those of two assignments never repeat each other.
        if !claim.is_documented() || claim.feed().is_some() {
            let alike = self.index.within(&claim.words).chain(self.index.holding(&claim.words));
            lists.extend(alike.filter_map(|at| self.by_words.get(self.wordings[at])));
            lists.extend(claim.mark.and_then(|mark| self.by_mark.get(mark)));
        }
        lists.into_iter().map(move |list| list.iter().copied().filter(move |&at| self.groups[at][0].repeats(claim)))
    }

    /// The entry whose title is closest to a group's has the first choice.
    fn add_feed(&mut self, mut entries: Vec<&'a Claim<'a>>) {
        let closest = |entry: &'a Claim<'a>, taken: &HashSet<usize>| {
            let free = self.repeated_by(entry).flatten().filter(|at| !taken.contains(at));
            let leaders = free.map(|at| (self.groups[at][0], at));
            let differs = |leader: &Claim<'_>| !leader.statement.when.agrees_with(&entry.statement.when);
            leaders.map(|(leader, at)| ((entry.distance_from(leader), differs(leader)), at)).min()
        };
        let mut taken = HashSet::new();
        entries.sort_by_cached_key(|&entry| closest(entry, &taken));
        let mut choices = Vec::new();
        for entry in entries {
            let group = closest(entry, &taken).map(|(_, at)| at);
            taken.extend(group);
            choices.push((entry, group));
        }
        choices.into_iter().for_each(|(entry, group)| self.add(entry, group));
    }

    /// To that group, or as the leader of a new one.
    fn add(&mut self, claim: &'a Claim<'a>, group: Option<usize>) {
        if let Some(at) = group {
            return self.groups[at].push(claim);
        }
        let at = self.groups.len();
        if let Some(assignment) = claim.assignment {
            self.by_assignment.entry(&assignment.id).or_default().push(at);
        }
        if let Some(mark) = claim.mark {
            self.by_mark.entry(mark).or_default().push(at);
        }
        self.by_words.entry(&claim.words).or_default().push(at);
        self.exams.extend((claim.statement.kind == DateKind::Exam).then_some(at));
        self.groups.push(vec![claim]);
    }
}
