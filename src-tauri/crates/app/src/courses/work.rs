//! Telling a student's own work from the starter code.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use jiff::Timestamp;
use lectern_chat::snapshot;
use lectern_course::paths::is_markdown;
use lectern_course::paths::is_root_page;
use lectern_course::progress::{Commit, Work};
use lectern_course::schedule::Indexed;
use lectern_git::{History, Log, blob_id};
use lectern_library::{Freshness, Snapshot};
use lectern_store::RepoRow;
use lectern_types::{BlobId, Code, Entry, Error, Result, file_name};

use super::Courses;
use super::crawl::READING_VERSION;
use super::listing::is_by_product;
use super::staff::Staff;
use super::tracked::Tracked;

/// How many commits back a work repository is fetched.
pub(super) const WORK_DEPTH: u32 = 1000;
/// Of one commit. More are a dependency that was checked in.
const MOST_FILES: usize = 500;
/// A larger file in a local folder is known by its size and times, and so cannot be compared.
const LARGEST_COMPARED: u64 = 1_000_000;

const CLASSROOM: &str = "github-classroom[bot]";

/// What a work repository's commits are judged by.
struct Judge<'a> {
    history: &'a History,
    staff: &'a Staff,
    /// Git's own user, in lower case.
    user: Option<String>,
    /// With no staff repository to compare with: the documents that state dates, which students do not write.
    handouts: BTreeSet<&'a str>,
    /// The documents that would be an assignment of the repository's own, if its first commit brought them.
    own_handouts: BTreeSet<&'a str>,
}

