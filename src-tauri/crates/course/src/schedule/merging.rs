//! Which statements are of the same deadline: those that agree, and those that contradict each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;
use lectern_types::RepoId;

use super::matching::Matcher;
use super::repeating::repeated;
use super::{Assignment, LONGEST_DISPUTE_DAYS, RepoPath, Scheduled, Statement, feeds};
use crate::dates::ExamName;
use crate::names::{Wording, letter, may_be_practice};
use crate::terms::DateKind;

/// Days that lie further apart are of two pieces of work that share a name.
const LONGEST_MOVE_DAYS: i32 = 28;
/// More than "Deadline: Saturday, March 18th at 8 am" has.
const TELLING_WORDS: usize = 8;

pub struct Claim<'a> {
    pub statement: &'a Statement,
    pub assignment: Option<&'a Assignment>,
    pub words: Wording,
    /// What it shares with a claim that says the same under another title: its link, or else its line, if that has no
    /// name and yet says what is due.
    pub mark: Option<&'a str>,
    stage: BTreeSet<String>,
    /// Only a link tells its assignment, so its title may be that of the whole or of a part.
    is_linked: bool,
}

impl<'a> Claim<'a> {
    /// `linked` gives the assignment that a title is linked to, here or on another page.
    fn new(
        statement: &'a Statement,
        all: &'a [Assignment],
        matcher: &Matcher<'_>,
        linked: &HashMap<&str, usize>,
    ) -> Self {
        let words = Wording::of(&statement.title);
        let (by_title, by_link) = match statement.kind {
            DateKind::Deadline => (matcher.of_deadline(statement), linked.get(&*statement.title).copied()),
            DateKind::Exam => (None, None),
        };
        let assignment = by_title.or(by_link).map(|at| &all[at]);
        let stage = assignment.map(|it| {
            words.stage(words.names().find(|name| it.names.contains(name)).as_ref(), &Wording::of(&it.title))
        });
        let is_telling = || statement.unnamed && Wording::of(&statement.quote).topic().len() >= TELLING_WORDS;
        Self {
            statement,
            assignment,
            mark: statement.link.as_deref().or_else(|| is_telling().then_some(&statement.quote)),
            stage: stage.unwrap_or_default(),
            words,
            is_linked: by_title.is_none() && by_link.is_some(),
        }
    }

    /// The feed of which it is an entry.
    pub fn feed(&self) -> Option<RepoId> {
        self.statement.entry.as_ref().map(|_| self.statement.place.repo)
    }

    /// The most specific claim of a day comes first, and leads its group.
    pub fn rank(&self) -> impl Ord + use<> {
        let Statement { when, unnamed, .. } = self.statement;
        (
            when.date,
            !self.is_documented(),
            self.assignment.is_none(),
            self.is_linked || *unnamed,
            Reverse(self.stage.len()),
        )
    }

    /// How unlike `other` it is: in its stage, in the words that it adds, and in those that it lacks.
    pub fn distance_from(&self, other: &Self) -> (bool, usize, usize) {
        let (own, theirs) = (self.words.words(), other.words.words());
        let work = other.assignment.map(|it| Wording::of(&it.title)).filter(|_| other.is_documented());
        let work = work.unwrap_or_default();
        let added = own.iter().filter(|word| !theirs.contains(word) && !work.words().contains(word));
        (self.stage != other.stage, added.count(), theirs.iter().filter(|word| !own.contains(word)).count())
    }

    pub fn is_documented(&self) -> bool {
        self.assignment.is_some_and(|it| !it.documents.is_empty())
    }

    fn signature(&self) -> String {
        if self.is_linked {
            return self.words.slug();
        }
        let kind = (self.statement.kind == DateKind::Exam).then(|| "exam".to_owned());
        let own = || if kind.is_some() { self.words.exam().slug() } else { self.words.slug() };
        let what = self.assignment.map_or_else(own, |assignment| assignment.id.clone());
        kind.iter().chain(Some(&what).filter(|what| !what.is_empty())).chain(&self.stage).join("-")
    }

