//! Queries on what a folder of a snapshot holds.

use std::cell::OnceCell;

use lectern_types::file_name;

use super::secret_files::guards_files;

/// Only a user's home folder has these.
#[rustfmt::skip]
const SIGNS_OF_A_HOME: &[&str] = &[
    ".bash_history", ".zsh_history", ".bash_logout", ".Xauthority", ".CFUserTextEncoding", "NTUSER.DAT",
];

pub(super) struct Folder<'a> {
    /// Empty, or ending in a slash.
    pub path: &'a str,
    /// The paths of all the files below it, sorted.
    below: &'a [&'a str],
    /// Whether it lies in a folder such as `.ssh`.
    pub is_guarded: bool,
    is_home: OnceCell<bool>,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a str, below: &'a [&'a str]) -> Self {
        Self { path, below, is_guarded: guards_files(path), is_home: OnceCell::new() }
    }

    pub fn name(&self) -> &'a str {
        file_name(self.path.trim_end_matches('/'))
    }

    /// The names in its path, outermost first.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = &'a str> + Clone + use<'a> {
        self.path.split_terminator('/')
    }

    /// Each file or folder that lies directly in it: the place of its first file, and the folder if it is one.
    pub fn children(&self) -> impl Iterator<Item = (usize, Option<Folder<'a>>)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let at = next;
            let rest = &self.below[at..];
            let path = *rest.first()?;
            let folder = memchr::memchr(b'/', &path.as_bytes()[self.path.len()..]).map(|slash| {
                let folder = &path[..=self.path.len() + slash];
                Self::new(folder, &rest[..rest.partition_point(|other| other.starts_with(folder))])
            });
            next += folder.as_ref().map_or(1, |folder| folder.below.len());
            Some((at, folder))
        })
    }

    /// The paths of all the files below it, from here.
    pub fn files(&self) -> impl Iterator<Item = &'a str> {
        self.below.iter().map(|&path| &path[self.path.len()..])
    }

    /// Whether it holds this file or, for a path that ends in a slash, this folder.
    pub fn has(&self, path: &str) -> bool {
        let skip = self.path.len();
        let next = self.below.partition_point(|other| &other[skip..] < path);
        let rest = self.below.get(next).and_then(|found| found[skip..].strip_prefix(path));
        rest.is_some_and(|rest| rest.is_empty() || path.ends_with('/'))
    }

    pub fn has_any(&self, paths: &[&str]) -> bool {
        paths.iter().any(|path| self.has(path))
    }

    /// Whether a file directly in it has a name that ends in one of these.
    pub fn has_ending(&self, endings: &[&str]) -> bool {
        self.files().any(|file| endings.iter().any(|ending| file.ends_with(ending)) && !file.contains('/'))
    }

    pub fn is_home(&self) -> bool {
        *self.is_home.get_or_init(|| self.has_any(SIGNS_OF_A_HOME))
    }
}
