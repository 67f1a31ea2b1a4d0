//! What a course's documents say: their types, fields and dates. No I/O, and no clock.

pub mod copies;
pub mod crawl;
pub mod dates;
pub mod documents;
pub mod files;
pub mod gaps;
pub mod indexing;
mod links;
pub mod names;
pub mod news;
pub mod page;
pub mod paths;
pub mod progress;
pub mod questions;
pub mod recognition;
mod scan;
pub mod schedule;
pub mod site;
pub mod terms;
pub mod when;

use jiff::civil::Date;
use lectern_document::{Syntax, Tree};
use regex::Regex;

pub use crate::scan::{Scan, crawl_texts, scan};

/// Raised whenever the same text may give another [`dates::Reading`] or [`documents::Document`], so that stored ones
/// are made again.
pub const VERSION: u32 = 11;

/// A document of a course, as text with LF line ends.
#[derive(Clone, Copy, Debug)]
pub struct CourseFile<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

impl CourseFile<'_> {
    /// Read alone, without its site's variables. A name that tells no syntax is taken for Markdown, and a malformed
    /// file has an empty tree.
    pub fn tree(&self) -> Tree {
        lectern_document::read(Syntax::of(self.path).unwrap_or(Syntax::Markdown), self.text, &|_| None)
            .unwrap_or_default()
    }
}

/// What is known of a course besides its documents.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence<'a> {
    /// The name of its repository or folder.
    pub name: &'a str,
    /// The day of its newest commit.
    pub committed: Option<Date>,
    /// In a local folder, the day on which its newest page was written.
    pub written: Option<Date>,
    /// A day in its week 1, if the student has given one.
    pub first_week: Option<Date>,
}

impl Evidence<'_> {
    /// The day that a missing year is judged from. A commit's comes first, since cloning writes every page anew.
    pub fn day(self) -> Option<Date> {
        self.committed.or(self.written)
    }

    /// A copy with another [`Self::day`].
    fn as_of(self, day: Option<Date>) -> Self {
        if self.committed.is_some() { Self { committed: day, ..self } } else { Self { written: day, ..self } }
    }
}

/// For expressions made of this crate's own constants and data, never of a document's text.
fn pattern(expression: &str) -> Regex {
    Regex::new(expression).expect("the crate's own expressions are valid")
}
