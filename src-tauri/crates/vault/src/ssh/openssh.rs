//! The form that `ssh-keygen` writes by default.

use ssh_key::PrivateKey;

use super::{PemBlock, Problem, kind};

pub(super) fn read(block: &PemBlock, passphrase: &str) -> Result<PrivateKey, Problem> {
    let key = PrivateKey::from_bytes(&block.bytes)?;
    // The public half is never encrypted, so nobody is asked for the passphrase of a key that will then be refused.
    kind(key.public_key().key_data())?;
    match (key.is_encrypted(), passphrase) {
        (false, _) => Ok(key),
        (true, "") => Err(Problem::NoPassphrase),
        (true, _) => key.decrypt(passphrase).map_err(|_| Problem::WrongPassphrase),
    }
}
