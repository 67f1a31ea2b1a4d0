//! The staff's side of a course, which a student's work is compared with.

use std::collections::{HashMap, HashSet};

use lectern_chat::snapshot;
use lectern_course::terms::Role;
use lectern_git::{History, blob_id};
use lectern_library::Freshness;
use lectern_types::{BlobId, Error, Result, file_name};

use super::Courses;
use super::tracked::Tracked;

/// How many commits back the staff's repositories are fetched, in a course that has a work repository.
pub(super) const STAFF_DEPTH: u32 = 200;

/// What the staff's repositories hold, and who commits to them.
#[derive(Default)]
pub(super) struct Staff {
    pub histories: Vec<History>,
    blobs: HashSet<BlobId>,
    pub paths: HashSet<String>,
    /// Of its files, without their folders.
    pub names: HashSet<String>,
    /// Changes when any of this does.
    pub version: String,
    /// How many commits each address has, in lower case.
    pub authors: HashMap<String, usize>,
    /// The addresses of the oldest commits.
    pub founders: HashSet<String>,
    pub has_starter: bool,
}

impl Staff {
    pub fn made(&self, blob: BlobId) -> bool {
        self.blobs.contains(&blob) || self.histories.iter().any(|history| history.holds(&blob.to_string()))
    }
}

impl Courses {
    /// Without the starter code, all of it would pass for the student's own.
    pub(super) fn staff(&self, course: &Tracked) -> Result<Staff> {
        let mut staff = Staff::default();
        for (member, row) in course.members.iter().filter(|(member, _)| !member.role.is_work()) {
            let snapshot = match snapshot(row, &self.base.library, Freshness::Recent) {
                Ok(snapshot) => snapshot,
                Err(error) if member.role == Role::Assignments => {
                    let message = format!("The starter code cannot be compared with. {error}");
                    return Err(Error { message, ..error });
                }
                Err(_) => continue,
            };
            staff.has_starter |= member.role == Role::Assignments;
            staff.blobs.extend(snapshot.entries().iter().map(|entry| entry.blob));
            staff.paths.extend(snapshot.entries().iter().map(|entry| entry.path.clone()));
            staff.names.extend(snapshot.entries().iter().map(|entry| file_name(&entry.path).to_owned()));
            let blobs: Vec<u8> = snapshot.entries().iter().flat_map(|entry| entry.blob.0).collect();
            staff.version += &blob_id(&blobs).to_string();
            if let Some(history) = snapshot.history() {
                let commits = history.log(STAFF_DEPTH).commits;
                staff.version += &format!("{:?}{}", commits.first().map(|head| &head.id), commits.len());
                commits.iter().for_each(|commit| *staff.authors.entry(commit.email.to_lowercase()).or_default() += 1);
                staff.founders.extend(commits.last().map(|oldest| oldest.email.to_lowercase()));
                staff.histories.push(history);
            }
        }
        Ok(staff)
    }
}
