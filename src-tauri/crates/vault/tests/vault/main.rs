//! The crate through its public interface, with the real `ssh-keygen`, `openssl`, `sshd` and keyring. One binary
//! links faster than several.
#![cfg(test)]

mod first_release;
mod import;
mod key_files;
#[cfg(target_os = "linux")]
mod keyring;
#[cfg(target_os = "linux")]
mod keyring_client;
#[cfg(unix)]
mod login;
mod mistakes;
mod passphrase;
mod sealing;
