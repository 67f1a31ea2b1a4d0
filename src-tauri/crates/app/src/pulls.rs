//! Pulling: one job at a time for each repository, which anyone may watch, wait for or cancel.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use lectern_git::{Page, Source};
use lectern_library::{Library, Pull, PullOutcome};
use lectern_prompt::folder_rule;
use lectern_store::{Pulled, RepoRow};
use lectern_types::{Cancel, Code, Error, Progress, RepoId, Result};
use parking_lot::Mutex;
use serde::Serialize;

use crate::App;

/// The window hears of a transfer's progress at most this often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

/// A caller's hold on a pull that it waits for.
pub struct Watch<'a> {
    pub cancel: &'a Cancel,
    pub progress: &'a mut dyn FnMut(Progress),
}

#[derive(Clone, Debug, Serialize)]
pub struct PullReport {
    /// A local folder may have none.
    pub commit: Option<String>,
    pub changed: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Job {
    pub cancel: Cancel,
    progress: Mutex<Progress>,
    succeeded: OnceLock<bool>,
}

impl App {
    /// Starts a pull, or joins the one under way, and waits for it.
    pub fn pull(&self, repo: RepoId) -> Result<bool> {
        self.store.read(|tx| tx.repo(repo))?;
        let (job, new) = self.job(repo);
        if new {
            self.publish_repo(repo);
            self.run_job(repo, &job);
        }
        Ok(*job.succeeded.wait())
    }

    pub fn cancel_pull(&self, repo: RepoId) -> Result<()> {
        self.pulls.lock().get(&repo).inspect(|job| job.cancel.cancel());
        Ok(())
    }

    /// Pulls on the caller's thread and stores the outcome, good or bad. A cancelled pull leaves no trace.
    pub fn pull_watched(&self, repo: RepoId, watch: Watch<'_>) -> Result<PullReport> {
        let before = self.store.read(|tx| tx.repo(repo))?;
        let outcome = self.fetch(&self.library, &before, watch);
        self.store.write(|tx| {
            let mut row = tx.repo(repo)?;
            match &outcome {
                _ if (&row.url, &row.branch) != (&before.url, &before.branch) => return Ok(()),
                Err(error) if error.code == Code::Cancelled => return Ok(()),
                Err(error) => row.error = Some(error.clone()),
                Ok(outcome) => record(&mut row, outcome),
            }
            tx.save_repo(&row)
        })?;
        outcome.map(|outcome| PullReport { commit: outcome.commit, changed: outcome.changed })
    }

    /// Shows a repository that was just added, already pulling.
    pub(crate) fn pull_new_repo(&self, repo: RepoId) -> Result<()> {
        let (job, _) = self.job(repo);
        let shown = self.publish_workspace();
        self.in_background(move |app| app.run_job(repo, &job));
        shown
    }

    /// Cancels a pull and waits until it has let go.
    pub(crate) fn end_pull(&self, repo: RepoId) {
        let job = self.pulls.lock().get(&repo).cloned();
        if let Some(job) = job {
            job.cancel.cancel();
            job.succeeded.wait();
        }
    }

    pub(crate) fn progress(&self, repo: RepoId) -> Option<Progress> {
        self.pulls.lock().get(&repo).map(|job| *job.progress.lock())
    }

    /// Brings a repository's files into a library. Its row is the caller's to change.
    pub(crate) fn fetch(&self, library: &Library, row: &RepoRow, watch: Watch<'_>) -> Result<PullOutcome> {
        // An address that was kept although it is bad gives its own error again.
        let source = Source::from_stored(&row.url).or_else(|_| self.parse(&row.url).map(|pasted| pasted.source))?;
        let page: Option<Page> = row.page.clone().and_then(|page| serde_json::from_value(page).ok());
        let pull = Pull {
            repo: row.id,
            source: &source,
            branch: row.branch.as_deref(),
            page: page.as_ref(),
            previous: row.pulled.as_ref().and_then(|pulled| pulled.commit.as_deref()),
            trusted: &self.trusted_hosts()?.iter().filter_map(|host| host.parse().ok()).collect::<Vec<_>>(),
        };
        library.pull(&pull, watch.cancel, watch.progress)
    }

    /// A repository's job, and whether it is new, and so the caller's to run.
    fn job(&self, repo: RepoId) -> (Arc<Job>, bool) {
        let mut pulls = self.pulls.lock();
        let new = !pulls.contains_key(&repo);
        (pulls.entry(repo).or_default().clone(), new)
    }

    fn run_job(&self, repo: RepoId, job: &Job) {
        let mut told: Option<Instant> = None;
        let mut progress = |now: Progress| {
            let before = std::mem::replace(&mut *job.progress.lock(), now);
            if before.phase != now.phase || told.is_none_or(|at| at.elapsed() >= PROGRESS_INTERVAL) {
                told = Some(Instant::now());
                self.publish_repo(repo);
            }
        };
        // Whatever happens, the node must leave the pulling state and those who wait must wake.
        let watch = Watch { cancel: &job.cancel, progress: &mut progress };
        let outcome = catch_unwind(AssertUnwindSafe(|| self.pull_watched(repo, watch)))
            .unwrap_or_else(|_| Err(Error::new(Code::Internal, "The pull failed unexpectedly.").hint("Try again.")));
        if let Err(error) = &outcome
            && error.code != Code::Cancelled
        {
            self.show_failure(repo, error);
        }
        self.pulls.lock().remove(&repo);
        self.publish_repo(repo);
        job.succeeded.get_or_init(|| outcome.is_ok());
    }
}

/// Notes a good pull in a repository's row.
pub(crate) fn record(row: &mut RepoRow, outcome: &PullOutcome) {
    let PullOutcome { commit, branch, default_branch, branches, folder, .. } = outcome.clone();
    if row.page.take().is_some() {
        row.branch = branch.clone().filter(|branch| Some(branch) != default_branch.as_ref());
    }
    if let Some(rule) = folder.map(|folder| folder_rule(&folder)).filter(|rule| !row.rules.lines().any(|r| r == rule)) {
        row.rules = row.rules.lines().chain([rule.as_str()]).flat_map(|line| [line, "\n"]).collect();
    }
    row.used_at = Timestamp::now();
    row.pulled = Some(Pulled { at: row.used_at, commit, branch, default_branch, branches });
    row.error = None;
}
