//! Whether an SSH server is the one it claims to be.

mod fingerprint;

pub use fingerprint::check_fingerprint;
