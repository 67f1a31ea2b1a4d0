//! Disk use, and clearing away what is no longer needed.

use std::collections::{HashMap, HashSet};

use lectern_chat::{snapshot, version};
use lectern_git::RepoAddress;
use lectern_library::{Freshness, Library, Version};
use lectern_store::{RepoRow, Tx};
use lectern_types::{Code, Error, RepoId, Result};

use super::{Cleaned, CloneSize, KeptClone, Repos, Storage};
use crate::clock::{DAY, days_since};
use crate::log::OrLog;
use crate::nodes::UNDO_DAYS;

impl Repos {
    pub fn storage(&self) -> Result<Storage> {
        let mut clones = Vec::new();
        for repo in self.clones() {
            let (row, deleted_at) = self.base.read(|tx| tx.repo_with_deleted_at(repo))?.unzip();
            let (alias, url) = self.name_of(repo, row.as_ref());
            clones.push(CloneSize {
                repo,
                alias,
                url,
                bytes: self.base.library.bytes(repo) as usize,
                global: row.as_ref().is_some_and(|row| row.node.is_none()),
                deleted: deleted_at.is_none_or(|at| at.is_some()),
                used_at: row.map(|row| format!("{:.0}", row.used_at)),
            });
        }
        clones.sort_by_key(|clone| (std::cmp::Reverse(clone.bytes), clone.repo));
        Ok(Storage {
            folder: self.base.environment.home.display().to_string(),
            clones,
            cache_bytes: self.base.library.cache_bytes() as usize,
            models_bytes: self.base.library.models_bytes() as usize,
            database_bytes: self.base.store.bytes()? as usize,
            backups: self.base.store.backups().into_iter().map(Into::into).collect(),
            damaged: self.base.store.damaged_folder().map(|folder| folder.display().to_string()),
        })
    }

    /// What is being pulled or read is left for the next time.
    pub fn clean_up(&self) -> Result<Cleaned> {
        let before = self.base.library.all_bytes();
        let (replaceable, kept) = self.ask_remotes()?;
        self.base.library.sweep(|repo| {
            let may_go = self.base.library.head(repo).is_none() || replaceable.contains(&repo);
            Ok(!may_go || self.base.read(|tx| self.is_wanted(tx, repo))?)
        })?;
        let mut used = HashSet::new();
        for row in self.base.read(|tx| tx.repos())? {
            // What cannot be read now is counted again when it can.
            if let Ok(snapshot) = snapshot(&row, &self.base.library, Freshness::Recent) {
                used.extend(snapshot.entries().iter().map(|entry| entry.blob));
            }
        }
        self.base.library.prune_cache(&used);
        // The disk may still be full, and the student then needs to hear what was kept.
        self.base.change(|tx| tx.set_cleaned_at(self.base.now())).or_log("note a cleanup");
        Ok(Cleaned { freed_bytes: before.saturating_sub(self.base.library.all_bytes()) as usize, kept })
    }

    fn clones(&self) -> impl Iterator<Item = RepoId> {
        Library::on_disk(&self.base.environment.home).filter(|&repo| self.base.library.head(repo).is_some())
    }

    /// Sorts the clones that are no longer wanted into those that could be pulled again, and the others.
    fn ask_remotes(&self) -> Result<(HashSet<RepoId>, Vec<KeptClone>)> {
        let (mut replaceable, mut kept) = (HashSet::new(), Vec::new());
        // A silent server is waited for once, however many clones are from it.
        let mut silent = HashMap::<_, Error>::new();
        for repo in self.clones() {
            let label = self.origin(repo, self.row_of(repo)?.as_ref());
            // A clone from format 6 has no label, and would be nameless without the database.
            label.iter().for_each(|label| self.base.library.set_label(repo, label));
            if self.base.read(|tx| self.is_wanted(tx, repo))? {
                continue;
            }
            let source = label.map(|label| RepoAddress::from_stored(&label.url));
            let server = match source {
                Some(Ok(RepoAddress::Remote(remote))) => Some(remote.endpoint().to_string()),
                _ => None,
            };
            match silent.get(&server).cloned().map_or_else(|| self.ask_remote_of(repo, true), Err) {
                Ok(()) => _ = replaceable.insert(repo),
                Err(why) => {
                    if why.code == Code::Timeout {
                        silent.insert(server, why.clone());
                    }
                    kept.push(self.kept(repo, why)?);
                }
            }
        }
        Ok((replaceable, kept))
    }

    fn is_wanted(&self, tx: &Tx<'_>, repo: RepoId) -> Result<bool> {
        let Some((row, deleted_at)) = tx.repo_with_deleted_at(repo)? else { return Ok(false) };
        let now = self.base.now();
        Ok(match (deleted_at, version(&row), tx.unused_days()?) {
            (Some(at), ..) => row.node.is_some() && days_since(at, now) < UNDO_DAYS,
            (_, None, _) => false,
            (_, Some(Version::Folder(_)), _) | (.., 0) => true,
            (_, Some(Version::Commit(_)), days) => {
                days_since(row.used_at, now) < i64::from(days) || !tx.courses_with(repo)?.is_empty()
            }
        })
    }

    /// Keeps the repositories that a prompt drew on from being cleared away as unused.
    pub(crate) fn note_use(&self, row: &RepoRow) {
        // At most once a day, so that most prompts write nothing.
        if self.base.now().duration_since(row.used_at) >= DAY {
            self.base.write(|tx| tx.mark_repo_used(row.id, self.base.now())).or_log("note a repository's use");
        }
    }
}
