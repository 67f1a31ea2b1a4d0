//! Deadlines and exam dates, by the rules in `docs/course-dates.md`.
//!
//! [`read`] finds the candidates in one document; [`settle`] gives them their year and order across the course.

mod cells;
mod clause;
mod clock;
mod columns;
mod doubts;
mod entries;
mod file;
mod habits;
mod implied;
mod label;
mod naming;
mod notes;
mod order;
mod passage;
mod placing;
mod reader;
mod reading;
mod records;
mod repeats;
mod row;
mod scope;
mod sentence;
mod settling;
mod sifting;
mod statements;
mod table;
mod term;
mod time_fields;
mod title;
mod titles_alone;
mod tokens;
mod weeks;
mod wording;
mod words;
mod written;
mod year;
mod zone;

use std::collections::HashMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub(crate) use self::doubts::ExamName;
pub use self::doubts::{Doubt, DoubtKind};
pub(crate) use self::file::{is_archived, names_course_matter, names_dates, names_plan};
pub use self::reader::read;
pub use self::reading::Reading;
pub use self::settling::settle;
pub(crate) use self::term::end_of_term_in;
pub(crate) use self::title::{capitalised, of_path as title_of_path, shorten};
pub use self::titles_alone::{kind_of_title, names_work, without_due};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dates {
    pub deadlines: Vec<Dated>,
    pub exams: Vec<Dated>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
}

impl Dates {
    /// Each file's own.
    pub fn by_path(&self) -> HashMap<String, Self> {
        let mut all = HashMap::<String, Self>::new();
        self.deadlines.iter().for_each(|it| all.entry(it.path.clone()).or_default().deadlines.push(it.clone()));
        self.exams.iter().for_each(|it| all.entry(it.path.clone()).or_default().exams.push(it.clone()));
        self.doubts.iter().for_each(|it| all.entry(it.path.clone()).or_default().doubts.push(it.clone()));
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
    /// The day or the week under which it is said, in a calendar or an announcement.
    #[serde(skip)]
    pub said: Option<Date>,
    /// Nothing names the work, so its title is just that of the page.
    #[serde(skip)]
    pub unnamed: bool,
}

/// Whether the words give this very date. A day's number alone may be a lab's or a week's, and a bare 3/4 is either of
/// two days.
pub fn spells_out(words: &str, date: Date) -> bool {
    passage::Passage::on_line(words, 1).dates.iter().any(|mention| match order::readings(mention.written, None)[..] {
        [only] => year::in_year(only, only.year.unwrap_or(date.year())) == Some(date),
        _ => false,
    })
}
