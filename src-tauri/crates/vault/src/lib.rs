//! Sealed secrets, the master key that opens them, and SSH keys.
//!
//! A [`MasterKey`] seals each secret to its row. A [`Lock`] says how to get that key back, from the OS keyring or from
//! a passphrase, and is safe to store beside what was sealed. Storing either is the caller's job.

mod keyring;
mod lock;
mod master_key;
mod passphrase;
mod ssh;

pub use lock::Lock;
pub use master_key::MasterKey;
pub use ssh::SshKey;
