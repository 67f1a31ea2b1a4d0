//! Where a work tree keeps git's own files.

use std::path::{Path, PathBuf};

use super::read;

/// The size limit, in bytes, for a file that holds one path or one branch's name.
const LONGEST_LINE: u64 = 8192;

pub(super) struct Repository {
    /// The folder of this work tree's index and `HEAD`. It is missing if the work tree was copied without it.
    pub own: PathBuf,
    /// Git's common directory, which all the repository's work trees share.
    pub common: PathBuf,
}

impl Repository {
    /// The repository of the work tree whose top is this folder.
    pub fn at(folder: &Path) -> Option<Self> {
        let dot_git = folder.join(".git");
        let own = match dot_git.metadata().ok()?.is_dir() {
            true => Some(dot_git).filter(|it| it.join("HEAD").exists() || it.read_dir().is_err())?,
            false => folder.join(line(&dot_git)?.strip_prefix("gitdir: ")?),
        };
        let common = line(&own.join("commondir")).map_or_else(|| own.clone(), |common| own.join(common));
        let [own, common] = [own, common].map(|path| path.canonicalize().unwrap_or(path));
        Some(Self { own, common })
    }

    /// Whether `git worktree add` made it.
    pub fn is_linked(&self) -> bool {
        self.own != self.common
    }

    pub fn branch(&self) -> Option<String> {
        Some(line(&self.own.join("HEAD"))?.strip_prefix("ref: refs/heads/")?.to_owned())
    }
}

fn line(file: &Path) -> Option<String> {
    let text = String::from_utf8(read(file, LONGEST_LINE).ok()??).ok()?;
    Some(text.trim_end_matches(['\r', '\n']).to_owned())
}