    /// Whether both speak of one thing on one day.
    pub fn repeats(&self, other: &Self) -> bool {
        let (a, b) = (self.statement, other.statement);
        let shares_mark = self.mark.is_some() && self.mark == other.mark;
        let has_one_subject = || self.words.is_like(&other.words) && self.words.nests_with(&other.words);
        let alike = self.words.is_within(&other.words)
            || other.words.is_within(&self.words)
            || (shares_mark && ((a.unnamed && b.unnamed) || has_one_subject()));
        let is_listed_apart = a.place == b.place && !a.when.agrees_with(&b.when);
        (a.kind, a.when.date) == (b.kind, b.when.date)
            && !is_listed_apart
            && match (self.assignment, other.assignment) {
                (Some(mine), Some(theirs)) if mine.id == theirs.id => {
                    let nested = self.stage.is_subset(&other.stage) || other.stage.is_subset(&self.stage);
                    let are_other_parts = letter(&a.title).zip(letter(&b.title)).is_some_and(|(a, b)| a != b);
                    self.stage == other.stage || (nested && !are_other_parts && a.when.agrees_with(&b.when))
                }
                (Some(mine), Some(theirs)) => alike && (mine.documents.is_empty() || theirs.documents.is_empty()),
                _ => alike || (a.kind == DateKind::Exam && a.when.agrees_with(&b.when)),
            }
    }
}

pub type Group<'a> = Vec<&'a Claim<'a>>;

/// The results have no ids yet: `identity` gives them.
pub fn merge(stated: &[&Statement], assignments: &[Assignment], lectures: &BTreeSet<RepoPath>) -> Vec<Scheduled> {
    let matcher = Matcher::new(assignments);
    let linked = stated.iter().filter_map(|it| Some((it.title.as_str(), matcher.of_link(it)?))).into_group_map();
    let linked = linked.into_iter().filter_map(|(title, all)| Some((title, all.into_iter().all_equal_value().ok()?)));
    let linked = linked.collect();
    let mut claims: Vec<Claim<'_>> =
        stated.iter().map(|statement| Claim::new(statement, assignments, &matcher, &linked)).collect();
    claims.sort_by_key(Claim::rank);
    let groups = claims.chunk_by(|a, b| a.statement.when.date == b.statement.when.date).flat_map(repeated);
    let by_signature = groups.into_group_map_by(|group| group[0].signature());
    let mut all = Vec::new();
    for (signature, groups) in BTreeMap::from_iter(by_signature) {
        let (groups, others) = feeds::rivals(without_outdated(groups));
        let mut groups = if contradict(&groups) { vec![standing(groups.concat(), lectures)] } else { groups };
        groups.extend(others);
        let groups = feeds::without_overridden(groups);
        all.extend(groups.iter().map(|claims| scheduled(&signature, claims)));
    }
    all
}

/// A calendar may give one piece of work a day ahead of time, and then list it under another, or say that it has moved.
/// That day holds.
fn without_outdated<'a>(mut groups: Vec<Group<'a>>) -> Vec<Group<'a>> {
    let lead = groups[0][0];
    let is_one_thing = match lead.statement.kind {
        DateKind::Deadline => lead.words.has_number() || lead.assignment.is_some_and(|it| !it.names.is_empty()),
        DateKind::Exam => ExamName::of(&lead.statement.title) != ExamName::Any,
    };
    let said = |group: &Group<'_>| {
        let is_final = |it: &&Statement| it.moved || it.said == Some(it.when.date);
        group.iter().map(|claim| claim.statement).filter(is_final).filter_map(|it| it.said).max()
    };
    let Some((last, latest)) = groups.iter().filter_map(|it| Some((said(it)?, it))).max_by_key(|(said, _)| *said)
    else {
        return groups;
    };
    let date = latest[0].statement.when.date;
    // One page that gives both days means both, unless it says that the second replaces the first.
    let listing: BTreeSet<RepoPath> =
        latest.iter().filter(|it| !it.statement.moved).map(|it| it.statement.place.clone()).collect();
    let is_outdated = |Claim { statement, .. }: &Claim<'_>| {
        let is_near = (statement.when.date - date).get_days().abs() <= LONGEST_MOVE_DAYS;
        is_near
            && !listing.contains(&statement.place)
            && statement.said.is_some_and(|said| said < last && said < statement.when.date)
    };
    groups.retain(|group| !is_one_thing || !group.iter().all(|claim| is_outdated(claim)));
    groups
}

