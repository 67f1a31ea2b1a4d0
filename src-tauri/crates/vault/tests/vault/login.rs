//! libssh2 has key parsers of its own, so only a login shows that it can sign with what the vault hands it.

use std::collections::HashSet;

use git2::{CertificateCheckStatus, Cred, Direction, Remote, RemoteCallbacks};
use lectern_test_servers::SshServer;
use lectern_vault::SshKey;

use crate::key_files::{FORMS, import};

fn server() -> SshServer {
    let server = SshServer::start();
    server.repo("labs").commit(&[("README.md", "Labs")]);
    server
}

fn log_in(server: &SshServer, key: &SshKey) -> Result<(), git2::Error> {
    let mut private = Some(key.private.expose());
    let mut callbacks = RemoteCallbacks::new();
    callbacks.certificate_check(|_, _| Ok(CertificateCheckStatus::CertificateOk));
    // libgit2 asks again for as long as it is turned away.
    callbacks.credentials(move |_, user, _| match private.take() {
        Some(private) => Cred::ssh_key_from_memory(user.unwrap(), None, private, None),
        None => Err(git2::Error::from_str("the key was refused")),
    });
    Remote::create_detached(server.url("labs"))?.connect_auth(Direction::Fetch, Some(callbacks), None).map(drop)
}

#[test]
fn every_imported_form_logs_in() {
    let server = server();
    let mut tried = HashSet::new();
    for form in FORMS.iter() {
        let key = import(&form.text, form.passphrase).unwrap();
        // Most forms of one key come out as the same text.
        if tried.insert(key.private.expose().to_owned()) {
            server.authorize(&form.public);
            assert_eq!(log_in(&server, &key), Ok(()), "{}", form.name);
        }
    }
}

#[test]
fn a_generated_key_logs_in_once_its_public_half_is_added() {
    let (server, key) = (server(), SshKey::generate("Lectern").unwrap());
    assert_eq!(log_in(&server, &key).unwrap_err().message(), "the key was refused");
    server.authorize(&key.public);
    assert_eq!(log_in(&server, &key), Ok(()));
}
