//! What the hosts are shown of a course's documents.

use lectern_prompt::citation::Row;
use serde::Serialize;
use ts_rs::TS;

use super::{CoursePlace, DocumentType};

#[derive(Clone, Debug, Serialize, TS)]
pub struct DocumentCount {
    pub r#type: DocumentType,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CourseDocument {
    #[serde(flatten)]
    pub place: CoursePlace,
    pub r#type: DocumentType,
    pub title: String,
    /// May be empty.
    pub summary: String,
    /// The model that wrote the summary; absent for an extract.
    pub summary_by: Option<String>,
    pub fields: Vec<DocumentField>,
    /// RFC 3339: when a sync found it new or changed. Absent if it is as at the first.
    pub changed_at: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DocumentField {
    /// Such as `team_size`.
    pub key: String,
    pub values: Vec<FieldValue>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FieldValue {
    pub text: String,
    pub line: usize,
    /// Such as `line 7` or `page 3`.
    pub location: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CourseText {
    #[serde(flatten)]
    pub place: CoursePlace,
    pub rows: Vec<Row>,
}
