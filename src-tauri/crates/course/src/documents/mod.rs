//! A document's type, fields and summary.

mod classify;
mod fields;
pub(crate) mod lists;
mod outline;
mod phrases;
mod sentences;
mod summary;
pub(crate) mod words;

use lectern_document::Tree;
use lectern_types::file_name;
use regex::regex;
use serde::{Deserialize, Serialize};

pub use self::classify::DocumentType;
use self::fields::lookup;
pub use self::fields::{Field, Fields, Stated, Value};
use self::lists::LECTURE;
use self::outline::Outline;
use self::words::Folded;
use crate::dates::{Dates, capitalised, names_plan, shorten, title_of_path};
use crate::files::is_data;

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

/// `dates` are the file's own.
pub fn describe(path: &str, tree: &Tree, dates: &Dates) -> Document {
    let outline = Outline::of(tree);
    let r#type = classify::classify(path, &outline, &dates.deadlines);
    let stated_title = lookup::title(&outline);
    let title = title(path, stated_title.as_ref());
    let fields = fields::read(r#type, path, &outline, stated_title, dates);
    let summary = summary::extract(&outline, &fields, dates);
    Document { path: path.to_owned(), title, r#type, fields, summary }
}

fn title(path: &str, stated: Option<&Stated>) -> String {
    // The name of a workbook's sheet says less than that of its file.
    if is_data(path) && names_plan(file_name(path)) {
        return shorten(&capitalised(&title_of_path(path)));
    }
    // A template may leave room for the student's name.
    let stated = stated.map(|title| regex!(r"(?i)\s*[\[(<]?your name here[\])>]?$").replace(title.as_str(), ""));
    let stated = stated.map(|title| title.trim_end_matches([':', '-', ' ']).replace('`', ""));
    let name = stated.into_iter().chain([title_of_path(path)]).find(|name| fields::is_filled(name));
    name.map_or_else(|| "Untitled".to_owned(), |name| shorten(&name))
}
