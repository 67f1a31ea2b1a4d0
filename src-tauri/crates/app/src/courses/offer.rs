//! Noticing that a repository is a course's.

use std::collections::HashSet;

use lectern_chat::{is_held, snapshot};
use lectern_course::files::FileKind;
use lectern_course::indexing::Known;
use lectern_library::Freshness;
use lectern_store::{RepoRow, Tx};
use lectern_types::{Entry, Format, RepoId, Result};

use super::crawl::{crawl, evidence, name_of};
use super::listing::document_files;
use super::tracked::Tracked;
use super::{CourseOffer, Courses};

/// The text files nearest the top are enough to tell, however large the repository.
const MOST_FILES: usize = 300;

impl Courses {
    /// Present if a pulled repository looks like a course, is in none, and the offer was not declined.
    pub fn course_offer(&self, repo: RepoId) -> Result<Option<CourseOffer>> {
        let row = self.base.read(|tx| tx.repo(repo))?;
        let is_settled = self.base.read(|tx| is_settled(tx, &row))?;
        let Some(pulled) = row.pulled.as_ref().filter(|_| !is_settled && is_held(&row, &self.base.library)) else {
            return Ok(None);
        };
        if let Some((_, offer)) = self.offers.lock().get(&repo).filter(|(at, _)| *at == pulled.at) {
            return Ok(offer.clone());
        }
        let offer = Freshness::Recent.until_unchanged(|freshness| self.judge(&row, freshness))?;
        self.offers.lock().insert(repo, (pulled.at, offer.clone()));
        Ok(offer)
    }

    pub fn decline_course_offer(&self, repo: RepoId) -> Result<()> {
        self.change(|tx| tx.set_declined_course_urls(&[tx.declined_course_urls()?, vec![tx.repo(repo)?.url]].concat()))
    }

    fn judge(&self, row: &RepoRow, freshness: Freshness) -> Result<Option<CourseOffer>> {
        let snapshot = snapshot(row, &self.base.library, freshness)?;
        let is_quick = |it: &&Entry| Format::of(&it.path) == Format::Plain && FileKind::of(&it.path, it.size).is_some();
        let mut paths: Vec<&str> = snapshot.entries().iter().filter(is_quick).map(|it| &*it.path).collect();
        paths.sort_by_key(|path| path.matches('/').count());
        let nearest: HashSet<&str> = paths.into_iter().take(MOST_FILES).collect();
        let files = document_files(&snapshot, |entry| nearest.contains(&*entry.path))?;
        let name = name_of(&row.url);
        let evidence = evidence(&snapshot, &files, &name, self.base.now());
        let documents = crawl(row.id, &snapshot, &files, evidence, Known::default())?.documents;
        Ok(CourseOffer::of(&name, &documents))
    }
}

/// Whether the student has said yes or no to this address.
fn is_settled(tx: &Tx<'_>, row: &RepoRow) -> Result<bool> {
    let is_tracked = Tracked::all(tx)?.iter().flat_map(|course| &course.members).any(|(_, other)| other.url == row.url);
    Ok(is_tracked || tx.declined_course_urls()?.contains(&row.url))
}
