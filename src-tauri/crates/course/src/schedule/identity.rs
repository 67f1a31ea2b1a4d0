//! Giving assignments and deadlines the ids that they had before, whatever has changed about them.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::Hash;

use itertools::Itertools;
use jiff::civil::Date;

use super::matching::Matcher;
use super::word_index::WordIndex;
use super::{Assignment, LONGEST_DISPUTE_DAYS, Schedule, Scheduled, Statement, short_title};
use crate::names::{Wording, letter};

/// The overlap of two texts below which one has been edited, and that below which it has been replaced.
const EDITED: f64 = 0.9;
const REPLACED: f64 = 0.2;

/// An assignment, with what it is compared by.
struct Profile<'a> {
    assignment: &'a Assignment,
    words: Wording,
    subject: &'a str,
    days: BTreeSet<Date>,
    /// What its deadlines are called.
    listed_as: HashSet<&'a str>,
}

impl<'a> Profile<'a> {
    fn new(assignment: &'a Assignment, deadlines: &[&'a Statement]) -> Self {
        Self {
            assignment,
            words: Wording::of(&assignment.title),
            subject: short_title(&assignment.title),
            days: deadlines.iter().map(|it| it.when.date).collect(),
            listed_as: deadlines.iter().map(|it| it.title.as_str()).collect(),
        }
    }

    /// Staff use a number and a file again, and a tick must not pass to the new work. A new title, a new text or a new
    /// date alone is an edit, but two of them together are other work.
    fn is_other_work_than(&self, other: &Self) -> bool {
        let is_retitled = !self.words.nests_with(&other.words);
        let shares_a_day = !self.days.is_disjoint(&other.days);
        let gap = |a: &Self, b: &Self| Some((*b.days.first()? - *a.days.last()?).get_days());
        let gap = gap(self, other).max(gap(other, self));
        let is_another_term = gap.is_some_and(|days| days > LONGEST_DISPUTE_DAYS);
        // When a page is put in front of a handout, or taken away, the two main texts are no versions of each other.
        let (pages, others) = (&self.assignment.documents, &other.assignment.documents);
        let mains = pages.first().zip(others.first());
        if mains.is_some_and(|(a, b)| a != b && (others.contains(a) || pages.contains(b))) {
            return is_another_term;
        }
        let texts = [&self.assignment.fingerprint, &other.assignment.fingerprint];
        // A handout may have another title than the plan that announced it, and still lists it.
        let is_still_listed = pages.is_empty() && other.listed_as.contains(&*self.assignment.title);
        let Some(overlap) = texts[0].overlap(texts[1]) else { return is_retitled && !shares_a_day && !is_still_listed };
        let is_replaced = overlap < REPLACED && texts.iter().all(|text| text.is_of_a_full_text());
        let signs = [is_retitled, is_another_term, overlap < EDITED];
        signs.into_iter().filter(|&sign| sign).count() > 1 || (is_replaced && gap.is_some() && !shares_a_day)
    }
}

/// Gives each its earlier id or a new one. Returns the earlier ones that are gone.
pub fn carry_assignments(before: &Schedule, now: &mut [Assignment], deadlines: &[&Statement]) -> Vec<Assignment> {
    let earlier: Vec<&Assignment> = before.assignments.iter().chain(&before.former_assignments).collect();
    let matches = pair_assignments(&earlier_profiles(before, &earlier), &profiles(now, deadlines));
    let mut ids = Ids::new(earlier.iter().map(|it| it.id.clone()));
    for (assignment, matched) in now.iter_mut().zip(&matches) {
        let lettered = |name| format!("{name}{}", String::from_iter(letter(&assignment.title)));
        let name = assignment.names.first().map_or_else(|| Wording::of(&assignment.title).slug(), lettered);
        assignment.id = matched.map_or_else(|| ids.fresh(&name), |at| earlier[at].id.clone());
    }
    left_over(&earlier, &matches)
}

