//! Auto Pull: checking remotes in the background.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use lectern_chat::version;
use lectern_library::Version;
use lectern_store::{Attempt, RepoRow};
use lectern_types::{Code, Error, RepoId, Result};

use super::{Occasion, Repos};
use crate::clock::is_within;

const AT_ONCE: usize = 2;
const SHORTEST_GAP: SignedDuration = SignedDuration::from_mins(1);
const LONGEST_BACK_OFF: SignedDuration = SignedDuration::from_hours(1);
/// A background check comes after one to two times this, by the repository's id, so that checks are spread out.
const BACKGROUND_GAP: SignedDuration = SignedDuration::from_hours(6);

impl Repos {
    /// Queues a check of each repository that is due one, and returns at once.
    pub(crate) fn auto_pull<'a>(self: &Arc<Self>, repos: impl IntoIterator<Item = &'a RepoRow>, occasion: Occasion) {
        for row in repos.into_iter().filter(|row| self.is_due(row, occasion)) {
            let mut queue = self.auto_pulls.lock();
            if queue.waiting.iter().all(|&(repo, _)| repo != row.id) {
                queue.waiting.push_back((row.id, occasion));
            }
            if queue.workers < AT_ONCE {
                queue.workers += 1;
                let repos = self.clone();
                self.base.background.spawn(move || repos.drain_queue());
            }
        }
    }

    fn drain_queue(self: &Arc<Self>) {
        loop {
            let mut queue = self.auto_pulls.lock();
            let Some((repo, occasion)) = queue.waiting.pop_front() else { return queue.workers -= 1 };
            drop(queue);
            if !self.base.background.closing.is_cancelled() && self.claim(repo, occasion) == Ok(true) {
                self.pull_automatically(repo);
            }
        }
    }

    /// Notes the check before it starts, so that neither the next keystroke nor another process starts one more.
    fn claim(&self, repo: RepoId, occasion: Occasion) -> Result<bool> {
        self.base.write(|tx| {
            let mut row = tx.repo(repo)?;
            if !self.is_due(&row, occasion) {
                return Ok(false);
            }
            let at = self.base.now();
            row.attempt.get_or_insert(Attempt { at, failures: 0, automatic: true }).at = at;
            tx.save_repo(&row).map(|()| true)
        })
    }

    /// Only a clone is kept up to date. A first pull is the student's to ask for, and a local folder is always current.
    fn is_due(&self, row: &RepoRow, occasion: Occasion) -> bool {
        let cloned = || matches!(version(row), Some(Version::Commit(_))) && self.is_held(row);
        row.auto_pull && has_waited(row, occasion, self.base.now()) && cloned()
    }
}

pub(crate) fn next_background_check(row: &RepoRow) -> Option<Timestamp> {
    row.attempt.filter(|_| row.auto_pull)?.at.checked_add(background_gap(row)).ok()
}

fn background_gap(row: &RepoRow) -> SignedDuration {
    BACKGROUND_GAP + BACKGROUND_GAP.mul_f64(row.id.share())
}

fn has_waited(row: &RepoRow, occasion: Occasion, now: Timestamp) -> bool {
    let Some(attempt) = row.attempt else { return true };
    let gap = match occasion {
        Occasion::Use => (SHORTEST_GAP * 2i32.pow(attempt.failures.min(10))).min(LONGEST_BACK_OFF),
        Occasion::Background => background_gap(row),
    };
    !is_within(attempt.at, now, gap)
}

/// Whether the error may go away by itself. After a check that fails so, the repository is stale and not in error.
/// The host and certificate errors count, since a Wi-Fi sign-in page causes them for every host.
pub(crate) fn is_transient(error: &Error) -> bool {
    matches!(error.code, Code::Network | Code::Timeout | Code::Certificate | Code::HostNotAllowed | Code::VaultLocked)
}
