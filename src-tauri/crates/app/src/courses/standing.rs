//! Where the student stands in a course: each assignment's state, and their last commits.

use std::collections::BTreeMap;

use itertools::Itertools;
use jiff::Timestamp;
use lectern_course::gaps::Gap;
use lectern_course::progress::{self, Effort, Own, Summary, WorkRepo};
use lectern_course::schedule::{self, RepoPath};
use lectern_store::{MemberRow, RepoRow};

use super::crawl::name_parts;
use super::dates::Due;
use super::ticks::is_ticked_off;
use super::tracked::Tracked;
use super::{Activity, Assignment, Author, DocumentCount, DocumentType, OwnCommit, WorkState};

const FILES_SHOWN: usize = 12;

impl Tracked {
    /// The student's own work, unless no work repository could be read.
    pub fn own_work(&self, now: Timestamp) -> Option<Own<'_>> {
        let repos: Vec<_> = self.members.iter().filter_map(|(member, row)| work_repo(member, row)).collect();
        (!repos.is_empty()).then(|| Own::of(repos, self.row.choices.authors.as_deref(), now))
    }

    fn assignment_view(
        &self,
        assignment: &schedule::Assignment,
        own: &[&Due<'_>],
        gaps: &[Gap],
        efforts: Option<&BTreeMap<String, Effort>>,
        now: Timestamp,
    ) -> Assignment {
        let due = own.iter().find(|due| due.at >= now).or(own.last());
        // While its sources disagree, it may be the later date that holds.
        let is_past = due.is_some_and(|due| {
            let rivals = due.stated.filter(|_| due.correction.is_none()).into_iter().flat_map(|it| &it.sources);
            due.at < now
                && rivals.into_iter().all(|it| it.when.agrees_with(due.when) || it.when.instant(&self.zone) < now)
        });
        let by_deadlines = is_ticked_off(&assignment.id, own, gaps).then_some(true);
        let ticked = by_deadlines.or(self.row.marks.ticks.get(&assignment.id).copied());
        let has_tick = ticked == Some(true) || own.iter().any(|due| due.done);
        let effort = efforts.and_then(|it| it.get(&assignment.id));
        let state = match progress::state(ticked, effort, is_past) {
            WorkState::NotStarted if has_tick => WorkState::InProgress,
            state => state,
        };
        let files = effort.iter().flat_map(|effort| &effort.files).take(FILES_SHOWN);
        Assignment {
            id: assignment.id.clone(),
            title: assignment.title.clone(),
            state,
            known: efforts.is_some() || has_tick,
            estimated: state == WorkState::Done && ticked.is_none(),
            ticked,
            due: due.map(|due| format!("{:.0}", due.at)),
            document: assignment.documents.first().and_then(|place| self.place(place)),
            files: files.map(|(alias, path)| format!("{alias}/{path}")).collect(),
        }
    }

    /// Each assignment's state, and the line that sums them up.
    pub fn progress(&self, dates: &[Due<'_>], own: Option<&Own<'_>>, now: Timestamp) -> (Vec<Assignment>, String) {
        let efforts = own.map(|own| own.efforts(&self.row.schedule, now));
        let dates =
            dates.iter().filter(|due| !due.dismissed).filter_map(|due| Some((due.assignment()?, due))).into_group_map();
        let gaps = self.open_gaps();
        let all = self.row.schedule.assignments.iter().map(|it| {
            let own = dates.get(it.id.as_str()).map_or(&[][..], Vec::as_slice);
            self.assignment_view(it, own, &gaps, efforts.as_ref(), now)
        });
        let all: Vec<Assignment> = all.collect();
        let finished = all.iter().filter(|it| it.state == WorkState::Done).count();
        let begun = all.iter().filter(|it| it.state == WorkState::InProgress);
        let latest = begun.max_by_key(|it| efforts.as_ref().and_then(|efforts| efforts.get(&it.id)?.last_at));
        let summary = Summary {
            assignments: all.len(),
            finished: (own.is_some() || finished > 0).then_some(finished),
            working_on: latest.map(|it| it.title.as_str()),
            active_at: own.and_then(Own::last_commit_at),
        };
        let line = summary.line(now, &self.zone);
        (all, line)
    }

    pub(super) fn activity(&self, own: &Own<'_>) -> Activity {
        let commits = own.commits.iter().take(2).map(|(repo, commit)| OwnCommit {
            alias: repo.alias.to_owned(),
            commit: commit.id.clone(),
            at: format!("{:.0}", commit.at),
            subject: commit.subject.clone(),
            files: commit.files.iter().take(FILES_SHOWN).cloned().collect(),
            file_count: commit.files.len(),
        });
        let mut authors = BTreeMap::new();
        for commit in self.members.iter().flat_map(|(member, _)| &member.work).flat_map(|work| &work.commits) {
            let mine = own.emails.contains(commit.email.as_str());
            let author = Author { name: commit.author.clone(), email: commit.email.clone(), commits: 0, mine };
            authors.entry(&commit.email).or_insert(author).commits += 1;
        }
        let authors = authors.into_values().sorted_by_key(|author| std::cmp::Reverse(author.commits)).collect();
        Activity { commits: commits.collect(), authors, confirmed: self.row.choices.authors.is_some() }
    }
}

/// Absent unless the member is a work repository that has been read.
pub(super) fn work_repo<'a>(member: &'a MemberRow, row: &'a RepoRow) -> Option<WorkRepo<'a>> {
    let work = member.work.as_ref().filter(|_| member.role.is_work())?;
    Some(WorkRepo { id: row.id, alias: &row.alias, label: label_of(member, row), role: member.role, work })
}

/// What a work repository is for: its label, or else its name.
pub(super) fn label_of<'a>(member: &'a MemberRow, row: &'a RepoRow) -> &'a str {
    member.label.as_deref().or_else(|| name_parts(&row.url).first()?.rsplit(' ').next()).unwrap_or_default()
}

/// By type.
pub(super) fn document_counts(documents: &[(RepoPath, DocumentType)]) -> Vec<DocumentCount> {
    let counts = documents.iter().counts_by(|(_, r#type)| *r#type);
    counts.into_iter().sorted().map(|(r#type, count)| DocumentCount { r#type, count }).collect()
}
