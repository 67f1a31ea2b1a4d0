//! Filter rules: gitignore's syntax, the sense "what to send", and the last matching rule decides.

use std::collections::HashMap;
use std::panic::resume_unwind;
use std::thread;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use lectern_types::{Code, Error, Result, clipped, grouped};
use serde::Serialize;
use ts_rs::TS;

use crate::names::composed;

const MOST_RULES: usize = 10_000;
/// Plain names are looked up in a table, but rules with wildcards are compiled.
const MOST_WILDCARD_BYTES: usize = 20_000;
/// The memory that one matcher takes grows with the square of its rules with wildcards.
const WILDCARD_RULES_TOGETHER: usize = 100;
/// Fewer paths than this are matched sooner than a thread starts.
const LEAST_FOR_A_THREAD: usize = 5000;
/// How many characters of a rule a message quotes.
const LONGEST_QUOTE: usize = 120;
const OVER_THE_LIMIT: &str = "the rules are over the limit of";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct RuleProblem {
    /// From 1.
    pub line: usize,
    pub message: String,
    /// A fatal problem stops the rules from being saved; any other is a warning.
    pub fatal: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub line: usize,
    pub text: String,
    pub includes: bool,
}

impl Rule {
    fn pattern(&self) -> &str {
        if self.includes { &self.text } else { &self.text[1..] }
    }

    /// Whether one of the rule's parts is exactly this name, with no wildcard.
    pub fn spells_out(&self, name: &str) -> bool {
        self.pattern().split('/').filter_map(literal).any(|part| part == composed(name))
    }

    /// The warning for a rule that matches no file.
    pub fn idle(&self) -> RuleProblem {
        let advice = if self.text.contains('\\') {
            " Folders are set apart by /, not by \\."
        } else if self.text.contains(" #") {
            " A comment needs a line of its own."
        } else {
            ""
        };
        RuleProblem { line: self.line, message: format!("{} matches no file.{advice}", self.quoted()), fatal: false }
    }

    fn bad(&self, cause: &str) -> RuleProblem {
        RuleProblem { line: self.line, message: format!("{}: {cause}", self.quoted()), fatal: true }
    }

    fn quoted(&self) -> String {
        clipped(&self.text, LONGEST_QUOTE)
    }

    fn matches_everything(&self) -> bool {
        matches!(self.pattern(), "*" | "**" | "/*" | "/**" | "**/*")
    }
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) list: Vec<Rule>,
    pub(crate) problems: Vec<RuleProblem>,
    /// Each for a run of the rules, in order.
    matchers: Vec<Gitignore>,
    /// A matcher names a rule by its text.
    by_text: HashMap<String, usize>,
}

impl Rules {
    pub const MOST_BYTES: usize = 1_000_000;

    /// Never fails: a bad line is set aside as a problem, so that a half-typed rule still has a preview.
    pub fn parse(text: &str) -> Self {
        let mut list = Vec::new();
        let mut problems = Vec::new();
        let mut builders = Vec::new();
        let mut bytes = 0;
        let mut wildcard_bytes = 0;
        let mut wildcard_rules = 0;
        for (line, typed) in (1..).zip(text.lines()) {
            let Some(text) = tidy(typed) else { continue };
            let rule = Rule { line, includes: !text.starts_with('!'), text };
            bytes += typed.len();
            if literal(rule.pattern()).is_none() {
                wildcard_bytes += typed.len();
                wildcard_rules += 1;
            }
            if let Some(limit) = passed_limit(list.len() + problems.len() + 1, bytes, wildcard_bytes) {
                problems.push(rule.bad(&format!("{OVER_THE_LIMIT} {limit}")));
                break;
            }
            let run = wildcard_rules / WILDCARD_RULES_TOGETHER;
            if builders.len() == run {
                let mut builder = GitignoreBuilder::new(".");
                builder.allow_unclosed_class(false);
                builders.push((line, builder));
            }
            let added = match rule.pattern() {
                "" | "/" => Err("a name or a pattern must follow".to_owned()),
                folder if folder.ends_with('\\') && !folder.ends_with("\\\\") => {
                    Err("folders are set apart by /, not by \\".to_owned())
                }
                _ => builders[run].1.add_line(None, &rule.text).map(drop).map_err(cause),
            };
            match added {
                Ok(()) => list.push(rule),
                Err(cause) => problems.push(rule.bad(&cause)),
            }
        }
        let build = |(line, builder): (usize, GitignoreBuilder)| {
            let problem = |error| problems.push(RuleProblem { line, message: cause(error), fatal: true });
            builder.build().map_err(problem).ok()
        };
        let matchers = builders.into_iter().filter_map(build).collect();
        let by_text = list.iter().enumerate().map(|(index, rule)| (rule.text.clone(), index)).collect();
        Self { list, problems, matchers, by_text }
    }

    /// Fails on the first bad line.
    pub fn check(text: &str) -> Result<Self> {
        let rules = Self::parse(text);
        let Some(bad) = rules.problems.first() else { return Ok(rules) };
        let hint = match bad.message.contains(OVER_THE_LIMIT) {
            true => "Use fewer rules: one that names a folder covers all of its files.",
            false => "Rules use gitignore's syntax. Put a backslash before [, {, * or ? to mean that character.",
        };
        Err(Error::new(Code::InvalidRule, format!("Bad rule on line {}, {}.", bad.line, bad.message)).hint(hint))
    }

