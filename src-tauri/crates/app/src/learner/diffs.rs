//! What a `#diff` mention sends: the student's changes to the starter code.

use std::collections::HashSet;

use lectern_library::{Freshness, Snapshot};
use lectern_prompt::Verdict;
use lectern_prompt::mention::changes;
use lectern_store::RepoRow;
use lectern_types::{BlobId, Code, Error, Memo, RepoId, Result, memo};

use super::Learner;
use super::origins::course_of;
use crate::courses::tracked::Tracked;
use crate::courses::views::CourseRole;

const KEPT_BYTES: u64 = 32 << 20;

/// The diffs that were last worked out, since the meter asks at every keystroke. Each is known by its file and by when
/// the course's repositories were pulled, and by their rules.
pub(crate) struct Diffs(Memo<DiffKey, Option<String>>);

impl Default for Diffs {
    fn default() -> Self {
        Self(memo(KEPT_BYTES, |(_, path, _, version), diff| {
            path.len() + version.len() + diff.as_ref().map_or(0, String::len)
        }))
    }
}

type DiffKey = (RepoId, String, BlobId, String);

impl Learner {
    /// Each of these files of a work repository that differs from its starter, with the difference.
    pub(super) fn own_changes(
        &self,
        row: &RepoRow,
        snapshot: &Snapshot,
        files: &[usize],
    ) -> Result<Vec<(usize, String)>> {
        let courses = self.store.read(Tracked::all)?;
        let member = course_of(&courses, row).and_then(|(course, own)| Some((course, &course.member(own.id)?.0)));
        let (course, member) = member.filter(|(_, member)| member.role.is_work()).ok_or_else(|| {
            let message = format!("{} is no course's work repository, so its starter code is not known.", row.alias);
            Error::new(Code::InvalidMention, message).hint("Add it to its course as student work or group work.")
        })?;
        // In a clone, a file that no student has committed to differs only by the staff's later updates.
        let is_clone =
            row.id == member.repo && !matches!(lectern_chat::version(row), Some(lectern_library::Version::Folder(_)));
        let touched: Option<HashSet<&String>> = (member.work.as_ref().filter(|_| is_clone))
            .map(|work| work.commits.iter().filter(|it| !it.by_staff).flat_map(|commit| &commit.files).collect());
        let versions = course.members.iter().filter_map(|(_, row)| Some((row.pulled.as_ref()?.at, &row.rules)));
        let version: String = versions.map(|(at, rules)| format!("{at}{rules}")).collect();

        let mut found = Vec::new();
        for &file in files {
            let entry = &snapshot.entries()[file];
            if touched.as_ref().is_some_and(|touched| !touched.contains(&entry.path)) {
                continue;
            }
            let key = (member.repo, entry.path.clone(), entry.blob, version.clone());
            let diff =
                self.diffs.0.get_or_insert_with(&key, || self.difference(course, member.repo, snapshot, file))?;
            found.extend(diff.map(|diff| (file, diff)));
        }
        Ok(found)
    }

    /// The starter's side of a diff is sent too, so its own repository's filter must let it through.
    fn difference(&self, course: &Tracked, work: RepoId, own: &Snapshot, file: usize) -> Result<Option<String>> {
        let entry = &own.entries()[file];
        for (_, row) in course.members.iter().filter(|(member, _)| member.role == CourseRole::Assignments) {
            let starters = lectern_chat::snapshot(row, &self.library, Freshness::Recent)?;
            let Some(starter) = starters.files().find(&entry.path) else { continue };
            if starters.entries()[starter].blob == entry.blob {
                return Ok(None);
            }
            starters.learn(&[starter])?;
            match starters.filtered(&row.rules).verdict(starter) {
                Verdict::Never(_) => return Ok(changes(None, &own.text(file)?)),
                verdict if verdict.is_in() => break,
                _ => return Ok(Some(format!("[Changed, but not compared: the filter of {} hides it.]\n", row.alias))),
            }
        }
        Ok(changes(self.courses.starter_text(work, &entry.path)?.as_deref(), &own.text(file)?))
    }
}
