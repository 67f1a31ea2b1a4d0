//! A course with its repositories, as it is read from the store.

use jiff::tz::TimeZone;
use lectern_course::schedule::RepoPath;
use lectern_library::Library;
use lectern_prompt::{fold, mention};
use lectern_store::{CourseRow, FeedRow, MemberRow, RepoRow, Tx};
use lectern_types::{Code, CourseId, Error, RepoId, Result};

use super::{CoursePlace, pages};

#[derive(Clone)]
pub(crate) struct Tracked {
    pub row: CourseRow,
    pub members: Vec<(MemberRow, RepoRow)>,
    pub feeds: Vec<FeedRow>,
    pub zone: TimeZone,
}

impl Tracked {
    pub fn load(tx: &Tx<'_>, course: CourseId) -> Result<Self> {
        Self::of(tx, tx.course(course)?)
    }

    pub fn all(tx: &Tx<'_>) -> Result<Vec<Self>> {
        tx.courses()?.into_iter().map(|row| Self::of(tx, row)).collect()
    }

    pub fn of(tx: &Tx<'_>, row: CourseRow) -> Result<Self> {
        let members = tx.members(row.id)?.into_iter().map(|member| tx.repo(member.repo).map(|repo| (member, repo)));
        let zone = TimeZone::get(&row.choices.time_zone).unwrap_or_else(|_| TimeZone::system());
        Ok(Self { members: members.collect::<Result<_>>()?, feeds: tx.feeds(row.id)?, row, zone })
    }

    /// The student's name for it, or else its syllabus's.
    pub fn name(&self) -> Option<&str> {
        self.row.choices.name.as_deref().or(self.row.name.as_deref())
    }

    pub fn member(&self, repo: RepoId) -> Option<&(MemberRow, RepoRow)> {
        self.members.iter().find(|(member, _)| member.repo == repo)
    }

    /// Absent if its repository or its calendar has left the course.
    pub fn place(&self, place @ RepoPath { repo, path }: &RepoPath) -> Option<CoursePlace> {
        let Some((member, row)) = self.member(*repo) else { return self.feed_place(place) };
        let site = self.row.choices.pages_url.as_deref().filter(|_| !member.role.is_work());
        Some(CoursePlace {
            repo: *repo,
            alias: row.alias.clone(),
            path: path.clone(),
            mention: mention::spell(&row.alias, path),
            url: site.and_then(|site| pages::page_url(site, path)),
            calendar: false,
        })
    }
}

/// The name of the one file in a repository that is Lectern's copy of a syllabus. Empty if the copy has been deleted.
pub(crate) fn copied_file(row: &RepoRow) -> Option<String> {
    let name = || std::fs::read_dir(&row.url).ok()?.next()?.ok()?.file_name().into_string().ok();
    Library::is_copy(row.id, &row.url).then(|| name().unwrap_or_default())
}

/// `DS 300`, `ds-300` and `DS300` are one code.
pub(crate) fn bare(code: &str) -> String {
    fold(code).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

pub(crate) fn find_course(tx: &Tx<'_>, code: &str) -> Result<Option<CourseRow>> {
    Ok(tx.courses()?.into_iter().find(|course| bare(&course.code) == bare(code)))
}

pub(crate) fn require_course(tx: &Tx<'_>, code: &str) -> Result<CourseRow> {
    let codes = tx.courses()?.into_iter().map(|course| course.code).collect::<Vec<_>>().join(", ");
    let hint =
        if codes.is_empty() { "No course is tracked yet.".to_owned() } else { format!("The courses are {codes}.") };
    find_course(tx, code)?
        .ok_or_else(|| Error::new(Code::NotFound, format!("There is no course called {code}.")).hint(hint))
}
