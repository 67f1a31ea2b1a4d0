//! A sealed value is `format ‖ nonce ‖ ciphertext ‖ tag`: ChaCha20-Poly1305, with `format ‖ row` as associated data.

use std::sync::Arc;

use lectern_types::{Code, Error, Result, Secret};
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::rand::{SecureRandom, SystemRandom};
use zeroize::Zeroizing;

const FORMAT: u8 = 1;

pub(crate) const KEY_LEN: usize = 32;

/// The key that seals every secret. Clones share one copy, which is wiped when the last is dropped.
#[derive(Clone)]
pub struct MasterKey(Arc<Zeroizing<[u8; KEY_LEN]>>);

impl MasterKey {
    /// Encrypts `secret` so that it opens only with this key and under the same `row`.
    pub fn seal(&self, row: &str, secret: &Secret) -> Result<Vec<u8>> {
        self.seal_bytes(row, secret.expose().as_bytes())
    }

    /// Fails with [`Code::VaultUnreadable`] if the value was changed, moved to another row or sealed by another key.
    pub fn open(&self, row: &str, sealed: &[u8]) -> Result<Secret> {
        let plain = self.open_bytes(row, sealed);
        plain.as_deref().and_then(|plain| str::from_utf8(plain).ok()).map(Secret::from).ok_or_else(|| {
            Error::new(Code::VaultUnreadable, "A saved credential is damaged, or was sealed with another key.")
                .hint("Remove it and add it again.")
        })
    }

    pub(crate) fn generate() -> Result<Self> {
        Ok(Self(Arc::new(random()?)))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(Self(Arc::new(Zeroizing::new(bytes.try_into().ok()?))))
    }

    pub(crate) fn expose(&self) -> &[u8] {
        self.0.as_slice()
    }

    pub(crate) fn seal_bytes(&self, row: &str, plain: &[u8]) -> Result<Vec<u8>> {
        // A counter would need state that the window and the CLI share. 96 random bits are safe for 2³² values.
        let nonce = *random::<NONCE_LEN>()?;
        let mut text = Zeroizing::new(plain.to_vec());
        let tag = self
            .cipher()
            .seal_in_place_separate_tag(Nonce::assume_unique_for_key(nonce), bound_to(row), &mut text)
            .map_err(|_| Error::new(Code::Internal, "Could not seal a secret."))?;
        Ok([&[FORMAT], nonce.as_slice(), &text, tag.as_ref()].concat())
    }

    pub(crate) fn open_bytes(&self, row: &str, sealed: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
        let (nonce, rest) = sealed.strip_prefix(&[FORMAT])?.split_first_chunk::<NONCE_LEN>()?;
        let mut text = Zeroizing::new(rest.to_vec());
        let len =
            self.cipher().open_in_place(Nonce::assume_unique_for_key(*nonce), bound_to(row), &mut text).ok()?.len();
        text.truncate(len);
        Some(text)
    }

    /// The cipher is made anew for each use, because ring does not wipe the keys it holds.
    fn cipher(&self) -> LessSafeKey {
        LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, self.expose()).expect("the key has the cipher's length"))
    }
}

fn bound_to(row: &str) -> Aad<Vec<u8>> {
    Aad::from([&[FORMAT], row.as_bytes()].concat())
}

pub(crate) fn random<const N: usize>() -> Result<Zeroizing<[u8; N]>> {
    let mut bytes = Zeroizing::new([0; N]);
    SystemRandom::new()
        .fill(bytes.as_mut_slice())
        .map_err(|_| Error::new(Code::Internal, "The system gave no random numbers."))?;
    Ok(bytes)
}
