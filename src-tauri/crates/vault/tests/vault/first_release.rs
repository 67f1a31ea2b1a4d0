//! What the first release stored, which every later one must open. Never regenerate these.
//!
//! They were made from the formats' description with Python's `cryptography` and `argon2-cffi`, not by this crate.

use base64ct::{Base64, Encoding};
use lectern_types::Cancel;
use lectern_vault::Lock;

pub const PASSPHRASE: &str = "café au lait";
pub const PASSPHRASE_LOCK: &str = r#"{"format":"argon2id-1","cost":{"memory_kib":65536,"passes":3,"lanes":4},"salt":"4yIlsHLPvo1pKU6cKd5A1g==","wrapped_key":"AeFRJkBenRaB0LVzDJkEflMgad45yWYtNY2w8KxQ4BZeLjOFuDmJoBuEG2u35KIUpeST3jz4Qqk51eV+zw=="}"#;

#[cfg(target_os = "linux")]
pub const KEYRING_ENTRY: &str = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";
pub const KEYRING_LOCK: &str = r#"{"format":"keyring-1","account":"vault-00112233445566778899aabbccddeeff","check":"ASS6Jr+VFS9zXQsUmmmVcfdL4QfrdpUmTpJiIOM="}"#;

pub const ROW: &str = "token:github.com";
pub const SECRET: &str = "a secret from the first release";

pub fn sealed() -> Vec<u8> {
    Base64::decode_vec("ARJxyUObUBknCNUuvYW3xjRpX7uazoB7itHS6gCbxdbVoZJiLEirJfETNpiryzc0C+HN7MXoC2ae3F9d").unwrap()
}

#[test]
fn its_passphrase_lock_opens_its_sealed_value() {
    let lock: Lock = serde_json::from_str(PASSPHRASE_LOCK).unwrap();
    let key = lock.unlock(Some(&PASSPHRASE.into()), &Cancel::default()).unwrap();
    assert_eq!(key.open(ROW, &sealed()).unwrap().expose(), SECRET);
}

#[test]
fn its_locks_are_written_back_as_they_were() {
    for (json, needs_passphrase) in [(PASSPHRASE_LOCK, true), (KEYRING_LOCK, false)] {
        let lock: Lock = serde_json::from_str(json).unwrap();
        assert_eq!(lock.needs_passphrase(), needs_passphrase);
        assert_eq!(serde_json::to_string(&lock).unwrap(), json);
    }
}

#[test]
fn a_later_format_is_not_mistaken_for_it() {
    assert!(serde_json::from_str::<Lock>(&PASSPHRASE_LOCK.replace("argon2id-1", "argon2id-2")).is_err());
}
