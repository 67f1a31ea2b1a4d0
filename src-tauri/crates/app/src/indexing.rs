//! Indexing each repository in the background once it has been counted, with progress for its node.

use std::time::{Duration, Instant};

use lectern_chat::snapshot;
use lectern_library::Freshness;
use lectern_store::RepoRow;
use lectern_types::{Cancel, IndexPhase, Indexing, RepoId, Result, SearchModel};
use parking_lot::Mutex;

use crate::clock::Pace;
use crate::log::OrLog;
use crate::{App, counts};

/// Less work than this shows only if it lasts, so that a small pull does not flicker.
const MUCH: usize = 200;
const LASTING: Duration = Duration::from_millis(300);

pub(crate) struct Job {
    key: (counts::Key, Option<SearchModel>),
    pub cancel: Cancel,
    progress: Option<Indexing>,
}

impl App {
    /// How many times a file has been read for its text since the data folder was opened.
    pub fn files_read(&self) -> usize {
        self.library.files_read()
    }

    pub(crate) fn indexing(&self, repo: RepoId) -> Option<Indexing> {
        self.indexing.lock().get(&repo).filter(|job| !job.cancel.is_cancelled())?.progress
    }

    pub(crate) fn index_if_needed(&self, row: &RepoRow, model: Option<SearchModel>) {
        let (key, counted) = ((counts::key(row), model.clone()), matches!(self.counted(row), Some(Ok(_))));
        let mut jobs = self.indexing.lock();
        if jobs.get(&row.id).is_some_and(|job| job.key == key && !job.cancel.is_cancelled()) {
            return;
        }
        jobs.remove(&row.id).inspect(|outdated| outdated.cancel.cancel());
        if counted {
            let (row, cancel) = (row.clone(), Cancel::default());
            jobs.insert(row.id, Job { key, cancel: cancel.clone(), progress: None });
            self.in_background(move |app| app.run_indexing(&row, model.as_ref(), &cancel));
        }
    }

    /// For a repository that is being removed.
    pub(crate) fn stop_indexing(&self, repo: RepoId) {
        self.indexing.lock().get(&repo).inspect(|job| job.cancel.cancel());
    }

    fn run_indexing(&self, row: &RepoRow, model: Option<&SearchModel>, cancel: &Cancel) {
        let show = |progress| {
            let mut jobs = self.indexing.lock();
            let job = jobs.get_mut(&row.id).filter(|_| !cancel.is_cancelled());
            let changed = job.is_some_and(|job| std::mem::replace(&mut job.progress, progress) != progress);
            drop(jobs);
            if changed {
                self.publish_repo(row.id);
            }
        };
        let (start, pace) = (Instant::now(), Mutex::new(Pace::default()));
        let watch = |progress: Indexing| {
            // The lock is held while it is shown, so that an older count never follows a newer one.
            if (progress.total - progress.done >= MUCH || start.elapsed() >= LASTING)
                && let Some(mut pace) = pace.try_lock()
                && pace.is_due()
            {
                show(Some(progress));
            }
            cancel.check()
        };
        // A search meets the same fault, and reports it.
        self.index(row, model, true, &watch).or_log("index a repository");
        show(None);
    }

    /// Finishes a repository's index. An error of `watch` ends the work, and what is done by then is kept.
    pub(crate) fn index(
        &self,
        row: &RepoRow,
        model: Option<&SearchModel>,
        in_background: bool,
        watch: &(dyn Fn(Indexing) -> Result<()> + Sync),
    ) -> Result<()> {
        Freshness::Recent.until_unchanged(|freshness| {
            let snapshot = snapshot(row, &self.library, freshness)?;
            let files = snapshot.included(&row.rules);
            snapshot.index(&files, &|done| watch(Indexing { phase: IndexPhase::Reading, done, total: files.len() }))?;
            let Some(model) = model.map(|model| self.library.sentence_model(model)) else { return Ok(()) };
            let watch = |done, total| watch(Indexing { phase: IndexPhase::Embedding, done, total });
            snapshot.embed_prose(&snapshot.included(&row.rules), &model, in_background, &watch)
        })
    }
}
