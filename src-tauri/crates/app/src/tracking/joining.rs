//! Adding a repository to a course. A course that is new is made.

use std::sync::Arc;

use lectern_store::{RepoRow, Tx};
use lectern_types::{CourseId, Error, RepoId, Result};

use super::Tracking;
use crate::courses::{CourseEdit, Membership, bare, find_course};
use crate::repos::{is_shown, is_twin, point_at};

impl Tracking {
    /// A node's repository becomes global, or gives way to the global one with its address. `edits` are made to the
    /// course in the same step.
    pub fn track_repo(
        self: &Arc<Self>,
        repo: RepoId,
        membership: Membership,
        edits: Vec<CourseEdit>,
    ) -> Result<CourseId> {
        let (row, twin) = self.base.read(|tx| {
            let row = tx.repo(repo)?;
            let twin = if row.node.is_some() { global_twin(tx, &row, &membership.code)? } else { None };
            Ok((row, twin))
        })?;
        if row.url.is_empty() {
            return Err(Error::invalid("That repository has no address yet."));
        }
        let twin = twin.map(|twin| self.repos.prepare_merge(&row, &twin).map(|files| (twin.id, files))).transpose()?;
        let course = self.repos.change(|tx| {
            let row = tx.repo(repo)?;
            let global = match (row.node.map(|node| tx.node(node)).transpose()?, twin) {
                (None, _) => row,
                (Some(node), None) => self.repos.make_global(tx, &node, row)?,
                (Some(node), Some((twin, files))) => self.repos.merge(tx, &node, twin, &files)?,
            };
            self.courses.join(tx, global, membership, edits)
        })?;
        self.sync_soon(course).map(|()| course)
    }

    /// The same for any address that a student may paste.
    pub fn track_url(self: &Arc<Self>, url: String, membership: Membership) -> Result<CourseId> {
        let mut pasted = self.repos.parse(&url)?;
        let course = self.repos.change(|tx| {
            let mut row = self.repos.new_repo(None);
            // Many courses have a repository called `labs`, so the alias begins with the course's code.
            if !bare(&pasted.name).contains(&bare(&membership.code)) {
                pasted.name = format!("{}-{}", bare(&membership.code), pasted.name);
            }
            point_at(tx, &mut row, pasted)?;
            self.courses.join(tx, global_twin(tx, &row, &membership.code)?.unwrap_or(row), membership, Vec::new())
        })?;
        self.secrets.save_pasted_tokens_soon();
        self.sync_soon(course).map(|()| course)
    }
}

/// The global repository that can stand for this one in the course with that code. Another course's cannot if its filter
/// differs, since each may be a folder of one repository.
fn global_twin(tx: &Tx<'_>, row: &RepoRow, code: &str) -> Result<Option<RepoRow>> {
    let canvas = row.node.map(|node| tx.node(node)).transpose()?.map(|node| node.canvas);
    let course = find_course(tx, code)?.map(|course| course.id);
    for twin in tx.repos()?.into_iter().filter(|other| other.node.is_none() && is_twin(other, row)) {
        let is_for_another = twin.rules != row.rules && tx.courses_with(twin.id)?.iter().any(|&id| Some(id) != course);
        if !is_for_another && !canvas.map_or(Ok(false), |canvas| is_shown(tx, twin.id, canvas))? {
            return Ok(Some(twin));
        }
    }
    Ok(None)
}
