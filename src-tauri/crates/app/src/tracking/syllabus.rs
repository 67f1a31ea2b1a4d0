//! Making a course of a lone syllabus, or adding one to a course.

use std::collections::HashSet;
use std::sync::Arc;

use lectern_course::documents::Document;
use lectern_course::names::Wording;
use lectern_course::recognition::guess_code;
use lectern_git::{Pasted, RepoAddress};
use lectern_library::Library;
use lectern_store::{CourseRow, RepoRow, Tx};
use lectern_types::{Code, CourseId, Error, RepoId, Result, counted, one_line};
use serde::Serialize;
use ts_rs::TS;

use super::Tracking;
use super::copies::{NewCopy, remove_copy};
use crate::courses::{CourseEdit, CourseRole, Membership, Scan, Tracked, bare, copied_file, find_course};
use crate::jobs::Watch;
use crate::repos::point_at;

/// A course's code stands in a syllabus's title or just below. Further down are those of its prerequisites.
const OPENING_LINES: usize = 8;
/// In characters.
const LONGEST_LINE: usize = 120;

/// What a file would make, for the student to confirm.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SyllabusOffer {
    pub file: String,
    /// Guesses, from its opening and its name.
    pub code: String,
    pub name: Option<String>,
    /// Such as `9 deadlines and 1 exam`.
    pub found: String,
    /// The course that has this code already.
    pub course: Option<CourseId>,
    /// That course's copy of which it is a newer version, going by its name or by most of their dates' titles.
    pub replaces: Option<RepoId>,
    /// Otherwise that course's only copy, which the student may still choose to replace.
    pub could_replace: Option<RepoId>,
}

impl Tracking {
    /// Stores nothing.
    pub fn syllabus_offer(&self, path: String) -> Result<SyllabusOffer> {
        let copy = self.copy_file(&path)?;
        let scan = self.scan_copy(&copy)?;
        let opening = self.opening(&copy)?;
        let stem = copy.name.rsplit_once('.').map_or(&*copy.name, |(stem, _)| stem);
        let (code, course) = self.base.read(|tx| {
            let code = likeliest_code(&opening, stem, &tx.courses()?);
            let course = find_course(tx, &code)?.map(|row| Tracked::of(tx, row)).transpose()?;
            Ok((course.as_ref().map_or(code, |course| course.row.code.clone()), course))
        })?;
        let members = course.iter().flat_map(|course| &course.members);
        let copies: Vec<_> = members.filter_map(|(_, row)| Some((row.id, copied_file(row)?))).collect();
        let same_name = copies.iter().find(|(_, name)| *name == copy.name);
        let same_dates = || copies.iter().find(|(repo, _)| course.iter().any(|it| has_same_dates(it, *repo, &scan)));
        let replaces = same_name.or_else(same_dates).map(|(repo, _)| *repo);
        let could_replace = copies.first().filter(|_| replaces.is_none() && copies.len() == 1).map(|(repo, _)| *repo);
        let known_name = course.as_ref().and_then(Tracked::name).map(Into::into);
        let counts = [(scan.dates.deadlines.len(), "deadline"), (scan.dates.exams.len(), "exam")];
        let found: Vec<_> = counts.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
        Ok(SyllabusOffer {
            file: copy.name.clone(),
            name: known_name.or_else(|| likeliest_name(scan.docs.first()?, &code)),
            code,
            found: if found.is_empty() {
                "no deadline or exam that Lectern could find".to_owned()
            } else {
                found.join(" and ")
            },
            course: course.map(|course| course.row.id),
            replaces,
            could_replace,
        })
    }

    /// Keeps a copy of the file as a repository of the course, which is made if it is new, and reads it. With `replaces`
    /// it takes the place of an earlier copy, so that a date which has moved raises a nudge and keeps the student's marks.
    pub fn add_syllabus(
        self: &Arc<Self>,
        path: String,
        code: String,
        name: Option<String>,
        replaces: Option<RepoId>,
    ) -> Result<CourseId> {
        let copy = self.copy_file(&path)?;
        self.scan_copy(&copy)?;
        let mut row = self.repos.new_repo(None);
        let repo = replaces.unwrap_or(row.id);
        let folder = self.base.library.copy_folder(repo);
        let joined = self.repos.change(|tx| {
            // A bad code is named before an alias is made of it.
            self.courses.find_or_make(tx, &code)?;
            let edits = name.filter(|name| !name.trim().is_empty()).map(|name| CourseEdit::Name(Some(name)));
            if replaces.is_some() {
                row = earlier_copy(tx, repo, &code)?;
            } else {
                let (source, name) = (RepoAddress::Folder(folder.clone()), format!("{}-syllabus", bare(&code)));
                point_at(tx, &mut row, Pasted { source, name, branch: None, page: None, login: None })?;
            }
            let membership = Membership { code, role: CourseRole::CourseInfo, label: None };
            let course = self.courses.join(tx, row, membership, Vec::from_iter(edits))?;
            // Last, so that the earlier copy stays if anything else is refused.
            copy.move_to(&folder).map(|()| course)
        });
        if joined.is_err()
            && replaces.is_none()
            && self.base.read(|tx| tx.repo(repo)).is_err_and(|error| error.code == Code::NotFound)
        {
            remove_copy(&folder);
        }
        let course = joined?;
        self.repos.pull(repo, Watch::default())?;
        self.courses.read_course(course).map(|_| course)
    }

