//! The courses that one calendar holds.

use std::collections::BTreeMap;

use itertools::Itertools;
use lectern_course::terms::DateKind;
use regex::regex;

use crate::Calendar;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub deadlines: usize,
    pub exams: usize,
    pub others: usize,
}

impl Counts {
    fn add(&mut self, kind: Option<DateKind>) {
        match kind {
            Some(DateKind::Deadline) => self.deadlines += 1,
            Some(DateKind::Exam) => self.exams += 1,
            None => self.others += 1,
        }
    }
}

impl Calendar {
    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        self.kinds().for_each(|(_, kind)| counts.add(kind));
        counts
    }

    /// By name. A calendar from elsewhere than an LMS that names one course is that course's as a whole, and has none.
    pub fn parts(&self) -> BTreeMap<&str, Counts> {
        let mut parts = BTreeMap::<&str, Counts>::new();
        for (part, kind) in self.kinds().filter_map(|(part, kind)| Some((part?, kind))) {
            parts.entry(part).or_default().add(kind);
        }
        if self.lms.is_none() && parts.len() == 1 { BTreeMap::new() } else { parts }
    }

    /// The one part that is called `name`, or else the one whose name holds it.
    pub fn part_called(&self, name: &str) -> Option<&str> {
        let wanted = pieces(name);
        let parts = self.parts();
        let only = |fits: &dyn Fn(&str) -> bool| parts.keys().copied().filter(|part| fits(part)).exactly_one().ok();
        only(&|part| part == name)
            .or_else(|| only(&|part| pieces(part) == wanted))
            .or_else(|| only(&|part| holds(part, name)))
    }

    /// The part that a course's code names, or else the only one that there is, or that has dates.
    pub fn part_for(&self, code: Option<&str>) -> Option<&str> {
        let parts = self.parts();
        let dated = parts.iter().filter(|(_, counts)| counts.deadlines + counts.exams > 0).map(|(&part, _)| part);
        // Of two parts that the code fits, the one that has dates today need not be the one that is meant.
        let is_doubtful = code.is_some_and(|code| parts.keys().any(|part| holds(part, code)));
        let only = || parts.keys().copied().exactly_one().ok().or_else(|| dated.exactly_one().ok());
        code.and_then(|code| self.part_called(code)).or_else(|| only().filter(|_| !is_doubtful))
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = (Option<&str>, Option<DateKind>)> {
        let dated = self.entries.iter().map(|entry| (entry.part.as_deref(), Some(entry.kind)));
        dated.chain(self.skipped.iter().map(|skipped| (skipped.part.as_deref(), None)))
    }
}

/// `CS 101` is in `2026FA_cs101-002`, and not in `CS 1010` or `ECS 101`.
pub fn holds(part: &str, code: &str) -> bool {
    let code = pieces(code);
    !code.is_empty() && pieces(part).windows(code.len()).any(|run| run == code)
}

/// The runs of letters and of digits, in lower case.
fn pieces(name: &str) -> Vec<String> {
    regex!(r"\p{Alphabetic}+|[0-9]+").find_iter(name).map(|piece| piece.as_str().to_lowercase()).collect()
}
