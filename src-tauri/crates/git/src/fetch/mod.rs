//! Brings the tip of a remote's branch into a bare clone.

mod attempts;
mod deepen;
mod over_http;
mod over_ssh;
mod policy;
mod refs;
mod transfer;
mod watch;

use std::net::IpAddr;
use std::path::Path;

use git2::Oid;
use lectern_types::{Cancel, Code, Error, Limits, Progress, PullPhase, Result};

use crate::history::Reach;
use crate::incoming::Incoming;
use crate::listing::Listing;
use crate::tree::Unlisted;
use crate::{Access, Objects, Page, Remote, failure, libgit2, seal};
pub use deepen::deepen;
pub use policy::allowed_addresses_of;
use transfer::{Answer, Transfer};
pub(crate) use watch::Watch;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub remote: &'a Remote,
    /// A branch, a tag or a commit's id. Without one, the page's, or else the remote's default branch.
    pub branch: Option<&'a str>,
    pub page: Option<&'a Page>,
    /// How many commits back it goes; 1 for the tip alone.
    pub depth: u32,
    pub access: Access<'a>,
    pub limits: Limits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fetched {
    pub commit: String,
    /// The branch or tag that was fetched, or the whole id of a commit that was asked for.
    pub branch: String,
    /// What a request without a branch would get; `None` if the remote has only tags.
    pub default_branch: Option<String>,
    /// All the remote's branches, sorted.
    pub branches: Vec<String>,
    /// The folder that the page shows, or that its file is in; `None` at the root.
    pub folder: Option<String>,
    /// The id of the credential that the server accepted, stored or from the terminal. `None` if it asked for none.
    pub worked: Option<String>,
}

/// Fetches the tip of one branch, with as much history as is asked for, into the bare clone at `clone`, which is made if it is missing
/// and replaced if it is damaged. A fetch that fails or is cancelled leaves the clone as it was.
///
/// The caller must keep other fetches out of the same clone. Readers need no lock.
pub fn fetch(clone: &Path, request: &Request, cancel: &Cancel, progress: &mut dyn FnMut(Progress)) -> Result<Fetched> {
    libgit2::configure();
    try_once(clone, request, cancel, progress).or_else(|error| {
        // A sealed clone is trusted without a check, so the failure may come from damage in it and not from the server.
        let starts_afresh =
            error.code != Code::Cancelled && Objects::open(clone).is_ok_and(|it| it.is_damaged_despite_seal());
        if starts_afresh { try_once(clone, request, cancel, progress) } else { Err(error) }
    })
}

/// Succeeds if the remote answers and has what the request names. It downloads nothing and writes nothing, so it works
/// on a full disk. `clone` only lends its configuration.
pub fn ask(clone: &Path, request: &Request, cancel: &Cancel) -> Result<()> {
    Objects::open(clone)?;
    let mut unwatched = |_: Progress| {};
    let mut watch = Watch::new(request, cancel, &mut unwatched);
    let addresses = allowed_addresses(request, &mut watch)?;
    let answer = run_transfer(request, addresses, &Transfer::new(request, clone, None).without_download(), &mut watch)?;
    // Only a download could tell whether the server still has a commit that it does not list.
    match answer.choice.is_unlisted() {
        false => Ok(()),
        true => Err(Error::new(Code::BranchNotFound, "No branch or tag of the remote is at this commit.")),
    }
}

fn allowed_addresses(request: &Request, watch: &mut Watch) -> Result<Vec<IpAddr>> {
    let remote = request.remote.clone();
    let trusted = request.access.trusted.to_vec();
    watch.over_network(move |_| policy::check(&remote, &trusted, policy::look_up))
}

fn run_transfer(request: &Request, addresses: Vec<IpAddr>, transfer: &Transfer, watch: &mut Watch) -> Result<Answer> {
    match request.remote.is_ssh() {
        true => over_ssh::run(request, addresses, transfer, watch),
        false => over_http::run(request, transfer, watch),
    }
}

fn try_once(clone: &Path, request: &Request, cancel: &Cancel, progress: &mut dyn FnMut(Progress)) -> Result<Fetched> {
    let mut watch = Watch::new(request, cancel, progress);
    watch.enter(PullPhase::Connecting);

    let addresses = allowed_addresses(request, &mut watch)?;

    let path = clone.to_owned();
    let depth = request.depth;
    let held = watch.on_disk(move || {
        let reach =
            |objects: Objects| objects.whole_head().map(|head| (head, Reach::of(&objects.repository, head, depth)));
        Ok(Objects::open(&path).ok().and_then(reach))
    })?;

    let incoming = Incoming::create(clone, held.as_ref().map(|(head, reach)| (*head, &reach.edge[..])))?;
    let base = held.as_ref().map(|(head, _)| *head);
    // A head that lacks some of its history is fetched again, and the server sends only that.
    let held = held.filter(|(_, reach)| !reach.is_short).map(|(head, _)| head);
    let transfer = Transfer::new(request, &incoming.path, held);
    let Answer { refs, choice, worked } = run_transfer(request, addresses, &transfer, &mut watch)?;

    if held != Some(choice.commit) {
        watch.enter(PullPhase::Reading);
        let download = incoming.path.clone();
        let path = clone.to_owned();
        let limits = request.limits;
        let listing = watch.on_disk(move || verify(&download, choice.commit, &path, base, &limits))?;
        let listing = listing.ok_or_else(|| failure::incomplete(request.remote))?;
        incoming.accept(choice.commit)?;
        listing.keep(clone);
        seal::set(clone);
    }

    let folder = match choice.path {
        Some(path) => Objects::open(clone)?.deepest_folder(choice.commit, &path),
        None => None,
    };
    Ok(Fetched {
        commit: choice.commit.to_string(),
        branch: choice.name,
        default_branch: refs.default_branch().map(str::to_owned),
        branches: refs.branch_names(),
        folder,
        worked,
    })
}

/// The listing of a commit that has just arrived, unless some of it is missing. Fails if it is over a limit.
///
/// libgit2 checks that a pack is well formed, but not that it holds what was asked for. `base` is the clone's commit
/// that the download builds on.
fn verify(download: &Path, commit: Oid, clone: &Path, base: Option<Oid>, limits: &Limits) -> Result<Option<Listing>> {
    let earlier = base.and_then(|base| Listing::kept(clone).filter(|kept| kept.commit == base));
    match Listing::of(&Objects::open(download)?.repository, commit, earlier, Some(limits)) {
        Err(Unlisted::TooLarge(error)) => Err(error),
        listing => Ok(listing.ok()),
    }
}
