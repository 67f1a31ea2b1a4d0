//! What is wrong with a text that was given as a key, and the words for it.

use lectern_types::{Code, Error, TOKEN_PREFIXES};

use super::armor;

/// `openssh-key-v1` in Base64: how the line after `BEGIN` starts.
const OPENSSH_MAGIC: &str = "b3BlbnNzaC1rZXktdjE";

const WHERE_IT_IS: &str =
    "Give the private key: a file such as ~/.ssh/id_ed25519, whose first line has BEGIN and PRIVATE KEY in it.";
const MAKE_ANOTHER: &str = "Generate a new key and add its public half to your account.";

/// Why some text gave no usable key: a message and a hint. Both are fixed, so neither can hold a part of a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Problem(&'static str, &'static str);

impl Problem {
    pub const NO_PASSPHRASE: Self = Self(
        "This key is protected by a passphrase.",
        "Give the passphrase that was chosen when the key was made. It is needed only this once.",
    );
    pub const WRONG_PASSPHRASE: Self = Self(
        "The passphrase for this key is wrong.",
        "Give the one that was chosen when the key was made. If it is lost, generate a new key.",
    );
    pub const EMPTY: Self = Self("The key is empty.", WHERE_IT_IS);
    pub const PUBLIC: Self = Self(
        "This is a public key, and Lectern needs the private one.",
        "Give the file of the same name without .pub, such as ~/.ssh/id_ed25519.",
    );
    pub const CERTIFICATE: Self = Self(
        "This is a certificate, not a private key.",
        "Give the private key. If the server needs the certificate too, add that key to your SSH agent.",
    );
    pub const PUTTY: Self = Self(
        "This is a PuTTY key (.ppk), which Lectern cannot read.",
        "Load it in PuTTYgen, choose Conversions → Export OpenSSH key, and give the exported file.",
    );
    pub const PGP: Self = Self("This is a PGP key, not an SSH key.", WHERE_IT_IS);
    pub const TOKEN: Self = Self(
        "This is an access token, not an SSH key.",
        "Add it as a token for its host, and use the repository's https:// address.",
    );
    pub const HARDWARE: Self =
        Self("This key signs with a hardware security key, which Lectern cannot use.", MAKE_ANOTHER);
    pub const DSA: Self = Self("This is a DSA key, which servers no longer accept.", MAKE_ANOTHER);
    pub const SHORT_RSA: Self = Self("This RSA key has fewer than 1024 bits, which servers refuse.", MAKE_ANOTHER);
    pub const OTHER_KIND: Self = Self("This key is not Ed25519, RSA, or ECDSA on P-256, P-384 or P-521.", MAKE_ANOTHER);
    pub const OTHER_FORMAT: Self = Self(
        "This private key is in a format that Lectern cannot read.",
        "Export it in OpenSSH's format from the program that made it, or generate a new key.",
    );
    pub const OLD_CIPHER: Self = Self("This key is encrypted with a cipher that is too old to read.", MAKE_ANOTHER);
    pub const DAMAGED: Self = Self(
        "This private key is incomplete or damaged.",
        "Copy all of it, with its BEGIN and END lines, or give the file itself.",
    );
    pub const NOT_A_KEY: Self = Self("This is not an SSH private key.", WHERE_IT_IS);

    /// Names what was given by mistake, in a text where no private key begins.
    pub fn with_no_private_key(text: &str) -> Self {
        let words: Vec<_> = armor::words(text).collect();
        let any_word = |test: fn(&str) -> bool| words.iter().any(|word| test(word));
        let any_label = |part| armor::labels(text).any(|label| label.contains(part));

        if words.is_empty() {
            Self::EMPTY
        } else if any_word(|word| word.starts_with("PuTTY-User-Key-File-")) {
            Self::PUTTY
        } else if any_label("PGP") {
            Self::PGP
        } else if any_label("CERTIFICATE") || any_word(|word| word.ends_with("-cert-v01@openssh.com")) {
            Self::CERTIFICATE
        } else if any_label("PUBLIC KEY") || words.windows(2).any(|pair| is_public_line(pair[0], pair[1])) {
            Self::PUBLIC
        } else if text.contains("PRIVATE KEY-") || text.contains(OPENSSH_MAGIC) {
            Self::DAMAGED
        } else if any_word(|word| TOKEN_PREFIXES.iter().any(|prefix| word.starts_with(prefix))) {
            Self::TOKEN
        } else {
            Self::NOT_A_KEY
        }
    }
}

/// A public key's Base64 opens with the length of its kind's name, whose top three bytes are zero.
fn is_public_line(kind: &str, base64: &str) -> bool {
    (kind.contains("ssh-") || kind.contains("ecdsa-")) && base64.starts_with("AAAA")
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        let code = match problem {
            Problem::NO_PASSPHRASE | Problem::WRONG_PASSPHRASE => Code::KeyPassphraseNeeded,
            _ => Code::InvalidKey,
        };
        Self::new(code, problem.0).hint(problem.1)
    }
}

impl From<ssh_key::Error> for Problem {
    fn from(_: ssh_key::Error) -> Self {
        Self::DAMAGED
    }
}

impl From<openssl::error::ErrorStack> for Problem {
    fn from(_: openssl::error::ErrorStack) -> Self {
        Self::DAMAGED
    }
}
