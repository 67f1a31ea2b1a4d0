//! A process finds its keyring through its environment, so the tests use the vault in a child: this binary again,
//! running [`serve`]. Requests and replies are lines of JSON.

use std::io::{BufRead, BufReader, Write, stdin};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use keyring_core::api::CredentialStoreApi;
use lectern_test_servers::Keyring;
use lectern_types::{Cancel, Result};
use lectern_vault::Lock;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zbus_secret_service_keyring_store::Store;

use crate::first_release::{ROW, SECRET};

const IS_CHILD: &str = "LECTERN_KEYRING_CLIENT";

/// What a data folder keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vault {
    pub lock: Lock,
    pub sealed: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
enum Request {
    Create,
    Open(Vault),
    OpenThenCancel(Vault),
    Destroy(Lock),
    Overwrite(Lock, String),
}

pub struct Client {
    child: Child,
    replies: BufReader<ChildStderr>,
}

impl Client {
    pub fn of(keyring: &Keyring) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["keyring_client::serve", "--exact", "--ignored", "--nocapture"]);
        // The test harness writes to standard output.
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.envs(keyring.env()).env(IS_CHILD, "1").spawn().unwrap();
        Self { replies: BufReader::new(child.stderr.take().unwrap()), child }
    }

    /// Makes a lock and seals [`SECRET`] under it.
    pub fn create(&mut self) -> Result<Vault> {
        self.ask(Request::Create)
    }

    pub fn open(&mut self, vault: &Vault) -> Result<String> {
        self.ask(Request::Open(vault.clone()))
    }

    pub fn open_then_cancel(&mut self, vault: &Vault) -> Result<String> {
        self.ask(Request::OpenThenCancel(vault.clone()))
    }

    pub fn destroy(&mut self, vault: &Vault) {
        self.ask(Request::Destroy(vault.lock.clone()))
    }

    /// Sets the vault's keyring entry, as another program could.
    pub fn overwrite(&mut self, vault: &Vault, entry: &str) {
        self.ask(Request::Overwrite(vault.lock.clone(), entry.to_owned()))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: Request) -> T {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", json!(request)).unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap_or_else(|_| panic!("the client said {reply:?}"))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "the entry point of the keyring tests' child process"]
fn serve() {
    // Run by hand, it would reach the developer's own keyring.
    if env::var_os(IS_CHILD).is_some() {
        for line in stdin().lines() {
            eprintln!("{}", reply(serde_json::from_str(&line.unwrap()).unwrap()));
        }
    }
}

fn reply(request: Request) -> Value {
    let cancel = Cancel::default();
    let open = |vault: Vault| -> Result<String> {
        Ok(vault.lock.unlock(None, &cancel)?.open(ROW, &vault.sealed)?.expose().to_owned())
    };
    match request {
        Request::Create => json!(
            Lock::in_keyring(&cancel)
                .and_then(|(lock, key)| Ok(Vault { lock, sealed: key.seal(ROW, &SECRET.into())? }))
        ),
        Request::Open(vault) => json!(open(vault)),
        Request::OpenThenCancel(vault) => thread::scope(|scope| {
            let opening = scope.spawn(|| open(vault));
            // Lets the call get as far as blocking; the outcome is the same if it has not.
            thread::sleep(Duration::from_millis(200));
            cancel.cancel();
            json!(opening.join().unwrap())
        }),
        Request::Destroy(lock) => {
            lock.destroy(&cancel);
            Value::Null
        }
        Request::Overwrite(lock, text) => {
            let entry = Store::new().unwrap().build("Lectern", json!(lock)["account"].as_str().unwrap(), None);
            entry.unwrap().set_password(&text).unwrap();
            Value::Null
        }
    }
}
