//! Where a student stands: which commits are their own work, and what that says of each assignment.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_types::{RepoId, counted};
use serde::{Deserialize, Serialize};

use crate::schedule::{Matcher, Schedule, short_title};
use crate::terms::{Role, WorkState};

/// What a work repository holds besides the starter code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    /// Newest first. Merges are not among them.
    pub commits: Vec<Commit>,
    /// In a local folder.
    pub uncommitted: Vec<String>,
    /// The documents that are of the student's own making.
    pub made: Vec<String>,
    /// A key of everything that the commits were classified by, so that they are classified once.
    pub basis: String,
    /// GitHub Classroom made the repository, as it does for each assignment.
    pub from_classroom: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commit {
    pub id: String,
    pub author: String,
    /// In lower case.
    pub email: String,
    pub at: Timestamp,
    pub subject: String,
    /// It is a bot's, it hands out work, or its author commits to the staff's repositories.
    pub by_staff: bool,
    /// Its author is the one that git is set up with on this computer.
    pub by_user: bool,
    pub files: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct WorkRepo<'a> {
    pub id: RepoId,
    pub alias: &'a str,
    /// What the repository is for, such as `Lab 3` or `lab3-student`.
    pub label: &'a str,
    pub role: Role,
    pub work: &'a Work,
}

/// The student's part of a course's work repositories, up to some moment.
pub struct Own<'a> {
    repos: Vec<WorkRepo<'a>>,
    /// Newest first.
    pub commits: Vec<(WorkRepo<'a>, &'a Commit)>,
    pub emails: BTreeSet<&'a str>,
    /// The addresses in `emails` that are certainly the student's.
    sure: BTreeSet<&'a str>,
}

/// The student's own files in one assignment.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    /// Each with its repository's alias.
    pub files: BTreeSet<(String, String)>,
    /// Uncommitted work counts as done now.
    pub last_at: Option<Timestamp>,
    /// False if all of it is by authors who may be a partner or an assistant.
    pub is_sure: bool,
}

impl<'a> Own<'a> {
    /// `confirmed` are the addresses that the student has said are theirs.
    pub fn of(repos: Vec<WorkRepo<'a>>, confirmed: Option<&'a [String]>, now: Timestamp) -> Self {
        let all = repos.iter().flat_map(|&repo| repo.work.commits.iter().map(move |commit| (repo, commit)));
        let mut commits: Vec<_> = all.collect();
        let (emails, sure) = match confirmed.map(|emails| emails.iter().map(String::as_str).collect::<BTreeSet<_>>()) {
            Some(emails) => (emails.clone(), emails),
            None => {
                commits.retain(|(_, commit)| commit.by_user || !commit.by_staff);
                guess(&commits)
            }
        };
        commits.retain(|(_, commit)| commit.at <= now && emails.contains(commit.email.as_str()));
        commits.sort_by_key(|(_, commit)| std::cmp::Reverse(commit.at));
        Self { repos, commits, emails, sure }
    }

    pub fn last_commit_at(&self) -> Option<Timestamp> {
        self.commits.first().map(|(_, commit)| commit.at)
    }

    /// By the assignment's id.
    pub fn efforts(&self, schedule: &Schedule, now: Timestamp) -> BTreeMap<String, Effort> {
        let is_sure = |commit: &Commit| self.sure.contains(commit.email.as_str());
        let committed = self.commits.iter().map(|(repo, commit)| (repo, &commit.files, commit.at, is_sure(commit)));
        let uncommitted = self.repos.iter().map(|repo| (repo, &repo.work.uncommitted, now, true));
        let mut efforts = BTreeMap::<String, Effort>::new();
        let mut owners = HashMap::new();
        let matcher = Matcher::new(&schedule.assignments);
        // A repository whose front page is an assignment is all about that one.
        let wholes: Vec<_> = schedule.assignments.iter().filter(|it| it.folder.as_deref() == Some("")).collect();
        for (repo, files, at, is_sure) in committed.chain(uncommitted) {
            let whole = wholes.iter().copied().find(|it| it.documents.iter().any(|place| place.repo == repo.id));
            for path in files {
                let owner = || whole.or_else(|| Some(&schedule.assignments[matcher.of_file(path, repo.label)?]));
                if let Some(assignment) = *owners.entry((repo.id, path)).or_insert_with(owner) {
                    let effort = efforts.entry(assignment.id.clone()).or_default();
                    effort.files.insert((repo.alias.to_owned(), path.clone()));
                    effort.last_at = effort.last_at.max(Some(at));
                    effort.is_sure |= is_sure;
                }
            }
        }
        efforts
    }
}

/// The student's addresses, and those of them that are sure. Git's own user is sure, and so is an author who stands
/// alone or who leads in the student's own repository. In a group's repository, only those count if there are any.
fn guess<'a>(commits: &[(WorkRepo<'a>, &'a Commit)]) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
    let alone = commits.iter().filter(|(repo, _)| repo.role == Role::StudentWork);
    let everyone = || commits.iter().map(|(_, commit)| *commit);
    let counts = alone.counts_by(|(_, commit)| commit.author.as_str());
    let leader = counts.keys().max_set_by_key(|&name| counts[name]).into_iter().exactly_one().ok();

    let mut sure: BTreeSet<&str> = everyone().filter(|it| it.by_user).map(|it| it.author.as_str()).collect();
    let has_user = !sure.is_empty();
    if !has_user {
        let sole_author = everyone().map(|commit| commit.author.as_str()).all_equal_value().ok();
        sure.extend(sole_author.or(leader.copied()));
    }
    let is_likely = |name: &str| sure.contains(name) || counts.contains_key(name) || (counts.is_empty() && !has_user);
    let emails =
        |is: &dyn Fn(&str) -> bool| everyone().filter(|it| is(&it.author)).map(|it| it.email.as_str()).collect();
    (emails(&is_likely), emails(&|name| sure.contains(name)))
}

/// The student's own tick decides. Without one, work is estimated as done if it has their commits and its last deadline
/// has passed.
pub fn state(tick: Option<bool>, effort: Option<&Effort>, is_past: bool) -> WorkState {
    match (tick, effort) {
        (Some(true), _) => WorkState::Done,
        (None, Some(effort)) if is_past && effort.is_sure => WorkState::Done,
        (_, Some(_)) => WorkState::InProgress,
        (_, None) => WorkState::NotStarted,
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
            match (today - day).get_days() {
                ..=0 => "active today".to_owned(),
                1 => "active yesterday".to_owned(),
                2..=6 => format!("active {}", day.strftime("%A")),
                _ if day.year() == today.year() => format!("active {}", day.strftime("%-d %b")),
                _ => format!("active {}", day.strftime("%-d %b %Y")),
            }
        });
        [Some(count), working_on, active].into_iter().flatten().join(" · ")
    }
}
