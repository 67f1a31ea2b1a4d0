//! Whether a repository looks like a course's, and what that course is called.

use jiff::civil::Date;
use lectern_types::counted;
use serde::Serialize;
use ts_rs::TS;

use crate::documents::DocumentType;
use crate::schedule::{Indexed, Schedule};
use crate::terms::{DateKind, Role};

#[derive(Clone, Debug, Serialize, TS)]
pub struct CourseOffer {
    /// A guess, from the repository's address.
    pub code: String,
    pub role: Role,
    /// Such as `7 assignments, 9 deadlines and a syllabus`.
    pub found: String,
}

impl CourseOffer {
    /// `name` is the repository's. There is no offer unless its documents look like a course's.
    pub fn of(name: &str, documents: &[Indexed]) -> Option<Self> {
        let schedule = Schedule::default().next(documents, &[], Date::MIN, |_| true);
        let of_type = |wanted| documents.iter().filter(|indexed| indexed.document.r#type == wanted).count();
        let syllabi = of_type(DocumentType::Syllabus);
        let lectures = of_type(DocumentType::LectureNotes);
        let handed_out = schedule.assignments.iter().filter(|it| !it.documents.is_empty());
        let numbered = handed_out.clone().filter(|it| !it.names.is_empty()).count();
        let deadlines = schedule.dates.iter().filter(|date| date.kind == DateKind::Deadline).count();
        // Software has its schedules, exercises and due dates too, so one sign is not enough.
        let signs = [numbered > 0, numbered > 1, deadlines > 0, deadlines > 2, syllabi > 0, lectures > 2];
        let has_dated_work = handed_out.clone().count() > 0 && deadlines > 0;
        if signs.into_iter().filter(|&sign| sign).count() < 2 && !has_dated_work {
            return None;
        }
        let found = [(schedule.assignments.len(), "assignment"), (deadlines, "deadline"), (lectures, "lecture")];
        let mut found: Vec<String> =
            found.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
        found.extend((syllabi > 0).then(|| "a syllabus".to_owned()));
        let last = found.pop().unwrap_or_default();
        let found = if found.is_empty() { last } else { format!("{} and {last}", found.join(", ")) };
        let is_info = syllabi > 0 || lectures > 2 || handed_out.count() == 0;
        let role = if is_info { Role::CourseInfo } else { Role::Assignments };
        Some(Self { code: guess_code(name), role, found })
    }
}

/// `DS300` for `ds300-2026 labs`: the first few letters with a number that is no year. Else the last word.
pub fn guess_code(name: &str) -> String {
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

/// The name in the syllabus that lies nearest the top.
pub fn course_name(documents: &[Indexed]) -> Option<String> {
    let syllabi = documents.iter().filter(|indexed| indexed.document.r#type == DocumentType::Syllabus);
    let named = syllabi.filter_map(|indexed| {
        let name = indexed.document.fields.get("course_name")?.all().first()?.value.as_text()?;
        Some((indexed.document.path.matches('/').count(), name))
    });
    named.min_by_key(|(depth, _)| *depth).map(|(_, name)| name.to_owned())
}
