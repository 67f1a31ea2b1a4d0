//! Keeping the name of the student's home folder, which is most often their own, out of a canvas file.
//!
//! The home folder is written `~`, and its name elsewhere `$USER`. An import fills in both with its own computer's.

use std::path::{Component, Path, PathBuf};

use lectern_git::RepoAddress;
use lectern_prompt::{fold, suggest_alias};

use crate::environment::Environment;

const NAME: &str = "$USER";
const SEPARATORS: [char; 2] = ['/', '\\'];
/// The folders that hold one folder for each user: homes, also a server's or Windows's under WSL, and removable drives.
const PER_USER: [&str; 3] = ["home", "Users", "media"];

pub(super) struct Home {
    /// As the system names it, and last with links followed, as a local folder's address has it. Empty if not known.
    paths: Vec<PathBuf>,
}

impl Home {
    pub fn of(environment: &Environment) -> Self {
        let named = environment.user_folder.iter().filter(|path| path.file_name().is_some());
        let real = |path: &Path| {
            let places = lectern_git::BaseFolders { current: path, home: Some(path) };
            let RepoAddress::Folder(real) = lectern_git::parse("~", &places).ok()?.source else { return None };
            Some(real)
        };
        let mut paths: Vec<_> = named.flat_map(|path| [Some(path.clone()), real(path)]).flatten().collect();
        paths.dedup();
        Self { paths }
    }

    fn name(&self) -> Option<&str> {
        self.paths.first()?.file_name()?.to_str()
    }

    /// A web address is the same for everyone, and stays. So does the owner in `git@host:owner/repo`.
    pub fn hide_in_address(&self, address: &str) -> String {
        let Some(name) = self.name() else { return address.to_owned() };
        match RepoAddress::from_stored(address) {
            Ok(RepoAddress::Folder(folder)) => {
                let inside = self.paths.iter().rev().find_map(|home| folder.strip_prefix(home).ok());
                let folder = inside.map_or_else(|| folder.clone(), |rest| Path::new("~").join(rest));
                let hide = |part: Component<'_>| match part.as_os_str() {
                    part if part == name => NAME.into(),
                    part => part.to_owned(),
                };
                folder.components().map(hide).collect::<PathBuf>().display().to_string()
            }
            Ok(RepoAddress::Remote(remote)) if !remote.is_ssh() => address.to_owned(),
            Ok(RepoAddress::Remote(_)) => replace(address, name, None),
            Err(_) => self.hide_in_text(address),
        }
    }

    pub fn fill_in_address(&self, address: &str) -> String {
        let (Some(name), Some(home)) = (self.name(), self.paths.last()) else { return address.to_owned() };
        let address = address.replace(NAME, name);
        let Some(rest) = address.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
        else {
            return address;
        };
        let parts = rest.split(std::path::is_separator).filter(|part| !part.is_empty());
        parts.fold(home.clone(), |folder, part| folder.join(part)).display().to_string()
    }

    /// A local folder that is named as the home folder is, or is that folder, has that name for its alias.
    pub fn hide_in_alias(&self, address: &str, alias: String) -> String {
        let is_local = matches!(RepoAddress::from_stored(address), Ok(RepoAddress::Folder(_)));
        if is_local && self.alias() == Some(fold(&alias)) { NAME.to_owned() } else { alias }
    }

    pub fn fill_in_alias(&self, alias: &str) -> String {
        self.alias().filter(|_| alias == NAME).unwrap_or_else(|| alias.to_owned())
    }

    fn alias(&self) -> Option<String> {
        self.name().map(|name| suggest_alias(name, |_| false))
    }

    /// The name may be an ordinary word, such as `student` or `dev`, so it goes only where it plainly means the user.
    pub fn hide_in_text(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for path in &self.paths {
            let path = path.to_string_lossy();
            for spelling in [path.to_string(), path.replace(' ', "%20")] {
                let folders: Vec<_> = spelling.split(SEPARATORS).filter(|part| !part.is_empty()).collect();
                if let Some((name, parents)) = folders.split_last() {
                    text = replace(&text, name, Some(parents));
                }
            }
        }
        self.alias().map_or_else(|| text.clone(), |alias| replace(&text, &alias, None))
    }
}

/// Writes `~` for a path that goes from the root through `parents` to `name`, and [`NAME`] for that name as a user's.
fn replace(text: &str, name: &str, parents: Option<&[&str]>) -> String {
    let mut hidden = String::new();
    let mut copied = 0;
    for (at, _) in text.to_ascii_lowercase().match_indices(&name.to_ascii_lowercase()) {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        if before.ends_with(is_in_name) || after.strip_prefix('.').unwrap_or(after).starts_with(is_in_name) {
            continue;
        }
        if let Some(kept) = parents.and_then(|parents| before_path(before, parents)) {
            // A `file://` address keeps its two slashes.
            let slashes = if kept.ends_with("file:") { "//" } else { "" };
            hidden.extend([kept.get(copied..).unwrap_or_default(), slashes, "~"]);
        } else if means_the_user(before, after) {
            hidden.extend([&before[copied..], NAME]);
        } else {
            continue;
        }
        copied = at + name.len();
    }
    hidden + &text[copied..]
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

/// What is left of `text` without a whole path through `folders` at its end. Code doubles a backslash, or turns it.
fn before_path<'a>(text: &'a str, folders: &[&str]) -> Option<&'a str> {
    let without_separators = |text: &'a str| Some(text.strip_suffix(SEPARATORS)?.trim_end_matches(SEPARATORS));
    let mut rest = text;
    for folder in folders.iter().rev() {
        rest = without_separators(rest)?;
        let (start, end) = rest.split_at_checked(rest.len().checked_sub(folder.len())?)?;
        rest = end.eq_ignore_ascii_case(folder).then_some(start)?;
    }
    // A path begins with a drive, or else with a separator.
    let rest = if folders.first().is_some_and(|first| first.ends_with(':')) { rest } else { without_separators(rest)? };
    (!rest.ends_with(is_in_name) && !rest.ends_with('.')).then_some(rest)
}

/// As a user's folder, a login (`name@laptop`, `~name`), or the alias in a mention or a citation.
fn means_the_user(before: &str, after: &str) -> bool {
    let parent = before.strip_suffix(SEPARATORS).map(|path| path.trim_end_matches(SEPARATORS));
    let ends_in = |path: &str, folder: &str| path.strip_suffix(folder).is_some_and(|rest| rest.ends_with(SEPARATORS));
    parent.is_some_and(|path| PER_USER.iter().any(|folder| ends_in(path, folder)))
        || after.strip_prefix('@').is_some_and(|host| host.starts_with(is_in_name))
        || (before.ends_with('~') && after.starts_with('/'))
        || before.ends_with("@git:")
        || (before.ends_with('[') && after.starts_with('/'))
}
