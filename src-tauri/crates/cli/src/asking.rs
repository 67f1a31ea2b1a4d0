//! Asking for secrets. None is ever an argument, where other users and the shell's history would see it.

use std::io::{self, IsTerminal};

use console::Term;
use lectern_app::{App, Input, VaultState};
use lectern_types::{Code, Error, Result, Secret};

/// Reads a line without showing it. Nothing when there is no terminal to ask on.
pub fn from_terminal(what: &str) -> Option<Secret> {
    let terminal = Some(Term::stderr()).filter(|terminal| terminal.is_term() && io::stdin().is_terminal())?;
    terminal.write_str(&format!("{what}: ")).and_then(|()| terminal.read_secure_line()).ok().map(Secret::from)
}

/// From the terminal, or else all of standard input.
pub fn secret_input(what: &str) -> Result<Secret> {
    from_terminal(what).map_or_else(|| Input::Secret.read_text(io::stdin()).map(Secret::from), Ok)
}

/// Runs `work`. If that needs the vault's passphrase and a terminal is there, asks for it and runs `work` again.
pub fn unlocking<T>(app: &App, mut work: impl FnMut() -> Result<T>) -> Result<T> {
    work().or_else(|error| if unlock(app, &error)? { work() } else { Err(error) })
}

/// Asks for the vault's passphrase, if `error` is for want of it and a terminal is there. True if the vault opened.
pub fn unlock(app: &App, error: &Error) -> Result<bool> {
    let passphrase = match error.code {
        Code::VaultLocked if app.settings()?.vault == VaultState::Locked => from_terminal("The vault's passphrase"),
        Code::PassphraseNeeded => new_passphrase()?,
        _ => None,
    };
    passphrase.map_or(Ok(false), |passphrase| app.secrets.unlock_vault(passphrase).map(|()| true))
}

fn new_passphrase() -> Result<Option<Secret>> {
    let first = from_terminal("There is no keyring here. Choose a passphrase for Lectern's vault");
    if first.is_some() && first != from_terminal("The same again") {
        return Err(Error::invalid("The two passphrases differ.").hint("Try again."));
    }
    Ok(first)
}
