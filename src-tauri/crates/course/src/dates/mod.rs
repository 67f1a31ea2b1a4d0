//! Deadlines and exam dates.

use jiff::civil::Date;
use serde::Serialize;

use crate::{Evidence, Source};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Dates {
    pub deadlines: Vec<Dated>,
    pub exams: Vec<Dated>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dated {
    pub path: String,
    pub line: usize,
    pub title: String,
    pub date: Date,
    /// `HH:MM`, on the document's own clock.
    pub time: Option<String>,
}

pub fn find(_sources: &[Source<'_>], _evidence: Evidence<'_>) -> Dates {
    Dates::default()
}
