//! Disk use, and clearing away what is no longer needed.

use std::collections::HashSet;

use lectern_chat::{snapshot, version};
use lectern_library::{Freshness, Version};
use lectern_store::{RepoRow, Tx};
use lectern_types::{RepoId, Result};

use crate::App;
use crate::clock::DAY;
use crate::log::OrLog;
use crate::views::{CloneSize, Storage};

impl App {
    pub fn storage(&self) -> Result<Storage> {
        let repos = self.store.read(|tx| tx.repos_with_deleted())?;
        let cloned = repos.into_iter().filter(|(row, _)| matches!(version(row), Some(Version::Commit(_))));
        let sizes = cloned.map(|(row, deleted_at)| CloneSize {
            repo: row.id,
            bytes: self.library.bytes(row.id) as usize,
            global: row.node.is_none(),
            deleted: deleted_at.is_some(),
            used_at: format!("{:.0}", row.used_at),
            alias: row.alias,
            url: row.url,
        });
        let mut clones: Vec<_> = sizes.filter(|clone| clone.bytes > 0).collect();
        clones.sort_by_key(|clone| std::cmp::Reverse(clone.bytes));
        Ok(Storage {
            folder: self.environment.home.display().to_string(),
            clones,
            cache_bytes: self.library.cache_bytes() as usize,
            models_bytes: self.library.models_bytes() as usize,
            database_bytes: self.store.bytes()? as usize,
        })
    }

    /// Returns the bytes that were freed. What is being pulled or read is left for the next time.
    pub fn clean_up(&self) -> Result<usize> {
        let before = self.library.all_bytes();
        self.library.sweep(|repo| self.store.read(|tx| self.is_wanted(tx, repo)))?;
        let mut used = HashSet::new();
        for row in self.store.read(|tx| tx.repos())? {
            // What cannot be read now is counted again when it can.
            if let Ok(snapshot) = snapshot(&row, &self.library, Freshness::Recent) {
                used.extend(snapshot.entries().iter().map(|entry| entry.blob));
            }
        }
        self.library.prune_cache(&used);
        self.change(|tx| tx.set_cleaned_at(self.now()))?;
        Ok(before.saturating_sub(self.library.all_bytes()) as usize)
    }

    /// Deletes a clone now. Its repository goes back to unpulled and keeps its settings.
    pub fn free_clone(&self, repo: RepoId) -> Result<()> {
        self.end_pull(repo);
        self.stop_indexing(repo);
        self.library.remove(repo)?;
        // The clone of a deleted node has no row in sight.
        self.change(|tx| tx.repo(repo).map_or(Ok(()), |row| tx.save_repo(&RepoRow { error: None, ..row })))
    }

    pub fn set_unused_days(&self, days: u32) -> Result<()> {
        self.change(|tx| tx.set_unused_days(days))
    }

    fn is_wanted(&self, tx: &Tx<'_>, repo: RepoId) -> Result<bool> {
        let Some((row, deleted_at)) = tx.repos_with_deleted()?.into_iter().find(|(row, _)| row.id == repo) else {
            return Ok(false);
        };
        let days_since = |at| self.now().duration_since(at).as_hours() / 24;
        Ok(match (deleted_at, version(&row), tx.unused_days()?) {
            (Some(at), ..) => row.node.is_some() && days_since(at) < crate::canvas::UNDO_DAYS,
            (_, None, _) => false,
            (_, Some(Version::Folder(_)), _) | (.., 0) => true,
            (_, Some(Version::Commit(_)), days) => {
                days_since(row.used_at) < i64::from(days) || !tx.courses_with(repo)?.is_empty()
            }
        })
    }

    /// Keeps the repositories that a prompt drew on from being cleared away as unused.
    pub(crate) fn note_use<'a>(&self, repos: impl Iterator<Item = &'a RepoRow>) {
        // By the day, so that most prompts write nothing; and a prompt is no worse for this failing.
        for row in repos.filter(|row| self.now().duration_since(row.used_at) >= DAY) {
            self.store.write(|tx| tx.mark_repo_used(row.id, self.now())).or_log("note a repository's use");
        }
    }
}