fn earlier_profiles<'a>(before: &'a Schedule, earlier: &[&'a Assignment]) -> Vec<Profile<'a>> {
    let dates = before.dates.iter().chain(&before.former_dates);
    let sources = dates.flat_map(|date| date.sources.iter().filter_map(|it| Some((date.assignment.as_ref()?, it))));
    let by_id = sources.into_group_map();
    earlier.iter().map(|&it| Profile::new(it, by_id.get(&it.id).map_or(&[], Vec::as_slice))).collect()
}

fn profiles<'a>(all: &'a [Assignment], deadlines: &[&'a Statement]) -> Vec<Profile<'a>> {
    let matcher = Matcher::new(all);
    let by_place = deadlines.iter().filter_map(|&it| Some((matcher.of_deadline(it)?, it))).into_group_map();
    all.iter().enumerate().map(|(at, it)| Profile::new(it, by_place.get(&at).map_or(&[], Vec::as_slice))).collect()
}

fn pair_assignments(earlier: &[Profile<'_>], now: &[Profile<'_>]) -> Vec<Option<usize>> {
    let mut pairs = Pairs::new(earlier, now);
    let may_be = |a: &Profile<'_>, b: &Profile<'_>| !a.is_other_work_than(b);
    pairs.by(|it| it.assignment.names.first().map(|name| (name, it.subject, it.assignment.documents.first())), may_be);
    pairs.by(|it| it.assignment.names.first().map(|name| (name, it.subject)), may_be);
    // Staff number the labs anew when they put one in between.
    pairs.by(|it| [it.subject], |a, b| a.subject != a.assignment.title && may_be(a, b));
    pairs.by(|it| it.assignment.names.first().map(|name| (name, letter(&it.assignment.title))), may_be);
    pairs.by(|it| [&it.assignment.title], may_be);
    pairs.by(|it| &it.assignment.names, may_be);
    // A file that is reused for another lab is another lab.
    let keeps_file = |old: &Assignment, new: &Assignment| {
        (old.names.is_empty() || new.names.is_empty()) && new.documents.contains(&old.documents[0])
    };
    pairs.by(|it| &it.assignment.documents, |a, b| keeps_file(a.assignment, b.assignment) && may_be(a, b));

    let unnumbered = earlier.iter().zip(0..).filter(|&(it, at)| it.assignment.names.is_empty() && !pairs.taken[at]);
    let titles = WordIndex::new(unnumbered.map(|(it, at)| (it.words.clone(), at)));
    pairs.choose(|new, taken| {
        let shorter = titles.within(&new.words).filter(|&at| !earlier[at].words.is_generic());
        let longer = titles.holding(&new.words).filter(|_| !new.words.is_generic());
        let free = shorter.chain(longer).filter(|&at| new.assignment.names.is_empty() && !taken[at]);
        free.filter(|&at| may_be(&earlier[at], new)).min()
    });
    pairs.matches
}

/// Gives each its earlier id or a new one. Returns the earlier ones that are gone.
pub fn carry_dates(before: &Schedule, now: &mut [Scheduled]) -> Vec<Scheduled> {
    let earlier: Vec<&Scheduled> = before.dates.iter().chain(&before.former_dates).collect();
    let matches = pair_dates(before, &earlier, &now.iter().collect::<Vec<_>>());
    let mut ids = Ids::new(earlier.iter().map(|it| it.id.clone()));
    for (date, matched) in now.iter_mut().zip(&matches) {
        date.id = matched.map_or_else(|| ids.fresh(&date.signature), |at| earlier[at].id.clone());
    }
    left_over(&earlier, &matches)
}

fn pair_dates<'a>(before: &Schedule, earlier: &[&'a Scheduled], now: &[&'a Scheduled]) -> Vec<Option<usize>> {
    let counts_before = before.dates.iter().counts_by(|it| it.signature.as_str());
    let counts_now = now.iter().counts_by(|it| it.signature.as_str());
    // A series that has grown or shrunk has not moved.
    let is_steady = |signature: &str| counts_now.get(signature) == counts_before.get(signature).or(Some(&1));
    let mut pairs = Pairs::new(earlier, now);
    pairs.by(|&it| it.sources.iter().filter_map(Statement::entry_id), |_, _| true);
    let kept = now.iter().zip(&pairs.matches).filter(|(_, matched)| matched.is_some());
    let keep_ids: HashSet<_> = kept.flat_map(|(it, _)| &it.sources).map(|source| source.place.repo).collect();
    // Some servers make up new ids at each fetch. Where ids last, a new one in a series is one more of that series.
    let is_other_entry = |old: &Scheduled, new: &Scheduled| {
        let shared = || old.sources.iter().cartesian_product(&new.sources).filter(|(a, b)| a.place == b.place);
        let differ = |(a, b): (&Statement, &Statement)| {
            let is_retitled = old.title != new.title && !a.title.eq_ignore_ascii_case(&b.title);
            let is_next = || a.when.date != b.when.date && counts_now[new.signature.as_str()] > 1;
            let uids = a.entry.as_ref().zip(b.entry.as_ref());
            uids.is_some_and(|(x, y)| is_retitled || (x.uid != y.uid && keep_ids.contains(&a.place.repo) && is_next()))
        };
        shared().next().is_some() && shared().all(differ)
    };
    let fits = |old: &&Scheduled, new: &&Scheduled| !is_other_entry(old, new);
    pairs.by(|&it| it.sources.iter().map(move |source| (it.kind, &it.signature, source.when.date)), fits);
    let may_be = |a: &&Scheduled, b: &&Scheduled| {
        (a.assignment == b.assignment || a.assignment.is_none() || b.assignment.is_none()) && fits(a, b)
    };
    // A checkpoint that was announced alone keeps its id when the handout's own deadline takes its signature.
    pairs.by(|&it| it.sources.iter().map(move |line| (it.kind, &line.place, line.when.date, &line.title)), may_be);
    pairs.by(|&it| is_steady(&it.signature).then_some(&it.signature), fits);
    // A new heading retitles all the lines below it, and those of one day must not trade ids.
    pairs.by(|&it| it.sources.iter().map(move |line| (it.kind, &line.place, line.when.date, &line.quote)), may_be);
    let written = |it: &'a Scheduled| it.sources.iter().filter(|source| source.entry.is_none());
    pairs.by(|&it| written(it).map(move |source| (it.kind, &source.place, source.when.date)), may_be);
    pairs.by(|&it| it.sources.iter().filter_map(move |source| Some((it.assignment.as_ref()?, source.when.date))), fits);
    // A plan's line has moved to a day on which a part of the work is due, and goes by that part's name now.
    let current: HashSet<&String> = before.dates.iter().map(|it| &it.id).collect();
    let line = |it: &'a Scheduled, source: &'a Statement| {
        Some((it.assignment.as_ref()?, &source.place, Wording::of(&source.title)))
    };
    pairs.by(
        |&it| it.sources.iter().filter_map(move |source| line(it, source)),
        |old, new| old.signature != new.signature && current.contains(&old.id) && fits(old, new),
    );
    pairs.matches
}

/// Matches each of `now` with one of `earlier`. Callers try the most reliable keys first, and a match is final.
struct Pairs<'a, T> {
    earlier: &'a [T],
    now: &'a [T],
    matches: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a, T> Pairs<'a, T> {
    fn new(earlier: &'a [T], now: &'a [T]) -> Self {
        Self { earlier, now, matches: vec![None; now.len()], taken: vec![false; earlier.len()] }
    }

    /// Pairs each with the first earlier one that shares a key with it, and `fits`.
    fn by<Keys>(&mut self, keys: impl Fn(&'a T) -> Keys, fits: impl Fn(&T, &T) -> bool)
    where
        Keys: IntoIterator<Item: Hash + Eq>,
    {
        let earlier = self.earlier;
        let mut by_key = HashMap::<_, VecDeque<usize>>::new();
        for (at, old) in earlier.iter().enumerate().filter(|&(at, _)| !self.taken[at]) {
            keys(old).into_iter().for_each(|key| by_key.entry(key).or_default().push_back(at));
        }
        self.choose(|new, taken| {
            let firsts = keys(new).into_iter().filter_map(|key| {
                let waiting = by_key.get_mut(&key)?;
                while waiting.front().is_some_and(|&at| taken[at]) {
                    waiting.pop_front();
                }
                waiting.iter().copied().find(|&at| !taken[at] && fits(&earlier[at], new))
            });
            firsts.min()
        });
    }

    /// `choice` is asked for each that has no match yet, and is told which of the earlier ones are taken.
    fn choose(&mut self, mut choice: impl FnMut(&'a T, &[bool]) -> Option<usize>) {
        for (new, matched) in self.now.iter().zip(&mut self.matches).filter(|(_, matched)| matched.is_none()) {
            *matched = choice(new, &self.taken);
            if let Some(at) = *matched {
                self.taken[at] = true;
            }
        }
    }
}

fn left_over<T: Clone>(earlier: &[&T], matches: &[Option<usize>]) -> Vec<T> {
    let matched: HashSet<usize> = matches.iter().flatten().copied().collect();
    (0..earlier.len()).filter(|at| !matched.contains(at)).map(|at| earlier[at].clone()).collect()
}

/// An id is never given again, since the student's marks may still name it.
struct Ids {
    taken: HashSet<String>,
    /// For each name, the last number that was tried after it.
    tried: HashMap<String, usize>,
}

impl Ids {
    fn new(taken: impl Iterator<Item = String>) -> Self {
        Self { taken: taken.collect(), tried: HashMap::new() }
    }

    fn fresh(&mut self, name: &str) -> String {
        let name = if name.is_empty() { "untitled" } else { name };
        let number = self.tried.entry(name.to_owned()).or_default();
        loop {
            *number += 1;
            let id = if *number == 1 { name.to_owned() } else { format!("{name}.{number}") };
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}
