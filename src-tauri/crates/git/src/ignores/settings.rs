//! The few settings in git's configuration that bear on which files are ignored.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use git2::{Config, ErrorCode};
use gix_ignore::glob::wildmatch;

use super::repository::Repository;
use crate::libgit2;

/// Git's own limit, which also ends a cycle of includes.
const DEEPEST_INCLUDE: usize = 10;

/// Where git looks for the settings that hold in all of a user's repositories. The default has none.
#[derive(Clone, Debug, Default)]
pub struct UserSettings {
    home: Option<PathBuf>,
    /// In order of precedence, the lowest first.
    files: Vec<PathBuf>,
    /// The ignore rules that hold unless `core.excludesFile` names others.
    excludes: Option<PathBuf>,
}

impl UserSettings {
    /// `variable` looks up an environment variable.
    pub fn new(home: Option<PathBuf>, variable: impl Fn(&str) -> Option<OsString>) -> Self {
        let path = |name| variable(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let folder = path("XDG_CONFIG_HOME").or_else(|| Some(home.as_ref()?.join(".config"))).map(|it| it.join("git"));
        let no_system = variable("GIT_CONFIG_NOSYSTEM")
            .is_some_and(|it| !matches!(it.to_str(), Some("" | "0" | "false" | "no" | "off")));
        let system = Some(path("GIT_CONFIG_SYSTEM").unwrap_or_else(|| "/etc/gitconfig".into())).filter(|_| !no_system);
        let own = match variable("GIT_CONFIG_GLOBAL") {
            Some(file) => [Some(file.into()), None],
            None => [folder.as_ref().map(|it| it.join("config")), home.as_ref().map(|it| it.join(".gitconfig"))],
        };
        let files = system.into_iter().chain(own.into_iter().flatten()).collect();
        Self { home, files, excludes: folder.map(|folder| folder.join("ignore")) }
    }

    fn expanded(&self, path: &str) -> PathBuf {
        path.strip_prefix("~/").zip(self.home.as_ref()).map_or_else(|| path.into(), |(rest, home)| home.join(rest))
    }
}

#[derive(Default)]
pub(super) struct Settings {
    /// False if one of the files could not be read, and so `excludes` may be wrong.
    pub is_whole: bool,
    /// From the work tree's top, unless it is absolute.
    pub excludes: Option<PathBuf>,
    pub ignores_case: bool,
    pub composes: bool,
    pub is_bare: bool,
    pub is_sha256: bool,
}

impl Settings {
    pub fn read(user: &UserSettings, repository: Option<&Repository>) -> Self {
        libgit2::configure();
        let own = repository.into_iter().flat_map(|it| [it.common.join("config"), it.own.join("config.worktree")]);
        let mut settings = Self { is_whole: true, excludes: user.excludes.clone(), ..Self::default() };
        for file in user.files.iter().cloned().chain(own) {
            settings.add(&file, user, repository, 0);
        }
        settings
    }

    fn add(&mut self, file: &Path, user: &UserSettings, repository: Option<&Repository>, depth: usize) {
        let Some(values) = values(file).filter(|_| depth <= DEEPEST_INCLUDE) else {
            self.is_whole = false;
            return;
        };
        let folder = file.parent().unwrap_or(file);
        for (name, value) in values {
            let is_true = || Config::parse_bool(value.as_str()).unwrap_or(false);
            match name.as_str() {
                "core.excludesfile" => self.excludes = Some(user.expanded(&value)),
                "core.ignorecase" => self.ignores_case = is_true(),
                "core.precomposeunicode" => self.composes = is_true(),
                "core.bare" => self.is_bare = is_true(),
                "extensions.objectformat" => self.is_sha256 = value == "sha256",
                _ => {
                    // libgit2 follows a plain include itself, but these only in a repository that it has opened.
                    let condition = name.strip_prefix("includeif.").and_then(|rest| rest.strip_suffix(".path"));
                    if condition.zip(repository).is_some_and(|(it, repository)| holds(it, folder, user, repository)) {
                        self.add(&folder.join(user.expanded(&value)), user, repository, depth + 1);
                    }
                }
            }
        }
    }
}

/// A file's names and values, in order. `None` if it does not parse.
fn values(file: &Path) -> Option<Vec<(String, String)>> {
    let config = match file.is_file().then(|| Config::open(file)) {
        Some(Ok(config)) => config,
        Some(Err(cause)) if cause.code() != ErrorCode::NotFound => return None,
        _ => return Some(Vec::new()),
    };
    let mut values = Vec::new();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let each = config.entries(None).ok()?.for_each(|entry| {
        let value = if entry.has_value() { text(entry.value_bytes()) } else { "true".to_owned() };
        values.push((text(entry.name_bytes()), value));
    });
    each.ok().map(|()| values)
}

/// Whether the condition of an `includeIf`, in a file in `folder`, holds for a repository.
fn holds(condition: &str, folder: &Path, user: &UserSettings, repository: &Repository) -> bool {
    let matches = |pattern: &str, text: &str, mode: wildmatch::Mode| {
        let pattern = format!("{pattern}{}", if pattern.ends_with('/') { "**" } else { "" });
        wildmatch(pattern.as_str().into(), text.into(), mode | wildmatch::Mode::NO_MATCH_SLASH_LITERAL)
    };
    let slashed = |path: &Path| path.to_string_lossy().trim_start_matches(r"\\?\").replace('\\', "/");
    let real = |path: &Path| slashed(&path.canonicalize().unwrap_or_else(|_| path.to_owned()));
    let exactly = wildmatch::Mode::empty();
    match condition.split_once(':') {
        Some((kind @ ("gitdir" | "gitdir/i"), pattern)) => {
            let pattern = match (pattern.split_once('/'), &user.home) {
                (Some(("~", rest)), Some(home)) => format!("{}/{rest}", real(home)),
                (Some((".", rest)), _) => format!("{}/{rest}", real(folder)),
                _ if Path::new(pattern).is_absolute() => pattern.to_owned(),
                _ => format!("**/{pattern}"),
            };
            let mode = if kind == "gitdir" { exactly } else { wildmatch::Mode::IGNORE_CASE };
            matches(&pattern, &slashed(&repository.own), mode)
        }
        Some(("onbranch", pattern)) => repository.branch().is_some_and(|branch| matches(pattern, &branch, exactly)),
        Some(("hasconfig", wanted)) => wanted.strip_prefix("remote.*.url:").is_some_and(|pattern| {
            let mut all = values(&repository.common.join("config")).into_iter().flatten();
            all.any(|(name, url)| {
                name.starts_with("remote.") && name.ends_with(".url") && matches(pattern, &url, exactly)
            })
        }),
        _ => false,
    }
}
