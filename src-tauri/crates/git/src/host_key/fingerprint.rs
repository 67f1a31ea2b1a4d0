//! A host key's fingerprint, spelled as OpenSSH prints it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use lectern_types::{Code, Error, Result};

const PREFIX: &str = "SHA256:";

/// Reads a fingerprint with or without its prefix and padding, alone or in a line that `ssh` or `ssh-keygen` printed.
pub fn check_fingerprint(typed: &str) -> Result<String> {
    let start = typed.to_ascii_uppercase().find(PREFIX).map_or(0, |at| at + PREFIX.len());
    let word = typed[start..].split_whitespace().next().unwrap_or_default().trim_end_matches(['=', '.']);
    let digest = STANDARD_NO_PAD.decode(word).ok().and_then(|bytes| bytes.try_into().ok());
    digest.as_ref().map(spell).ok_or_else(|| {
        Error::new(Code::InvalidInput, "That is not the fingerprint of a host key.")
            .hint("A fingerprint is SHA256: and 43 more characters. Whoever runs the server can give it to you.")
    })
}

pub(crate) fn spell(digest: &[u8; 32]) -> String {
    format!("{PREFIX}{}", STANDARD_NO_PAD.encode(digest))
}
