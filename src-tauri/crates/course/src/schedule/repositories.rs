//! Assignments that are known only by the repository in which the student does them.

use itertools::Itertools;

use super::matching::Matcher;
use super::{Assignment, Indexed};
use crate::dates::capitalised;
use crate::documents::Document;
use crate::documents::DocumentType::{GeneralInfo, Other};
use crate::names::{Name, Wording};
use crate::paths::is_root_page;
use crate::progress::WorkRepo;

/// GitHub Classroom makes a repository for each assignment, whose handout is often elsewhere. Its name, such as
/// `assignment-06-ada`, is then all that tells of the work.
pub fn add(all: &mut Vec<Assignment>, repos: &[WorkRepo<'_>], documents: &[&Indexed]) {
    let matcher = Matcher::new(all);
    let has_handouts = all.iter().any(|it| !it.documents.is_empty());
    let mut found: Vec<Assignment> = Vec::new();
    for repo in repos {
        let committed = repo.work.commits.iter().filter(|it| !it.by_staff).flat_map(|it| &it.files);
        let mut files = committed.chain(&repo.work.uncommitted);
        let is_known = all.iter().flat_map(|it| &it.documents).any(|place| place.repo == repo.id)
            || matcher.of_question(repo.label, true).is_some()
            || files.any(|path| matcher.of_file(path, repo.label).is_some());
        let (name, title) = match numbered(repo.label) {
            Some(name) => (Some(name.clone()), format!("{} {}", capitalised(&name.kind), name.number)),
            // Beside the staff's handouts, `labs-ada` is where all of them are done.
            None if repo.work.from_classroom && !has_handouts => (None, repo.label.to_owned()),
            None => continue,
        };
        if is_known || found.iter().any(|it| it.title == title) {
            continue;
        }
        let is_readme = |it: &Document| is_root_page(&it.path) && matches!(it.r#type, GeneralInfo | Other);
        let readme = documents.iter().find(|it| it.repo == repo.id && is_readme(&it.document));
        let documents = Vec::from_iter(readme.map(|it| it.place()));
        found.push(Assignment { title, names: Vec::from_iter(name), documents, ..Assignment::default() });
    }
    all.extend(found);
}

/// `p2p-chat` is not project 2.
fn numbered(label: &str) -> Option<Name> {
    let is_one_word = |part: &&str| {
        let rest = part.trim_start_matches(char::is_alphabetic);
        part.len() - rest.len() == 1 && rest.contains(char::is_alphabetic)
    };
    Wording::of(&label.split(|it: char| !it.is_alphanumeric()).filter(|part| !is_one_word(part)).join(" ")).name()
}
