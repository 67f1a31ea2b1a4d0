//! `lectern key`, `token` and `vault`.

use itertools::Itertools;
use lectern_app::{App, Credential, KeySource};
use lectern_types::{Code, Error, Result, Secret, SecretPurpose};
use serde_json::json;

use crate::args::{KeyCommand, TokenCommand, VaultCommand};
use crate::asking::{from_terminal, secret_input, unlocking};
use crate::backups::warn_of_remains;
use crate::output::{Output, table};

const WHERE_TO_ADD: &str = "Add this public half to your account (https://github.com/settings/ssh/new, or on GitLab \
under Preferences > SSH Keys):";

pub fn key(app: &App, command: KeyCommand, output: Output) -> Result<()> {
    let is_key = |purpose: &SecretPurpose| matches!(purpose, SecretPurpose::SshKey { .. });
    let added = match command {
        KeyCommand::List => return list(app, is_key, output),
        KeyCommand::Remove { name } => return remove(app, &name, is_key, output),
        KeyCommand::Generate { name } => unlocking(app, || app.secrets.generate_key(name.clone()))?,
        KeyCommand::Add { name, file } => {
            let add = |passphrase: Option<Secret>| {
                unlocking(app, || app.secrets.add_key(name.clone(), KeySource::File(file.clone()), passphrase.clone()))
            };
            add(std::env::var("LECTERN_KEY_PASSPHRASE").ok().map(Secret::from)).or_else(|error| {
                let typed = (error.code == Code::KeyPassphraseNeeded).then(|| from_terminal("The key's passphrase"));
                typed.flatten().map_or(Err(error), |passphrase| add(Some(passphrase)))
            })?
        }
    };
    output.result(&added, || match &added.purpose {
        SecretPurpose::SshKey { public, .. } => format!("Stored {}. {WHERE_TO_ADD}\n{public}", added.name),
        _ => String::new(),
    })
}

pub fn token(app: &App, command: TokenCommand, output: Output) -> Result<()> {
    let is_token = |purpose: &SecretPurpose| !matches!(purpose, SecretPurpose::SshKey { .. });
    match command {
        TokenCommand::List => list(app, is_token, output),
        TokenCommand::Remove { name } => remove(app, &name, is_token, output),
        TokenCommand::Add { host, name, user } => {
            let name = name.unwrap_or_default();
            let token = secret_input("Token")?;
            let added =
                unlocking(app, || app.secrets.add_token(name.clone(), host.clone(), user.clone(), token.clone()))?;
            output.result(&added, || format!("Stored {}.", added.name))
        }
    }
}

pub fn vault(app: &App, command: VaultCommand, output: Output) -> Result<()> {
    let VaultCommand::Reset { yes } = command;
    let erased = app.secrets.credentials()?.len();
    if !yes {
        let message = format!("This erases every stored key and token ({erased} now).");
        return Err(Error::invalid(message).hint("Pass --yes to go ahead."));
    }
    warn_of_remains(&app.secrets.reset_vault()?);
    output.result(&json!({ "erased": erased }), || "The vault is empty.".to_owned())
}

fn of_kind(app: &App, kind: impl Fn(&SecretPurpose) -> bool) -> Result<Vec<Credential>> {
    Ok(app.secrets.credentials()?.into_iter().filter(|credential| kind(&credential.purpose)).collect())
}

fn list(app: &App, kind: impl Fn(&SecretPurpose) -> bool, output: Output) -> Result<()> {
    let all = of_kind(app, kind)?;
    let row = |credential: &Credential| {
        let [what, which] = match &credential.purpose {
            SecretPurpose::SshKey { algorithm, fingerprint, .. } => [algorithm.as_str(), fingerprint],
            SecretPurpose::Token { host, plain_http: true, .. } => ["git token, also for plain HTTP", host],
            SecretPurpose::Token { host, .. } => ["git token", host],
            SecretPurpose::ModelKey { server } => ["model key", server],
            SecretPurpose::Calendar { host } => ["calendar address", host],
        };
        [credential.name.as_str(), what, which].map(str::to_owned)
    };
    output.result(&all, || table(all.iter().map(row)))
}

fn remove(app: &App, name: &str, kind: impl Fn(&SecretPurpose) -> bool, output: Output) -> Result<()> {
    let all = of_kind(app, kind)?;
    let Some(found) = all.iter().find(|credential| credential.name.to_lowercase() == name.to_lowercase()) else {
        let names = all.iter().map(|credential| &credential.name).join(", ");
        let hint = if all.is_empty() { "None is stored.".to_owned() } else { format!("Stored: {names}.") };
        return Err(Error::new(Code::NotFound, format!("Nothing of that kind is called {name}.")).hint(hint));
    };
    warn_of_remains(&app.secrets.remove_credential(found.id)?);
    output.result(found, || format!("Removed {}.", found.name))
}
