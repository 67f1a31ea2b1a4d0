//! Which course and which passage a concept comes from. A model's word for it is checked against what it was sent.

use std::cell::RefCell;
use std::collections::HashMap;

use lectern_chat::snapshot;
use lectern_learner::ConceptSource;
use lectern_learner::tutor::{Origin, Passage, find_quote};
use lectern_library::Freshness;
use lectern_prompt::mention::DIFF;
use lectern_store::{RepoRow, TutoringRow};
use lectern_types::{FileStatus, ManifestFile, RepoId, Result};

use super::Learner;
use crate::courses::tracked::Tracked;

/// A quote with no file named is looked for in this many of those that were sent.
const MOST_SEARCHED: usize = 20;

/// The course that holds a repository or one with the same address, and the course's own.
pub(super) fn course_of<'a>(courses: &'a [Tracked], repo: &RepoRow) -> Option<(&'a Tracked, &'a RepoRow)> {
    let all = || courses.iter().flat_map(|course| course.members.iter().map(move |(_, row)| (course, row)));
    all().find(|(_, row)| row.id == repo.id).or_else(|| all().find(|(_, row)| row.url == repo.url))
}

pub(super) fn source(row: &RepoRow, path: &str) -> ConceptSource {
    ConceptSource { repo: Some(row.id), alias: row.alias.clone(), path: path.to_owned(), lines: None, quote: None }
}

/// What one request was about.
pub(super) struct Origins<'a> {
    app: &'a Learner,
    tutoring: &'a TutoringRow,
    files: Vec<&'a ManifestFile>,
    courses: Vec<Tracked>,
    repos: Vec<RepoRow>,
    texts: RefCell<HashMap<(RepoId, &'a str), Option<String>>>,
}

impl<'a> Origins<'a> {
    pub fn new(app: &'a Learner, tutoring: &'a TutoringRow, files: &'a [ManifestFile]) -> Result<Self> {
        let (courses, repos) = app.store.read(|tx| Ok((Tracked::all(tx)?, tx.repos()?)))?;
        let files = files.iter().filter(|file| file.status != FileStatus::Omitted).collect();
        Ok(Self { app, tutoring, files, courses, repos, texts: RefCell::default() })
    }

    pub fn locate(&self, passage: &Passage) -> Origin {
        let named = passage.file.as_deref().and_then(|label| self.labelled(label));
        let quoted = passage.quote.as_deref().and_then(|quote| {
            let mut files = named.into_iter().chain(self.files.iter().copied().take(MOST_SEARCHED));
            files.find_map(|file| Some((file, self.find(file, quote)?)))
        });
        let alone = || only(self.files.iter().copied().filter(|file| file.origin == lectern_types::Origin::Named));
        match (quoted, named.or_else(|| alone().filter(|_| self.tutoring.source.is_none()))) {
            (Some((file, (lines, quote))), _) => {
                let Origin { course, source } = self.of_file(file);
                Origin {
                    course,
                    source: source.map(|it| ConceptSource { lines: Some(lines), quote: Some(quote), ..it }),
                }
            }
            (None, Some(file)) => self.of_file(file),
            (None, None) => {
                let mut codes: Vec<_> = self.files.iter().filter_map(|file| self.of_file(file).course).collect();
                codes.dedup();
                let course = self.tutoring.course.clone().or(only(codes.into_iter()));
                Origin { course, source: self.tutoring.source.clone() }
            }
        }
    }

    /// A model may shorten a block's label, or copy a mention or a citation.
    fn labelled(&self, label: &str) -> Option<&'a ManifestFile> {
        let label = label.trim().trim_start_matches("@git:").split('#').next()?;
        let label = label.trim_end_matches(|c: char| c.is_ascii_digit() || ":-".contains(c)).replacen(':', "/", 1);
        let full = |file: &ManifestFile| format!("{}/{}", file.alias, path(file));
        let files = || self.files.iter().copied();
        files()
            .find(|file| full(file) == label)
            .or_else(|| only(files().filter(|it| full(it).ends_with(&format!("/{label}")))))
    }

    fn find(&self, file: &'a ManifestFile, quote: &str) -> Option<(lectern_types::LineRange, String)> {
        let read = || {
            let row = self.repos.iter().find(|row| row.id == file.repo)?;
            let snapshot = snapshot(row, &self.app.library, Freshness::Recent).ok()?;
            snapshot.text(snapshot.files().find(path(file))?).ok()
        };
        find_quote(self.texts.borrow_mut().entry((file.repo, path(file))).or_insert_with(read).as_deref()?, quote)
    }

    fn of_file(&self, file: &ManifestFile) -> Origin {
        let row = self.repos.iter().find(|row| row.id == file.repo);
        let (course, own) = row.and_then(|row| course_of(&self.courses, row)).unzip();
        Origin {
            course: course.map(|course| course.row.code.clone()).or_else(|| self.tutoring.course.clone()),
            source: own.or(row).map(|row| source(row, path(file))),
        }
    }
}

/// Of the file itself, where its changes were sent.
fn path(file: &ManifestFile) -> &str {
    file.path.strip_suffix(DIFF).unwrap_or(&file.path)
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}