    /// Whether a file that no rule matches is in.
    pub(crate) fn unmatched_included(&self) -> bool {
        self.list.first().is_none_or(|first| !first.includes)
    }

    /// Whether a file that no rule singles out is in.
    pub fn rest_included(&self) -> bool {
        self.list.iter().rfind(|rule| rule.matches_everything()).map_or(self.unmatched_included(), |all| all.includes)
    }

    /// The rules after the last that matches everything, which overrules all before it.
    pub(crate) fn particular(&self) -> &[Rule] {
        &self.list[self.list.iter().rposition(Rule::matches_everything).map_or(0, |at| at + 1)..]
    }

    /// For each path, the last rule that matches it or a folder above it.
    pub(crate) fn deciding(&self, paths: &[&str]) -> Vec<Option<usize>> {
        if self.list.is_empty() {
            return vec![None; paths.len()];
        }
        // This uses its own threads, since a keystroke must not queue behind indexing in the shared pool.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut shares = paths.chunks(paths.len().div_ceil(cores).max(LEAST_FOR_A_THREAD));
        let own = shares.next().unwrap_or_default();
        thread::scope(|scope| {
            let others: Vec<_> = shares.map(|share| scope.spawn(|| self.deciding_alone(share))).collect();
            let mut all = self.deciding_alone(own);
            all.extend(others.into_iter().flat_map(|other| other.join().unwrap_or_else(|cause| resume_unwind(cause))));
            all
        })
    }

    /// Quickest on sorted paths, whose folders are each matched once.
    fn deciding_alone(&self, paths: &[&str]) -> Vec<Option<usize>> {
        // The folders of the last path, each with its slash.
        let mut above: Vec<(&str, Option<usize>)> = Vec::new();
        let mut all = Vec::with_capacity(paths.len());
        for path in paths {
            while above.pop_if(|(folder, _)| !path.starts_with(*folder)).is_some() {}
            let (known, mut inherited) = above.last().map_or((0, None), |&(folder, rule)| (folder.len(), rule));
            for slash in memchr::memchr_iter(b'/', &path.as_bytes()[known..]).map(|at| known + at) {
                inherited = inherited.max(self.last_match(&path[..slash], true));
                above.push((&path[..=slash], inherited));
            }
            all.push(inherited.max(self.last_match(path, false)));
        }
        all
    }

    fn last_match(&self, path: &str, is_folder: bool) -> Option<usize> {
        let path = composed(path);
        let mut matches = self.matchers.iter().rev().map(|matcher| matcher.matched(path.as_ref(), is_folder));
        matches.find_map(|found| self.by_text.get(found.inner()?.original()).copied())
    }
}

fn passed_limit(rules: usize, bytes: usize, wildcard_bytes: usize) -> Option<String> {
    let limits = [
        (rules, MOST_RULES, "rules"),
        (bytes, Rules::MOST_BYTES, "bytes"),
        (wildcard_bytes, MOST_WILDCARD_BYTES, "bytes in rules with wildcards"),
    ];
    limits.iter().find(|(count, most, _)| count > most).map(|(_, most, unit)| format!("{} {unit}", grouped(*most)))
}

/// A line as the matcher should read it, or nothing for a blank line or a comment.
pub(crate) fn tidy(line: &str) -> Option<String> {
    let line = composed(line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    let trimmed = line.trim_end();
    let escapes_a_space = (trimmed.len() - trimmed.trim_end_matches('\\').len()) % 2 == 1;
    let kept = line[trimmed.len()..].chars().next().filter(|_| escapes_a_space).map_or(0, char::len_utf8);
    let line = &line[..trimmed.len() + kept];
    let (sign, pattern) = line.strip_prefix('!').map_or(("", line), |pattern| ("!", pattern.trim_start()));
    // Git reads `./src` as matching nothing, which nobody means.
    let pattern = if pattern.starts_with("./") { &pattern[1..] } else { pattern };
    (!line.is_empty() && !line.starts_with('#')).then(|| format!("{sign}{pattern}"))
}

/// A pattern that matches this path from the root and no other.
pub(crate) fn anchored(path: &str, is_folder: bool) -> String {
    let mut pattern = String::from("/");
    let path = composed(path);
    for (at, c) in path.char_indices() {
        let last = at + c.len_utf8() == path.len();
        match c {
            // The matcher drops a backslash before a folder's closing slash, even an escaped one.
            '\\' if last => pattern += "[\\]",
            '*' | '?' | '[' | ']' | '{' | '}' | '\\' => pattern.extend(['\\', c]),
            _ if last && c.is_whitespace() => pattern.extend(['\\', c]),
            _ => pattern.push(c),
        }
    }
    pattern + if is_folder { "/" } else { "" }
}

/// The rule that lets in one folder.
pub fn folder_rule(folder: &str) -> String {
    anchored(folder, true)
}

/// A part of a pattern without its escapes, unless it holds a wildcard.
fn literal(part: &str) -> Option<String> {
    let mut name = String::new();
    let mut chars = part.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => name.extend(chars.next()),
            '*' | '?' | '[' | '{' => return None,
            _ => name.push(c),
        }
    }
    Some(name)
}

fn cause(error: ignore::Error) -> String {
    match error {
        ignore::Error::Glob { err, .. } => err,
        other => other.to_string(),
    }
}
