//! What is wrong with a text that was given as a key, and the words for it.

use lectern_types::{Code, Error, TOKEN_PREFIXES};

use super::armor;

/// `openssh-key-v1` in Base64: how the line after `BEGIN` starts.
const OPENSSH_MAGIC: &str = "b3BlbnNzaC1rZXktdjE";

const WHERE_IT_IS: &str =
    "Give the private key: a file such as ~/.ssh/id_ed25519, whose first line has BEGIN and PRIVATE KEY in it.";
const MAKE_ANOTHER: &str = "Generate a new key and add its public half to your account.";

/// Why some text gave no usable key. It carries no data, so no message can hold a part of one.
#[derive(Clone, Copy, Debug)]
pub(super) enum Problem {
    NoPassphrase,
    WrongPassphrase,
    Empty,
    Public,
    Certificate,
    Putty,
    Pgp,
    Token,
    Hardware,
    Dsa,
    ShortRsa,
    OtherKind,
    OtherFormat,
    OldCipher,
    Damaged,
    NotAKey,
}

impl Problem {
    /// Names what was given by mistake, in a text where no private key begins.
    pub fn with_no_private_key(text: &str) -> Self {
        let words: Vec<_> = armor::words(text).collect();
        let any_word = |test: fn(&str) -> bool| words.iter().any(|word| test(word));
        let any_label = |part| armor::labels(text).any(|label| label.contains(part));

        if words.is_empty() {
            Self::Empty
        } else if any_word(|word| word.starts_with("PuTTY-User-Key-File-")) {
            Self::Putty
        } else if any_label("PGP") {
            Self::Pgp
        } else if any_label("CERTIFICATE") || any_word(|word| word.ends_with("-cert-v01@openssh.com")) {
            Self::Certificate
        } else if any_label("PUBLIC KEY") || words.windows(2).any(|pair| is_public_line(pair[0], pair[1])) {
            Self::Public
        } else if text.contains("PRIVATE KEY-") || text.contains(OPENSSH_MAGIC) {
            Self::Damaged
        } else if any_word(|word| TOKEN_PREFIXES.iter().any(|prefix| word.starts_with(prefix))) {
            Self::Token
        } else {
            Self::NotAKey
        }
    }

    fn message_and_hint(self) -> (&'static str, &'static str) {
        match self {
            Self::NoPassphrase => (
                "This key is protected by a passphrase.",
                "Give the passphrase that was chosen when the key was made. It is needed only this once.",
            ),
            Self::WrongPassphrase => (
                "The passphrase for this key is wrong.",
                "Give the one that was chosen when the key was made. If it is lost, generate a new key.",
            ),
            Self::Empty => ("The key is empty.", WHERE_IT_IS),
            Self::Public => (
                "This is a public key, and Lectern needs the private one.",
                "Give the file of the same name without .pub, such as ~/.ssh/id_ed25519.",
            ),
            Self::Certificate => (
                "This is a certificate, not a private key.",
                "Give the private key. If the server needs the certificate too, add that key to your SSH agent.",
            ),
            Self::Putty => (
                "This is a PuTTY key (.ppk), which Lectern cannot read.",
                "Load it in PuTTYgen, choose Conversions → Export OpenSSH key, and give the exported file.",
            ),
            Self::Pgp => ("This is a PGP key, not an SSH key.", WHERE_IT_IS),
            Self::Token => (
                "This is an access token, not an SSH key.",
                "Add it as a token for its host, and use the repository's https:// address.",
            ),
            Self::Hardware => ("This key signs with a hardware security key, which Lectern cannot use.", MAKE_ANOTHER),
            Self::Dsa => ("This is a DSA key, which servers no longer accept.", MAKE_ANOTHER),
            Self::ShortRsa => ("This RSA key has fewer than 1024 bits, which servers refuse.", MAKE_ANOTHER),
            Self::OtherKind => ("This key is not Ed25519, RSA, or ECDSA on P-256, P-384 or P-521.", MAKE_ANOTHER),
            Self::OtherFormat => (
                "This private key is in a format that Lectern cannot read.",
                "Export it in OpenSSH's format from the program that made it, or generate a new key.",
            ),
            Self::OldCipher => ("This key is encrypted with a cipher that is too old to read.", MAKE_ANOTHER),
            Self::Damaged => (
                "This private key is incomplete or damaged.",
                "Copy all of it, with its BEGIN and END lines, or give the file itself.",
            ),
            Self::NotAKey => ("This is not an SSH private key.", WHERE_IT_IS),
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
            Problem::NoPassphrase | Problem::WrongPassphrase => Code::KeyPassphraseNeeded,
            _ => Code::InvalidKey,
        };
        let (message, hint) = problem.message_and_hint();
        Self::new(code, message).hint(hint)
    }
}

impl From<ssh_key::Error> for Problem {
    fn from(_: ssh_key::Error) -> Self {
        Self::Damaged
    }
}

impl From<openssl::error::ErrorStack> for Problem {
    fn from(_: openssl::error::ErrorStack) -> Self {
        Self::Damaged
    }
}
