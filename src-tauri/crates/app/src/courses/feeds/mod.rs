//! A course's calendars as its documents, its sources and its gaps. `tracking` fetches them.

mod following;
mod views;

use itertools::Itertools;
use lectern_course::gaps::{Gap, GapKind};
use lectern_course::schedule::{Indexed, RepoPath, Statement};
use lectern_git::blob_id;
use lectern_store::{FeedOrigin, FeedRow};
use lectern_types::RepoId;

pub use self::views::*;
use super::overview::quoted;
use super::tracked::Tracked;
use super::{CoursePlace, DateKind};

impl Tracked {
    pub fn feed(&self, id: RepoId) -> Option<&FeedRow> {
        self.feeds.iter().find(|feed| feed.id == id)
    }

    pub(super) fn feed_documents(&self) -> Vec<Indexed> {
        self.feeds.iter().map(|feed| feed.followed.document(feed.id, &self.zone)).collect()
    }

    pub(super) fn feed_place(&self, RepoPath { repo, path }: &RepoPath) -> Option<CoursePlace> {
        let alias = self.feed(*repo)?.followed.name.clone();
        Some(CoursePlace { repo: *repo, alias, path: path.clone(), mention: String::new(), url: None, calendar: true })
    }

    /// Each entry of a calendar has a page of its own.
    pub(super) fn place_of(&self, source: &Statement) -> Option<CoursePlace> {
        let place = self.place(&source.place)?;
        let entry = self.feed(place.repo).and_then(|feed| feed.followed.entries.get(source.line.checked_sub(1)?));
        let url = entry.filter(|entry| entry.title == source.title).and_then(|entry| entry.url.clone());
        Some(CoursePlace { url: url.or(place.url.clone()), ..place })
    }

    /// A line for each entry.
    pub(super) fn feed_text(&self, id: RepoId) -> Option<String> {
        Some(self.feed(id)?.followed.document(id, &self.zone).dates.iter().map(|date| &date.quote).join("\n"))
    }

    /// The id of each says what it is about, so that a dismissal does not hide the next failure.
    pub(super) fn feed_gaps(&self) -> Vec<Gap> {
        let gap = |feed: &FeedRow, about: &str, text: String| Gap {
            id: format!("feed-{}", &blob_id(format!("{}/{about}", feed.id).as_bytes()).to_string()[..8]),
            kind: GapKind::Feed,
            text,
            title: None,
            date_kind: DateKind::Deadline,
            assignment: None,
            place: None,
            line: None,
        };
        let mut gaps = Vec::new();
        for feed in &self.feeds {
            let (name, unreadable) = (quoted(&feed.followed.name), &feed.followed.unreadable);
            if let Some(error) = &feed.error {
                let day = self.zone.to_datetime(feed.fetched_at).strftime("%a %-d %b %Y");
                let text = format!("{name} could not be read, so its dates are as of {day}. {}", error.with_its_hint());
                gaps.push(gap(feed, &feed.fetched_at.to_string(), text));
            }
            if !unreadable.is_empty() {
                let titles = unreadable.iter().map(|title| quoted(title)).join(", ");
                gaps.push(gap(feed, &titles, format!("{name} has dates or repeats that could not be read: {titles}.")));
            }
        }
        gaps
    }

    pub(super) fn feed_views(&self) -> Vec<CourseFeed> {
        let view = |FeedRow { id, origin, followed, fetched_at, error, .. }: &FeedRow| {
            let (host, file) = match origin {
                FeedOrigin::Address { host, .. } => (Some(host.clone()), None),
                FeedOrigin::File(path) => (None, Some(path.display().to_string())),
            };
            CourseFeed {
                id: *id,
                name: followed.name.clone(),
                host,
                file,
                part: followed.part.clone(),
                entries: followed.entries.len(),
                fetched_at: format!("{fetched_at:.0}"),
                error: error.clone(),
            }
        };
        self.feeds.iter().map(view).collect()
    }
}
