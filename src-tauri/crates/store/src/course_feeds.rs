//! The calendars that courses follow.

use std::path::PathBuf;

use jiff::Timestamp;
use lectern_calendar::following::Followed;
use lectern_types::{CourseId, Error, RepoId, Result, SecretId};
use serde::{Deserialize, Serialize};

use crate::Tx;
use crate::columns::{Columns, Encoded, columns};

#[derive(Clone, Debug, PartialEq)]
pub struct FeedRow {
    /// It stands for a repository's id in the places of its dates.
    pub id: RepoId,
    pub origin: FeedOrigin,
    pub followed: Followed,
    /// A fetch after the first has changed it, and the course has not been read since.
    pub is_news: bool,
    /// Of the last fetch that worked.
    pub fetched_at: Timestamp,
    pub error: Option<Error>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FeedOrigin {
    Address { host: String, secret: SecretId },
    File(PathBuf),
}

impl FeedOrigin {
    pub fn secret(&self) -> Option<SecretId> {
        if let Self::Address { secret, .. } = self { Some(*secret) } else { None }
    }
}

columns!(FeedRow {
    plain: is_news;
    encoded: id, origin, followed, fetched_at, error;
});

impl Tx<'_> {
    /// In the order in which they were added.
    pub fn feeds(&self, course: CourseId) -> Result<Vec<FeedRow>> {
        self.all("SELECT * FROM course_feeds WHERE course_id = ? ORDER BY rowid", [Encoded(course)], FeedRow::read)
    }

    pub fn save_feed(&self, course: CourseId, feed: &FeedRow) -> Result<()> {
        self.upsert("course_feeds", &["id"], feed.values_with("course_id", course), &[])
    }

    /// With its address.
    pub fn remove_feed(&self, feed: &FeedRow) -> Result<()> {
        feed.origin.secret().map_or(Ok(()), |secret| self.remove_secret(secret))?;
        self.run("DELETE FROM course_feeds WHERE id = ?", [Encoded(feed.id)])
    }
}
