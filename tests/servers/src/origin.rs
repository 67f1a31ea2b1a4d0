//! A repository that a test commits to.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::run;

/// A repository with a work tree, on the branch `trunk` so that nothing can get by on assuming `main`.
#[derive(Clone, Debug)]
pub struct Origin {
    path: PathBuf,
}

impl Origin {
    /// The repository in this folder, which is made if it is not there yet.
    pub fn at(path: impl AsRef<Path>) -> Self {
        let origin = Self { path: path.as_ref().to_owned() };
        if !origin.path.join(".git").exists() {
            fs::create_dir_all(&origin.path).expect("a folder for the repository");
            origin.git(&["init", "--quiet", "--template=", "--initial-branch=trunk"]);
        }
        origin
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the files and commits the whole work tree, ignored files included. Returns the commit's id.
    pub fn commit(&self, files: &[(&str, impl AsRef<[u8]>)]) -> String {
        for (name, content) in files {
            let path = self.path.join(name);
            fs::create_dir_all(path.parent().expect("a path in the work tree")).expect("a folder for the file");
            fs::write(path, content).expect("a writable work tree");
        }
        self.git(&["add", "--all", "--force"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message=Update"]);
        self.git(&["rev-parse", "HEAD"])
    }

    /// Runs git here, and returns what it printed, trimmed.
    pub fn git(&self, args: &[&str]) -> String {
        run(sealed_git().current_dir(&self.path).args(args))
    }
}

/// Git without the developer's configuration, and without the variables that a hook running the tests would inherit.
pub(crate) fn sealed_git() -> Command {
    let mut git = Command::new("git");
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
        git.env_remove(name);
    }
    git.env("GIT_CONFIG_GLOBAL", if cfg!(windows) { "NUL" } else { "/dev/null" }).env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=Staff", "-c", "user.email=staff@example.org", "-c", "maintenance.auto=false"]);
    git
}
