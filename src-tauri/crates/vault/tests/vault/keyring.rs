use lectern_test_servers::Keyring;
use lectern_types::{Code, Result};

use crate::first_release::{self, KEYRING_ENTRY, KEYRING_LOCK, SECRET};
use crate::keyring_client::{Client, Vault};

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T>, code: Code, says: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.code, code, "{error}");
    assert!(error.message.contains(says) && !error.hint.is_empty(), "{error:?}");
}

#[test]
fn another_process_opens_the_vault_after_the_keyring_restarts() {
    let mut keyring = Keyring::unlocked();
    let vault = Client::of(&keyring).create().unwrap();
    assert!(!vault.lock.needs_passphrase());
    keyring.start();
    assert_eq!(Client::of(&keyring).open(&vault).unwrap(), SECRET);
}

#[test]
fn with_no_service_a_passphrase_is_needed_until_one_starts() {
    let mut keyring = Keyring::without_service();
    let mut client = Client::of(&keyring);
    assert_fails(client.create(), Code::PassphraseNeeded, "no keyring");
    keyring.start();
    let vault = client.create().unwrap();
    assert_eq!(client.open(&vault).unwrap(), SECRET);
}

#[test]
fn with_no_default_collection_a_passphrase_is_needed() {
    let keyring = Keyring::without_collection();
    assert_fails(Client::of(&keyring).create(), Code::PassphraseNeeded, "no keyring");
}

#[test]
fn a_locked_or_absent_keyring_costs_nothing_once_it_is_back() {
    let mut keyring = Keyring::unlocked();
    let mut client = Client::of(&keyring);
    let vault = client.create().unwrap();

    keyring.lock();
    assert_fails(client.open(&vault), Code::VaultLocked, "is locked");
    assert_fails(client.create(), Code::VaultLocked, "is locked");
    keyring.stop();
    assert_fails(client.open(&vault), Code::VaultLocked, "cannot be reached");

    keyring.start();
    assert_eq!(client.open(&vault).unwrap(), SECRET);
}

#[test]
fn waiting_on_a_silent_keyring_can_be_cancelled() {
    let keyring = Keyring::unlocked();
    let mut client = Client::of(&keyring);
    let vault = client.create().unwrap();
    keyring.hang();
    // The first waits for its answer, the second for its turn.
    for _ in 0..2 {
        assert_eq!(client.open_then_cancel(&vault).unwrap_err().code, Code::Cancelled);
    }
}

#[test]
fn destroying_one_vault_leaves_another() {
    let keyring = Keyring::unlocked();
    let mut client = Client::of(&keyring);
    let (destroyed, kept) = (client.create().unwrap(), client.create().unwrap());
    client.destroy(&destroyed);
    // Twice, since a read that had put a new key there would fail differently the second time.
    for _ in 0..2 {
        assert_fails(client.open(&destroyed), Code::VaultUnreadable, "is not in the system keyring");
    }
    assert_eq!(client.open(&kept).unwrap(), SECRET);
}

#[test]
fn the_first_releases_entry_opens_its_vault_and_no_other_entry_does() {
    let keyring = Keyring::unlocked();
    let mut client = Client::of(&keyring);
    let vault = Vault { lock: serde_json::from_str(KEYRING_LOCK).unwrap(), sealed: first_release::sealed() };
    for foreign in [&KEYRING_ENTRY.replace("AAEC", "AAED"), "AAEC", "not Base64"] {
        client.overwrite(&vault, foreign);
        assert_fails(client.open(&vault), Code::VaultUnreadable, "does not fit");
    }
    client.overwrite(&vault, KEYRING_ENTRY);
    assert_eq!(client.open(&vault).unwrap(), SECRET);
}
