//! News of a syllabus, an exam page or an assignment whose words have changed.

use std::collections::HashSet;

use itertools::Itertools;
use lectern_document::{Block, Syntax, Text};

use super::substance::{self, Change, Version};
use super::{CourseUpdate, Reporter, WATCHED};
use crate::dates::is_archived;
use crate::documents::DocumentType::{ExamInfo, Syllabus};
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
        let documents = self.comparison.after.documents.iter();
        let heard_of = documents.filter(|it| self.earlier_blobs.contains(&*it.blob) || told.contains(&it.place()));
        let heard_of = heard_of.filter(|it| !self.comparison.own.contains(&it.repo) && !is_archived(&it.document.path));
        let heard_of =
            heard_of.into_group_map_by(|it| (self.after.owners.get(&it.place()).copied(), it.document.r#type));
        let mut all = Vec::new();
        let mut assignments = HashSet::new();
        let mut changes: Vec<Change> = Vec::new();
        for new in self.comparison.after.documents.iter().filter(|it| self.is_watched(it)) {
            let (place, title) = (new.place(), &new.document.title);
            let owner = self.after.owners.get(&place).copied();
            let text = match (self.earlier.get(&place), new.document.r#type) {
                _ if told.contains(&place) => continue,
                (None, Syllabus) => format!("{title} is new in the syllabus."),
                (None, ExamInfo) => format!("There is new exam information: {title}."),
                (None, _) => continue,
                (Some(old), _) => {
                    let versions = self.version(old, named).zip(self.version(new, named));
                    let Some((was, is)) = versions else { continue };
                    let Some(change) = substance::of_change(&was, &is) else { continue };
                    let mut twins =
                        heard_of.get(&(owner, new.document.r#type)).into_iter().flatten().take(MOST_COMPARED);
                    let is_followed = |twin: &&Indexed| {
                        self.version(twin, named)
                            .is_some_and(|twin| change.catches_up(&was.whole, &is.whole, &twin.whole))
                    };
                    if twins.any(is_followed) {
                        continue;
                    }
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
