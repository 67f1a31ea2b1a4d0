//! What is out by default, and why. Paths and `.gitattributes` tell most of it, and a file's text the rest.

mod attributes;
mod content;
mod folder;
mod folders;
mod names;
mod secret_files;

use lectern_types::{Entry, Unsendable, file_name};

use self::attributes::Attributes;
pub use self::attributes::{AttributeFile, attribute_files};
pub(crate) use self::content::{text_cause, text_kind};
use self::folder::Folder;
pub(crate) use self::secret_files::is_secret;
use crate::paths::lowered;

/// Why a file is out until a rule names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clutter {
    /// The number of one of the snapshot's clutter folders.
    Folder(u32),
    Secret,
    Lock,
    Minified,
    Generated,
    Vendored,
    BuildTool,
    Latex,
    Engine,
    Backup,
    LargeData,
    LargeText,
}

/// How a file is classified before any filter rule applies.
#[derive(Clone, Copy, Debug)]
struct FileClass {
    never: Option<Unsendable>,
    /// The innermost clutter folder that it lies in.
    folder: Option<u32>,
    own: Option<Clutter>,
    /// Where `.gitattributes` marks a whole folder: that folder's depth, from 0.
    marked_folder: Option<u16>,
}

#[derive(Debug)]
struct ClutterFolder {
    name: String,
    holds: &'static str,
    /// The enclosing clutter folder, if any.
    outer: Option<u32>,
}

/// The [`FileClass`] of each of a snapshot's files.
#[derive(Debug)]
pub(crate) struct Classification {
    files: Vec<FileClass>,
    folders: Vec<ClutterFolder>,
}

impl Classification {
    /// `paths` are those of the entries, which are sorted.
    pub fn of(entries: &[Entry], paths: &[&str], attribute_files: &[AttributeFile]) -> Self {
        let attributes = Attributes::parse(attribute_files);
        let mut files = vec![FileClass { never: None, folder: None, own: None, marked_folder: None }; entries.len()];
        let folders = visit(paths, |file, folder, clutter_folder| {
            let entry = &entries[file];
            let name = &paths[file][folder.path.len()..];
            let lower = lowered(name);
            let never = names::unsendable(entry, &lower);
            let own = never.is_none().then(|| names::cause(entry, name, &lower, folder)).flatten();
            let marked = (never.is_none() && own.is_none()).then(|| attributes.cause(&entry.path)).flatten();
            let (own, marked_folder) = marked.map_or((own, None), |(why, place)| (Some(why), place));
            files[file] = FileClass { never, folder: clutter_folder, own, marked_folder };
        });
        Self { files, folders }
    }

    pub fn never(&self, file: usize) -> Option<Unsendable> {
        self.files[file].never
    }

    pub fn in_clutter_folder(&self, file: usize) -> bool {
        self.files[file].folder.is_some()
    }

    /// The outermost folder, or else the file's own name, that makes it clutter. `lifted` tells the names that a rule
    /// includes explicitly.
    pub fn cause(&self, file: usize, path: &str, lifted: impl Fn(&str) -> bool) -> Option<Clutter> {
        let FileClass { folder, own, marked_folder, .. } = self.files[file];
        let around = std::iter::successors(folder, |&folder| self.folders[folder as usize].outer);
        let folder = around.filter(|&folder| !lifted(&self.folders[folder as usize].name)).last();
        let name = || marked_folder.and_then(|at| path.split('/').nth(at.into())).unwrap_or_else(|| file_name(path));
        folder.map(Clutter::Folder).or_else(|| own.filter(|_| !lifted(name())))
    }

    pub fn describe(&self, clutter: Clutter) -> String {
        let words = match clutter {
            Clutter::Folder(folder) => {
                let ClutterFolder { name, holds, .. } = &self.folders[folder as usize];
                return format!("{name}/ holds {holds}");
            }
            Clutter::Secret => "may hold secrets",
            Clutter::Lock => "a lock file",
            Clutter::Minified => "a minified or map file",
            Clutter::Generated => "a generated file",
            Clutter::Vendored => "a copy of a library",
            Clutter::BuildTool => "a build tool's own file",
            Clutter::Latex => "left over by LaTeX",
            Clutter::Engine => "a game engine's own file",
            Clutter::Backup => "an editor's copy of a file",
            Clutter::LargeData => "a data file over 100 KB",
            Clutter::LargeText => "over 1 MB",
        };
        words.to_owned()
    }
}

/// Calls `each` with every file's index, its folder, and the innermost clutter folder around it. Returns the clutter
/// folders.
fn visit(paths: &[&str], mut each: impl FnMut(usize, &Folder<'_>, Option<u32>)) -> Vec<ClutterFolder> {
    let mut found = Vec::new();
    let mut pending = vec![(Folder::new("", paths), 0, None)];
    while let Some((folder, first, around)) = pending.pop() {
        for (at, child) in folder.children() {
            let Some(child) = child else {
                each(first + at, &folder, around);
                continue;
            };
            let own = folders::holds(&child, &folder).map(|holds| {
                found.push(ClutterFolder { name: child.name().to_owned(), holds, outer: around });
                found.len() as u32 - 1
            });
            pending.push((child, first + at, own.or(around)));
        }
    }
    found
}

/// For each of a snapshot's sorted paths, whether it lies in a clutter folder.
pub fn in_clutter_folders(paths: &[&str]) -> Vec<bool> {
    let mut all = vec![false; paths.len()];
    visit(paths, |file, _, folder| all[file] = folder.is_some());
    all
}

/// Whether a path lies in a clutter folder, judged without the files beside it.
pub fn in_clutter_folder(path: &str) -> bool {
    in_clutter_folders(&[path]) == [true]
}
