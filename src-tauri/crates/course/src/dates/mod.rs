//! Deadlines and exam dates, by the rules in `docs/course-dates.md`.
//!
//! [`read`] finds the candidates in one document; [`settle`] gives them their year and order across the course.

mod cells;
mod clause;
mod clock;
mod entries;
mod front_matter;
mod naming;
mod order;
mod passage;
mod reading;
mod repeats;
mod sentence;
mod settling;
mod statements;
mod table;
mod term;
mod time_fields;
mod title;
mod titles_alone;
mod tokens;
mod wording;
mod words;
mod written;
mod year;
mod zone;

use std::collections::HashMap;

use jiff::civil::Date;
use lectern_document::Tree;
use serde::{Deserialize, Serialize};

pub use self::reading::{Reading, read};
pub(crate) use self::settling::is_archived;
pub use self::settling::settle;
pub(crate) use self::title::{capitalised, of_path as title_of_path, shorten};
pub use self::titles_alone::{kind_of_title, names_work, without_due};
use crate::{CourseFile, Evidence};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dates {
    pub deadlines: Vec<Dated>,
    pub exams: Vec<Dated>,
}

impl Dates {
    /// Each file's own.
    pub fn by_path(&self) -> HashMap<String, Self> {
        let mut all = HashMap::<String, Self>::new();
        self.deadlines.iter().for_each(|it| all.entry(it.path.clone()).or_default().deadlines.push(it.clone()));
        self.exams.iter().for_each(|it| all.entry(it.path.clone()).or_default().exams.push(it.clone()));
        all
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dated {
    pub path: String,
    pub line: usize,
    pub title: String,
    pub date: Date,
    /// `HH:MM`, on the document's own clock.
    pub time: Option<String>,
    /// As in [`When`](crate::when::When).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    /// It says that it replaces another date, as "extended to" does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moved: bool,
    /// The year, the order of day and month, or the day in a week comes from the course's evidence and not from the date as written.
    pub inferred: bool,
    /// Its day is worked out from a week's number or a rule.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub derived: bool,
}

/// The dates that the Markdown files among the sources state.
pub fn find(sources: &[CourseFile<'_>], evidence: Evidence<'_>) -> Dates {
    in_trees(&sources.iter().map(|source| (source.path, source.tree())).collect::<Vec<_>>(), evidence)
}

pub(crate) fn in_trees(trees: &[(&str, Tree)], evidence: Evidence<'_>) -> Dates {
    let markdown = trees.iter().filter(|(path, _)| is_markdown(path));
    let readings: Vec<(&str, Reading)> = markdown.map(|(path, tree)| (*path, read(tree))).collect();
    settle(&readings.iter().map(|(path, reading)| (*path, reading)).collect::<Vec<_>>(), evidence)
}

/// Whether dates are taken from the file.
pub fn is_markdown(path: &str) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["md", "qmd", "rmd", "mdx"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}
