//! A course's documents, for the student to browse.

use std::collections::HashMap;

use lectern_chat::snapshot;
use lectern_course::documents::{Field, Value};
use lectern_course::names::Wording;
use lectern_course::schedule::{Indexed, RepoPath};
use lectern_library::Freshness;
use lectern_prompt::citation::{Excerpt, Row, listing};
use lectern_types::{Code, CourseId, Error, RepoId, Result};

use super::tracked::Tracked;
use super::{CourseDocument, CourseSettings, CourseText, Courses, DocumentField, FieldValue};

impl Courses {
    /// By type, then in the order of their names.
    pub fn course_documents(&self, course: CourseId) -> Result<Vec<CourseDocument>> {
        self.base.read(|tx| {
            let tracked = Tracked::load(tx, course)?;
            let mut all = tx.course_documents(course)?;
            let by_model = tx.course_settings::<CourseSettings>()?.model_summaries;
            all.sort_by_cached_key(|indexed| (indexed.document.r#type, Wording::of_path(&indexed.document.path)));
            let mut views = Vec::new();
            for indexed in all {
                let Some(place) = tracked.place(&indexed.place()) else { continue };
                let (summary_by, written) = if by_model { tx.model_summary(&indexed.blob)? } else { None }.unzip();
                let zoned = indexed.dates.iter().filter(|date| date.when.zone.is_some());
                let zones = zoned.map(|date| (date.line, date.when.zone_shown(&tracked.zone))).collect();
                let at = indexed.place();
                let location = |line| tracked.location(&at, line);
                let document = indexed.document;
                let mut fields: Vec<_> =
                    document.fields.iter().map(|(key, field)| field_view(key, field, &zones, &location)).collect();
                fields.sort_by_key(|field| field.values.first().map(|value| value.line));
                views.push(CourseDocument {
                    place,
                    r#type: document.r#type,
                    title: document.title,
                    summary: written.unwrap_or(document.summary),
                    summary_by,
                    fields,
                    changed_at: indexed.changed_at.map(|at| format!("{at:.0}")),
                });
            }
            Ok(views)
        })
    }

    /// A document as it was last read. One that states a date needs neither the clone nor the cache. For a file
    /// that could not be read, one row says why.
    pub fn course_text(&self, course: CourseId, repo: RepoId, path: String) -> Result<CourseText> {
        let (tracked, all) = self.base.read(|tx| Ok((Tracked::load(tx, course)?, tx.course_documents(course)?)))?;
        let wanted = RepoPath { repo, path };
        let gone =
            || Error::new(Code::FileNotFound, format!("{} is no longer among the course's documents.", wanted.path));
        let place = tracked.place(&wanted).ok_or_else(gone)?;
        if let Some(text) = tracked.feed_text(repo) {
            return Ok(CourseText { rows: listing(&Excerpt::whole(&wanted.path, &text)), place });
        }
        let Some(indexed) = all.iter().find(|it| it.is_at(&wanted)) else {
            let gap =
                tracked.all_gaps().into_iter().find(|gap| gap.place.as_ref() == Some(&wanted)).ok_or_else(gone)?;
            return Ok(CourseText { rows: vec![Row::gap(gap.text)], place });
        };
        let text = self.text_of(&tracked, indexed)?.ok_or_else(gone)?;
        Ok(CourseText { rows: listing(&Excerpt::whole(&wanted.path, &text)), place })
    }

    /// As it was read, if its text was kept, and else as it is now.
    pub(super) fn text_of(&self, course: &Tracked, indexed: &Indexed) -> Result<Option<String>> {
        if let Some(kept) = self.base.read(|tx| tx.course_text(&indexed.blob))? {
            return Ok(Some(kept));
        }
        let Some((_, row)) = course.member(indexed.repo) else { return Ok(None) };
        Freshness::Recent.until_unchanged(|freshness| {
            let snapshot = snapshot(row, &self.base.library, freshness)?;
            snapshot.files().find(&indexed.document.path).map(|file| snapshot.text(file)).transpose()
        })
    }
}

/// `zones` are those of the dates on each line.
fn field_view(
    key: &str,
    field: &Field,
    zones: &HashMap<usize, String>,
    location: &dyn Fn(usize) -> String,
) -> DocumentField {
    let is_date = ["deadline", "date", "milestones"].contains(&key);
    let values = field.all().iter().map(|stated| {
        let text = match &stated.value {
            Value::Text(text) => text,
            Value::Flag(true) => "In groups",
            Value::Flag(false) => "Individual",
        };
        let zone = zones.get(&stated.line).filter(|_| is_date).map_or("", String::as_str);
        FieldValue { text: format!("{text}{zone}"), line: stated.line, location: location(stated.line) }
    });
    DocumentField { key: key.to_owned(), values: values.collect() }
}
