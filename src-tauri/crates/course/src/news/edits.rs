//! News of a syllabus, an exam page or an assignment whose words have changed.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lectern_document::{Block, Syntax, Text};

use super::substance::{self, Change, Version};
use super::{CourseUpdate, Reporter, WATCHED};
use crate::copies;
use crate::documents::DocumentType::{self, ExamInfo, Syllabus};
use crate::files::is_data;
use crate::names::{Name, Wording};
use crate::schedule::{Indexed, RepoPath};
use crate::terms::NudgeKind;

/// How many of the changes before it, and of the other documents, a change is compared with.
const MOST_COMPARED: usize = 8;

impl Reporter<'_> {
    /// `told` are the documents, and `named` the assignments, that have news already. Staff make one edit in a handout
    /// and its PDF, or in a plan and its spreadsheet, and that is one nudge, also where one follows a commit later.
    pub(super) fn edits(&self, told: &HashSet<RepoPath>, named: &HashSet<Name>) -> Vec<CourseUpdate> {
        let heard_of = LazyCell::new(|| self.heard_of(told));
        let copies =
            LazyCell::new(|| copies::sources(self.comparison.after.documents.iter().map(|it| &*it.document.path)));
        // Each build stamps a web page anew, and any other change in it is its source's.
        let is_built = |path: &str| Syntax::of(path) == Some(Syntax::Html) && copies.contains_key(path);
        let mut all = Vec::new();
        let mut assignments = HashSet::new();
        let mut changes: Vec<Change> = Vec::new();
        let watched = self.comparison.after.documents.iter().filter(|it| self.is_watched(it));
        for new in watched.filter(|it| !is_built(&it.document.path)) {
            let (place, title) = (new.place(), &new.document.title);
            let owner = self.after.owners.get(&place).copied();
            let text = match (self.earlier.get(&place), new.document.r#type) {
                _ if told.contains(&place) => continue,
                (None, Syllabus) => format!("{title} is new in the syllabus."),
                (None, ExamInfo) => format!("There is new exam information: {title}."),
                (None, _) => continue,
                (Some(old), _) => {
                    let others = heard_of.get(&(owner, new.document.r#type)).map_or(&[][..], Vec::as_slice);
                    let Some(change) = self.change(old, new, others, named) else { continue };
                    let is_repeat = match owner {
                        Some(id) => !assignments.insert(id),
                        None => changes.iter().rev().take(MOST_COMPARED).any(|it| it.is_like(&change)),
                    };
                    if is_repeat {
                        continue;
                    }
                    let text = format!("{title} has changed: {}.", change.what);
                    changes.push(change);
                    text
                }
            };
            let news = self.about(place, NudgeKind::NewContent, title, text);
            all.push(CourseUpdate { assignment: owner.map(str::to_owned), ..news });
        }
        all
    }

    /// By assignment and type, the staff's documents that are unchanged or have news already. Exams' pages are left out,
    /// since those of two exams may differ in little but their rooms.
    fn heard_of(&self, told: &HashSet<RepoPath>) -> HashMap<(Option<&str>, DocumentType), Vec<&Indexed>> {
        let all = self.comparison.after.documents.iter().filter(|it| {
            let is_known = self.earlier_blobs.contains(&*it.blob) || told.contains(&it.place());
            WATCHED.contains(&it.document.r#type) && it.document.r#type != ExamInfo && is_known && self.is_official(it)
        });
        all.into_group_map_by(|it| (self.after.owners.get(&it.place()).copied(), it.document.r#type))
    }

    /// `None` also if it only catches up with one of `others`. Two pages in one format are siblings and no twins,
    /// however alike they are.
    fn change(&self, old: &Indexed, new: &Indexed, others: &[&Indexed], named: &HashSet<Name>) -> Option<Change> {
        let (was, is) = (self.version(old, named)?, self.version(new, named)?);
        let change = substance::of_change(&was, &is)?;
        let syntax = |it: &Indexed| Syntax::of(&it.document.path);
        let twins = others.iter().take(MOST_COMPARED).filter(|it| syntax(it) != syntax(new));
        let mut twins = twins.filter_map(|it| self.version(it, named));
        (!twins.any(|twin| change.catches_up(&was.whole, &is.whole, &twin.whole))).then_some(change)
    }

    fn is_watched(&self, new: &Indexed) -> bool {
        self.has_changed(new.repo)
            && !self.comparison.own.contains(&new.repo)
            && WATCHED.contains(&new.document.r#type)
            && !self.earlier_blobs.contains(&*new.blob)
    }

    /// Lines about dates and about the `named` assignments are accounted for.
    fn version<'d>(&self, indexed: &'d Indexed, named: &HashSet<Name>) -> Option<Version<'d>> {
        let text = (self.comparison.text)(&indexed.blob)?;
        let source: Vec<(usize, String)> = (1..).zip(text.lines().map(str::to_owned)).collect();
        let is_named = |line: &str| !named.is_empty() && Wording::of(line).names().any(|name| named.contains(&name));
        let naming = source.iter().filter(|(_, line)| is_named(line)).map(|&(number, _)| number);
        let accounted: HashSet<usize> = indexed.dates.iter().map(|date| date.line).chain(naming).collect();
        let joined = |lines: &[(usize, String)], without: &HashSet<usize>| -> String {
            lines
                .iter()
                .filter(|(number, _)| !without.contains(number))
                .flat_map(|(_, line)| [line.as_str(), "\n"])
                .collect()
        };
        let shown = shown_lines(&indexed.document.path, &text);
        let shown = shown.as_ref().unwrap_or(&source);
        Some(Version {
            document: &indexed.document,
            source: joined(&source, &accounted),
            rest: joined(shown, &accounted),
            whole: joined(shown, &HashSet::new()),
        })
    }
}

/// What a reader of the page sees, by line: no settings, comments or markup. `None` for a file that is no page.
fn shown_lines(path: &str, text: &str) -> Option<Vec<(usize, String)>> {
    let tree = lectern_document::read(Syntax::of(path)?, text, &|_| None).ok()?;
    let is_page = !is_data(path) || !tree.blocks.is_empty();
    is_page.then(|| tree.blocks.iter().flat_map(Block::texts).flat_map(lines).collect())
}

fn lines(text: &Text) -> impl Iterator<Item = (usize, String)> {
    let ends = text.lines.iter().skip(1).map(|&(start, _)| start).chain([text.plain.len()]);
    text.lines.iter().zip(ends).filter_map(|(&(start, line), end)| Some((line, text.plain.get(start..end)?.to_owned())))
}
