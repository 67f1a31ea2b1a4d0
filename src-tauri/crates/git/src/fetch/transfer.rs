//! The conversation with the server: list its refs, choose one, download it.

use std::path::{Path, PathBuf};

use git2::{
    AutotagOption, Cred, CredentialType, Direction, ErrorClass, ErrorCode, FetchOptions, Oid, RemoteCallbacks,
    RemoteRedirect, Repository,
};
use lectern_types::{Progress, PullPhase, Result};

use super::refs::{Choice, Refs};
use super::watch::Reporter;
use super::{Request, failure};
use crate::{Page, Remote};

/// Owns all that it needs, since it may outlive the fetch that started it.
pub(super) struct Transfer {
    remote: Remote,
    branch: Option<String>,
    page: Option<Page>,
    into: PathBuf,
    held: Option<Oid>,
}

impl Transfer {
    pub fn new(request: &Request, into: &Path, held: Option<Oid>) -> Self {
        Self {
            remote: request.remote.clone(),
            branch: request.branch.map(str::to_owned),
            page: request.page.cloned(),
            into: into.to_owned(),
            held,
        }
    }

    /// Downloads nothing when the chosen commit is the one already held.
    pub fn run(&self, reporter: &Reporter) -> Result<(Refs, Choice)> {
        let explain = |cause| failure::explain(&cause, &self.remote);
        let repository = Repository::open_bare(&self.into).map_err(explain)?;
        let mut remote = repository.remote_anonymous(&self.remote.to_string()).map_err(explain)?;
        let mut connection =
            remote.connect_auth(Direction::Fetch, Some(self.callbacks(reporter)), None).map_err(explain)?;

        // libgit2 reports success for a missing branch and for an empty repository, so the choice is made here.
        let refs = Refs::from_heads(connection.list().map_err(explain)?);
        let choice = refs.choose(self.branch.as_deref(), self.page.as_ref())?;

        if self.held != Some(choice.commit) && reporter.alive() {
            let mut options = FetchOptions::new();
            options
                .remote_callbacks(self.callbacks(reporter))
                .follow_redirects(RemoteRedirect::None)
                .download_tags(AutotagOption::None)
                .depth(1);
            connection.remote().download(&[format!("+{}", choice.full_name)], Some(&mut options)).map_err(explain)?;
        }
        Ok((refs, choice))
    }

    fn callbacks<'a>(&'a self, reporter: &'a Reporter) -> RemoteCallbacks<'a> {
        let mut callbacks = RemoteCallbacks::new();
        callbacks.transfer_progress(|counts| reporter.progress(progress(&counts)));
        callbacks.sideband_progress(|_| reporter.alive());

        // libgit2 asks again after every refusal, until the server hangs up.
        let mut agent_user = self.remote.scheme().ssh_user();
        callbacks.credentials(move |_, _, allowed| match agent_user.take() {
            Some(user) if allowed.contains(CredentialType::SSH_KEY) && reporter.alive() => {
                Cred::ssh_key_from_agent(user)
            }
            _ => Err(git2::Error::new(ErrorCode::Auth, ErrorClass::Callback, "no credentials left to try")),
        });
        callbacks
    }
}

fn progress(counts: &git2::Progress) -> Progress {
    let (phase, done, total) = match counts.total_deltas() {
        0 => (PullPhase::Receiving, counts.received_objects(), counts.total_objects()),
        deltas => (PullPhase::Resolving, counts.indexed_deltas(), deltas),
    };
    Progress { phase, done, total, bytes: counts.received_bytes() }
}