/// Of rival claims, an extension overrides the earlier ones, and the work's own page overrides a lecture.
fn standing<'a>(mut claims: Group<'a>, lectures: &BTreeSet<RepoPath>) -> Group<'a> {
    if let Some(new) = claims.iter().map(|claim| claim.statement).filter(|it| it.moved).max_by_key(|it| &it.when) {
        claims.retain(|claim| claim.statement.when > new.when || claim.statement.when.agrees_with(&new.when));
    }
    let is_own = |claim: &&&Claim<'_>| claim.assignment.is_some_and(|it| it.documents.contains(&claim.statement.place));
    if let Some(own) = claims.iter().find(is_own).map(|claim| claim.statement) {
        claims.retain(|Claim { statement, .. }| {
            !lectures.contains(&statement.place) || statement.when.agrees_with(&own.when)
        });
    }
    claims
}

/// Whether dates of the same name conflict, and are not a series. They are a series if one file lists two of them, or
/// if their files are numbered alike, as `week1.md` and `week2.md` are. Each week may have its `Exercise 1`, but
/// two weeks that give a day for `Project 3` speak of one project.
fn contradict(groups: &[Group<'_>]) -> bool {
    let (first, last) = (groups[0][0], groups[groups.len() - 1][0]);
    let name = first.assignment.and_then(|it| it.names.first());
    let is_one_piece = groups.len() == 2 && name.is_some_and(|name| !may_be_practice(&name.kind));
    let pattern = |claim: &&Claim<'_>| {
        let place = &claim.statement.place;
        (place.repo, place.path.replace(|letter: char| !is_one_piece && letter.is_ascii_digit(), ""))
    };
    let files: Vec<BTreeSet<_>> = groups.iter().map(|group| group.iter().map(pattern).collect()).collect();
    let are_apart = files.iter().flatten().all_unique();
    let days = (last.statement.when.date - first.statement.when.date).get_days();
    are_apart && days <= LONGEST_DISPUTE_DAYS && (first.assignment.is_some() || groups.len() == 2)
}

fn scheduled(signature: &str, claims: &[&Claim<'_>]) -> Scheduled {
    let lead = claims[0];
    let own = &lead.statement.title;
    let is_bare = |it: &Assignment| {
        lead.words.name().is_some_and(|name| name.to_string() == lead.words.slug() && it.names.contains(&name))
    };
    let title = match lead.assignment {
        _ if lead.is_linked => own.clone(),
        Some(it) if lead.stage.is_empty() && lead.words.is_within(&Wording::of(&it.title)) => it.title.clone(),
        Some(it) if is_bare(it) && Wording::of(&it.title).name().is_none() => format!("{own}: {}", it.title),
        Some(assignment) if !own.contains(": ") && !names(&lead.words, assignment) => {
            format!("{}: {own}", assignment.title.split(": ").next().unwrap_or_default())
        }
        None if lead.statement.unnamed => format!("Deadline in {own}"),
        _ => own.clone(),
    };
    let mut sources: Vec<Statement> = claims.iter().map(|claim| claim.statement.clone()).collect();
    sources.sort_by(|a, b| (&a.when, &a.place.path, a.line).cmp(&(&b.when, &b.place.path, b.line)));
    sources.dedup_by(|a, b| (&a.place, a.line, &a.when) == (&b.place, b.line, &b.when));
    let assignment = lead.assignment.map(|assignment| assignment.id.clone());
    let kind = lead.statement.kind;
    Scheduled { id: String::new(), kind, title, assignment, signature: signature.to_owned(), sources }
}

/// Whether a deadline's own title says which assignment it is of.
fn names(title: &Wording, assignment: &Assignment) -> bool {
    title.names().any(|name| assignment.names.contains(&name))
        || Matcher::new(std::slice::from_ref(assignment)).titled(title).is_some()
}
