//! Which files of a local folder git ignores, worked out one folder at a time as a walk enters it.
//!
//! libgit2 opens no reftable or SHA-256 repository and reads no split or sparse index, and git itself may not be
//! installed, so the few files that decide are read here.

mod index;
mod repository;
mod settings;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::rc::Rc;

use gix_ignore::glob::Pattern;
use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::wildmatch::Mode;
use unicode_normalization::UnicodeNormalization;

use self::index::{Index, Tracked};
use self::repository::Repository;
use self::settings::Settings;
pub use self::settings::UserSettings;

/// In bytes. Every rule is tried on every untracked file.
const LARGEST_RULE_FILE: u64 = 1_000_000;

/// Whether git ignores a file or folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IgnoreStatus {
    /// Tracked or not ignored. For a folder: it may hold such files.
    Shown,
    Ignored,
    /// It depends on a file of git's that cannot be read.
    Unknown,
    Submodule,
    /// A linked work tree of a repository whose files the walk has already.
    SecondWorkTree,
}

/// The ignore rules that hold in one folder.
#[derive(Clone)]
pub struct Ignores<'a> {
    user: &'a UserSettings,
    /// The walk's first folder, without links.
    root: Rc<Path>,
    tree: Rc<WorkTree>,
    /// This folder's path in the work tree, normalised by [`Settings::key`]: empty, or ending in a slash.
    path: Vec<u8>,
    /// In order of precedence, the lowest first.
    rule_files: Vec<Rc<RuleFile>>,
    /// What becomes of an untracked file here that no rule matches.
    untracked: IgnoreStatus,
    /// Whether the index lists this folder, or one above it, in place of its files.
    is_sparse: bool,
}

struct WorkTree {
    /// `None` outside git.
    repository: Option<Repository>,
    settings: Settings,
    /// `None` if it cannot be read.
    index: Option<Index>,
}

#[derive(Clone)]
struct RuleFile {
    /// The length of its folder's path.
    start: usize,
    patterns: Vec<Pattern>,
}

impl<'a> Ignores<'a> {
    /// The rules for the root of a walk, whose path holds no links. Outside git, its `.gitignore` and the user's global
    /// rules apply.
    pub fn of(root: &Path, user: &'a UserSettings) -> Self {
        let found = root.ancestors().find_map(|folder| Some((folder, Repository::at(folder)?)));
        let (top, repository) = found.map_or((root, None), |(top, repository)| (top, Some(repository)));
        let mut ignores = Self::at_top(top, repository, root.into(), user);
        let mut down: Vec<&Path> = root.ancestors().take_while(|&folder| folder != top).collect();
        let is_tracked = {
            let names = down.iter().rev().filter_map(|folder| folder.file_name());
            let path: Vec<u8> = names.flat_map(|name| [ignores.key(name), vec![b'/']].concat()).collect();
            ignores.tree.index.as_ref().is_none_or(|index| index.has_below(&path))
        };
        while let Some(folder) = down.pop() {
            if !is_tracked {
                // The student chose a folder that git does not see at all, as below a home folder whose rule is `*`.
                ignores.forget_rules_for(folder);
            }
            ignores = ignores.below(folder);
        }
        ignores
    }

    fn at_top(top: &Path, repository: Option<Repository>, root: Rc<Path>, user: &'a UserSettings) -> Self {
        let settings = Settings::read(user, repository.as_ref());
        let index = repository.as_ref().map_or(Some(Index::default()), |it| Index::read(&it.own, &settings));
        let global = settings.excludes.as_ref().map(|file| top.join(file));
        let local = repository.as_ref().map(|repository| repository.common.join("info/exclude"));
        let untracked =
            if settings.is_whole || repository.is_none() { IgnoreStatus::Shown } else { IgnoreStatus::Unknown };
        let tree = Rc::new(WorkTree { repository, settings, index });
        let mut ignores =
            Self { user, root, tree, path: Vec::new(), rule_files: Vec::new(), untracked, is_sparse: false };
        global.into_iter().chain(local).for_each(|file| ignores.add_rules(&file));
        ignores.add_own_rules(top);
        ignores
    }

    /// The rules for a direct subfolder. A nested repository has rules of its own.
    pub fn enter(&self, folder: &Path) -> Self {
        match Repository::at(folder) {
            Some(repository) => Self::at_top(folder, Some(repository), self.root.clone(), self.user),
            None => self.below(folder),
        }
    }

    /// The status of a file or folder directly in this one.
    pub fn status(&self, entry: &Path, is_folder: bool) -> IgnoreStatus {
        let path = self.path_of(entry);
        let index = self.tree.index.as_ref();
        let status = match index.and_then(|index| index.find(&path)) {
            Some(Tracked::Submodule) if is_folder => return IgnoreStatus::Submodule,
            Some(_) if !is_folder => return IgnoreStatus::Shown,
            _ if is_folder && index.is_some_and(|it| it.has_below(&[&path[..], b"/"].concat())) => IgnoreStatus::Shown,
            _ => match self.if_untracked(&path, is_folder) {
                IgnoreStatus::Ignored if index.is_none() || self.is_sparse => IgnoreStatus::Unknown,
                status => status,
            },
        };
        if is_folder && status == IgnoreStatus::Shown && self.is_second_work_tree(entry) {
            return IgnoreStatus::SecondWorkTree;
        }
        status
    }

