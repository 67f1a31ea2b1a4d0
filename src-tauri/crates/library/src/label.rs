//! A clone's label file, which identifies it if the database has lost its row.

use std::fs;
use std::time::SystemTime;

use lectern_types::{Cancel, Error, RepoId, Result};
use serde::{Deserialize, Serialize};

use crate::Library;

const LABEL: &str = "label.json";

/// Where a clone was last pulled from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub url: String,
    pub branch: Option<String>,
}

impl Library {
    /// The commit that a clone was last pulled to. A local folder and a half-made clone have none.
    pub fn head(&self, repo: RepoId) -> Option<String> {
        let own_folder = Some(self.repo_folder(repo)).filter(|own_folder| !own_folder.is_symlink())?;
        Some(fs::read_to_string(own_folder.join("HEAD")).ok()?.trim().to_owned())
    }

    /// When the clone's head last changed.
    pub fn head_changed_at(&self, repo: RepoId) -> Option<SystemTime> {
        self.repo_folder(repo).join("HEAD").metadata().ok()?.modified().ok()
    }

    pub fn label(&self, repo: RepoId) -> Option<Label> {
        serde_json::from_slice(&fs::read(self.repo_folder(repo).join(LABEL)).ok()?).ok()
    }

    /// A clone with no label is only harder to recognise, so this cannot fail.
    pub fn set_label(&self, repo: RepoId, label: &Label) {
        if self.head(repo).is_some() && self.label(repo).as_ref() != Some(label) {
            _ = serde_json::to_vec(label).map(|json| fs::write(self.repo_folder(repo).join(LABEL), json));
        }
    }

    /// Moves a clone to an id that has none. `keep` records the move while both are still locked against cleanup.
    pub fn move_clone(&self, from: RepoId, to: RepoId, keep: impl FnOnce() -> Result<()>) -> Result<()> {
        let _locks = (self.locks.wait_for(from, &Cancel::default())?, self.locks.wait_for(to, &Cancel::default())?);
        self.snapshots.lock().remove(&from);
        let own_folder = self.repo_folder(from);
        lectern_git::rename(&own_folder, &self.repo_folder(to))
            .map_err(|cause| Error::io("move", &own_folder, cause))?;
        keep()
    }
}
