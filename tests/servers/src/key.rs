//! SSH keys, made by the real `ssh-keygen`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::process::run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    Ed25519,
    Ecdsa,
    Rsa,
}

pub struct TestKey {
    path: PathBuf,
    _folder: TempDir,
}

impl TestKey {
    /// In OpenSSH's format, without a passphrase.
    pub fn generate(kind: KeyKind) -> Self {
        Self::generate_with(kind, &[])
    }

    /// With more options for `ssh-keygen`, such as `-m PEM`, `-N passphrase` or `-C comment`.
    pub fn generate_with(kind: KeyKind, options: &[&str]) -> Self {
        let folder = TempDir::with_prefix("lectern-key-").expect("a temporary folder");
        let path = folder.path().join("key");
        let kind: &[&str] = match kind {
            KeyKind::Ed25519 => &["-t", "ed25519"],
            KeyKind::Ecdsa => &["-t", "ecdsa"],
            KeyKind::Rsa => &["-t", "rsa", "-b", "2048"],
        };
        keygen(&[kind, &["-q", "-N", "", "-C", "student@laptop"], options].concat(), &path);
        Self { path, _folder: folder }
    }

    /// The private key's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn private(&self) -> String {
        fs::read_to_string(&self.path).expect("a private key")
    }

    /// A line for `authorized_keys`.
    pub fn public(&self) -> String {
        fs::read_to_string(self.path.with_extension("pub")).expect("a public key").trim().to_owned()
    }

    /// `SHA256:…`
    pub fn fingerprint(&self) -> String {
        keygen(&["-l"], &self.path.with_extension("pub")).split(' ').nth(1).expect("a fingerprint").to_owned()
    }
}

fn keygen(options: &[&str], file: &Path) -> String {
    run(Command::new("ssh-keygen").args(options).arg("-f").arg(file))
}
