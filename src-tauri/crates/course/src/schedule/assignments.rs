//! Which documents make one assignment.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lectern_types::{RepoId, file_name, folders_of};

use super::matching::{Matcher, name_in};
use super::{Assignment, Indexed, Statement, synonyms};
use crate::documents::DocumentType;
use crate::names::{Name, Wording, letter};
use crate::paths::{is_front_page, is_markdown, parent, stem};
use crate::terms::DateKind;

/// The results have no ids yet: `identity` gives them.
pub fn find(documents: &[&Indexed], deadlines: &[&Statement]) -> Vec<Assignment> {
    let mut work: Vec<&Indexed> = documents.iter().copied().filter(|it| it.document.r#type.is_handout()).collect();
    // An assignment's main document comes first, and gives it its title.
    work.sort_by_key(|it| {
        let path = &it.document.path;
        (!is_markdown(path), path.matches('/').count(), !is_front_page(path), it.dates.is_empty(), path.len())
    });
    let (numbered, rest): (Vec<&Indexed>, Vec<&Indexed>) = work.into_iter().partition(|it| !names_of(it).is_empty());

    let mut all = of_numbered(&numbered);
    add_unnumbered(&mut all, &rest);
    synonyms::adopt(&mut all, deadlines);
    all.extend(only_planned(&all, deadlines));
    all
}

fn of_numbered(documents: &[&Indexed]) -> Vec<Assignment> {
    let mut all: Vec<Assignment> = Vec::new();
    let mut by_name = HashMap::<Name, Vec<(usize, Series)>>::new();
    for indexed in documents {
        // The parts of `lab3/` may be titled `Exercise 1` and `Exercise 2`, so here the path goes first.
        let names = names_of(indexed);
        let series = Series::of(&indexed.document.path);
        let mut namesakes = names.last().and_then(|name| by_name.get(name)).into_iter().flatten();
        match namesakes.find(|(_, other)| !series.is_apart_from(*other)) {
            Some(&(at, _)) => all[at].documents.push(indexed.place()),
            None => {
                names.iter().for_each(|name| by_name.entry(name.clone()).or_default().push((all.len(), series)));
                all.push(new(indexed, names));
            }
        }
    }
    all
}

fn add_unnumbered(all: &mut Vec<Assignment>, documents: &[&Indexed]) {
    let any_numbered = !all.is_empty();
    let mut homes = Homes::default();
    all.iter().enumerate().for_each(|(at, assignment)| homes.add(at, assignment));
    // For each folder, how many documents below it may be assignments of their own.
    let alone = documents.iter().filter(|it| stands_alone(it));
    let standing = alone.flat_map(|it| holders(&it.document.path).map(move |folder| (it.repo, folder))).counts();
    for indexed in documents {
        if let Some(at) = homes.of(indexed) {
            all[at].documents.push(indexed.place());
            continue;
        }
        let folder = parent(&indexed.document.path);
        let holds_found = homes.occupied.contains(&(indexed.repo, folder.to_owned()));
        let holds_others =
            standing.get(&(indexed.repo, folder)).is_some_and(|&count| count > usize::from(stands_alone(indexed)));
        if !is_overview(indexed, holds_found, holds_others) && (!any_numbered || stands_alone(indexed)) {
            let assignment = new(indexed, Vec::new());
            homes.add(all.len(), &assignment);
            all.push(assignment);
        }
    }
}

/// Where the assignments that have been found lie, and what they are called.
#[derive(Default)]
struct Homes {
    by_folder: HashMap<(RepoId, String), usize>,
    by_title: HashMap<Wording, usize>,
    /// The folders that have a main document somewhere below them.
    occupied: HashSet<(RepoId, String)>,
}

impl Homes {
    fn add(&mut self, at: usize, assignment: &Assignment) {
        let main = &assignment.documents[0];
        if let Some(folder) = &assignment.folder {
            self.by_folder.entry((main.repo, folder.clone())).or_insert(at);
        }
        self.by_title.entry(Wording::of(&assignment.title)).or_insert(at);
        self.occupied.extend(holders(&main.path).map(|folder| (main.repo, folder.to_owned())));
    }

    /// The first assignment whose folder holds the document, or whose title it has.
    fn of(&self, indexed: &Indexed) -> Option<usize> {
        let title = Wording::of(&indexed.document.title);
        let by_folder =
            holders(&indexed.document.path).filter_map(|it| self.by_folder.get(&(indexed.repo, it.to_owned())));
        by_folder.chain(self.by_title.get(&title).filter(|_| !title.is_generic())).min().copied()
    }
}

/// The root, and the folders on the way to a file.
fn holders(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once("").chain(folders_of(path))
}

/// Numbered work that has no document. It is called as its own deadline is, and not as that of its draft.
fn only_planned(documented: &[Assignment], deadlines: &[&Statement]) -> Vec<Assignment> {
    let mut deadlines: Vec<_> = deadlines.iter().map(|&statement| (statement, Wording::of(&statement.title))).collect();
    deadlines.sort_by_cached_key(|(_, title)| title.stage(title.name().as_ref(), &Wording::default()).len());
    let matcher = Matcher::new(documented);
    let mut known: HashSet<Name> = documented.iter().flat_map(|it| it.names.clone()).collect();
    let planned = deadlines.into_iter().filter_map(|(statement, title)| {
        let name = name_in(&title).filter(|name| !known.contains(name) && matcher.of_deadline(statement).is_none())?;
        known.insert(name.clone());
        Some(Assignment { title: statement.title.clone(), names: vec![name], ..Assignment::default() })
    });
    planned.collect()
}

/// What tells namesakes apart. `lab4a.md` and `lab4b.md` are two assignments, and so are `week1/exercise1.md` and
/// `week2/exercise1.md`.
#[derive(Clone, Copy, Default)]
struct Series {
    letter: Option<char>,
    folder_number: Option<u8>,
}

impl Series {
    fn of(path: &str) -> Self {
        let parts: Vec<&str> = stem(path).split('/').collect();
        let Some(at) = parts.iter().position(|part| Wording::of(part).name().is_some()) else { return Self::default() };
        let digits = parts[..at].iter().flat_map(|folder| folder.split(|it: char| !it.is_ascii_digit()));
        Self { letter: letter(parts[at]), folder_number: digits.filter_map(|digits| digits.parse().ok()).next_back() }
    }

    fn is_apart_from(self, other: Self) -> bool {
        self.letter.zip(other.letter).is_some_and(|(a, b)| a != b)
            || self.folder_number.zip(other.folder_number).is_some_and(|(a, b)| a != b)
    }
}

fn new(main: &Indexed, names: Vec<Name>) -> Assignment {
    let path = &main.document.path;
    let is_project = main.document.r#type == DocumentType::ProjectSpec && Wording::of(parent(path)).slug() == "project";
    let name_of = |folder: &str| Wording::of_path(&format!("{folder}/")).name();
    let folder = match Wording::of_path(path).name() {
        Some(name) => folders_of(path).find(|folder| name_of(folder).as_ref() == Some(&name)),
        None => (is_front_page(path) || is_project).then(|| parent(path)),
    };
    Assignment {
        id: String::new(),
        title: main.document.title.clone(),
        names,
        documents: vec![main.place()],
        folder: folder.map(str::to_owned),
        fingerprint: main.fingerprint.clone(),
    }
}

/// By its title, then by its path.
fn names_of(indexed: &Indexed) -> Vec<Name> {
    let path = &indexed.document.path;
    let file = || Wording::of_path(file_name(path)).name_with_number_first();
    let by_path = Wording::of_path(path).name().or_else(file);
    name_in(&Wording::of(&indexed.document.title)).into_iter().chain(by_path).dedup().collect()
}

/// A page that lists assignments, or says how to hand them in, is none itself.
fn is_overview(indexed: &Indexed, holds_found: bool, holds_others: bool) -> bool {
    let path = &indexed.document.path;
    if indexed.document.r#type == DocumentType::ProjectSpec {
        return is_front_page(path) && holds_found;
    }
    let lists_several = !indexed.dates.iter().filter_map(|date| Wording::of(&date.title).name()).all_equal();
    let is_generic = Wording::of(&indexed.document.title).is_generic();
    (is_front_page(path) && (holds_found || holds_others)) || lists_several || (is_generic && indexed.dates.len() != 1)
}

/// Beside numbered assignments, a page without a number is more likely help with them.
fn stands_alone(indexed: &Indexed) -> bool {
    let path = &indexed.document.path;
    indexed.document.r#type == DocumentType::ProjectSpec
        || indexed.dates.iter().any(|date| date.kind == DateKind::Deadline)
        || (is_front_page(path) && path.contains('/') && !is_handed_in(path))
}

/// As in `labs/ada/1/`: below the work's folder, one for a person, and in that a bare number.
fn is_handed_in(path: &str) -> bool {
    folders_of(path).map(file_name).tuple_windows().any(|(work, person, number)| {
        let is_person = !person.contains(char::is_numeric) && Wording::of(person).kind().is_none();
        Wording::of(work).kind().is_some() && is_person && number.parse::<u8>().is_ok()
    })
}
