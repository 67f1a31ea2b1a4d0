//! A document's type, fields and summary.

mod classify;
mod fields;
pub(crate) mod lists;
mod outline;
mod pages;
mod sentences;
mod summary;
mod title;
mod visible;
pub(crate) mod words;

use serde::{Deserialize, Serialize};

pub use self::classify::DocumentType;
pub use self::fields::{Field, Fields, Stated, Value};
use self::lists::LECTURE;
use self::outline::Outline;
use self::words::Folded;
use crate::CourseFile;
use crate::dates::{Dated, Dates};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub path: String,
    /// From its front matter or first heading, else from its path. Never empty.
    pub title: String,
    pub r#type: DocumentType,
    pub fields: Fields,
    /// Up to three of the document's own sentences; empty when it has none.
    pub summary: String,
}

impl Document {
    /// Whether it is one lecture's notes or slides, and not the page of a week, which may be the course's calendar.
    pub fn is_lecture(&self) -> bool {
        self.r#type == DocumentType::LectureNotes && LECTURE.occur_in(&Folded::of(&self.path))
    }
}

/// `dates` may be the whole course's: only those with this source's path are used.
pub fn describe(source: CourseFile<'_>, dates: &Dates) -> Document {
    let own = |all: &[Dated]| all.iter().filter(|dated| dated.path == source.path).cloned().collect();
    let dates = Dates { deadlines: own(&dates.deadlines), exams: own(&dates.exams) };
    let outline = Outline::of(source);
    let r#type = classify::classify(source.path, &outline, &dates.deadlines);
    let fields = fields::read(r#type, source.path, &outline, &dates);
    let summary = summary::extract(&outline, &fields, &dates);
    let title = title::of(source.path, &outline);
    Document { path: source.path.to_owned(), title, r#type, fields, summary }
}