    fn is_second_work_tree(&self, folder: &Path) -> bool {
        Repository::at(folder).filter(Repository::is_linked).is_some_and(|linked| {
            let is_around = self.tree.repository.as_ref().is_some_and(|outer| outer.common == linked.common);
            let is_beside = linked.common.starts_with(&self.root);
            (is_around || is_beside) && !Settings::read(self.user, Some(&linked)).is_bare
        })
    }

    fn below(&self, folder: &Path) -> Self {
        let mut path = self.path_of(folder);
        let untracked = self.if_untracked(&path, true);
        path.push(b'/');
        let is_sparse = self.is_sparse || self.tree.index.as_ref().is_some_and(|index| index.find(&path).is_some());
        let mut below = Self { path, untracked, is_sparse, ..self.clone() };
        below.add_own_rules(folder);
        below
    }

    /// Nothing brings back a file whose folder is ignored. Otherwise the last rule that matches decides.
    fn if_untracked(&self, path: &[u8], is_folder: bool) -> IgnoreStatus {
        let last_match = |file: &Rc<RuleFile>| {
            let found = file.patterns.iter().rfind(|pattern| self.matches(pattern, &path[file.start..], is_folder));
            found.map(Pattern::is_negative)
        };
        match self.untracked {
            IgnoreStatus::Shown if self.rule_files.iter().rev().find_map(last_match) == Some(false) => {
                IgnoreStatus::Ignored
            }
            inherited => inherited,
        }
    }

    fn matches(&self, pattern: &Pattern, path: &[u8], is_folder: bool) -> bool {
        let name = path.iter().rposition(|&byte| byte == b'/').map(|slash| slash + 1);
        let case = if self.tree.settings.ignores_case { Case::Fold } else { Case::Sensitive };
        pattern.matches_repo_relative_path(path.into(), name, Some(is_folder), case, Mode::NO_MATCH_SLASH_LITERAL)
    }

    /// Drops the rules that hide a folder in this one, and keeps the others.
    fn forget_rules_for(&mut self, folder: &Path) {
        let path = self.path_of(folder);
        if self.if_untracked(&path, true) == IgnoreStatus::Ignored {
            let mut files = std::mem::take(&mut self.rule_files);
            for RuleFile { start, patterns } in files.iter_mut().map(Rc::make_mut) {
                patterns.retain(|pattern| pattern.is_negative() || !self.matches(pattern, &path[*start..], true));
            }
            self.rule_files = files;
        }
    }

    fn add_own_rules(&mut self, folder: &Path) {
        let file = folder.join(".gitignore");
        // Git follows no link here, as it could lead out of the work tree.
        if self.untracked == IgnoreStatus::Shown && !file.is_symlink() {
            self.add_rules(&file);
        }
    }

    fn add_rules(&mut self, file: &Path) {
        match read(file, LARGEST_RULE_FILE) {
            Ok(None) => {}
            Ok(Some(bytes)) => {
                let mut bytes = self.tree.settings.composed(bytes);
                // As git does, so that the last line too loses a carriage return.
                bytes.push(b'\n');
                let patterns = gix_ignore::parse(&bytes, false).map(|(pattern, ..)| pattern).collect();
                self.rule_files.push(Rc::new(RuleFile { start: self.path.len(), patterns }));
            }
            Err(_) => self.untracked = IgnoreStatus::Unknown,
        }
    }

    fn path_of(&self, entry: &Path) -> Vec<u8> {
        [&self.path[..], &self.key(entry.file_name().unwrap_or_default())].concat()
    }

    fn key(&self, name: &OsStr) -> Vec<u8> {
        self.tree.settings.key(name.as_encoded_bytes().to_vec())
    }
}

impl Settings {
    /// A form that is equal for the paths that git takes to be the same.
    fn key(&self, path: Vec<u8>) -> Vec<u8> {
        let mut path = self.composed(path);
        if self.ignores_case {
            path.make_ascii_lowercase();
        }
        path
    }

    /// On a Mac, git stores composed names for files whose names on disk may be decomposed.
    fn composed(&self, bytes: Vec<u8>) -> Vec<u8> {
        let text = (self.composes && !bytes.is_ascii()).then(|| str::from_utf8(&bytes).ok()).flatten();
        text.map(|text| text.nfc().collect::<String>().into_bytes()).unwrap_or(bytes)
    }
}

/// `None` if there is no ordinary file at the path: opening a pipe could wait for ever.
fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(cause) => Err(cause),
        Ok(metadata) if !metadata.is_file() => Ok(None),
        Ok(metadata) if metadata.len() > most_bytes => Err(ErrorKind::FileTooLarge.into()),
        Ok(metadata) => {
            let mut bytes = Vec::with_capacity(metadata.len() as usize);
            File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        }
    }
}
