//! Repository addresses, host policy, logging in, fetching and reading commits.
//!
//! [`parse`] turns what a student pasted into a [`RepoAddress`]. [`fetch`] brings one commit of a remote into a bare clone,
//! and [`Objects`] reads it. Nothing is ever checked out, and of the user's git configuration only the credential
//! helper plays a part.

mod access;
mod address;
mod allowance;
mod candidates;
mod changes;
mod compact;
mod failure;
mod fetch;
mod history;
mod host_key;
mod ignores;
mod incoming;
mod libgit2;
mod limits;
mod listing;
mod objects;
mod rename;
mod seal;
mod sidecar;
mod ssh;
mod tree;

pub use access::{Access, Credential, Terminal};
pub use address::{
    BaseFolders, Host, Login, Page, Pasted, Remote, RepoAddress, parse, without_credentials, without_www,
};
pub use changes::Change;
pub use compact::compact;
pub use fetch::{Fetched, Request, allowed_addresses_of, ask, deepen, fetch};
pub use history::{Commit, History, Log};
pub use host_key::check_fingerprint;
pub use ignores::{IgnoreStatus, Ignores, UserSettings};
pub use incoming::remove_unfinished;
pub use objects::{Objects, blob_id};
pub use rename::rename;
pub use sidecar::Sidecar;
