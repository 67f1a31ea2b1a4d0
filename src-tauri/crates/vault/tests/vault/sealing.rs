use std::collections::HashSet;

use lectern_types::{Code, Secret};
use lectern_vault::{Lock, MasterKey};

fn key() -> MasterKey {
    Lock::with_passphrase(&"passphrase".into()).unwrap().1
}

#[test]
fn a_secret_comes_back_as_it_went_in() {
    let key = key();
    for text in ["", "token", "zwölf\0\r\n🔑", &"long ".repeat(20_000)] {
        let secret = Secret::from(text);
        assert_eq!(key.clone().open("row", &key.seal("row", &secret).unwrap()), Ok(secret));
    }
}

#[test]
fn each_sealing_has_its_own_nonce_and_hides_the_text() {
    let key = key();
    let sealed: Vec<_> = (0..1000).map(|_| key.seal("row", &"the same token".into()).unwrap()).collect();
    assert_eq!(sealed.iter().map(|value| &value[1..13]).collect::<HashSet<_>>().len(), sealed.len());
    assert!(!sealed.iter().any(|value| String::from_utf8_lossy(value).contains("same token")));
}

#[test]
fn a_value_opens_only_in_its_row_and_with_its_key() {
    let (key, other) = (key(), key());
    let sealed = key.seal("token:github.com", &"token".into()).unwrap();
    for row in ["token:gitlab.com", "token:github.co", ""] {
        assert_eq!(key.open(row, &sealed).unwrap_err().code, Code::VaultUnreadable, "{row}");
    }
    assert_eq!(other.open("token:github.com", &sealed).unwrap_err().code, Code::VaultUnreadable);
}

#[test]
fn any_changed_bit_or_length_is_noticed() {
    let key = key();
    let sealed = key.seal("row", &"token".into()).unwrap();
    let flipped = (0..sealed.len() * 8).map(|bit| {
        let mut value = sealed.clone();
        value[bit / 8] ^= 1 << (bit % 8);
        value
    });
    let cut = (0..sealed.len()).map(|len| sealed[..len].to_vec());
    for value in flipped.chain(cut).chain([[&sealed[..], &[0]].concat()]) {
        assert_eq!(key.open("row", &value).unwrap_err().code, Code::VaultUnreadable);
    }
}
