//! SSH keys. Whatever form one arrives in, it leaves in OpenSSH's, which libssh2 reads for every kind.

mod armor;
mod pem;
mod problem;

use lectern_types::{Code, Error, Result, Secret, one_line};
use openssl::bn::BigNum;
use openssl::pkey::PKey;
use ssh_key::public::KeyData;
use ssh_key::{EcdsaCurve, HashAlg, LineEnding, PrivateKey};

use self::armor::PemBlock;
use self::problem::Problem;

/// OpenSSH refuses shorter keys.
const MIN_RSA_BITS: i32 = 1024;

#[derive(Clone, Debug)]
pub struct SshKey {
    /// Decrypted, so libssh2 reads it from memory with no passphrase and no public key.
    pub private: Secret,
    /// One `authorized_keys` line.
    pub public: String,
    /// `SHA256:…`, as `ssh-keygen -l` prints it.
    pub fingerprint: String,
    /// Such as `Ed25519`, `RSA 4096` or `ECDSA P-256`.
    pub kind: String,
}

impl SshKey {
    /// Reads the first private key in `text`, however pasting has spaced it. `comment` serves if the key has none.
    ///
    /// Fails with [`Code::KeyPassphraseNeeded`] or [`Code::InvalidKey`]. No error quotes `text`.
    pub fn import(text: &Secret, passphrase: Option<&Secret>, comment: &str) -> Result<Self> {
        let passphrase = passphrase.map_or("", Secret::expose);
        let block = PemBlock::private_key(text.expose())?;
        let key = match block.label.as_str() {
            "OPENSSH PRIVATE KEY" => read_openssh(&block, passphrase),
            "RSA PRIVATE KEY" | "EC PRIVATE KEY" | "PRIVATE KEY" | "ENCRYPTED PRIVATE KEY" => {
                pem::read(&block, passphrase)
            }
            "DSA PRIVATE KEY" => Err(Problem::DSA),
            _ => Err(Problem::OTHER_FORMAT),
        };
        Ok(Self::describe(key?, comment)?)
    }

    /// Makes an Ed25519 key.
    pub fn generate(comment: &str) -> Result<Self> {
        PKey::generate_ed25519()
            .map_err(Problem::from)
            .and_then(|key| Self::describe(pem::convert(&key)?, comment))
            .map_err(|_| Error::new(Code::Internal, "Could not generate an SSH key."))
    }

    fn describe(mut key: PrivateKey, comment: &str) -> std::result::Result<Self, Problem> {
        // A line break in a comment would add a line of its own to `authorized_keys`.
        let own = one_line(&String::from_utf8_lossy(key.comment().as_bytes()));
        key.set_comment(if own.is_empty() { one_line(comment) } else { own });
        Ok(Self {
            kind: kind(key.public_key().key_data())?,
            private: key.to_openssh(LineEnding::LF)?.as_str().into(),
            public: key.public_key().to_openssh()?,
            fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
        })
    }
}

/// Reads the form that `ssh-keygen` writes by default.
fn read_openssh(block: &PemBlock, passphrase: &str) -> std::result::Result<PrivateKey, Problem> {
    let key = PrivateKey::from_bytes(&block.bytes)?;
    // The public half is never encrypted, so nobody is asked for the passphrase of a key that will then be refused.
    kind(key.public_key().key_data())?;
    match (key.is_encrypted(), passphrase) {
        (false, _) => Ok(key),
        (true, "") => Err(Problem::NO_PASSPHRASE),
        (true, _) => key.decrypt(passphrase).map_err(|_| Problem::WRONG_PASSPHRASE),
    }
}

/// The kind's name, or why Lectern cannot sign with it.
fn kind(key: &KeyData) -> std::result::Result<String, Problem> {
    match key {
        KeyData::Ed25519(_) => Ok("Ed25519".into()),
        KeyData::Ecdsa(key) => Ok(match key.curve() {
            EcdsaCurve::NistP256 => "ECDSA P-256".into(),
            EcdsaCurve::NistP384 => "ECDSA P-384".into(),
            EcdsaCurve::NistP521 => "ECDSA P-521".into(),
        }),
        // `key_size` rounds up to whole bytes.
        KeyData::Rsa(key) => match BigNum::from_slice(key.n().as_bytes())?.num_bits() {
            ..MIN_RSA_BITS => Err(Problem::SHORT_RSA),
            bits => Ok(format!("RSA {bits}")),
        },
        KeyData::Dsa(_) => Err(Problem::DSA),
        KeyData::SkEd25519(_) | KeyData::SkEcdsaSha2NistP256(_) => Err(Problem::HARDWARE),
        _ => Err(Problem::OTHER_KIND),
    }
}
