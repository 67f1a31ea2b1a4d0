//! Noticing that a repository is a course's.

use std::collections::HashSet;

use lectern_chat::{is_held, snapshot};
use lectern_course::dates::is_markdown;
use lectern_course::schedule::Schedule;
use lectern_library::Freshness;
use lectern_store::{RepoRow, Tx};
use lectern_types::{RepoId, Result, counted};

use super::Courses;
use super::crawl::{Known, crawl, evidence, name_of};
use super::listing::document_files;
use super::tracked::Tracked;
use super::views::{CourseOffer, CourseRole, DateKind, DocumentType};

/// The Markdown files nearest the top are enough to tell, however large the repository.
const MOST_FILES: usize = 300;

impl Courses {
    pub fn course_offer(&self, repo: RepoId) -> Result<Option<CourseOffer>> {
        let row = self.base.read(|tx| tx.repo(repo))?;
        let is_settled = self.base.read(|tx| is_settled(tx, &row))?;
        let Some(pulled) = row.pulled.as_ref().filter(|_| !is_settled && is_held(&row, &self.base.library)) else {
            return Ok(None);
        };
        if let Some((_, offer)) = self.offers.lock().get(&repo).filter(|(at, _)| *at == pulled.at) {
            return Ok(offer.clone());
        }
        let offer = Freshness::Recent.until_unchanged(|freshness| self.judge(&row, freshness))?;
        self.offers.lock().insert(repo, (pulled.at, offer.clone()));
        Ok(offer)
    }

    pub fn decline_course_offer(&self, repo: RepoId) -> Result<()> {
        self.change(|tx| tx.set_declined_course_urls(&[tx.declined_course_urls()?, vec![tx.repo(repo)?.url]].concat()))
    }

    fn judge(&self, row: &RepoRow, freshness: Freshness) -> Result<Option<CourseOffer>> {
        let snapshot = snapshot(row, &self.base.library, freshness)?;
        let mut paths: Vec<&str> = snapshot.entries().iter().map(|it| &*it.path).filter(|it| is_markdown(it)).collect();
        paths.sort_by_key(|path| path.matches('/').count());
        let nearest: HashSet<&str> = paths.into_iter().take(MOST_FILES).collect();
        let files = document_files(&snapshot, |entry| nearest.contains(&*entry.path))?;
        let documents = crawl(
            row.id,
            &snapshot,
            &files,
            evidence(&snapshot, &files, &name_of(&row.url), self.base.now()),
            Known::default(),
        )?
        .documents;

        let schedule = Schedule::default().next(&documents, &[], |_| true);
        let of_type = |wanted| documents.iter().filter(|indexed| indexed.document.r#type == wanted).count();
        let (syllabi, lectures) = (of_type(DocumentType::Syllabus), of_type(DocumentType::LectureNotes));
        let handed_out = schedule.assignments.iter().filter(|it| !it.documents.is_empty());
        let numbered = handed_out.clone().filter(|it| !it.names.is_empty()).count();
        let deadlines = schedule.dates.iter().filter(|date| date.kind == DateKind::Deadline).count();
        // Software has its schedules, exercises and due dates too, so one sign is not enough.
        let signs = [numbered > 0, numbered > 1, deadlines > 0, deadlines > 2, syllabi > 0, lectures > 2];
        let has_dated_work = handed_out.clone().count() > 0 && deadlines > 0;
        if signs.into_iter().filter(|&sign| sign).count() < 2 && !has_dated_work {
            return Ok(None);
        }
        let found = [(schedule.assignments.len(), "assignment"), (deadlines, "deadline"), (lectures, "lecture")];
        let mut found: Vec<String> =
            found.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
        found.extend((syllabi > 0).then(|| "a syllabus".to_owned()));
        let last = found.pop().unwrap_or_default();
        let found = if found.is_empty() { last } else { format!("{} and {last}", found.join(", ")) };
        let is_info = syllabi > 0 || lectures > 2 || handed_out.count() == 0;
        let role = if is_info { CourseRole::CourseInfo } else { CourseRole::Assignments };
        Ok(Some(CourseOffer { code: guess_code(&row.url), role, found }))
    }
}

/// Whether the student has said yes or no to this address.
fn is_settled(tx: &Tx<'_>, row: &RepoRow) -> Result<bool> {
    let is_tracked = Tracked::all(tx)?.iter().flat_map(|course| &course.members).any(|(_, other)| other.url == row.url);
    Ok(is_tracked || tx.declined_course_urls()?.contains(&row.url))
}

/// `DS300` for `…/ds300-2026/labs`: the first few letters with a number that is no year. Else the repository's name.
pub(crate) fn guess_code(url: &str) -> String {
    let name = name_of(url);
    let words: Vec<&str> = name.split(|letter: char| !letter.is_alphanumeric()).collect();
    let joined = words.windows(2).map(|pair| pair.concat());
    let is_code = |word: &String| {
        let digits = word.trim_start_matches(char::is_alphabetic);
        let number = digits.trim_end_matches(char::is_alphabetic);
        let is_year = number.parse().is_ok_and(|year: u32| (2000..2100).contains(&year));
        let is_number = (2..=5).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit());
        (2..=5).contains(&(word.len() - digits.len())) && digits.len() - number.len() <= 1 && is_number && !is_year
    };
    let code = words.iter().map(|&word| word.to_owned()).chain(joined).find(is_code).map(|code| code.to_uppercase());
    code.unwrap_or_else(|| name.rsplit(' ').next().unwrap_or_default().chars().take(24).collect())
}
