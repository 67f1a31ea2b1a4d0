//! Telling a student's own work from the starter code.

use std::collections::HashSet;

use jiff::Timestamp;
use lectern_chat::snapshot;
use lectern_course::progress::{Commit, Work};
use lectern_course::terms::Role;
use lectern_git::History;
use lectern_library::{Freshness, Snapshot};
use lectern_prompt::in_clutter_folder;
use lectern_store::RepoRow;
use lectern_types::{BlobId, Code, Error, Format, RepoId, Result};

use super::Tracked;
use crate::App;

/// How many commits back a work repository is fetched, and the staff's where the course has one.
pub(super) const WORK_DEPTH: u32 = 1000;
pub(super) const STAFF_DEPTH: u32 = 200;
/// Of one commit. More are a dependency that was checked in.
const MOST_FILES: usize = 500;
/// A larger file in a local folder is known by its size and times, and so cannot be compared.
const LARGEST_COMPARED: u64 = 1_000_000;

/// What the staff's repositories hold, and who commits to them.
#[derive(Default)]
struct Staff {
    histories: Vec<History>,
    blobs: HashSet<BlobId>,
    /// Addresses, in lower case.
    authors: HashSet<String>,
    has_starter: bool,
}

impl Staff {
    fn made(&self, blob: BlobId) -> bool {
        self.blobs.contains(&blob) || self.histories.iter().any(|history| history.holds(&blob.to_string()))
    }
}

impl App {
    pub(super) fn read_work(&self, course: &Tracked, row: &RepoRow) -> Result<Work> {
        let (snapshot, staff) = (snapshot(row, &self.library, Freshness::Now)?, self.staff(course)?);
        let history = snapshot.history();
        let (commits, is_whole) = history.as_ref().map_or((Vec::new(), true), |history| history.commits(WORK_DEPTH));
        let Some(history) = history.filter(|_| !commits.is_empty()) else { return loose_work(&snapshot, &staff, row) };
        if !is_whole && commits.len() == 1 {
            return Err(Error::new(Code::NotPulled, format!("The history of {} has not been fetched.", row.alias))
                .hint("Sync again. If this stays, its history is over the limits for a pull."));
        }
        let own = commits.into_iter().filter_map(|commit| own_commit(commit, &history, &staff));
        let mut commits: Vec<Commit> = own.collect();
        commits.sort_by_key(|commit| std::cmp::Reverse(commit.at));
        let changed: HashSet<String> = history.uncommitted().into_iter().collect();
        let uncommitted = own_files(&snapshot, &staff).filter(|path| changed.contains(path)).take(MOST_FILES);
        Ok(Work { commits, uncommitted: uncommitted.collect(), has_history: true })
    }

    /// Without the starter code, all of it would pass for the student's own.
    fn staff(&self, course: &Tracked) -> Result<Staff> {
        let mut staff = Staff::default();
        for (member, row) in course.members.iter().filter(|(member, _)| !member.role.is_work()) {
            let snapshot = match snapshot(row, &self.library, Freshness::Recent) {
                Ok(snapshot) => snapshot,
                Err(error) if member.role == Role::Assignments => {
                    return Err(Error {
                        message: format!("The starter code cannot be compared with. {error}"),
                        ..error
                    });
                }
                Err(_) => continue,
            };
            staff.has_starter |= member.role == Role::Assignments;
            staff.blobs.extend(snapshot.entries().iter().map(|entry| entry.blob));
            if let Some(history) = snapshot.history() {
                staff.authors.extend(history.commits(STAFF_DEPTH).0.iter().map(|commit| commit.email.to_lowercase()));
                staff.histories.push(history);
            }
        }
        Ok(staff)
    }

    /// A work repository's file as it was handed out: in the assignments repository, or else before the student first
    /// changed it. Absent for a file of their own making.
    pub fn starter_text(&self, repo: RepoId, path: &str) -> Result<Option<String>> {
        let all = self.store.read(Tracked::all)?;
        let found = all.iter().find_map(|course| Some((course, course.member(repo).filter(|it| it.0.role.is_work())?)));
        let Some((course, (member, row))) = found else {
            return Err(super::invalid("That is no course's work repository, so its starter code is not known.")
                .hint("Add it to its course as student work or group work."));
        };
        for (_, handed_out) in course.members.iter().filter(|(member, _)| member.role == Role::Assignments) {
            let snapshot = snapshot(handed_out, &self.library, Freshness::Recent)?;
            if let Some(file) = snapshot.files().find(path) {
                return snapshot.text(file).map(Some);
            }
        }
        let commits = member.work.iter().flat_map(|work| &work.commits);
        let first = commits.rev().find(|commit| !commit.by_staff && commit.files.iter().any(|file| file == path));
        let history = snapshot(row, &self.library, Freshness::Recent)?.history();
        let bytes =
            history.and_then(|it| it.file_before(first.map(|it| it.id.as_str()), path, LARGEST_COMPARED as usize));
        // Other documents are only ever read in a process of their own.
        let format = Some(Format::of(path)).filter(|format| matches!(format, Format::Plain | Format::Notebook));
        Ok(bytes.zip(format).and_then(|(bytes, format)| lectern_text::file_text(format, &bytes).ok()))
    }
}

/// Starter code arrives in the first commit, by a merge, in the staff's own commits, or as copies of their files.
fn own_commit(commit: lectern_git::Commit, history: &History, staff: &Staff) -> Option<Commit> {
    let [parent] = &commit.parents[..] else { return None };
    if staff.histories.iter().any(|staff| staff.holds(&commit.id)) {
        return None;
    }
    let brought = history.files(&commit.id, Some(parent))?.into_iter();
    let own = brought.filter(|(path, blob)| !is_by_product(path) && !staff.made(*blob));
    let files: Vec<String> = own.map(|(path, _)| path).take(MOST_FILES).collect();
    let email = commit.email.to_lowercase();
    (!files.is_empty()).then_some(Commit {
        by_staff: staff.authors.contains(&email) || commit.author.ends_with("[bot]"),
        at: Timestamp::from_second(commit.seconds).ok()?,
        id: commit.id,
        author: commit.author,
        email,
        subject: commit.subject,
        files,
    })
}

/// A folder outside git can only be compared with the starter code.
fn loose_work(snapshot: &Snapshot, staff: &Staff, row: &RepoRow) -> Result<Work> {
    if !staff.has_starter {
        return Err(super::invalid(format!(
            "{} has no commits, so your work cannot be told from starter code.",
            row.alias
        ))
        .hint("Add the course's assignments repository, or use a folder that is under git."));
    }
    Ok(Work { uncommitted: own_files(snapshot, staff).collect(), ..Work::default() })
}

fn own_files<'a>(snapshot: &'a Snapshot, staff: &'a Staff) -> impl Iterator<Item = String> + 'a {
    let entries = snapshot.included("").into_iter().map(|file| &snapshot.entries()[file]);
    let own = entries.filter(|it| it.size <= LARGEST_COMPARED && !is_by_product(&it.path) && !staff.made(it.blob));
    own.map(|entry| entry.path.clone())
}

/// Editors and file managers leave hidden files wherever a student has only looked.
fn is_by_product(path: &str) -> bool {
    in_clutter_folder(path) || path.split('/').any(|name| name.starts_with('.'))
}
