//! The `id_*` keys in the student's `.ssh` folder.

use std::fs;
use std::path::Path;

use lectern_types::Secret;

use super::{Candidate, Found, Key};

pub(crate) const ID_PREFIX: &str = "file:";

/// How a key in OpenSSH's format begins when its cipher is `none`.
const UNENCRYPTED_OPENSSH: &str = "b3BlbnNzaC1rZXktdjEAAAAABG5vbmU";

pub(crate) fn read(user_folder: &Path) -> Found {
    let folder = user_folder.join(".ssh");
    let names =
        fs::read_dir(&folder).into_iter().flatten().flatten().filter_map(|it| it.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(|name| name.starts_with("id_") && folder.join(name).is_file()).collect();
    names.sort();

    let mut files = Found::default();
    for file in names {
        let text = fs::read_to_string(folder.join(&file)).map(Secret::from);
        let Some(text) = text.ok().filter(|text| text.expose().contains("PRIVATE KEY-----")) else { continue };
        let name = format!("~/.ssh/{file}");
        if has_passphrase(text.expose()) {
            files.unusable.push((name, "it has a passphrase"));
        } else {
            files.usable.push(Candidate { id: format!("{ID_PREFIX}{file}"), name, proof: Key::Private(text) });
        }
    }
    files
}

fn has_passphrase(key: &str) -> bool {
    if key.contains("BEGIN OPENSSH") { !key.contains(UNENCRYPTED_OPENSSH) } else { key.contains("ENCRYPTED") }
}
