//! What follows a pull: counting the repository's tokens, indexing it for search, and reading its courses.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lectern_chat::{snapshot, version};
use lectern_library::{Freshness, Version};
use lectern_prompt::Verdict;
use lectern_store::{RepoRow, Tx};
use lectern_types::{Cancel, Error, IndexPhase, Indexing, RepoId, Result, SearchModel, Totals};

use super::{Basis, Prepared, Repos};
use crate::base::Changed;
use crate::jobs::{Job, Watch, catching_panics};
use crate::log::OrLog;

/// Indexing of fewer files than this is shown only if it lasts, so that a small pull does not flicker.
const MANY_FILES: usize = 200;
const LASTING: Duration = Duration::from_millis(300);
/// How many files are counted between two looks at the job's cancel.
const COUNTED_AT_ONCE: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    Foreground,
    Background,
}

impl Repos {
    /// The courses are read beside the count and the index, so that no deadline waits for a repository to be embedded.
    pub(super) fn after_pull(self: &Arc<Self>, repo: RepoId) {
        self.prepare(|tx| Ok(vec![tx.repo(repo)?]));
        self.courses.read_courses_with(repo);
    }

    /// Writes a change that may bring a repository into view, delete it, or change which of its files are in.
    pub(crate) fn change<T>(self: &Arc<Self>, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let result = self.base.write(work)?;
        self.prepare_open_canvas();
        self.base.announce(Changed::Workspace).map(|()| result)
    }

    pub(crate) fn prepare_open_canvas(self: &Arc<Self>) {
        self.prepare(|tx| tx.pulled_repos(tx.open_canvas()?.id));
    }

