//! Which assignment a deadline, a file or a question is about. Each answer is an index into the list of assignments.

use std::cell::OnceCell;
use std::collections::HashMap;

use itertools::Itertools;
use lectern_types::{RepoId, file_name, folders_of};

use super::word_index::WordIndex;
use super::{Assignment, RepoPath, Statement};
use crate::links::page;
use crate::names::{Name, Wording, letter};
use crate::paths::stem;

pub fn name_in(title: &Wording) -> Option<Name> {
    title.name().or_else(|| title.name_with_number_first())
}

/// `Raft` for `Lab 3: Raft`.
pub fn short_title(title: &str) -> &str {
    let split = [": ", " - ", " – ", " — "].iter().find_map(|mark| title.split_once(mark));
    split.filter(|(name, _)| name_in(&Wording::of(name)).is_some()).map_or(title, |(_, rest)| rest.trim())
}

/// Indexes the assignments once, so that each look-up is cheap however many there are.
pub struct Matcher<'a> {
    all: &'a [Assignment],
    by_first_name: HashMap<&'a Name, Vec<usize>>,
    by_any_name: HashMap<&'a Name, Vec<usize>>,
    by_number: HashMap<u32, Vec<usize>>,
    by_document: HashMap<&'a RepoPath, Vec<usize>>,
    by_folder: HashMap<&'a str, Vec<usize>>,
    /// Their documents, as links lead to them.
    by_page: OnceCell<HashMap<(RepoId, String), usize>>,
    /// The words that each goes by besides its number.
    titles: OnceCell<WordIndex>,
    /// The subjects of the assignments that have no number.
    subjects: OnceCell<WordIndex>,
}

impl<'a> Matcher<'a> {
    pub fn new(all: &'a [Assignment]) -> Self {
        let each = || all.iter().zip(0usize..);
        Self {
            all,
            by_first_name: each().filter_map(|(it, at)| Some((it.names.first()?, at))).into_group_map(),
            by_any_name: each().flat_map(|(it, at)| it.names.iter().map(move |name| (name, at))).into_group_map(),
            by_number: each().filter_map(|(it, at)| Some((it.names.first()?.number, at))).into_group_map(),
            by_document: each().flat_map(|(it, at)| it.documents.iter().map(move |place| (place, at))).into_group_map(),
            by_folder: each().filter_map(|(it, at)| Some((it.folder.as_deref()?, at))).into_group_map(),
            by_page: OnceCell::new(),
            titles: OnceCell::new(),
            subjects: OnceCell::new(),
        }
    }

    pub fn of_deadline(&self, statement: &Statement) -> Option<usize> {
        self.of_title(&statement.title, &statement.place)
    }

    /// The one that a deadline's name links to. It must go by much the same words, since a link to a handout may be on
    /// the name of something else, such as a form that the handout explains.
    pub fn of_link(&self, statement: &Statement) -> Option<usize> {
        let pages = || {
            self.by_document.iter().map(|(it, homes)| ((it.repo, page(&it.path)), homes[0])).into_grouping_map().min()
        };
        let target = (statement.place.repo, statement.link.clone()?);
        let at = *self.by_page.get_or_init(pages).get(&target)?;
        let title = Wording::of(&statement.title);
        (name_in(&title).is_none() && title.is_like(&Wording::of(&self.all[at].title))).then_some(at)
    }

    /// What a document means by a title.
    pub fn of_title(&self, written: &str, place: &RepoPath) -> Option<usize> {
        let title = Wording::of(written);
        let home = self.by_document.get(place).map(|homes| homes[0]);
        let Some(name) = name_in(&title) else { return home.or_else(|| self.titled(&title)) };
        // In the project's page `Milestone 1` is the project's, and in that of lab 3 `Lab 4` is not lab 3's.
        let is_sibling = |&home: &usize| self.all[home].names.iter().any(|own| own.kind == name.kind);
        if let Some(home) = home.filter(|home| !is_sibling(home) || self.all[*home].names.first() == Some(&name)) {
            return Some(home);
        }
        let subjects = || {
            let unnumbered = self.all.iter().zip(0..).filter(|(it, _)| it.names.is_empty());
            WordIndex::new(unnumbered.map(|(it, at)| (Wording::of(&it.title).subject(), at)))
        };
        self.named(&name, written).or_else(|| only(self.subjects.get_or_init(subjects).within(&title)))
    }

    /// `label` says what the file's whole repository is for.
    pub fn of_file(&self, path: &str, label: &str) -> Option<usize> {
        let words = Wording::of_path(path);
        let by_folder = || folders_of(path).rev().find_map(|folder| self.by_folder.get(folder)?.last().copied());
        let by_subject = || path.rsplit_once('/')?.0.split('/').find_map(|folder| self.titled(&Wording::of(folder)));
        // A repository for one assignment may well have files called `exercise1.py`.
        self.named_in(&Wording::of(label), label)
            .or_else(by_folder)
            .or_else(|| self.named_in(&words, path))
            .or_else(|| self.titled(&Wording::of(label)))
            .or_else(by_subject)
            .or_else(|| self.numbered(&words))
            .or_else(|| only(self.by_folder.get("")?.iter().copied()))
            .or_else(|| self.numbered(&Wording::of(label)))
    }

    pub fn of_question(&self, question: &str, loosely: bool) -> Option<usize> {
        let words = Wording::of(question);
        let exact = self.named_in(&words, question);
        exact.or_else(|| self.numbered(&words).filter(|_| loosely)).or_else(|| self.titled(&words))
    }

    /// The one assignment whose title, or what follows its number there, stands in the words.
    pub fn titled(&self, words: &Wording) -> Option<usize> {
        let titles = || {
            let each = self.all.iter().zip(0..);
            WordIndex::new(each.flat_map(|(it, at)| goes_by(it).into_iter().map(move |wording| (wording, at))))
        };
        only(self.titles.get_or_init(titles).within(words))
    }

    fn named_in(&self, words: &Wording, text: &str) -> Option<usize> {
        words.names().find_map(|name| self.named(&name, text))
    }

    /// A name that a title gives goes before one that a path gives. Between namesakes only a letter in `text` decides.
    fn named(&self, name: &Name, text: &str) -> Option<usize> {
        match self.by_first_name.get(name).map(Vec::as_slice) {
            None => self.by_any_name.get(name).map(|all| all[0]),
            Some(&[at]) => Some(at),
            Some(several) => only(several.iter().copied().filter(|&at| letter(&self.all[at].title) == letter(text))),
        }
    }

    /// The one assignment with the number that the words give, whatever kind of work they call it.
    fn numbered(&self, words: &Wording) -> Option<usize> {
        only(self.by_number.get(&words.name()?.number)?.iter().copied())
    }
}

/// The first candidate, unless another differs from it.
fn only(mut candidates: impl Iterator<Item = usize>) -> Option<usize> {
    candidates.all_equal_value().ok()
}

fn goes_by(assignment: &Assignment) -> Vec<Wording> {
    if assignment.names.is_empty() {
        let main = assignment.documents.first().map_or("", |place| stem(&place.path));
        let folder = file_name(assignment.folder.as_deref().unwrap_or(main));
        return vec![Wording::of(&assignment.title).subject(), Wording::of(folder)];
    }
    let short = short_title(&assignment.title);
    Vec::from_iter((short != assignment.title).then(|| Wording::of(short)))
}
