//! Lists a commit's files, within limits.

use git2::{Oid, Repository};
use lectern_types::{EntryKind, Error, Limits};

use crate::limits::Limit;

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
///
/// Only a commit that has passed some limits before may be listed without any.
pub(crate) fn leaves(repository: &Repository, commit: Oid, limits: Option<&Limits>) -> Result<Vec<Leaf>, Unlisted> {
    let within = |limit: Limit, count| limits.map_or(Ok(()), |it| limit.check(count, it)).map_err(Unlisted::TooLarge);
    let database = repository.odb()?;
    let mut leaves = Vec::new();
    let mut pending = vec![(repository.find_commit(commit)?.tree_id(), String::new(), 0)];
    let (mut folders, mut name_bytes) = (0, 0);
    while let Some((tree, prefix, depth)) = pending.pop() {
        if limits.is_some() {
            // Counted before the tree is loaded, and with the names that are skipped.
            name_bytes += database.read_header(tree)?.0;
            within(Limit::NameBytes, name_bytes)?;
        }
        for entry in repository.find_tree(tree)?.iter().filter(|entry| is_file_name(entry.name_bytes())) {
            let path = format!("{prefix}{}", String::from_utf8_lossy(entry.name_bytes()));
            let id = entry.id();
            name_bytes += prefix.len();
            match entry.filemode().cast_unsigned() {
                MODE_FOLDER => {
                    folders += 1;
                    pending.push((id, path + "/", depth + 1));
                }
                MODE_SYMLINK => leaves.push(Leaf { path, kind: EntryKind::Symlink, id }),
                MODE_SUBMODULE => leaves.push(Leaf { path, kind: EntryKind::Submodule, id }),
                _ => leaves.push(Leaf { path, kind: EntryKind::File, id }),
            }
            within(Limit::Files, leaves.len())?;
            within(Limit::Folders, folders)?;
            within(Limit::Depth, depth)?;
            within(Limit::NameBytes, name_bytes)?;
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
