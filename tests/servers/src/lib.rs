//! Git and model servers on loopback, for Lectern's tests.
//!
//! Each server takes a free port on 127.0.0.1 and stops when it is dropped. They panic where the product would
//! return an error, since a test can do nothing about a broken fixture.

mod git;
mod http;
mod model;
mod origin;
mod reply;

pub use git::{Fault, GitServer};
pub use model::{ModelServer, Recorded};
pub use origin::Origin;
pub use reply::{DEFAULT_ANSWER, Reply};
