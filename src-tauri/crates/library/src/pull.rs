//! Bringing a repository up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use lectern_git::{Access, Host, Objects, Page, Request, Source};
use lectern_types::{Cancel, Error, Limits, Progress, PullPhase, RepoId, Result};

use crate::{Freshness, Library, Snapshot, Version};

pub struct Pull<'a> {
    pub repo: RepoId,
    pub source: &'a Source,
    pub branch: Option<&'a str>,
    pub page: Option<&'a Page>,
    /// The commit of the last good pull.
    pub previous: Option<&'a str>,
    pub trusted: &'a [Host],
}

#[derive(Clone, Debug, Default)]
pub struct PullOutcome {
    /// A local folder may have no commit or branch.
    pub commit: Option<String>,
    pub branch: Option<String>,
    pub default_branch: Option<String>,
    pub branches: Vec<String>,
    /// The folder that a pasted page showed.
    pub folder: Option<String>,
    /// The paths that were added, changed or removed, sorted.
    pub changed: Vec<String>,
}

impl Library {
    /// Returns once the new snapshot can be read. A failure leaves the previous one as it was.
    pub fn pull(&self, pull: &Pull<'_>, cancel: &Cancel, progress: &mut dyn FnMut(Progress)) -> Result<PullOutcome> {
        let _lock = self.lock(pull.repo, cancel)?;
        fs::create_dir_all(&self.repos).map_err(|cause| Error::io("create", &self.repos, cause))?;
        let place = self.place(pull.repo);
        let reading = Progress { phase: PullPhase::Reading, ..Progress::default() };
        match pull.source {
            Source::Remote(remote) => {
                let Pull { branch, page, trusted, .. } = *pull;
                let access = Access { trusted, ..Access::default() };
                let request = Request { remote, branch, page, access, limits: Limits::default() };
                let fetched = lectern_git::fetch(&place, &request, cancel, progress)?;
                progress(reading);
                let snapshot = self.snapshot(pull.repo, &Version::Commit(fetched.commit.clone()), Freshness::Now)?;
                let objects = Objects::open(&place)?;
                let changed = match pull.previous.filter(|previous| objects.has_commit(previous)) {
                    Some(previous) => objects.changed(previous, &fetched.commit)?,
                    None => snapshot.entries().iter().map(|entry| entry.path.clone()).collect(),
                };
                let lectern_git::Fetched { commit, branch, default_branch, branches, folder, .. } = fetched;
                Ok(PullOutcome {
                    commit: Some(commit),
                    branch: Some(branch),
                    default_branch,
                    branches,
                    folder,
                    changed,
                })
            }
            Source::Folder(root) => {
                progress(reading);
                let snapshot = self.snapshot(pull.repo, &Version::Folder(root.clone()), Freshness::Now)?;
                cancel.check()?;
                let changed = changed_since_last_pull(&place, &snapshot)?;
                let checkout = lectern_git::checkout(root);
                Ok(PullOutcome { commit: checkout.commit, branch: checkout.branch, changed, ..PullOutcome::default() })
            }
        }
    }
}

/// A local folder has no history of ours, so each pull leaves a list of its blobs for the next to compare with.
fn changed_since_last_pull(place: &Path, snapshot: &Snapshot) -> Result<Vec<String>> {
    let path = place.join("blobs.json");
    let before: BTreeMap<String, String> =
        fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
    let now: BTreeMap<String, String> =
        snapshot.entries().iter().map(|entry| (entry.path.clone(), entry.blob.to_string())).collect();
    let write = || fs::create_dir_all(place).and_then(|()| fs::write(&path, serde_json::to_vec(&now)?));
    write().map_err(|cause| Error::io("write", &path, cause))?;
    let changed: BTreeSet<_> = before.keys().chain(now.keys()).filter(|&p| before.get(p) != now.get(p)).collect();
    Ok(changed.into_iter().cloned().collect())
}
