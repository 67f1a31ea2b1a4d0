//! A course as a whole: its assignments, and its deadlines and exams, each once.
//!
//! The rules are in `docs/course-progress.md`.

mod assignments;
mod feeds;
mod fingerprint;
mod identity;
mod matching;
mod merging;
mod repeating;
mod repositories;
mod synonyms;
mod terms;
mod word_index;

use itertools::Itertools;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use lectern_types::RepoId;
use serde::{Deserialize, Serialize};

pub use self::fingerprint::Fingerprint;
pub(crate) use self::matching::Matcher;
pub use self::matching::short_title;
pub(crate) use self::word_index::WordIndex;
use crate::dates::{Dated, Doubt};
use crate::documents::Document;
use crate::gaps::{self, Gap};
use crate::names::{Name, Wording};
use crate::news::Announcement;
use crate::progress::WorkRepo;
use crate::terms::DateKind;
use crate::when::When;

/// Dates that lie further apart are of different terms, and no disagreement.
const LONGEST_DISPUTE_DAYS: i32 = 60;

/// What has been read from one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Indexed {
    pub repo: RepoId,
    pub blob: String,
    pub document: Document,
    pub dates: Vec<Statement>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub announcements: Vec<Announcement>,
    #[serde(default)]
    pub fingerprint: Fingerprint,
    /// When a sync found it new or changed.
    pub changed_at: Option<Timestamp>,
}

impl Indexed {
    pub fn place(&self) -> RepoPath {
        RepoPath { repo: self.repo, path: self.document.path.clone() }
    }

    pub fn is_at(&self, place: &RepoPath) -> bool {
        self.repo == place.repo && self.document.path == place.path
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RepoPath {
    pub repo: RepoId,
    pub path: String,
}

/// A date as one line of one file states it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub kind: DateKind,
    pub place: RepoPath,
    pub line: usize,
    /// The text of that line.
    pub quote: String,
    pub title: String,
    pub when: When,
    /// It says that it replaces another date.
    pub moved: bool,
    pub inferred: bool,
    /// Its day is worked out from a week's number or a rule.
    #[serde(default)]
    pub derived: bool,
    /// The day or the week under which it is said, in a calendar or an announcement.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub said: Option<Date>,
    /// Its title is that of a lecture or of the course, since nothing names the work.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unnamed: bool,
    /// Where the link on its name leads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<FeedEntry>,
}

impl Statement {
    /// With no quote and no link.
    pub fn of(repo: RepoId, kind: DateKind, dated: Dated) -> Self {
        let Dated { path, line, title, date, time, zone, moved, inferred, derived, said, unnamed } = dated;
        let (place, when, quote) = (RepoPath { repo, path }, When { date, time, zone }, String::new());
        Self { kind, place, line, quote, title, when, moved, inferred, derived, said, unnamed, link: None, entry: None }
    }

    /// What an entry of a feed is known by, whatever its title and its date become.
    pub(crate) fn entry_id(&self) -> Option<(RepoId, &str, Option<DateTime>)> {
        self.entry.as_ref().map(|entry| (self.place.repo, entry.uid.as_str(), entry.recurrence))
    }
}

/// What a followed calendar knows of a statement, and a document does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FeedEntry {
    pub uid: String,
    /// Tells apart the entries that share a UID.
    pub recurrence: Option<DateTime>,
    /// The dates that earlier fetches gave it.
    pub moved_from: Vec<When>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub id: String,
    pub title: String,
    /// By its title, then by its path.
    pub names: Vec<Name>,
    /// The main one first. None while it is only named in a list of deadlines.
    pub documents: Vec<RepoPath>,
    /// The folder that holds its files and no other assignment's; empty for a whole repository.
    pub folder: Option<String>,
    /// The fingerprint of its main document.
    #[serde(default)]
    pub fingerprint: Fingerprint,
}

/// A deadline or an exam.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scheduled {
    pub id: String,
    pub kind: DateKind,
    pub title: String,
    pub assignment: Option<String>,
    /// What it is known by when its date, its wording or its file changes.
    pub signature: String,
    /// At least one, the earliest first.
    pub sources: Vec<Statement>,
}

