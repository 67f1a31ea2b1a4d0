//! Counting each repository's tokens in the background, for its node.

use jiff::Timestamp;
use lectern_chat::{snapshot, version};
use lectern_library::{Freshness, Version};
use lectern_prompt::Verdict;
use lectern_store::RepoRow;
use lectern_types::{Error, RepoId, Result, Totals};

use crate::App;

/// A count holds for one set of rules and one commit or, for a local folder, one pull.
pub(crate) type Key = (String, Option<Version>, Option<Timestamp>);

pub(crate) struct Count {
    key: Key,
    /// Absent while it runs.
    result: Option<Result<Totals>>,
}

pub(crate) fn key(row: &RepoRow) -> Key {
    let version = version(row);
    let walked = row.pulled.as_ref().filter(|_| matches!(version, Some(Version::Folder(_)))).map(|pulled| pulled.at);
    (row.rules.clone(), version, walked)
}

impl App {
    pub(crate) fn counted(&self, row: &RepoRow) -> Option<Result<Totals>> {
        self.counts.lock().get(&row.id).filter(|count| count.key == key(row))?.result.clone()
    }

    /// Shows a failure that could not be stored, as on a full disk, until the next good pull.
    pub(crate) fn show_failure(&self, repo: RepoId, error: &Error) {
        if let Some(row) = self.store.read(|tx| tx.repo(repo)).ok().filter(|row| row.error.is_none()) {
            self.counts.lock().insert(repo, Count { key: key(&row), result: Some(Err(error.clone())) });
        }
    }

    pub(crate) fn forget_failure(&self, repo: RepoId) {
        self.counts.lock().retain(|&id, count| id != repo || !matches!(count.result, Some(Err(_))));
    }

    pub(crate) fn count_if_needed(&self, row: &RepoRow) {
        let mut counts = self.counts.lock();
        if !self.is_held(row) || counts.get(&row.id).is_some_and(|count| count.key == key(row)) {
            return;
        }
        counts.insert(row.id, Count { key: key(row), result: None });
        let row = row.clone();
        self.in_background(move |app| app.count(&row));
    }

    fn count(&self, row: &RepoRow) {
        let learn = |freshness, wanted: fn(Verdict) -> bool| {
            let snapshot = snapshot(row, &self.library, freshness)?;
            let filtered = snapshot.filtered(&row.rules);
            filtered.prepare_completion();
            snapshot.learn(&filtered.matching(wanted)).map(|()| filtered.totals())
        };
        let totals = Freshness::Recent.until_unchanged(|freshness| learn(freshness, Verdict::is_in));
        let mut counts = self.counts.lock();
        if !self.is_held(row) {
            // A clone that went meanwhile makes its repository unpulled, which is no error.
            counts.remove(&row.id);
        } else if let Some(count) = counts.get_mut(&row.id).filter(|count| count.key == key(row)) {
            count.result = Some(totals);
        }
        drop(counts);
        self.publish_repo(row.id);
        // The filter's tree also shows what the files that are out would cost. It reads them itself if this fails.
        _ = learn(Freshness::Recent, |verdict| matches!(verdict, Verdict::Out(_)));
    }
}
