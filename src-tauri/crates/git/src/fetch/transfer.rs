//! One exchange with the server: list its refs, choose one, download it.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use git2::{
    AutotagOption, Cred, CredentialType, Direction, ErrorClass, ErrorCode, FetchOptions, Oid, RemoteCallbacks,
    RemoteRedirect, Repository,
};
use lectern_types::{Error, Limits, Progress, PullPhase};
use url::Url;

use super::Request;
use super::refs::{Choice, Refs, commit_refused};
use super::watch::Reporter;
use crate::allowance::{self, Allowance};
use crate::failure::{self, AttemptError};
use crate::limits::{self, Limit};
use crate::{Login, Page, Remote};

/// Owns all that it needs, since it may outlive the fetch that started it.
#[derive(Clone)]
pub(super) struct Transfer {
    remote: Remote,
    branch: Option<String>,
    page: Option<Page>,
    depth: u32,
    limits: Limits,
    into: PathBuf,
    held: Option<Oid>,
    downloads: bool,
}

pub(super) struct Answer {
    pub refs: Refs,
    pub choice: Choice,
    /// The id of the credential that the server took, if it asked for one.
    pub worked: Option<String>,
}

/// What the callbacks of one conversation share.
struct Conversation<'a> {
    transfer: &'a Transfer,
    reporter: &'a Reporter,
    /// Offered once: libgit2 asks again after every refusal, until the server hangs up.
    login: Cell<Option<&'a Login>>,
    /// Why a callback ended the conversation, which libgit2 does not pass on.
    objection: Cell<Option<Error>>,
}

impl Transfer {
    pub fn new(request: &Request, into: &Path, held: Option<Oid>) -> Self {
        Self {
            remote: request.remote.clone(),
            branch: request.branch.map(str::to_owned),
            page: request.page.cloned(),
            depth: request.depth,
            limits: request.limits,
            into: into.to_owned(),
            held,
            downloads: true,
        }
    }

    pub fn without_download(self) -> Self {
        Self { downloads: false, ..self }
    }

    /// Downloads nothing when the chosen commit is the one already held.
    pub fn run(&self, url: &str, login: Option<&Login>, reporter: &Reporter) -> Result<Answer, AttemptError> {
        let conversation =
            Conversation { transfer: self, reporter, login: Cell::new(login), objection: Cell::new(None) };
        let explain = |cause| {
            conversation.objection.take().map_or_else(|| failure::explain(&cause, &self.remote), AttemptError::Failed)
        };
        let repository = Repository::open_bare(&self.into).map_err(explain)?;
        let mut remote = repository.remote_anonymous(url).map_err(explain)?;
        let most = Allowance::Total(Limit::Refs.bytes(&self.limits));
        let connection =
            allowance::within(most, || remote.connect_auth(Direction::Fetch, Some(conversation.callbacks()), None));
        let mut connection = connection.ok_or_else(|| Limit::Refs.exceeded(&self.limits))?.map_err(explain)?;

        // libgit2 reports success for a missing branch and for an empty repository, so the choice is made here.
        let refs = Refs::from_heads(connection.list().map_err(explain)?);
        let choice = refs.choose(self.branch.as_deref(), self.page.as_ref())?;

        if self.downloads && self.held != Some(choice.commit) && reporter.alive() {
            let mut options = FetchOptions::new();
            options
                .remote_callbacks(conversation.callbacks())
                .follow_redirects(RemoteRedirect::None)
                .download_tags(AutotagOption::None)
                .depth(self.depth.try_into().unwrap_or(i32::MAX));
            let download = || connection.remote().download(&[format!("+{}", choice.full_name)], Some(&mut options));
            let downloaded = allowance::within(Allowance::Each(Limit::FileSize.bytes(&self.limits)), download);
            match downloaded.ok_or_else(|| Limit::FileSize.exceeded(&self.limits))? {
                Err(cause) if choice.is_unlisted() && withholds_commit(&cause) => {
                    return Err(commit_refused(&choice.name).into());
                }
                other => other.map_err(explain)?,
            }
        }
        Ok(Answer { refs, choice, worked: None })
    }
}

impl Conversation<'_> {
    /// There is no certificate callback: TLS is left to libgit2's own checks, and SSH does not pass through it.
    fn callbacks(&self) -> RemoteCallbacks<'_> {
        let mut callbacks = RemoteCallbacks::new();
        callbacks
            .transfer_progress(|counts| self.is_within_limits(&counts) && self.reporter.progress(progress(&counts)));
        callbacks.sideband_progress(|_| self.reporter.alive());
        callbacks.credentials(|url, _, allowed| self.log_in(url, allowed));
        callbacks
    }

    fn is_within_limits(&self, counts: &git2::Progress) -> bool {
        let limits = &self.transfer.limits;
        let checked = Limit::Received.check(counts.received_bytes(), limits);
        let checked = checked.and_then(|()| limits::check_object_count(counts.total_objects(), limits));
        checked.map_err(|error| self.objection.set(Some(error))).is_ok()
    }

    fn log_in(&self, url: &str, allowed: CredentialType) -> Result<Cred, git2::Error> {
        let remote = &self.transfer.remote;
        // libgit2 follows a redirect to another port, where somebody else's server may be listening.
        if !Url::parse(url).is_ok_and(|url| url.port() == remote.host().port()) {
            self.objection.set(Some(failure::redirected(remote, "another port, which asks for a login")));
        } else if let Some(login) = self.login.take()
            && allowed.contains(CredentialType::USER_PASS_PLAINTEXT)
            && self.reporter.alive()
        {
            return Cred::userpass_plaintext(login.user(), login.token.expose());
        }
        Err(git2::Error::new(ErrorCode::Auth, ErrorClass::Callback, "no credentials left to try"))
    }
}

/// Whether the server sends only the commits that it lists, or does not have this one.
fn withholds_commit(cause: &git2::Error) -> bool {
    // libgit2 meets the server's "not our ref" where it expects the edge of the history.
    ["cannot fetch a specific object", "not our ref", "unexpected packet type"]
        .iter()
        .any(|words| cause.message().contains(words))
}

fn progress(counts: &git2::Progress) -> Progress {
    let (phase, done, total) = match counts.total_deltas() {
        0 => (PullPhase::Receiving, counts.received_objects(), counts.total_objects()),
        deltas => (PullPhase::Resolving, counts.indexed_deltas(), deltas),
    };
    Progress { phase, done, total, bytes: counts.received_bytes() }
}
