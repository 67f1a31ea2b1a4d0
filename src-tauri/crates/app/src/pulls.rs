//! Pulling: one job at a time for each repository, which anyone may watch, wait for or cancel.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use lectern_library::PullOutcome;
use lectern_prompt::folder_rule;
use lectern_store::{Attempt, Pulled, RepoRow};
use lectern_types::{Cancel, Code, Error, Progress, PullPhase, RepoId, Result};
use parking_lot::Mutex;
use serde::Serialize;

use crate::App;
use crate::clock::Pace;
use crate::log::OrLog;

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
    automatic: bool,
    progress: Mutex<Progress>,
    succeeded: OnceLock<bool>,
}

impl App {
    /// Starts a pull, or joins the one under way, and waits for it.
    pub fn pull(&self, repo: RepoId) -> Result<bool> {
        self.store.read(|tx| tx.repo(repo))?;
        // A check that nobody asked for may ask nobody for a login, and shows nothing: it makes way.
        if self.pulls.lock().get(&repo).is_some_and(|job| job.automatic) {
            self.end_pull(repo);
        }
        let (job, new) = self.job(repo, false);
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
        self.pull_and_store(repo, watch, false).inspect(|_| self.read_courses_with(repo))
    }

    fn pull_and_store(&self, repo: RepoId, watch: Watch<'_>, automatic: bool) -> Result<PullReport> {
        let before = self.store.read(|tx| tx.repo(repo))?;
        let store = |change: &dyn Fn(&mut RepoRow)| {
            self.store.write(|tx| {
                let mut row = tx.repo(repo)?;
                if (&row.url, &row.branch) != (&before.url, &before.branch) {
                    return Err(Error::new(Code::Cancelled, "The address or the branch was changed during the pull."));
                }
                change(&mut row);
                tx.save_repo(&row)
            })
        };
        let mut keep = |outcome: &PullOutcome| store(&|row| record(row, outcome, self.now(), automatic));
        let outcome = self.fetch(&self.library, &before, watch, automatic, &mut keep).inspect_err(|error| {
            if error.code != Code::Cancelled {
                // If even this cannot be stored, the pull's own failure is still the one to report.
                store(&|row| record_failure(row, error, self.now(), automatic)).or_log("store a pull's failure");
            }
        })?;
        Ok(PullReport { commit: outcome.commit, changed: outcome.changed })
    }

    /// Auto Pull's check. It is left out if a pull is under way.
    pub(crate) fn pull_quietly(&self, repo: RepoId) {
        if let (job, true) = self.job(repo, true) {
            self.run_job(repo, &job);
        }
    }

    /// Shows a repository that was just added, already pulling.
    pub(crate) fn pull_new_repo(&self, repo: RepoId) -> Result<()> {
        let (job, new) = self.job(repo, false);
        self.save_pasted_tokens_soon();
        let shown = self.publish_workspace();
        if new {
            self.in_background(move |app| app.run_job(repo, &job));
        }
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

    /// An automatic check shows only once it has something to fetch.
    pub(crate) fn progress(&self, repo: RepoId) -> Option<Progress> {
        let job = self.pulls.lock().get(&repo)?.clone();
        let progress = *job.progress.lock();
        (!job.automatic || progress.phase != PullPhase::Connecting).then_some(progress)
    }

    /// A repository's job, and whether it is new, and so the caller's to run.
    fn job(&self, repo: RepoId, automatic: bool) -> (Arc<Job>, bool) {
        let mut pulls = self.pulls.lock();
        let new = !pulls.contains_key(&repo);
        (pulls.entry(repo).or_insert_with(|| Arc::new(Job { automatic, ..Job::default() })).clone(), new)
    }

    fn run_job(&self, repo: RepoId, job: &Job) {
        let mut pace = Pace::default();
        let mut progress = |now: Progress| {
            let before = std::mem::replace(&mut *job.progress.lock(), now);
            if pace.is_due() || before.phase != now.phase {
                self.publish_repo(repo);
            }
        };
        // Whatever happens, the node must leave the pulling state and those who wait must wake.
        let watch = Watch { cancel: &job.cancel, progress: &mut progress };
        let outcome = catch_unwind(AssertUnwindSafe(|| self.pull_and_store(repo, watch, job.automatic)))
            .unwrap_or_else(|_| Err(Error::new(Code::Internal, "The pull failed unexpectedly.").hint("Try again.")));
        match &outcome {
            Ok(_) => self.forget_failure(repo),
            Err(error) if error.code != Code::Cancelled => self.show_failure(repo, error),
            Err(_) => {}
        }
        self.pulls.lock().remove(&repo);
        self.publish_repo(repo);
        job.succeeded.get_or_init(|| outcome.is_ok());
        self.read_courses_with(repo);
    }
}

/// Notes a good pull in a repository's row.
pub(crate) fn record(row: &mut RepoRow, outcome: &PullOutcome, now: Timestamp, automatic: bool) {
    let PullOutcome { commit, branch, default_branch, branches, folder, login, .. } = outcome.clone();
    if row.page.take().is_some() {
        row.branch = branch.clone().filter(|branch| Some(branch) != default_branch.as_ref());
    }
    let mut folders = row.pulled.take().map(|pulled| pulled.folders).unwrap_or_default();
    folders.extend(folder.clone().filter(|folder| !folders.contains(folder)));
    if let Some(rule) = folder.map(|folder| folder_rule(&folder)).filter(|rule| !row.rules.lines().any(|r| r == rule)) {
        row.rules = row.rules.lines().chain([rule.as_str()]).flat_map(|line| [line, "\n"]).collect();
    }
    if !automatic {
        row.used_at = now;
    }
    row.pulled = Some(Pulled { at: now, commit, branch, default_branch, branches, folders });
    (row.error, row.login, row.attempt) = (None, login, Some(Attempt { at: now, failures: 0, automatic }));
}

fn record_failure(row: &mut RepoRow, error: &Error, now: Timestamp, automatic: bool) {
    let failures = row.attempt.map_or(0, |attempt| attempt.failures).saturating_add(1);
    (row.error, row.attempt) = (Some(error.clone()), Some(Attempt { at: now, failures, automatic }));
}
