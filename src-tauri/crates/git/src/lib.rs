//! Repository addresses, host policy, fetching and reading commits.
//!
//! [`parse`] turns what a student pasted into a [`Source`]. [`fetch`] brings one commit of a remote into a bare clone,
//! and [`Objects`] reads it. Nothing is ever checked out, and the user's git configuration plays no part.

mod access;
mod address;
mod checkout;
mod compact;
mod fetch;
mod host_key;
mod libgit2;
mod objects;
mod tree;

pub use access::{Access, Credential, CredentialKind, Stored, Terminal, Wanted};
pub use address::{Host, Login, Page, Pasted, Places, Remote, Source, parse, without_credentials};
pub use checkout::{Checkout, checkout};
pub use compact::compact;
pub use fetch::{Fetched, Request, fetch, remove_unfinished};
pub use host_key::check_fingerprint;
pub use objects::{Objects, blob_id};
