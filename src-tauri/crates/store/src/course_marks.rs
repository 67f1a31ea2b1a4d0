//! What the student has said of a course's dates, assignments and gaps.

use std::collections::{BTreeMap, BTreeSet};

use lectern_course::schedule::{RepoPath, Statement};
use lectern_course::terms::DateKind;
use lectern_course::when::When;
use serde::{Deserialize, Serialize};

/// By the ids of what they are about. No sync touches them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// Also the dates that the student added.
    pub corrections: BTreeMap<String, Correction>,
    /// What an added date is for. One without an entry is a deadline of no assignment.
    pub added: BTreeMap<String, Added>,
    pub dismissed: BTreeSet<String>,
    /// Of assignments.
    pub ticks: BTreeMap<String, bool>,
    /// The deadlines and exams that were ticked one by one.
    pub done: BTreeSet<String>,
    pub dismissed_gaps: BTreeSet<String>,
    /// Neither confirmed nor declined yet.
    pub proposals: Vec<Proposal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub title: String,
    pub when: When,
    /// What the documents said at the time. Empty for a date that the student added.
    pub stated: Vec<When>,
}

impl Correction {
    /// If it kept the date that the documents agreed on, that date is still theirs, and moves when they move it.
    pub fn is_of_title_only(&self) -> bool {
        self.stated.first().is_some_and(|first| first.reads_as(&self.when))
            && self.stated.iter().all(|stated| stated.agrees_with(&self.when))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Added {
    pub kind: DateKind,
    pub gap: Option<FilledGap>,
    /// The proposal that the student confirmed, if it was one.
    pub proposal: Option<Proposal>,
}

/// A gap as it was when it got its date.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FilledGap {
    pub id: String,
    /// What the documents call the work, which the student may have renamed.
    pub title: String,
    /// The files that this title was read from. Empty if the gap had none, so that the title is the student's.
    #[serde(default)]
    pub places: Vec<RepoPath>,
    pub assignment: Option<String>,
    /// The ids of the dates that the documents gave for that work already. None of them is the missing one.
    pub known_dates: Vec<String>,
}

/// A date that a model has read, with the quote that was found for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub id: String,
    pub gap: String,
    pub statement: Statement,
    /// The model's name. Absent for an answer that was pasted.
    pub model: Option<String>,
}
