//! Which of a snapshot's files may be sent, and why.

mod clutter;
mod rules;
mod tick;
mod tree;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use lectern_types::{Entry, Facts, Format, Totals, Unsendable};

pub use self::clutter::in_clutter_folder;
pub(crate) use self::clutter::is_secret;
use self::clutter::{Clutter, LARGE_TEXT};
pub use self::rules::{RuleProblem, Rules, folder_rule};
pub use self::tick::tick;
pub use self::tree::{FilterPreview, RowState, TreeRow, preview};
use crate::Files;
use crate::names::file_name;

/// The decision on one file. The number is the index of the deciding rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    In(Option<usize>),
    Out(Option<usize>),
    Clutter(Clutter),
    Never(Unsendable),
}

impl Verdict {
    pub fn is_in(self) -> bool {
        matches!(self, Self::In(_))
    }
}

/// A snapshot's files under a set of rules.
#[derive(Debug)]
pub struct Filtered {
    files: Arc<Files>,
    rules: Rules,
    verdicts: Vec<Verdict>,
}

impl Filtered {
    pub fn new(files: Arc<Files>, rules: Rules) -> Self {
        let deciding = rules.deciding(files.entries().iter().map(|entry| entry.path.as_str()));
        let verdicts = files.entries().iter().zip(deciding).map(|(entry, rule)| decide(entry, &rules, rule)).collect();
        Self { files, rules, verdicts }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// A file that has not been read yet may still prove to be binary, or a document to be too long.
    pub fn verdict(&self, file: usize) -> Verdict {
        let (path, verdict) = (self.files.path(file), self.verdicts[file]);
        let named = |rule: usize| self.rules.list[rule].spells_out(file_name(path));
        match (self.files.facts(file), verdict) {
            (Some(Facts::Unsendable(why)), _) => Verdict::Never(why),
            (Some(Facts::Text(size)), Verdict::In(rule) | Verdict::Out(rule))
                if size.bytes as u64 > LARGE_TEXT && Format::of(path) != Format::Plain && !rule.is_some_and(named) =>
            {
                Verdict::Clutter(Clutter::LargeText)
            }
            _ => verdict,
        }
    }

    /// All the files whose verdict passes a test.
    pub fn matching(&self, test: impl Fn(Verdict) -> bool) -> Vec<usize> {
        (0..self.verdicts.len()).filter(|&file| test(self.verdict(file))).collect()
    }

    pub fn included(&self) -> Vec<usize> {
        self.matching(Verdict::is_in)
    }

    /// Absent until the file has been read, or if it is not text.
    pub fn tokens(&self, file: usize) -> Option<usize> {
        match self.files.facts(file)? {
            Facts::Text(size) => Some(size.tokens),
            Facts::Unsendable(_) => None,
        }
    }

    /// The tokens of the included files in a range. Absent until all of them have been read.
    pub(crate) fn included_tokens(&self, files: Range<usize>) -> Option<usize> {
        files.filter(|&file| self.verdict(file).is_in()).map(|file| self.tokens(file)).sum()
    }

    /// Counts the tokens of the included files that have been read.
    pub fn totals(&self) -> Totals {
        let included = self.included();
        let tokens = included.iter().filter_map(|&file| self.tokens(file)).sum();
        Totals { files: included.len(), tokens, all_files: self.verdicts.len() }
    }

    /// The bad rules, and warnings for those that match nothing, which are nearly always typos.
    pub fn problems(&self) -> Vec<RuleProblem> {
        let paths = || self.files.entries().iter().map(|entry| entry.path.as_str());
        let deciding: HashSet<usize> = self.rules.deciding(paths()).flatten().collect();
        let idle = self.rules.list.iter().enumerate().filter(|(index, rule)| {
            !deciding.contains(index) && Rules::parse(&rule.text).deciding(paths()).all(|matched| matched.is_none())
        });
        let mut problems: Vec<_> = idle.map(|(_, rule)| rule.idle()).chain(self.rules.problems.clone()).collect();
        problems.sort_by_key(|problem| problem.line);
        problems
    }

    /// In words, what brings in this file and changes nothing else.
    pub(crate) fn rules_to_include(&self, path: &str) -> String {
        let rule = rules::anchored(path, false);
        match self.rules.list.is_empty() {
            true => format!("the two filter rules * and {rule}"),
            false => format!("the filter rule {rule}"),
        }
    }

    /// The rule or default behind a verdict.
    pub fn reason(&self, verdict: Verdict) -> String {
        let by = |verb: &str, rule: usize| {
            let rule = &self.rules.list[rule];
            format!("{verb} by line {}: {}", rule.line, rule.text)
        };
        match verdict {
            Verdict::In(Some(rule)) => by("In", rule),
            Verdict::Out(Some(rule)) => by("Out", rule),
            Verdict::In(None) => "In by default".to_owned(),
            Verdict::Out(None) => "Out: no rule includes it".to_owned(),
            Verdict::Clutter(why) => format!("Out by default: {why}"),
            Verdict::Never(why) => format!("Never sent: {why}"),
        }
    }
}

fn decide(entry: &Entry, rules: &Rules, deciding: Option<usize>) -> Verdict {
    if let Some(why) = clutter::unsendable(entry) {
        return Verdict::Never(why);
    }
    let rule = deciding.map(|index| &rules.list[index]);
    let lifted = |name: &str| rule.is_some_and(|rule| rule.spells_out(name));
    // Clutter is reported ahead of an exclusion, since lifting that exclusion would not bring the file in.
    match clutter::causes(entry).find(|&(_, name)| !lifted(name)) {
        Some((why, _)) => Verdict::Clutter(why),
        None if rule.map_or(rules.unmatched_included(), |rule| rule.includes) => Verdict::In(deciding),
        None => Verdict::Out(deciding),
    }
}
