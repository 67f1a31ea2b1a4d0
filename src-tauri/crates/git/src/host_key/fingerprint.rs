//! A host key's fingerprint, spelled as OpenSSH prints it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use lectern_types::{Error, Result};
use ring::digest::{SHA256, SHA256_OUTPUT_LEN, digest};

const PREFIX: &str = "SHA256:";

/// Reads a fingerprint with or without its prefix and padding, alone or in a line that `ssh` or `ssh-keygen` printed.
pub fn check_fingerprint(typed: &str) -> Result<String> {
    let start = typed.to_ascii_uppercase().find(PREFIX).map_or(0, |at| at + PREFIX.len());
    let word = typed[start..].split_whitespace().next().unwrap_or_default().trim_end_matches(['=', '.']);
    let hash = STANDARD_NO_PAD.decode(word).ok().filter(|hash| hash.len() == SHA256_OUTPUT_LEN);
    hash.as_deref().map(spell).ok_or_else(|| {
        Error::invalid("That is not the fingerprint of a host key.")
            .hint("A fingerprint is SHA256: and 43 more characters. Whoever runs the server can give it to you.")
    })
}

/// The fingerprint of a public key in SSH's wire format.
pub(crate) fn fingerprint(key: &[u8]) -> String {
    spell(digest(&SHA256, key).as_ref())
}

fn spell(hash: &[u8]) -> String {
    format!("{PREFIX}{}", STANDARD_NO_PAD.encode(hash))
}
