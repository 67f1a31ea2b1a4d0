//! Lists a commit's files, within limits.

use git2::{Oid, Repository};
use lectern_types::{Code, EntryKind, Error, grouped};

/// The most files that a commit may hold.
const MAX_FILES: usize = 200_000;

// A tree may name one subtree many times, so a few kilobytes can unfold into billions of paths.
const MAX_FOLDERS: usize = 2 * MAX_FILES;
const MAX_DEPTH: usize = 128;
const MAX_PATH_BYTES: usize = 64 << 20;

pub(crate) const MODE_SUBMODULE: u32 = 0o160_000;
const MODE_SYMLINK: u32 = 0o120_000;
const MODE_FOLDER: u32 = 0o040_000;

#[derive(PartialEq, Eq)]
pub(crate) struct Leaf {
    pub path: String,
    pub kind: EntryKind,
    pub id: Oid,
}

pub(crate) enum Unlisted {
    TooLarge(Error),
    Unreadable(git2::Error),
}

impl From<git2::Error> for Unlisted {
    fn from(cause: git2::Error) -> Self {
        Self::Unreadable(cause)
    }
}

/// The commit's files, symbolic links and submodules, sorted by path. No two have the same path.
pub(crate) fn leaves(repository: &Repository, commit: Oid) -> Result<Vec<Leaf>, Unlisted> {
    let mut leaves = Vec::new();
    let mut pending = vec![(repository.find_commit(commit)?.tree_id(), String::new(), 0)];
    let (mut folders, mut path_bytes) = (0, 0);
    while let Some((tree, prefix, depth)) = pending.pop() {
        for entry in repository.find_tree(tree)?.iter().filter(|entry| is_file_name(entry.name_bytes())) {
            let path = format!("{prefix}{}", String::from_utf8_lossy(entry.name_bytes()));
            let id = entry.id();
            path_bytes += path.len();
            match entry.filemode().cast_unsigned() {
                MODE_FOLDER => {
                    folders += 1;
                    pending.push((id, path + "/", depth + 1));
                }
                MODE_SYMLINK => leaves.push(Leaf { path, kind: EntryKind::Symlink, id }),
                MODE_SUBMODULE => leaves.push(Leaf { path, kind: EntryKind::Submodule, id }),
                _ => leaves.push(Leaf { path, kind: EntryKind::File, id }),
            }
            within(leaves.len(), MAX_FILES, "files")?;
            within(folders, MAX_FOLDERS, "folders")?;
            within(depth, MAX_DEPTH, "levels of folders")?;
            within(path_bytes, MAX_PATH_BYTES, "bytes of file names")?;
        }
    }
    leaves.sort_by(|a, b| a.path.cmp(&b.path));
    tell_apart(&mut leaves);
    Ok(leaves)
}

/// Git refuses to check out the other names, but a remote can still send them.
fn is_file_name(name: &[u8]) -> bool {
    !name.eq_ignore_ascii_case(b".git") && !matches!(name, b"" | b"." | b"..") && !name.contains(&b'/')
}

fn within(count: usize, limit: usize, what: &str) -> Result<(), Unlisted> {
    if count <= limit {
        return Ok(());
    }
    let message = format!("This repository has more than {} {what}, which is more than Lectern reads.", grouped(limit));
    Err(Unlisted::TooLarge(
        Error::new(Code::TooLarge, message).hint("Clone it yourself, and add the folder that you need from it."),
    ))
}

/// Names that differ only in bytes that are not UTF-8 read the same, so all but the first get a number.
fn tell_apart(leaves: &mut [Leaf]) {
    while leaves.windows(2).any(|pair| pair[0].path == pair[1].path) {
        for twins in leaves.chunk_by_mut(|a, b| a.path == b.path) {
            for (index, twin) in twins.iter_mut().enumerate().skip(1) {
                twin.path = format!("{}~{}", twin.path, index + 1);
            }
        }
        leaves.sort_by(|a, b| a.path.cmp(&b.path));
    }
}
