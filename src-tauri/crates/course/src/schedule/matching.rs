//! Which assignment a deadline, a file or a question is about. Each answer is a place in the list of assignments.

use super::{Assignment, Statement, only};
use crate::names::{Name, Wording, letter};
use crate::paths::{file_name, is_below, stem};

pub fn name_in(title: &Wording) -> Option<Name> {
    title.name().or_else(|| title.name_with_number_first())
}

/// A name that a title gives goes before one that a path gives. Between namesakes only a letter in `text` decides.
fn named(all: &[Assignment], name: &Name, text: &str) -> Option<usize> {
    let by_title: Vec<usize> = (0..all.len()).filter(|&at| all[at].names.first() == Some(name)).collect();
    match by_title[..] {
        [] => all.iter().position(|it| it.names.contains(name)),
        [at] => Some(at),
        _ => only(by_title.into_iter().filter(|&at| letter(&all[at].title) == letter(text))),
    }
}

/// The one assignment whose title, or what follows its number there, stands in the words.
pub fn titled(all: &[Assignment], words: &Wording) -> Option<usize> {
    let fits = |assignment: &Assignment| match (assignment.names.is_empty(), short_title(&assignment.title)) {
        (true, _) => Wording::of(&assignment.title).subject().is_within(words) || is_its_folder(assignment, words),
        (false, short) => short != assignment.title && Wording::of(short).is_within(words),
    };
    only((0..all.len()).filter(|&at| fits(&all[at])))
}

fn is_its_folder(assignment: &Assignment, words: &Wording) -> bool {
    let main = assignment.documents.first().map_or("", |place| stem(&place.path));
    let own = assignment.folder.as_deref().unwrap_or(main);
    Wording::of(file_name(own)).is_within(words)
}

/// `Raft` for `Lab 3: Raft`.
pub fn short_title(title: &str) -> &str {
    let split = [": ", " - ", " – ", " — "].iter().find_map(|mark| title.split_once(mark));
    split.filter(|(name, _)| name_in(&Wording::of(name)).is_some()).map_or(title, |(_, rest)| rest.trim())
}

pub fn of_deadline(all: &[Assignment], statement: &Statement) -> Option<usize> {
    let title = Wording::of(&statement.title);
    let home = all.iter().position(|it| it.documents.contains(&statement.place));
    let Some(name) = name_in(&title) else { return home.or_else(|| titled(all, &title)) };
    // In the project's page `Milestone 1` is the project's, and in that of lab 3 `Lab 4` is not lab 3's.
    let is_sibling = |&home: &usize| all[home].names.iter().any(|own| own.kind == name.kind);
    if let Some(home) = home.filter(|home| !is_sibling(home) || all[*home].names.first() == Some(&name)) {
        return Some(home);
    }
    let has_as_part = |it: &Assignment| it.names.is_empty() && Wording::of(&it.title).subject().is_within(&title);
    named(all, &name, &statement.title).or_else(|| only((0..all.len()).filter(|&at| has_as_part(&all[at]))))
}

pub fn of_file(all: &[Assignment], path: &str, label: &str) -> Option<usize> {
    let words = Wording::of_path(path);
    let is_in = |at: &usize| all[*at].folder.as_ref().is_some_and(|it| !it.is_empty() && is_below(path, it));
    let by_folder = (0..all.len()).filter(is_in).max_by_key(|&at| all[at].folder.as_ref().map(String::len));
    let by_name = |words: &Wording, text| words.names().find_map(|name| named(all, &name, text));
    let by_subject = || path.rsplit_once('/')?.0.split('/').find_map(|folder| titled(all, &Wording::of(folder)));
    // A repository for one assignment may well have files called `exercise1.py`.
    by_name(&Wording::of(label), label)
        .or(by_folder)
        .or_else(|| by_name(&words, path))
        .or_else(|| titled(all, &Wording::of(label)))
        .or_else(by_subject)
        .or_else(|| numbered(all, &words))
        .or_else(|| only((0..all.len()).filter(|&at| all[at].folder.as_deref() == Some(""))))
}

pub fn of_question(all: &[Assignment], question: &str, loosely: bool) -> Option<usize> {
    let words = Wording::of(question);
    let exact = words.names().find_map(|name| named(all, &name, question));
    exact.or_else(|| numbered(all, &words).filter(|_| loosely)).or_else(|| titled(all, &words))
}

/// The one assignment with the number that the words give, whatever kind of work they call it.
fn numbered(all: &[Assignment], words: &Wording) -> Option<usize> {
    let number = words.name()?.number;
    only((0..all.len()).filter(|&at| all[at].names.first().is_some_and(|name| name.number == number)))
}
