//! A document's type, fields and summary.

use serde::Serialize;

use crate::Source;
use crate::dates::Dates;

#[derive(Clone, Debug, Serialize)]
pub struct Document {
    pub path: String,
    pub r#type: &'static str,
}

pub fn describe(source: Source<'_>, _dates: &Dates) -> Document {
    Document { path: source.path.to_owned(), r#type: "other" }
}
