//! Repository addresses, host policy, fetching and reading commits.
//!
//! [`parse`] turns what a student pasted into a [`Source`]. [`fetch`] brings one commit of a remote into a bare clone,
//! and [`Objects`] reads it. Nothing is ever checked out, and the user's git configuration plays no part.

mod address;
mod checkout;
mod fetch;
mod libgit2;
mod objects;
mod tree;

pub use address::{Host, Page, Pasted, Places, Remote, Source, parse, without_credentials};
pub use checkout::{Checkout, checkout};
pub use fetch::{Fetched, Request, fetch};
pub use objects::{Objects, blob_id};
pub use tree::MAX_FILES;
