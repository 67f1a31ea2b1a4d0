//! Settings, each stored under a key of its own.

use jiff::Timestamp;
use lectern_types::{CourseId, Limits, RepoId, Result, SearchModel};
use rusqlite::params;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Tx;
use crate::columns::{Encoded, decoded};

const UNUSED_DAYS: u32 = 90;

/// What the student lets other assistants read. It may name what has been removed since.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shared {
    pub repos: Vec<RepoId>,
    pub courses: Vec<CourseId>,
    pub learner: bool,
}

impl Tx<'_> {
    /// The providers and their models, in the app's own format.
    pub fn models<Models: DeserializeOwned + Default>(&self) -> Result<Models> {
        Ok(self.setting("models")?.unwrap_or_default())
    }

    pub fn set_models(&self, models: &impl Serialize) -> Result<()> {
        self.set_setting("models", Some(models))
    }

    pub fn search_model(&self) -> Result<Option<SearchModel>> {
        self.setting("search-model")
    }

    pub fn set_search_model(&self, model: Option<&SearchModel>) -> Result<()> {
        self.set_setting("search-model", model)
    }

    pub fn limits(&self) -> Result<Limits> {
        Ok(self.setting("limits")?.unwrap_or_default())
    }

    pub fn set_limits(&self, limits: Limits) -> Result<()> {
        self.set_setting("limits", Some(limits))
    }

    /// How long a clone may go unused before it is removed; 0 for ever.
    pub fn unused_days(&self) -> Result<u32> {
        Ok(self.setting("unused-days")?.map_or(UNUSED_DAYS, |[days]: [u32; 1]| days))
    }

    pub fn set_unused_days(&self, days: u32) -> Result<()> {
        self.set_setting("unused-days", Some([days]))
    }

    /// Whether the window starts at login and stays in the tray. Absent until the student has been asked.
    pub fn runs_in_background(&self) -> Result<Option<bool>> {
        Ok(self.setting("background")?.map(|[on]: [bool; 1]| on))
    }

    pub fn set_runs_in_background(&self, on: bool) -> Result<()> {
        self.set_setting("background", Some([on]))
    }

    pub fn cleaned_at(&self) -> Result<Option<Timestamp>> {
        self.setting("cleaned-at")
    }

    pub fn set_cleaned_at(&self, at: Timestamp) -> Result<()> {
        self.set_setting("cleaned-at", Some(at))
    }

    pub fn shared(&self) -> Result<Shared> {
        Ok(self.setting("shared")?.unwrap_or_default())
    }

    pub fn set_shared(&self, shared: &Shared) -> Result<()> {
        self.set_setting("shared", Some(shared))
    }

    /// What guards the master key. Its format is the vault's own.
    pub fn vault_lock<Lock: DeserializeOwned>(&self) -> Result<Option<Lock>> {
        self.setting("vault")
    }

    pub fn set_vault_lock(&self, lock: Option<&impl Serialize>) -> Result<()> {
        self.set_setting("vault", lock)
    }

    pub(crate) fn setting<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.first("SELECT value FROM settings WHERE key = ?", [key], |row| decoded(row, "value"))
    }

    pub(crate) fn set_setting(&self, key: &str, value: Option<impl Serialize>) -> Result<()> {
        match value {
            Some(value) => self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", params![key, Encoded(value)]),
            None => self.run("DELETE FROM settings WHERE key = ?", [key]),
        }
    }
}
