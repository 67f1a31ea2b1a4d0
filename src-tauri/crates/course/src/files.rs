//! Which of a repository's files are read for a course, and which of those are its documents.

use lectern_document::Syntax;
use lectern_types::{Format, file_name, folders_of};

use crate::dates::{names_course_matter, names_dates, names_plan};
use crate::documents::lists::{ASSETS, FOREIGN, LECTURE, SOLUTION};
use crate::documents::words::{Folded, Words};
use crate::names::Wording;
use crate::paths::{ending, is_front_page, stem};

/// In bytes, with the pictures that are pasted into it.
pub const LARGEST_PAGE: u64 = 16 << 20;
/// In bytes. A larger data file is a data set.
const LARGEST_DATA: u64 = 512 << 10;
/// In bytes. A smaller one is an icon.
const SMALLEST_PICTURE: u64 = 20_000;
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "heic"];
/// Formats of documents that Lectern has no reader for.
const UNREADABLE: [&str; 6] = ["doc", "odt", "rtf", "pages", "numbers", "org"];
/// What site generators call their settings.
const SETTINGS: [&str; 8] = ["_variables", "_quarto", "_config", "config", "hugo", "mkdocs", "params", "course"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A page, or data that may say something of the course.
    Document,
    Calendar,
    /// By its name a schedule or a handout, in a form that cannot be read.
    Opaque,
}

impl FileKind {
    /// `None` for a file that is not read.
    pub fn of(path: &str, size: u64) -> Option<Self> {
        let own = ending(path);
        let is_one_of = |endings: &[&str]| endings.iter().any(|known| own.eq_ignore_ascii_case(known));
        if is_one_of(&["ics"]) {
            return Some(Self::Calendar);
        }
        if is_one_of(&PICTURES) || is_one_of(&UNREADABLE) {
            let is_named = match is_one_of(&PICTURES) {
                true => size >= SMALLEST_PICTURE && names_plan(file_name(path)),
                false => names_course_matter(file_name(path)),
            };
            return (is_named && !is_side_matter(path)).then_some(Self::Opaque);
        }
        match Syntax::of(path)? {
            // A site's templates, and the libraries that come with it.
            Syntax::Html if lies_in(path, &[&FOREIGN]) => None,
            _ if is_data(path) => (is_of_the_course(path) && (size <= LARGEST_DATA || names_plan(file_name(path))))
                .then_some(Self::Document),
            _ => Some(Self::Document),
        }
    }
}

pub(crate) fn is_data(path: &str) -> bool {
    use Syntax::*;
    match Syntax::of(path) {
        Some(Plain) => !is_front_page(path),
        syntax => matches!(syntax, Some(Yaml | Toml | Json | Csv | Workbook)),
    }
}

/// A repository is full of data that is no schedule. That of a lab is the lab's input, unless it is named as a schedule.
fn is_of_the_course(path: &str) -> bool {
    let name = file_name(stem(path));
    let is_site_data = folders_of(path).any(|folder| file_name(folder) == "_data")
        || path.strip_prefix("data/").is_some_and(|it| !it.contains('/'));
    let is_input = || Wording::of_path(&path[..path.len() - file_name(path).len()]).name().is_some();
    let is_matter = names_course_matter(name);
    let is_handout = match Syntax::of(path) {
        Some(Syntax::Plain) => is_matter,
        Some(Syntax::Yaml | Syntax::Toml) => names_dates(name),
        _ => false,
    };
    names_plan(name) || is_handout || ((is_site_data || SETTINGS.contains(&name) || is_matter) && !is_input())
}

/// Whether a file that cannot be read is worth a word to the student. A scan of lecture notes is not.
pub fn may_hold_dates(path: &str, is_scan: bool) -> bool {
    let is_named = names_dates(file_name(path)) || folders_of(path).any(|folder| file_name(folder) == "_data");
    match Format::of(path) {
        _ if is_data(path) => is_named,
        Format::Pdf if is_scan => is_named || (names_course_matter(path) && !is_side_matter(path)),
        _ => true,
    }
}

fn is_side_matter(path: &str) -> bool {
    let is_in = |list: &Words| list.occur_in(&Folded::of(path));
    is_in(&LECTURE) || is_in(&SOLUTION) || (lies_in(path, &[&ASSETS, &FOREIGN]) && !names_plan(file_name(path)))
}

fn lies_in(path: &str, lists: &[&Words]) -> bool {
    folders_of(path).any(|folder| lists.iter().any(|list| list.make_up(&Folded::of(file_name(folder)))))
}
