//! The rules for reading a course, as small cases.
#![cfg(test)]

mod dates;
mod documents;
mod schedule;

use lectern_course::dates::Dates;
use lectern_course::{CourseFile, Evidence};

fn find(sources: &[CourseFile<'_>], evidence: Evidence<'_>) -> Dates {
    lectern_course::scan(sources, evidence).dates
}
