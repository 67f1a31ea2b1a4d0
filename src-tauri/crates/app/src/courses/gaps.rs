//! What a course may have missed, and the student's answers to that.

use std::collections::HashSet;

use lectern_course::gaps::{Gap, GapKind};
use lectern_course::schedule::RepoPath;
use lectern_git::blob_id;
use lectern_prompt::PathRules;
use lectern_store::{CourseRow, MemberRow, Unread};
use lectern_types::{CourseId, Error, RepoId, Result};

use super::marks::{add_own, checked, forget_own, unknown};
use super::tracked::Tracked;
use super::{CourseGap, Courses, DateKind, DeadlineEdit};

impl Courses {
    /// Adds a date of the student's own, which closes the gap. Without `kind` it is of the gap's. Replies with its id.
    pub fn date_gap(
        &self,
        course: CourseId,
        gap: String,
        kind: Option<DateKind>,
        date: DeadlineEdit,
    ) -> Result<String> {
        self.change_course(course, |tx, row| {
            let course = Tracked::of(tx, row.clone())?;
            let gap = course.gap(&gap)?;
            if gap.kind == GapKind::NoFirstWeek {
                return Err(Error::invalid("That gap is about all of the course's weeks, and takes no single date.")
                    .hint("Set the course's first week."));
            }
            let title = Some(date.title).filter(|title| !title.trim().is_empty()).or(gap.title.clone());
            let own = checked(DeadlineEdit { title: title.unwrap_or_default(), ..date })?;
            let added = course.added_for(&gap, kind.unwrap_or(gap.date_kind), &own);
            Ok(add_own(row, own, added))
        })
    }

    pub fn dismiss_gap(&self, course: CourseId, gap: String) -> Result<()> {
        self.change_course(course, |tx, row| {
            let gap = Tracked::of(tx, row.clone())?.gap(&gap)?;
            row.marks.dismissed_gaps.insert(gap.id);
            Ok(())
        })
    }

    /// Takes back its dismissal, and deletes the dates that it was given.
    pub fn reopen_gap(&self, course: CourseId, gap: String) -> Result<()> {
        self.change_course(course, |tx, row| {
            let given = dates_given(row, &gap);
            if !row.marks.dismissed_gaps.remove(&gap) && given.is_empty() {
                Tracked::of(tx, row.clone())?.gap(&gap)?;
            }
            given.iter().for_each(|id| forget_own(row, id));
            Ok(())
        })
    }
}

impl Tracked {
    /// Open or not.
    pub(super) fn all_gaps(&self) -> Vec<Gap> {
        let unread = self
            .members
            .iter()
            .flat_map(|(member, _)| self.unread_files(member).into_iter().map(|file| unread_gap(member.repo, file)));
        self.row.schedule.gaps.iter().cloned().chain(unread).chain(self.feed_gaps()).collect()
    }

    pub(super) fn gap(&self, id: &str) -> Result<Gap> {
        self.all_gaps().into_iter().find(|gap| gap.id == id).ok_or_else(|| unknown(&self.row, "gap", id))
    }

    /// Those that the student has neither dated nor dismissed.
    pub(super) fn open_gaps(&self) -> Vec<Gap> {
        let marks = &self.row.marks;
        let mut gaps = self.all_gaps();
        gaps.retain(|gap| !marks.dismissed_gaps.contains(&gap.id));
        if gaps.is_empty() || marks.corrections.is_empty() {
            return gaps;
        }
        let filled: HashSet<&String> = marks.added.values().filter_map(|it| Some(&it.gap.as_ref()?.id)).collect();
        let own = self.dates().into_iter().filter(|due| due.stated.is_none());
        let dated: HashSet<_> = own.filter_map(|due| Some((due.assignment()?, due.kind()))).collect();
        gaps.retain(|gap| {
            let is_dated = gap.assignment.as_deref().is_some_and(|id| dated.contains(&(id, gap.date_kind)));
            let is_answered = filled.contains(&gap.id)
                || (gap.kind == GapKind::Undated && is_dated)
                || marks.added.values().any(|added| Self::also_fills(added, gap));
            !is_answered
        });
        gaps
    }

    pub(super) fn dismissed_gaps(&self) -> Vec<Gap> {
        self.all_gaps().into_iter().filter(|gap| self.row.marks.dismissed_gaps.contains(&gap.id)).collect()
    }

    pub(super) fn gap_view(&self, gap: Gap) -> CourseGap {
        let Gap { id, kind, text, title, date_kind, assignment, place, line } = gap;
        let path = place.as_ref().map(|place| place.path.clone());
        let hint = path.as_ref().filter(|_| kind == GapKind::Unread);
        CourseGap {
            id,
            kind,
            has_text: kind.has_text(),
            text,
            title,
            date_kind,
            assignment,
            hint: hint.map(|path| format!("To leave it out of the course, add the deadline hint !{path}")),
            path,
            line,
            location: place.as_ref().zip(line).map(|(place, line)| self.location(place, line)),
            place: place.and_then(|place| self.place(&place)),
        }
    }

    /// Those that the deadline hints do not leave out.
    fn unread_files<'a>(&self, member: &'a MemberRow) -> Vec<&'a Unread> {
        let Some(stamp) = member.stamp.as_ref().filter(|stamp| !stamp.unread.is_empty()) else { return Vec::new() };
        let hints = PathRules::new(&self.row.choices.deadline_hints, stamp.unread.iter().map(|it| &it.path));
        stamp.unread.iter().filter(|it| !hints.exclude(&it.path)).collect()
    }

    /// The unread files that the student has not dismissed, as one warning.
    pub(super) fn unread(&self, member: &MemberRow) -> Option<Error> {
        let is_dismissed = |file: &Unread| self.row.marks.dismissed_gaps.contains(&unread_gap(member.repo, file).id);
        let files = self.unread_files(member).into_iter().filter(|file| !is_dismissed(file));
        super::listing::unread_problem(&files.cloned().collect::<Vec<_>>())
    }
}

fn unread_gap(repo: RepoId, Unread { path, why, kept }: &Unread) -> Gap {
    let result = if *kept { "what was read of it before may be out of date" } else { "its dates may be missing" };
    Gap {
        id: format!("unread-{}", &blob_id(format!("{repo}/{path}").as_bytes()).to_string()[..8]),
        kind: GapKind::Unread,
        text: format!("{path} is {why}, so {result}."),
        title: None,
        date_kind: DateKind::Deadline,
        assignment: None,
        place: Some(RepoPath { repo, path: path.clone() }),
        line: None,
    }
}

fn dates_given(row: &CourseRow, gap: &str) -> Vec<String> {
    let given = row.marks.added.iter().filter(|(_, added)| added.gap.as_ref().is_some_and(|it| it.id == gap));
    given.map(|(id, _)| id.clone()).collect()
}
