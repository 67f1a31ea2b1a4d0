//! What one file says about dates. It depends on the file's text alone, and so is kept while that is unchanged.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Dates;
use super::doubts::Pointer;
use super::habits::{Habit, Meeting};
use super::naming::Subject;
use super::sentence::Claim;
use super::term::Term;
use super::written::Written;
use super::zone::Zone;

/// Before the course's evidence is applied.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    pub(super) candidates: Vec<Candidate>,
    /// Every date in the file, whatever it is for: evidence of the year and of the order of day and month.
    pub(super) dates: BTreeSet<Written>,
    /// The term in its title.
    pub(super) term: Option<Term>,
    /// The first that it names anywhere, as a footer may.
    pub(super) any_term: Option<Term>,
    /// The day and the week that the page as a whole is of.
    pub(super) day: Option<Written>,
    pub(super) week: Option<u8>,
    /// A full date that stands alone in its opening, as on a handout's first page.
    pub(super) dated: Option<Written>,
    /// Weeks' numbers, each with a date in that week.
    pub(super) weeks: BTreeSet<(u8, Written)>,
    pub(super) habits: Vec<Habit>,
    pub(super) meetings: Vec<Meeting>,
    pub(super) pointers: Vec<Pointer>,
    /// From sentences such as "All times are Eastern".
    pub(super) zones: BTreeSet<Zone>,
    pub(super) day_first_language: bool,
    /// The dates of a calendar file, which need no settling.
    pub(super) settled: Dates,
    /// How many words of prose it has.
    pub(crate) words: usize,
    /// The site's variables that it uses.
    pub(crate) asks: BTreeSet<String>,
    /// By their dotted names, the values of a data file that give a day or a time.
    pub(crate) values: BTreeMap<String, String>,
    /// Why it cannot be read.
    pub(crate) problem: Option<String>,
}

impl Reading {
    pub(crate) fn unreadable(why: String) -> Self {
        Self { problem: Some(why), ..Self::default() }
    }

    pub(crate) fn of_calendar(settled: Dates) -> Self {
        Self { settled, ..Self::default() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Candidate {
    pub claim: Claim,
    /// The nearest heading that names a task or an exam, or else the document's title.
    pub heading: Option<String>,
    pub subject: Subject,
    /// From the headings above it.
    pub term: Option<Term>,
    /// A link whose target must state the same deadline for this one to count.
    pub witness: Option<String>,
}
