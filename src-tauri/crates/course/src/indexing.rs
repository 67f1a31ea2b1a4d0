//! What is kept of a file that has been read, and how an earlier reading bears on the next.

use std::collections::HashSet;

use jiff::civil::Date;
use lectern_document::Tree;
use lectern_types::{RepoId, one_line};

use crate::dates::{self, Dated, Dates, Reading};
use crate::documents::DocumentType::{GeneralInfo, LectureNotes, Syllabus};
use crate::documents::{Document, describe};
use crate::news::Announcement;
use crate::paths::is_front_page;
use crate::schedule::{Fingerprint, Indexed, Statement};
use crate::terms::DateKind;
use crate::{CourseFile, Evidence, links};

/// In characters. A table's row can be very long.
const LONGEST_QUOTE: usize = 400;

/// A repository's documents as the same code read them before.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    pub documents: &'a [&'a Indexed],
    pub committed: Option<Date>,
}

impl Known<'_> {
    /// The course's dates, and the day that their missing years were taken from. A typo that is mended in the autumn
    /// must not move the spring's deadlines to the next year. So the earlier commit's day stays the evidence, until it
    /// would give a date that is new another year than the newest commit's does.
    pub fn settle(self, readings: &[(&str, &Reading)], evidence: Evidence<'_>) -> (Dates, Option<Date>) {
        let fresh = dates::settle(readings, evidence);
        if self.committed.is_none() || self.committed == evidence.day() {
            return (fresh, evidence.day());
        }
        let earlier = dates::settle(readings, evidence.as_of(self.committed));
        let stood: HashSet<Date> = self.documents.iter().flat_map(|it| &it.dates).map(|old| old.when.date).collect();
        let holds = |earlier: &[Dated], fresh: &[Dated]| {
            let agreed: HashSet<&Dated> = fresh.iter().collect();
            earlier.len() >= fresh.len() && earlier.iter().all(|it| agreed.contains(it) || stood.contains(&it.date))
        };
        let stays = holds(&earlier.deadlines, &fresh.deadlines) && holds(&earlier.exams, &fresh.exams);
        if stays && earlier != fresh { (earlier, self.committed) } else { (fresh, evidence.day()) }
    }
}

impl Indexed {
    /// `tree` and `dates` are the file's own.
    pub fn read(repo: RepoId, blob: String, file: CourseFile<'_>, tree: &Tree, dates: &Dates) -> Self {
        let document = describe(file.path, tree, dates);
        let doubts = dates.doubts.clone();
        let announcements = Announcement::all_in(&document, tree);
        let lines: Vec<&str> = file.text.lines().collect();
        let mut dates: Vec<Statement> = statements(repo, &document, dates).collect();
        links::add(&mut dates, tree);
        for statement in &mut dates {
            let line = lines.get(statement.line.saturating_sub(1)).copied().unwrap_or_default();
            statement.quote = one_line(line).chars().take(LONGEST_QUOTE).collect();
        }
        let is_compared = document.r#type.is_handout() || document.r#type == LectureNotes;
        let fingerprint = Fingerprint::of(if is_compared { file.text } else { "" }, &dates);
        Self { repo, blob, document, dates, doubts, announcements, fingerprint, changed_at: None }
    }

    /// Whether it was read with just these dates.
    pub fn has_dates(&self, dates: &Dates) -> bool {
        let bare = self.dates.iter().map(|old| Statement { quote: String::new(), link: None, ..old.clone() });
        self.doubts == dates.doubts && bare.eq(statements(self.repo, &self.document, dates))
    }
}

/// The dates as statements, still without their quotes and links.
fn statements(repo: RepoId, document: &Document, dates: &Dates) -> impl Iterator<Item = Statement> {
    // Any other page may be about one piece of work, and then its title is that work's.
    let is_general = matches!(document.r#type, LectureNotes | Syllabus)
        || (document.r#type == GeneralInfo && is_front_page(&document.path));
    let deadlines = dates.deadlines.iter().map(|dated| (DateKind::Deadline, dated));
    deadlines.chain(dates.exams.iter().map(|dated| (DateKind::Exam, dated))).map(move |(kind, dated)| {
        let unnamed = dated.unnamed && is_general && kind == DateKind::Deadline;
        Statement { unnamed, ..Statement::of(repo, kind, dated.clone()) }
    })
}
