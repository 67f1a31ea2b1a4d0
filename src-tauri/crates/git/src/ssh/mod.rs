//! SSH, spoken through libssh2 directly.
//!
//! libgit2's own SSH cannot ask for the kind of host key that is known, offers all of an agent's keys on one
//! connection, looks the host's name up a second time, and gives up on one bad line in `known_hosts`. So the
//! connection is made here, and libgit2 is lent the finished channel.

mod channel;
mod connection;

pub(crate) use channel::{Channel, SCHEME, transport};
pub(crate) use connection::{Connection, Server};
