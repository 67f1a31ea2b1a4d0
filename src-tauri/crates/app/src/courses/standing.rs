//! A course as the student sees it: the documents' schedule with their own marks on it, and their progress.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use jiff::Timestamp;
use lectern_course::progress::{self, Effort, Own, Summary, WorkRepo};
use lectern_course::schedule::{self, RepoPath, Scheduled};
use lectern_course::when::When;
use lectern_prompt::PathRules;
use lectern_store::{Correction, MemberRow, RepoRow};
use lectern_types::Error;

use super::crawl::name_parts;
use super::listing::unread_problem;
use super::tracked::Tracked;
use super::{
    Activity, Assignment, Author, DateKind, Deadline, DeadlineSource, DocumentCount, DocumentType, OwnCommit, WorkState,
};

const FILES_SHOWN: usize = 12;

/// A deadline or an exam, as it holds for the student.
pub(crate) struct Due<'a> {
    pub id: &'a str,
    pub title: &'a str,
    pub when: &'a When,
    pub at: Timestamp,
    pub dismissed: bool,
    /// Absent if no document states it.
    pub stated: Option<&'a Scheduled>,
    /// Absent unless the date is the student's own.
    pub correction: Option<&'a Correction>,
    /// The zone that it is read in, if the one that is written does not settle that.
    pub guessed_zone: Option<String>,
}

impl Due<'_> {
    pub fn kind(&self) -> DateKind {
        self.stated.map_or(DateKind::Deadline, |stated| stated.kind)
    }

    pub fn assignment(&self) -> Option<&str> {
        self.stated?.assignment.as_deref()
    }

    /// Why it should not simply be taken as the course's word.
    pub fn doubt(&self) -> Option<String> {
        let of_date = match (self.stated, self.correction) {
            (_, Some(_)) => Some("the date is the student's own"),
            (Some(stated), _) if stated.is_disputed() => {
                Some("the documents disagree, and this is their earliest date")
            }
            (Some(stated), _) if stated.is_inferred() => Some("the year or the order of day and month is inferred"),
            _ => None,
        };
        let of_zone = self.guessed_zone.as_ref().map(|zone| format!("the time zone is unsure, and is taken as {zone}"));
        of_date.map(str::to_owned).into_iter().chain(of_zone).reduce(|first, second| format!("{first}; {second}"))
    }
}

impl Tracked {
    /// Earliest first. A date of the student's own stands even when the documents drop its deadline.
    pub fn dates(&self) -> Vec<Due<'_>> {
        let marks = &self.row.marks;
        let stated = &self.row.schedule.dates;
        let ids: HashSet<&String> = stated.iter().map(|date| &date.id).collect();
        let own = marks.corrections.keys().filter(|id| !ids.contains(id)).map(|id| (id, None));
        let all = stated.iter().map(|date| (&date.id, Some(date))).chain(own).filter_map(|(id, stated)| {
            let edit = marks.corrections.get(id);
            let title = edit.map(|it| &it.title).or(stated.map(|it: &Scheduled| &it.title))?;
            let correction = edit.filter(|it| !it.is_of_title_only());
            let when = correction.map(|it| &it.when).or(stated.map(Scheduled::when))?;
            let at = when.instant(&self.zone);
            let dismissed = marks.dismissed.contains(id);
            let guessed_zone = when.guessed_zone(&self.zone);
            Some(Due { id, title, when, at, dismissed, stated, correction, guessed_zone })
        });
        all.sorted_by_key(|due| due.at).collect()
    }

    /// The student's own work, unless no work repository could be read.
    pub fn own_work(&self, now: Timestamp) -> Option<Own<'_>> {
        let repos: Vec<_> = self.members.iter().filter_map(|(member, row)| work_repo(member, row)).collect();
        (!repos.is_empty()).then(|| Own::of(repos, self.row.choices.authors.as_deref(), now))
    }

    pub(super) fn deadline_view(&self, due: &Due<'_>, now: Timestamp) -> Deadline {
        let stated = due.stated.iter().flat_map(|stated| &stated.sources);
        let sources = stated.clone().filter_map(|source| {
            let place = self.place(&source.place)?;
            let When { date, time, zone } = source.when.clone();
            Some(DeadlineSource {
                place,
                line: source.line,
                quote: source.quote.clone(),
                date: date.to_string(),
                time,
                zone,
            })
        });
        let as_stated = due.stated.filter(|_| due.correction.is_none());
        Deadline {
            id: due.id.to_owned(),
            kind: due.kind(),
            title: due.title.to_owned(),
            date: due.when.date.to_string(),
            time: due.when.time.clone(),
            zone: due.when.zone.clone(),
            guessed_zone: due.guessed_zone.clone(),
            due: format!("{:.0}", due.at),
            passed: due.at < now,
            inferred: as_stated.is_some_and(Scheduled::is_inferred),
            disputed: as_stated.is_some_and(Scheduled::is_disputed),
            corrected: due.correction.is_some(),
            retitled: due.correction.is_none() && self.row.marks.corrections.contains_key(due.id),
            moved_since: due.correction.is_some_and(|own| {
                stated.clone().any(|source| !own.stated.iter().chain([&own.when]).any(|it| it.reads_as(&source.when)))
            }),
            dismissed: due.dismissed,
            assignment: due.assignment().map(Into::into),
            sources: sources.collect(),
        }
    }

    fn assignment_view(
        &self,
        assignment: &schedule::Assignment,
        own: &[&Due<'_>],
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
        let ticked = self.row.marks.ticks.get(&assignment.id).copied();
        let effort = efforts.and_then(|it| it.get(&assignment.id));
        let state = progress::state(ticked, effort, is_past);
        let files = effort.iter().flat_map(|effort| &effort.files).take(FILES_SHOWN);
        Assignment {
            id: assignment.id.clone(),
            title: assignment.title.clone(),
            state,
            known: efforts.is_some() || ticked == Some(true),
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
        let all = self.row.schedule.assignments.iter().map(|it| {
            self.assignment_view(it, dates.get(it.id.as_str()).map_or(&[][..], Vec::as_slice), efforts.as_ref(), now)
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

    /// Of the pages that the deadline hints do not leave out.
    pub(super) fn unread(&self, member: &MemberRow) -> Option<Error> {
        let mut unread = member.stamp.as_ref().filter(|stamp| !stamp.unread.is_empty())?.unread.clone();
        let hints = PathRules::new(&self.row.choices.deadline_hints, unread.iter().map(|it| &it.path));
        unread.retain(|it| !hints.exclude(&it.path));
        unread_problem(&unread)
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