    /// Refuses a file that is no document, and says why.
    fn scan_copy(&self, copy: &NewCopy) -> Result<Scan> {
        let (scan, unread) = self.courses.scan_course(&copy.folder.to_string_lossy())?;
        if !scan.docs.is_empty() {
            return Ok(scan);
        }
        let cause = self.opening(copy).err().or(unread).map(|error| format!(" {error}")).unwrap_or_default();
        Err(Error::new(Code::FileExcluded, format!("{} cannot be read as a syllabus.{cause}", copy.name))
            .hint("Give a document with text in it, such as a PDF that is no scan, or a Word, Markdown or HTML file."))
    }

    /// Its first lines that have words.
    fn opening(&self, copy: &NewCopy) -> Result<Vec<String>> {
        let text = self.courses.texts_in(&copy.folder, &[&copy.name])?.concat();
        let lines = text.lines().filter(|line| line.contains(char::is_alphabetic)).take(OPENING_LINES);
        Ok(lines.map(|line| line.chars().take(LONGEST_LINE).collect()).collect())
    }
}

/// Most titles of each must be in the other, or a notice of one moved deadline would replace a whole syllabus.
fn has_same_dates(course: &Tracked, copy: RepoId, scan: &Scan) -> bool {
    let sources = course.row.schedule.dates.iter().flat_map(|date| &date.sources);
    let old: HashSet<_> = sources.filter(|it| it.place.repo == copy).map(|it| Wording::of(&it.title)).collect();
    let new: HashSet<_> =
        scan.dates.deadlines.iter().chain(&scan.dates.exams).map(|it| Wording::of(&it.title)).collect();
    2 * old.intersection(&new).count() > old.len().max(new.len())
}

fn earlier_copy(tx: &Tx<'_>, repo: RepoId, code: &str) -> Result<RepoRow> {
    let row = tx.repo(repo)?;
    let is_in_course = find_course(tx, code)?.map(|course| course.id);
    if Library::is_copy(repo, &row.url) && tx.courses_with(repo)?.iter().any(|&id| Some(id) == is_in_course) {
        return Ok(row);
    }
    Err(Error::invalid(format!("{} is not a syllabus that was added to {code}, so it is not replaced.", row.alias)))
}

/// In the text a code must be in capitals, or `Room 101` would be one. A course that the file's name holds comes next.
fn likeliest_code(opening: &[String], stem: &str, courses: &[CourseRow]) -> String {
    let joined = |text: &str| text.replace(|letter: char| !letter.is_alphanumeric(), "");
    let has_number = |code: &String| code.contains(char::is_numeric) && code.starts_with(char::is_alphabetic);
    let written = opening.iter().find_map(|line| {
        let capitals =
            line.split(' ').filter(|word| !word.contains(char::is_lowercase) || word.contains(char::is_numeric));
        let code = guess_code(&capitals.collect::<Vec<_>>().join(" "));
        let is_code = has_number(&code) && code == joined(&code).to_uppercase() && joined(line).contains(&code);
        is_code.then_some(code)
    });
    let known = || courses.iter().map(|course| &course.code).find(|code| bare(stem).contains(&bare(code))).cloned();
    written.or_else(known).unwrap_or_else(|| guess_code(&stem.replace(' ', "-")))
}

/// The name that it states, or else what its title says beside the code.
fn likeliest_name(document: &Document, code: &str) -> Option<String> {
    let stated = document.fields.get("course_name").and_then(|field| field.all().first()?.value.as_text());
    let is_title = bare(&document.title).contains(&bare(code)) && bare(&document.title) != bare(&document.path);
    let name = one_line(stated.or(is_title.then_some(&document.title))?);
    let after_code = name.char_indices().take(LONGEST_LINE).find(|&(at, _)| bare(&name[..at]) == bare(code));
    let name = name[after_code.map_or(0, |(at, _)| at)..].trim_start_matches(|letter: char| !letter.is_alphanumeric());
    Some(name.chars().take(LONGEST_LINE).collect::<String>())
        .filter(|name| !name.is_empty() && bare(name) != bare(code))
}
