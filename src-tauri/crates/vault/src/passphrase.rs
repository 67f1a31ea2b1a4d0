//! A master key that is wrapped under a passphrase.

use argon2::{Algorithm, Argon2, Params, Version};
use base64ct::{Base64, Encoding};
use lectern_types::{Code, Error, Result, Secret};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use crate::lock::damaged;
use crate::master_key::{KEY_LEN, MasterKey, random};

const ROW: &str = "master key";

/// RFC 9106's choice for machines that cannot spare gigabytes.
const COST: Cost = Cost { memory_kib: 64 * 1024, passes: 3, lanes: 4 };

/// Above these, a stored cost is damage that would exhaust the memory or never finish.
const MAX_MEMORY_KIB: u32 = 2 * 1024 * 1024;
const MAX_PASSES: u32 = 64;

/// A master key sealed under a key that Argon2id derives from a passphrase. Bytes are in Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassphraseLock {
    cost: Cost,
    salt: String,
    wrapped_key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Cost {
    memory_kib: u32,
    passes: u32,
    lanes: u32,
}

impl PassphraseLock {
    pub(crate) fn new(key: &MasterKey, passphrase: &Secret) -> Result<Self> {
        if passphrase.expose().is_empty() {
            return Err(Error::invalid("The passphrase is empty.")
                .hint("Choose a few words that you will remember: a lost passphrase cannot be recovered."));
        }
        let salt = *random::<16>()?;
        let wrapped_key = derive(passphrase, &salt, COST)?.seal_bytes(ROW, key.expose())?;
        Ok(Self { cost: COST, salt: Base64::encode_string(&salt), wrapped_key: Base64::encode_string(&wrapped_key) })
    }

    pub(crate) fn unlock(&self, passphrase: Option<&Secret>) -> Result<MasterKey> {
        let passphrase = passphrase.filter(|passphrase| !passphrase.expose().is_empty()).ok_or_else(|| {
            Error::new(Code::VaultLocked, "Your saved credentials are locked with a passphrase.")
                .hint("Give the passphrase to unlock them.")
        })?;
        let salt = Base64::decode_vec(&self.salt).map_err(|_| damaged())?;
        let wrapped_key = Base64::decode_vec(&self.wrapped_key).map_err(|_| damaged())?;
        let key = derive(passphrase, &salt, self.cost)?.open_bytes(ROW, &wrapped_key).ok_or_else(|| {
            Error::new(Code::VaultLocked, "The passphrase for your saved credentials is wrong.")
                .hint("Try again. If it is lost, reset the saved credentials, then add them again.")
        })?;
        MasterKey::from_bytes(&key).ok_or_else(damaged)
    }
}

fn derive(passphrase: &Secret, salt: &[u8], cost: Cost) -> Result<MasterKey> {
    if cost.memory_kib > MAX_MEMORY_KIB || cost.passes > MAX_PASSES {
        return Err(damaged());
    }
    let params = Params::new(cost.memory_kib, cost.passes, cost.lanes, Some(KEY_LEN)).map_err(|_| damaged())?;
    let mut key = Zeroizing::new([0; KEY_LEN]);
    Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
        .hash_password_into(normalised(passphrase).as_bytes(), salt, key.as_mut_slice())
        .map_err(|cause| match cause {
            argon2::Error::OutOfMemory => Error::new(Code::Internal, "There is too little memory to use a passphrase.")
                .hint("Close other programs and try again."),
            _ => damaged(),
        })?;
    MasterKey::from_bytes(key.as_slice()).ok_or_else(damaged)
}

/// The passphrase in NFKC, since keyboards and terminals spell `é` and full-width letters in different ways.
fn normalised(passphrase: &Secret) -> Zeroizing<String> {
    let letters = || passphrase.expose().nfkc();
    // Sized first: growing would leave copies behind that are never wiped.
    let mut text = Zeroizing::new(String::with_capacity(letters().map(char::len_utf8).sum()));
    text.extend(letters());
    text
}