    /// Starts to count and index each of these repositories, unless that is done or under way for its present state.
    fn prepare(self: &Arc<Self>, repos: impl FnOnce(&Tx<'_>) -> Result<Vec<RepoRow>>) {
        if !self.base.environment.stays_open {
            return;
        }
        // Inside the transaction, so that a job for an older state never replaces one for a newer.
        let started = self.base.read(|tx| {
            self.forget_gone(tx);
            let search_model = tx.search_model()?;
            repos(tx)?.into_iter().for_each(|row| self.prepare_one(row, search_model.clone()));
            Ok(())
        });
        started.or_log("start to count a repository");
    }

    /// Stops the work on each repository that has been deleted, or has lost its clone. A failure stays to be shown.
    fn forget_gone(&self, tx: &Tx<'_>) {
        let is_gone = |repo| !tx.repo(repo).is_ok_and(|row| self.is_held(&row));
        let mut all = self.prepared.lock();
        let gone = all.extract_if(|&repo, known| !matches!(known.totals, Some(Err(_))) && is_gone(repo));
        gone.for_each(|(repo, _)| self.preparing.cancel(repo));
    }

    fn prepare_one(self: &Arc<Self>, row: RepoRow, search_model: Option<SearchModel>) {
        let mut all = self.prepared.lock();
        let known = all.get(&row.id).filter(|known| known.basis == basis(&row));
        if known.is_some_and(|known| known.search_model == search_model) || !self.is_held(&row) {
            return;
        }
        let totals = known.and_then(|known| known.totals.clone());
        all.insert(row.id, Prepared { basis: basis(&row), totals, search_model: search_model.clone() });
        self.preparing.cancel(row.id);
        let job = self.preparing.start_beside(row.id, None, &Cancel::default());
        let repos = self.clone();
        self.base.background.spawn(move || {
            // The node shows a failed count, and a search that meets a failed index reports it.
            job.run(|job| repos.count_and_index(&row, search_model.as_ref(), job)).or_log("index a repository");
        });
    }

    fn count_and_index(
        &self,
        row: &RepoRow,
        model: Option<&SearchModel>,
        job: &Job<RepoId, Option<Indexing>>,
    ) -> Result<()> {
        let totals = catching_panics(|| self.count(row, Verdict::is_in, job.cancel()));
        job.cancel().check()?;
        self.keep_totals(row, totals.clone());
        job.report_now(None);
        totals?;

        let start = Instant::now();
        let progress = |progress: Indexing| {
            if progress.total - progress.done >= MANY_FILES || start.elapsed() >= LASTING {
                job.report(Some(progress));
            }
        };
        let indexed =
            self.index(row, model, Priority::Background, &Watch { cancel: job.cancel().clone(), progress: &progress });
        if self.preparing.progress(row.id).flatten().is_some() {
            job.report_now(None);
        }
        // The filter's tree also shows what the files that are out would cost.
        indexed.and(self.count(row, |verdict| matches!(verdict, Verdict::Out(_)), job.cancel()).map(drop))
    }

    /// Counts the files whose verdict is `wanted`, and gives the totals of those that are in.
    fn count(&self, row: &RepoRow, wanted: fn(Verdict) -> bool, cancel: &Cancel) -> Result<Totals> {
        Freshness::Recent.until_unchanged(|freshness| {
            let snapshot = snapshot(row, &self.base.library, freshness)?;
            let filtered = snapshot.filtered(&row.rules);
            filtered.prepare_completion();
            for files in filtered.matching(wanted).chunks(COUNTED_AT_ONCE) {
                cancel.check()?;
                snapshot.learn(files)?;
            }
            Ok(filtered.totals())
        })
    }

    /// Finishes a repository's index. What is done by the time of a cancel is kept.
    pub(super) fn index(
        &self,
        row: &RepoRow,
        model: Option<&SearchModel>,
        priority: Priority,
        watch: &Watch<'_, Indexing>,
    ) -> Result<()> {
        let report = |phase, done, total| {
            (watch.progress)(Indexing { phase, done, total });
            watch.cancel.check()
        };
        Freshness::Recent.until_unchanged(|freshness| {
            let snapshot = snapshot(row, &self.base.library, freshness)?;
            let files = snapshot.included(&row.rules);
            snapshot.index(&files, &|done| report(IndexPhase::Reading, done, files.len()))?;
            let Some(model) = model.map(|model| self.base.library.sentence_model(model)) else { return Ok(()) };
            let report = |done, total| report(IndexPhase::Embedding, done, total);
            snapshot.embed_prose(&snapshot.included(&row.rules), &model, priority == Priority::Background, &report)
        })
    }

    fn keep_totals(&self, row: &RepoRow, totals: Result<Totals>) {
        let mut all = self.prepared.lock();
        if !self.is_held(row) {
            // A clone that went meanwhile makes its repository unpulled, which is no error.
            all.remove(&row.id);
        } else if let Some(known) = all.get_mut(&row.id).filter(|known| known.basis == basis(row)) {
            known.totals = Some(totals);
        }
    }

    /// Absent while the repository is being counted.
    pub(crate) fn counted(&self, row: &RepoRow) -> Option<Result<Totals>> {
        self.prepared.lock().get(&row.id).filter(|known| known.basis == basis(row))?.totals.clone()
    }

    /// Shows a failure that could not be stored, as on a full disk, until the next good pull.
    pub(crate) fn show_failure(&self, repo: RepoId, error: &Error) {
        let stored = self.base.read(|tx| Ok((tx.repo(repo)?, tx.search_model()?)));
        if let Some((row, search_model)) = stored.ok().filter(|(row, _)| row.error.is_none()) {
            let totals = Some(Err(error.clone()));
            self.prepared.lock().insert(repo, Prepared { basis: basis(&row), totals, search_model });
        }
    }

    pub(super) fn forget_failure(&self, repo: RepoId) {
        self.prepared.lock().retain(|&id, known| id != repo || !matches!(known.totals, Some(Err(_))));
    }
}

fn basis(row: &RepoRow) -> Basis {
    let version = version(row);
    let walked_at = row.pulled.as_ref().filter(|_| matches!(version, Some(Version::Folder(_)))).map(|pulled| pulled.at);
    Basis { rules: row.rules.clone(), version, walked_at }
}
