//! Which documents make one assignment.

use super::matching::{name_in, of_deadline};
use super::{Assignment, Indexed, Statement, synonyms};
use crate::dates::is_markdown;
use crate::documents::DocumentType;
use crate::names::{Name, Wording, letter};
use crate::paths::{file_name, is_below, is_front_page, parent, stem};
use crate::terms::DateKind;

/// Their ids are still to be given.
pub fn find(documents: &[&Indexed], stated: &[&Statement]) -> Vec<Assignment> {
    let is_work = |it: &&Indexed| matches!(it.document.r#type, DocumentType::Assignment | DocumentType::ProjectSpec);
    let mut work: Vec<&Indexed> = documents.iter().copied().filter(is_work).collect();
    // An assignment's main document comes first, and gives it its title.
    work.sort_by_key(|it| {
        let path = &it.document.path;
        (!is_markdown(path), path.matches('/').count(), !is_front_page(path), it.dates.is_empty(), path.len())
    });
    let (numbered, rest): (Vec<&Indexed>, Vec<&Indexed>) = work.into_iter().partition(|it| !names_of(it).is_empty());

    let mut all: Vec<Assignment> = Vec::new();
    for indexed in numbered {
        // The parts of `lab3/` may be titled `Exercise 1` and `Exercise 2`, so here the path goes first.
        let names = names_of(indexed);
        let is_namesake = |it: &Assignment| it.names.last() == names.last() || it.names.first() == names.last();
        match all.iter_mut().find(|it| is_namesake(it) && !are_apart(&it.documents[0].path, &indexed.document.path)) {
            Some(assignment) => assignment.documents.push(indexed.place()),
            None => all.push(new(indexed, names)),
        }
    }
    let any_numbered = !all.is_empty();
    for indexed in &rest {
        let (path, title) = (&indexed.document.path, Wording::of(&indexed.document.title));
        let is_home = |it: &Assignment| {
            let below = it.folder.as_ref().is_some_and(|folder| is_below(path, folder));
            (below && it.documents[0].repo == indexed.repo) || (!title.is_generic() && Wording::of(&it.title) == title)
        };
        if let Some(assignment) = all.iter_mut().find(|it| is_home(it)) {
            assignment.documents.push(indexed.place());
        } else if !is_overview(indexed, &all, &rest) && (!any_numbered || stands_alone(indexed)) {
            all.push(new(indexed, Vec::new()));
        }
    }
    synonyms::adopt(&mut all, stated);
    // Work that has no document is called as its own deadline is, and not as that of its draft.
    let mut deadlines: Vec<_> = stated.iter().filter(|statement| statement.kind == DateKind::Deadline).collect();
    deadlines.sort_by_cached_key(|statement| {
        let title = Wording::of(&statement.title);
        title.stage(title.name().as_ref(), &Wording::default()).len()
    });
    for statement in deadlines {
        if let (None, Some(name)) = (of_deadline(&all, statement), name_in(&Wording::of(&statement.title)))
            && !all.iter().any(|it| it.names.contains(&name))
        {
            let title = statement.title.clone();
            all.push(Assignment { id: String::new(), title, names: vec![name], documents: Vec::new(), folder: None });
        }
    }
    all
}

/// `lab4a.md` and `lab4b.md` are two assignments, and so are `week1/exercise1.md` and `week2/exercise1.md`.
fn are_apart(a: &str, b: &str) -> bool {
    let marks = |path: &str| {
        let parts: Vec<&str> = stem(path).split('/').collect();
        let at = parts.iter().position(|part| Wording::of(part).name().is_some())?;
        let digits = parts[..at].iter().flat_map(|folder| folder.split(|it: char| !it.is_ascii_digit()));
        Some((letter(parts[at]), digits.filter_map(|digits| digits.parse::<u8>().ok()).next_back()))
    };
    let (Some(a), Some(b)) = (marks(a), marks(b)) else { return false };
    a.0.zip(b.0).is_some_and(|(a, b)| a != b) || a.1.zip(b.1).is_some_and(|(a, b)| a != b)
}

fn new(main: &Indexed, names: Vec<Name>) -> Assignment {
    let path = &main.document.path;
    let mut folders = path.match_indices('/').map(|(at, _)| &path[..at]);
    let is_project = main.document.r#type == DocumentType::ProjectSpec;
    let folder = match Wording::of_path(path).name() {
        Some(name) => folders.find(|folder| Wording::of_path(&format!("{folder}/")).name().as_ref() == Some(&name)),
        None => {
            (is_front_page(path) || (is_project && Wording::of(parent(path)).slug() == "project")).then(|| parent(path))
        }
    };
    let (title, folder) = (main.document.title.clone(), folder.map(str::to_owned));
    Assignment { id: String::new(), title, names, documents: vec![main.place()], folder }
}

/// By its title, then by its path.
fn names_of(indexed: &Indexed) -> Vec<Name> {
    let path = &indexed.document.path;
    let file = || Wording::of_path(file_name(path)).name_with_number_first();
    let by_path = Wording::of_path(path).name().or_else(file);
    let mut names: Vec<Name> = name_in(&Wording::of(&indexed.document.title)).into_iter().chain(by_path).collect();
    names.dedup();
    names
}

/// A page that lists assignments, or says how to hand them in, is none itself.
fn is_overview(indexed: &Indexed, found: &[Assignment], others: &[&Indexed]) -> bool {
    let path = &indexed.document.path;
    let inside = |repo, other: &str| repo == indexed.repo && other != path && is_below(other, parent(path));
    let holds_numbered = found.iter().any(|it| inside(it.documents[0].repo, &it.documents[0].path));
    if indexed.document.r#type == DocumentType::ProjectSpec {
        return is_front_page(path) && holds_numbered;
    }
    let holds_others = others.iter().any(|it| inside(it.repo, &it.document.path) && stands_alone(it));
    let mut listed: Vec<Name> = indexed.dates.iter().filter_map(|date| Wording::of(&date.title).name()).collect();
    listed.dedup();
    let is_generic = Wording::of(&indexed.document.title).is_generic();
    (is_front_page(path) && (holds_numbered || holds_others))
        || listed.len() > 1
        || (is_generic && indexed.dates.len() != 1)
}

/// Beside numbered assignments, a page without a number is more likely help with them.
fn stands_alone(indexed: &Indexed) -> bool {
    indexed.document.r#type == DocumentType::ProjectSpec
        || indexed.dates.iter().any(|date| date.kind == DateKind::Deadline)
        || (is_front_page(&indexed.document.path) && indexed.document.path.contains('/'))
}