impl Courses {
    /// `known` is what was found the last time, and `documents` are the repository's own.
    pub(super) fn read_work(
        &self,
        course: &Tracked,
        row: &RepoRow,
        known: Option<&Work>,
        documents: &[Indexed],
    ) -> Result<Work> {
        let snapshot = snapshot(row, &self.base.library, Freshness::Recent)?;
        let staff = self.staff(course)?;
        let history = snapshot.history();
        let Log { commits, is_short } = history.as_ref().map(|history| history.log(WORK_DEPTH)).unwrap_or_default();
        let Some(history) = history.filter(|_| !commits.is_empty()) else { return loose_work(&snapshot, &staff, row) };
        if is_short && commits.len() == 1 {
            return Err(Error::new(Code::NotPulled, format!("The history of {} has not been fetched.", row.alias))
                .hint("Sync again. If this stays, its history is over the limits for a pull."));
        }
        let home = self.base.environment.user_folder.as_deref().filter(|_| self.base.environment.use_terminal_logins);
        let handouts = documents.iter().filter(|it| staff.version.is_empty() && !it.dates.is_empty());
        let handouts = handouts.map(|indexed| indexed.document.path.as_str()).collect();
        let is_own_handout = |indexed: &&Indexed| {
            let (path, r#type) = (&indexed.document.path, indexed.document.r#type);
            let is_front = is_root_page(path);
            (is_front && r#type.is_handout())
                || (!indexed.dates.is_empty() && (is_front || !staff.paths.contains(path)))
        };
        let judge = Judge {
            history: &history,
            staff: &staff,
            user: history.user_email(home).map(|it| it.to_lowercase()),
            handouts,
            own_handouts: documents.iter().filter(is_own_handout).map(|it| it.document.path.as_str()).collect(),
        };
        let from_classroom = commits.iter().any(|commit| commit.author == CLASSROOM);
        let judged_by = (READING_VERSION, &staff.version, &judge.user, &judge.handouts, &judge.own_handouts);
        let basis = format!("{} {} {judged_by:?}", commits[0].id, commits.len());
        let basis = blob_id(basis.as_bytes()).to_string();
        let commits =
            known.filter(|known| known.basis == basis).map_or_else(|| judge.own(commits), |it| it.commits.clone());

        let own: Vec<&Entry> = own_files(&snapshot, &staff).collect();
        let uncommitted = history.uncommitted(&own).into_iter().take(MOST_FILES);
        let work = Work { commits, uncommitted: uncommitted.collect(), made: Vec::new(), basis, from_classroom };
        let first_changes = first_changes(&work);
        let is_made = |path: &&String| {
            let first = first_changes.get(path.as_str()).copied();
            (first.is_some() || work.uncommitted.contains(path))
                && history.file_before(first, path, LARGEST_COMPARED as usize).is_none()
        };
        let made = documents.iter().map(|indexed| &indexed.document.path).filter(is_made).cloned().collect();
        Ok(Work { made, ..work })
    }
}

impl Judge<'_> {
    /// Newest first.
    fn own(&self, commits: Vec<lectern_git::Commit>) -> Vec<Commit> {
        let mut own: Vec<Commit> = commits.into_iter().filter_map(|commit| self.unless_starter(commit)).collect();
        let counts = own.iter().counts_by(|commit| commit.email.clone());
        // A student who has mended a typo for the staff is not one of them.
        let is_staff = |email: &String| {
            self.staff.founders.contains(email)
                || self.staff.authors.get(email).is_some_and(|&there| there > 1 && there >= counts[email])
        };
        own.iter_mut().for_each(|commit| commit.by_staff |= is_staff(&commit.email));
        own.sort_by_key(|commit| std::cmp::Reverse(commit.at));
        own
    }

    /// Starter code arrives by a merge, in the staff's own commits, as copies of their files, or in the first commit.
    /// That one may hold the student's work too, which shows only beside the starter code that it began from.
    fn unless_starter(&self, commit: lectern_git::Commit) -> Option<Commit> {
        let parent = match &commit.parents[..] {
            [parent] => Some(parent.as_str()),
            [] if self.staff.has_starter => None,
            _ => return None,
        };
        if self.staff.histories.iter().any(|staff| staff.holds(&commit.id)) {
            return None;
        }
        let brought = self.history.files(&commit.id, parent)?;
        // The staff may have edited a page since it was copied.
        let is_staff_page = |path: &String| {
            parent.is_none()
                && is_markdown(path)
                && self.staff.paths.contains(path)
                && !self.own_handouts.contains(path.as_str())
        };
        let changed = brought.iter().filter(|(path, blob)| !self.is_copy(path, *blob) && !is_staff_page(path));
        let own: Vec<&String> = changed.map(|(path, _)| path).collect();
        if parent.is_none() && own.iter().any(|path| self.own_handouts.contains(path.as_str())) {
            return None;
        }
        // One that only deletes, or touches only hidden files, is still a sign of life.
        let files: Vec<String> =
            own.iter().filter(|path| !is_by_product(path)).take(MOST_FILES).map(|&it| it.clone()).collect();
        if files.is_empty() && (own.len() < brought.len() || parent.is_none()) {
            return None;
        }
        let email = commit.email.to_lowercase();
        Some(Commit {
            by_staff: commit.author.ends_with("[bot]")
                || files.iter().any(|path| self.handouts.contains(path.as_str())),
            by_user: self.user.as_ref() == Some(&email) && !self.staff.founders.contains(&email),
            at: Timestamp::from_second(commit.seconds).ok()?,
            id: commit.id,
            author: commit.author,
            email,
            subject: commit.subject,
            files,
        })
    }

    /// A copy that passed through Windows may have other line ends.
    fn is_copy(&self, path: &str, blob: BlobId) -> bool {
        let with_other_ends = || {
            let text = String::from_utf8(self.history.read(blob, LARGEST_COMPARED as usize)?).ok()?;
            let other = if text.contains("\r\n") { text.replace("\r\n", "\n") } else { text.replace('\n', "\r\n") };
            Some(blob_id(other.as_bytes()))
        };
        self.staff.made(blob)
            || (self.staff.names.contains(file_name(path)) && with_other_ends().is_some_and(|it| self.staff.made(it)))
    }
}

/// For each file, the id of the oldest commit that changed it and is not the staff's.
pub(crate) fn first_changes(work: &Work) -> HashMap<&str, &str> {
    let own = work.commits.iter().filter(|commit| !commit.by_staff);
    own.flat_map(|commit| commit.files.iter().map(move |file| (file.as_str(), commit.id.as_str()))).collect()
}

/// A folder outside git can only be compared with the starter code.
fn loose_work(snapshot: &Snapshot, staff: &Staff, row: &RepoRow) -> Result<Work> {
    if !staff.has_starter {
        let message = format!("{} has no commits, so your work cannot be told from starter code.", row.alias);
        let hint = "Add the course's assignments repository, or use a folder that is under git.";
        return Err(Error::invalid(message).hint(hint));
    }
    let uncommitted: Vec<String> = own_files(snapshot, staff).map(|entry| entry.path.clone()).collect();
    let made = uncommitted.iter().filter(|path| is_markdown(path)).cloned().collect();
    Ok(Work { made, uncommitted, ..Work::default() })
}

fn own_files<'a>(snapshot: &'a Snapshot, staff: &'a Staff) -> impl Iterator<Item = &'a Entry> {
    let entries = snapshot.included("").into_iter().map(|file| &snapshot.entries()[file]);
    entries.filter(|it| it.size <= LARGEST_COMPARED && !is_by_product(&it.path) && !staff.made(it.blob))
}
