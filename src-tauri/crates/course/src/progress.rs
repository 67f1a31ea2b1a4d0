//! Where a student stands: which commits are their own work, and what that says of each assignment.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_types::counted;
use serde::{Deserialize, Serialize};

use crate::schedule::{Schedule, short_title};
use crate::terms::{Role, WorkState};

/// What a work repository holds besides the starter code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    /// Newest first. Neither merges nor the first commit are among them, and each has a file.
    pub commits: Vec<Commit>,
    /// In a local folder.
    pub uncommitted: Vec<String>,
    /// False for a folder outside git, whose files do not say when or by whom they were written.
    pub has_history: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commit {
    pub id: String,
    pub author: String,
    /// In lower case.
    pub email: String,
    pub at: Timestamp,
    pub subject: String,
    /// Its author is a bot, or also commits to the staff's repositories.
    pub by_staff: bool,
    pub files: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct WorkRepo<'a> {
    pub alias: &'a str,
    /// What the repository is for, such as `Lab 3` or `lab3-student`.
    pub label: &'a str,
    pub role: Role,
    pub work: &'a Work,
}

/// The student's part of a course's work repositories, up to some moment.
pub struct Own<'a> {
    repos: &'a [WorkRepo<'a>],
    /// Newest first.
    pub commits: Vec<(WorkRepo<'a>, &'a Commit)>,
    pub emails: BTreeSet<&'a str>,
}

/// The student's own files in one assignment.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    /// Each with its repository's alias.
    pub files: BTreeSet<(String, String)>,
    /// Uncommitted work counts as done now.
    pub last_at: Option<Timestamp>,
}

impl<'a> Own<'a> {
    /// Unless the student has `confirmed` their addresses, they are whoever is not staff in a repository of their own
    /// or, if that leaves nobody, in their group's.
    pub fn of(repos: &'a [WorkRepo<'a>], confirmed: Option<&'a [String]>, now: Timestamp) -> Self {
        let all = || repos.iter().flat_map(|&repo| repo.work.commits.iter().map(move |commit| (repo, commit)));
        let students = || all().filter(|(_, commit)| !commit.by_staff);
        let emails = confirmed.map(|emails| emails.iter().map(String::as_str).collect()).unwrap_or_else(|| {
            let alone = students().filter(|(repo, _)| repo.role == Role::StudentWork);
            let names: BTreeSet<&str> = alone.map(|(_, commit)| commit.author.as_str()).collect();
            let mine = students().filter(|(_, commit)| names.is_empty() || names.contains(commit.author.as_str()));
            mine.map(|(_, commit)| commit.email.as_str()).collect::<BTreeSet<_>>()
        });
        let mut commits: Vec<_> = all().filter(|(_, it)| it.at <= now && emails.contains(it.email.as_str())).collect();
        commits.sort_by_key(|(_, commit)| std::cmp::Reverse(commit.at));
        Self { repos, commits, emails }
    }

    pub fn last_commit_at(&self) -> Option<Timestamp> {
        self.commits.first().map(|(_, commit)| commit.at)
    }

    /// By the assignment's id.
    pub fn efforts(&self, schedule: &Schedule, now: Timestamp) -> BTreeMap<String, Effort> {
        let committed = self.commits.iter().map(|(repo, commit)| (repo, &commit.files, commit.at));
        let uncommitted = self.repos.iter().map(|repo| (repo, &repo.work.uncommitted, now));
        let (mut efforts, mut owners) = (BTreeMap::<String, Effort>::new(), HashMap::new());
        for (repo, files, at) in committed.chain(uncommitted) {
            for path in files {
                let owner = || schedule.assignment_of_file(path, repo.label);
                if let Some(assignment) = *owners.entry((repo.alias, path)).or_insert_with(owner) {
                    let effort = efforts.entry(assignment.id.clone()).or_default();
                    effort.files.insert((repo.alias.to_owned(), path.clone()));
                    effort.last_at = effort.last_at.max(Some(at));
                }
            }
        }
        efforts
    }
}

/// A tick decides. Without one, `done` is an estimate from own work and a last deadline that has passed.
pub fn state(tick: Option<bool>, has_own_work: bool, is_past: bool) -> WorkState {
    match (tick, has_own_work) {
        (Some(true), _) => WorkState::Done,
        (None, true) if is_past => WorkState::Done,
        (_, true) => WorkState::InProgress,
        (_, false) => WorkState::NotStarted,
    }
}

/// The facts behind a line such as `3/7 finished · working on Raft · active Monday`.
pub struct Summary<'a> {
    pub assignments: usize,
    /// Absent when nothing is known of the student's work.
    pub finished: Option<usize>,
    /// An assignment's title.
    pub working_on: Option<&'a str>,
    pub active_at: Option<Timestamp>,
}

impl Summary<'_> {
    pub fn line(&self, now: Timestamp, zone: &TimeZone) -> String {
        let count = match (self.assignments, self.finished) {
            (0, _) => "No assignments found".to_owned(),
            (all, None) => counted(all, "assignment"),
            (all, Some(finished)) => format!("{finished}/{all} finished"),
        };
        let working_on = self.working_on.map(|title| format!("working on {}", short_title(title)));
        let active = self.active_at.map(|at| {
            let (day, today) = (zone.to_datetime(at).date(), zone.to_datetime(now).date());
            match today.duration_since(day).as_hours() / 24 {
                ..=0 => "active today".to_owned(),
                1 => "active yesterday".to_owned(),
                2..=6 => format!("active {}", day.strftime("%A")),
                _ if day.year() == today.year() => format!("active {}", day.strftime("%-d %b")),
                _ => format!("active {}", day.strftime("%-d %b %Y")),
            }
        });
        [Some(count), working_on, active].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}
