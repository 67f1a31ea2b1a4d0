//! What staff post during the term: announcements, and lecture notes.

use std::collections::HashSet;

use itertools::Itertools;
use lectern_document::{Block, Tree};
use lectern_types::{clipped, file_name, one_line};
use serde::{Deserialize, Serialize};

use super::substance::is_alike;
use super::{CourseUpdate, Reporter, is_notes};
use crate::documents::Document;
use crate::documents::lists::NEWS;
use crate::documents::words::Folded;
use crate::paths::stem;
use crate::schedule::{Indexed, RepoPath};
use crate::terms::NudgeKind;

/// In characters.
const LONGEST: usize = 200;
const FEWEST_WORDS: usize = 4;
const MOST_KEPT: usize = 200;
/// More new lectures at once are one nudge.
const MOST_NAMED: usize = 3;

/// The opening of a paragraph on a page of announcements, or below such a heading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Announcement {
    line: usize,
    text: String,
}

impl Announcement {
    pub(crate) fn all_in(document: &Document, tree: &Tree) -> Vec<Self> {
        let is_news = |name: &str| NEWS.make_up(&Folded::of(name));
        let is_whole = !document.r#type.is_handout() && stem(&document.path).split('/').any(is_news);
        // The level of the open heading of announcements.
        let mut open: Option<usize> = None;
        let mut all = Vec::new();
        for block in &tree.blocks {
            match block {
                Block::Heading(level, text) if open.is_none_or(|open| *level <= open) => {
                    open = is_news(&text.plain).then_some(*level);
                }
                Block::Paragraph(_, text) | Block::Item(_, text) if is_whole || open.is_some() => {
                    let words = clipped(&one_line(&text.plain), LONGEST);
                    let is_sentence = words.split(' ').count() >= FEWEST_WORDS;
                    all.extend(is_sentence.then(|| Self { line: text.line(0), text: words }));
                }
                _ => {}
            }
        }
        // A long page has its newest at one end or the other.
        all.drain(
            all.len().min(MOST_KEPT / 2)..all.len().saturating_sub(MOST_KEPT / 2).max(all.len().min(MOST_KEPT / 2)),
        );
        all
    }
}

impl Reporter<'_> {
    /// One nudge for each page that has a new announcement. One that is only reworded, or moved here, is not new.
    pub(super) fn announcements(&self, told: &HashSet<RepoPath>) -> Vec<CourseUpdate> {
        let known = self.comparison.before.documents.iter().flat_map(|it| &it.announcements);
        let known: HashSet<&String> = known.map(|it| &it.text).collect();
        let news = self.posted().filter(|it| !told.contains(&it.place())).filter_map(|new| {
            let earlier = self.earlier.get(&new.place()).map_or(&[][..], |old| &old.announcements);
            let is_kept = |old: &&Announcement| new.announcements.iter().any(|it| it.text == old.text);
            let gone: Vec<&Announcement> = earlier.iter().filter(|old| !is_kept(old)).collect();
            let mut fresh = new.announcements.iter().filter(|it| !known.contains(&it.text));
            let first = fresh.find(|it| !gone.iter().any(|old| is_alike(&old.text, &it.text)))?;
            let text = format!("New announcement: “{}”", first.text);
            let news = self.about(new.place(), NudgeKind::NewContent, &new.document.title, text);
            Some(CourseUpdate { line: Some(first.line), ..news })
        });
        news.collect()
    }

    /// The slides and the notebook of one lecture are one piece of news.
    pub(super) fn new_lectures(&self, told: &HashSet<RepoPath>) -> Vec<CourseUpdate> {
        let had: HashSet<&str> = self.comparison.before.documents.iter().map(|it| stem(&it.document.path)).collect();
        let is_new = |it: &&Indexed| !self.earlier.contains_key(&it.place()) && !had.contains(stem(&it.document.path));
        // A week's page with nothing but links is the course's calendar.
        let has_notes = |it: &&Indexed| it.document.is_lecture() || (is_notes(it) && !it.document.summary.is_empty());
        // A deadline among its opening words is not all that a lecture brings.
        let is_untold = |it: &&Indexed| it.document.is_lecture() || !told.contains(&it.place());
        let new =
            self.posted().filter(is_untold).filter(has_notes).filter(is_new).unique_by(|it| stem(&it.document.path));
        // Where every deck opens with the course's name, only its file tells one lecture from another.
        let lectures = self.comparison.after.documents.iter().filter(|it| is_notes(it));
        let numbers = |it: &Indexed| it.document.path.replace(|letter: char| !letter.is_ascii_digit(), "");
        let uses = lectures.map(|it| (&it.document.title, numbers(it))).unique().counts_by(|(title, _)| title);
        let name = |it: &Indexed| {
            let is_shared = uses.get(&it.document.title).is_some_and(|&count| count > 1);
            if is_shared { file_name(&it.document.path).to_owned() } else { it.document.title.clone() }
        };
        let new: Vec<&Indexed> = new.unique_by(|it| (&it.document.title, numbers(it))).collect();
        let news = |all: &[&Indexed]| {
            let named = all.iter().take(MOST_NAMED).map(|it| name(it)).join(", ");
            let more =
                if all.len() > MOST_NAMED { format!(" and {} more", all.len() - MOST_NAMED) } else { String::new() };
            let text = format!("New lecture notes: {named}{more}.");
            self.about(all[0].place(), NudgeKind::NewContent, &all[0].document.title, text)
        };
        new.chunks(if new.len() > MOST_NAMED { new.len() } else { 1 }).map(news).collect()
    }

    /// The staff's documents that are new or changed.
    fn posted(&self) -> impl Iterator<Item = &Indexed> {
        self.comparison.after.documents.iter().filter(|it| {
            let is_fresh = self.has_changed(it.repo) && !self.earlier_blobs.contains(&*it.blob);
            is_fresh && self.is_official(it)
        })
    }
}
