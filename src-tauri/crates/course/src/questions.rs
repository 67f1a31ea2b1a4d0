//! What a question says of the document that would answer it.

use crate::documents::DocumentType::{self, ExamInfo, LectureNotes, Syllabus};
use crate::documents::lists::{EXAM, LECTURE, SYLLABUS};
use crate::documents::words::{Folded, Words};

static TYPES: [(DocumentType, &Words); 3] = [(ExamInfo, &EXAM), (Syllabus, &SYLLABUS), (LectureNotes, &LECTURE)];

/// The types of document that it names, as "Is Raft on the exam?" does.
pub fn types_named(question: &str) -> Vec<DocumentType> {
    let folded = Folded::of(question);
    TYPES.iter().filter(|(_, words)| words.occur_in(&folded)).map(|(r#type, _)| *r#type).collect()
}
