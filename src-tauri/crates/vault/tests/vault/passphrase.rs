use lectern_types::{Cancel, Code, Result, Secret};
use lectern_vault::Lock;

use crate::first_release::{self, PASSPHRASE, PASSPHRASE_LOCK, ROW, SECRET};

fn open(lock: &str, passphrase: Option<&str>) -> Result<Secret> {
    let lock: Lock = serde_json::from_str(lock).unwrap();
    lock.unlock(passphrase.map(Secret::from).as_ref(), &Cancel::default())?.open(ROW, &first_release::sealed())
}

#[test]
fn a_stored_lock_gives_back_its_key() {
    let (lock, key) = Lock::with_passphrase(&"correct horse".into()).unwrap();
    let sealed = key.seal("row", &"token".into()).unwrap();
    let stored: Lock = serde_json::from_str(&serde_json::to_string(&lock).unwrap()).unwrap();
    let key = stored.unlock(Some(&"correct horse".into()), &Cancel::default()).unwrap();
    assert_eq!(key.open("row", &sealed).unwrap().expose(), "token");
}

#[test]
fn one_passphrase_gets_a_new_salt_each_time() {
    let salt = || serde_json::to_value(Lock::with_passphrase(&"same".into()).unwrap().0).unwrap()["salt"].take();
    assert_ne!(salt(), salt());
}

#[test]
fn an_empty_passphrase_is_refused() {
    assert_eq!(Lock::with_passphrase(&"".into()).err().unwrap().code, Code::InvalidInput);
}

#[test]
fn a_missing_and_a_wrong_passphrase_are_told_apart() {
    for (passphrase, says) in [(None, "are locked"), (Some(""), "are locked"), (Some("Café au lait"), "is wrong")] {
        let error = open(PASSPHRASE_LOCK, passphrase).unwrap_err();
        assert_eq!(error.code, Code::VaultLocked);
        assert!(error.message.contains(says), "{error}");
    }
}

#[test]
fn another_keyboard_types_the_same_passphrase() {
    for spelling in ["cafe\u{301} au lait", "ｃafé\u{a0}au lait"] {
        assert_eq!(open(PASSPHRASE_LOCK, Some(spelling)), Ok(SECRET.into()));
    }
}

#[test]
fn a_damaged_lock_is_not_blamed_on_the_passphrase() {
    for (good, bad) in [
        ("65536", "4000000000"),
        (r#""passes":3"#, r#""passes":4000000000"#),
        (r#""lanes":4"#, r#""lanes":0"#),
        (r#""lanes":4"#, r#""lanes":4000000000"#),
        ("4yIlsHLPvo1pKU6cKd5A1g==", ""),
        ("AeFR", "?"),
    ] {
        let error = open(&PASSPHRASE_LOCK.replace(good, bad), Some(PASSPHRASE)).unwrap_err();
        assert_eq!(error.code, Code::VaultUnreadable, "{bad}");
    }
}