impl Scheduled {
    /// Its date. Where its sources disagree it is the earliest, the mistake that costs a student least.
    pub fn when(&self) -> &When {
        &self.sources[0].when
    }

    pub fn is_disputed(&self) -> bool {
        self.sources.iter().any(|source| !source.when.agrees_with(self.when()))
    }

    /// Whether its date is inferred in every source. One source that spells it out is enough to say no.
    pub fn is_inferred(&self) -> bool {
        self.sources.iter().filter(|source| source.when.date == self.when().date).all(|source| source.inferred)
    }

    /// Whether no source writes its day.
    pub fn is_derived(&self) -> bool {
        self.sources.iter().filter(|source| source.when.date == self.when().date).all(|source| source.derived)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub assignments: Vec<Assignment>,
    /// Earliest first.
    pub dates: Vec<Scheduled>,
    /// The assignments that the documents no longer state. One that comes back gets its id again, and with it the
    /// student's edits.
    pub former_assignments: Vec<Assignment>,
    pub former_dates: Vec<Scheduled>,
    #[serde(default)]
    pub gaps: Vec<Gap>,
}

impl Schedule {
    /// The schedule that these documents state, with the ids of this one. Deadlines come only from the documents that
    /// `gives_deadlines` allows.
    pub fn next(
        &self,
        documents: &[Indexed],
        work: &[WorkRepo<'_>],
        today: Date,
        gives_deadlines: impl Fn(&Indexed) -> bool,
    ) -> Self {
        let documents = terms::of_this_term(documents.iter().collect(), today);
        let stated = documents.iter().flat_map(|indexed| {
            let allowed = gives_deadlines(indexed);
            indexed.dates.iter().filter(move |date| allowed || date.kind == DateKind::Exam)
        });
        let stated: Vec<&Statement> = stated.collect();
        let deadlines: Vec<&Statement> = stated.iter().copied().filter(|it| it.kind == DateKind::Deadline).collect();
        let mut assignments = assignments::find(&documents, &deadlines);
        repositories::add(&mut assignments, work, &documents);
        let former_assignments = identity::carry_assignments(self, &mut assignments, &deadlines);
        let lectures = documents.iter().filter(|it| it.document.is_lecture()).map(|it| it.place()).collect();
        let mut dates = merging::merge(&stated, &assignments, &lectures);
        let former_dates = identity::carry_dates(self, &mut dates);
        dates.sort_by(|a, b| (a.when(), &a.title).cmp(&(b.when(), &b.title)));

        let due = dates.iter().zip(0usize..).filter_map(|(date, at)| Some((date.assignment.as_ref()?, at)));
        let first_due = due.into_grouping_map().min();
        let place = |it: &Assignment| it.documents.first().map(|main| Wording::of_path(&main.path));
        assignments.sort_by_cached_key(|it| {
            (it.names.is_empty(), it.names.first().cloned(), first_due.get(&it.id), place(it))
        });
        let gaps =
            gaps::find(&documents.into_iter().filter(|it| gives_deadlines(it)).collect_vec(), &assignments, &dates);
        Self { assignments, dates, former_assignments, former_dates, gaps }
    }

    pub fn assignment(&self, id: &str) -> Option<&Assignment> {
        self.assignments.iter().find(|assignment| assignment.id == id)
    }

    /// The assignment that a question asks about. Students call a lab an exercise, so with `loosely` its number is
    /// enough where only one assignment has it.
    pub fn assignment_in(&self, question: &str, loosely: bool) -> Option<&Assignment> {
        Matcher::new(&self.assignments).of_question(question, loosely).map(|at| &self.assignments[at])
    }

    /// The assignment that a file of a work repository belongs to. `label` says what that whole repository is for.
    pub fn assignment_of_file(&self, path: &str, label: &str) -> Option<&Assignment> {
        Matcher::new(&self.assignments).of_file(path, label).map(|at| &self.assignments[at])
    }
}
