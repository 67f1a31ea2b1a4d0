//! Making, changing and removing courses.

use jiff::tz::TimeZone;
use lectern_course::recognition::guess_code;
use lectern_prompt::Rules;
use lectern_store::{CourseChoices, CourseRow, Marks, MemberRow, RepoRow, Tx};
use lectern_types::{Code, CourseId, Error, RepoId, Result, one_line};

use super::crawl::name_of;
use super::pages::checked_pages_url;
use super::staff::STAFF_DEPTH;
use super::tracked::{Tracked, bare, find_course};
use super::work::WORK_DEPTH;
use super::{CourseColor, CourseEdit, CourseSettings, CourseSettingsEdit, Courses, Membership, typed};

const LONGEST_CODE: usize = 40;
const LONGEST_NAME: usize = 200;

impl Courses {
    /// Adds a global repository to a course, which is made if it is new.
    pub(crate) fn join(
        &self,
        tx: &Tx<'_>,
        row: RepoRow,
        membership: Membership,
        edits: Vec<CourseEdit>,
    ) -> Result<CourseId> {
        let Membership { code, role, label } = membership;
        let mut course =
            self.find_or_make(tx, &if code.trim().is_empty() { guess_code(&name_of(&row.url)) } else { code })?;
        apply(tx, &mut course, edits)?;
        tx.save_repo(&row)?;
        tx.save_course(&course)?;
        let label = label.map(|label| label.trim().to_owned()).filter(|label| role.is_work() && !label.is_empty());
        let earlier = tx.members(course.id)?.into_iter().find(|member| member.repo == row.id && member.role == role);
        let (stamp, work) = earlier.map(|member| (member.stamp, member.work)).unwrap_or_default();
        tx.save_member(course.id, &MemberRow { repo: row.id, role, label, stamp, work, error: None })?;
        fit_depths(tx).map(|()| course.id)
    }

    /// A course that is new is not saved yet. It gets the colour that the fewest others have.
    pub(crate) fn find_or_make(&self, tx: &Tx<'_>, code: &str) -> Result<CourseRow> {
        let code = checked_code(code)?;
        let others = tx.courses()?;
        let uses = |color: &CourseColor| others.iter().filter(|other| other.choices.color == *color).count();
        Ok(find_course(tx, &code)?.unwrap_or_else(|| CourseRow {
            id: CourseId::random(),
            code,
            choices: CourseChoices {
                time_zone: TimeZone::system().iana_name().unwrap_or("UTC").to_owned(),
                color: CourseColor::ALL.into_iter().min_by_key(uses).unwrap_or_default(),
                ..CourseChoices::default()
            },
            marks: Marks::default(),
            schedule: Default::default(),
            name: None,
            revision: 0,
            synced_at: None,
            created_at: self.base.now(),
        }))
    }

    /// The repository stays a global one.
    pub fn untrack_repo(&self, course: CourseId, repo: RepoId) -> Result<()> {
        self.base.write(|tx| tx.remove_member(course, repo).and_then(|()| fit_depths(tx)))?;
        self.read_course(course).map(drop)
    }

    /// One bad edit leaves all unmade.
    pub fn edit_course(&self, course: CourseId, edits: Vec<CourseEdit>) -> Result<()> {
        let changes_schedule = self.change_course(course, |tx, row| {
            let before = row.choices.clone();
            apply(tx, row, edits).map(|()| !reads_alike(&before, &row.choices) && row.revision > 0)
        })?;
        if changes_schedule { self.read_course(course).map(drop) } else { Ok(()) }
    }

    /// Marks it, with its corrections and ticks, so that `restore_course` can undo this.
    pub fn remove_course(&self, course: CourseId) -> Result<()> {
        self.change(|tx| tx.mark_course_deleted(course, Some(self.base.now())).and_then(|()| fit_depths(tx)))
    }

    pub fn restore_course(&self, course: CourseId) -> Result<()> {
        self.change(|tx| {
            tx.mark_course_deleted(course, None)?;
            free_code(tx, course, tx.course(course)?.code)?;
            fit_depths(tx)
        })
    }

    /// The other settings stay as they are, whoever has set them meanwhile.
    pub(crate) fn save_settings(&self, edits: Vec<CourseSettingsEdit>) -> Result<()> {
        self.change(|tx| {
            let mut settings: CourseSettings = tx.course_settings()?;
            for edit in edits {
                match edit {
                    CourseSettingsEdit::Muted(muted) => settings.muted = muted,
                    CourseSettingsEdit::QuietHours(hours) => settings.quiet_hours = hours,
                    CourseSettingsEdit::ModelSummaries(on) => settings.model_summaries = on,
                }
            }
            for time in settings.quiet_hours.iter_mut().flat_map(|hours| [&mut hours.from, &mut hours.to]) {
                *time = typed::spell(typed::time_of_day(time)?);
            }
            tx.set_course_settings(&settings)
        })
    }
}

/// Whether the same documents give the same dates under both.
pub(super) fn reads_alike(a: &CourseChoices, b: &CourseChoices) -> bool {
    (&a.deadline_hints, a.first_week, &a.time_zone) == (&b.deadline_hints, b.first_week, &b.time_zone)
}

pub(super) fn apply(tx: &Tx<'_>, row: &mut CourseRow, edits: Vec<CourseEdit>) -> Result<()> {
    for edit in edits {
        match edit {
            CourseEdit::Code(code) => row.code = free_code(tx, row.id, checked_code(&code)?)?,
            CourseEdit::TimeZone(zone) => row.choices.time_zone = checked_zone(&zone)?,
            CourseEdit::DeadlineHints(rules) => row.choices.deadline_hints = Rules::check(&rules).map(|_| rules)?,
            CourseEdit::PagesUrl(url) => {
                let url = url.filter(|url| !url.trim().is_empty());
                row.choices.pages_url = url.as_deref().map(checked_pages_url).transpose()?;
                // The links of its documents change, once it has any.
                row.revision += u32::from(row.revision > 0);
            }
            CourseEdit::Name(name) => row.choices.name = checked_name(name.as_deref().unwrap_or_default())?,
            CourseEdit::Color(color) => row.choices.color = color,
            CourseEdit::FirstWeek(day) => {
                row.choices.first_week =
                    day.filter(|day| !day.trim().is_empty()).as_deref().map(typed::day).transpose()?;
            }
            CourseEdit::Muted(muted) => row.choices.muted = muted,
            CourseEdit::Authors(emails) => {
                row.choices.authors = emails.map(|all| all.iter().map(|it| it.trim().to_lowercase()).collect());
            }
        }
    }
    Ok(())
}

/// Only progress needs history: that of the work, and that of the starter code that it is compared with.
fn fit_depths(tx: &Tx<'_>) -> Result<()> {
    let courses = Tracked::all(tx)?;
    for row in tx.repos()?.into_iter().filter(|row| row.node.is_none()) {
        let needs = courses.iter().filter_map(|course| {
            let has_work = course.members.iter().any(|(member, _)| member.role.is_work());
            let (member, _) = course.member(row.id).filter(|_| has_work)?;
            Some(if member.role.is_work() { WORK_DEPTH } else { STAFF_DEPTH })
        });
        let depth = needs.max().unwrap_or(1);
        if depth != row.depth {
            tx.save_repo(&RepoRow { depth, ..row })?;
        }
    }
    Ok(())
}

fn checked_code(typed: &str) -> Result<String> {
    let code = one_line(typed);
    if bare(&code).is_empty() || code.chars().count() > LONGEST_CODE {
        return Err(Error::invalid(format!(
            "A course's code needs a letter or a digit, and at most {LONGEST_CODE} characters."
        ))
        .hint("Give one such as DS300."));
    }
    Ok(code)
}

fn checked_name(typed: &str) -> Result<Option<String>> {
    let name = one_line(typed);
    if name.chars().count() > LONGEST_NAME {
        return Err(Error::invalid(format!("A course's name has at most {LONGEST_NAME} characters.")));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

fn free_code(tx: &Tx<'_>, course: CourseId, code: String) -> Result<String> {
    match tx.courses()?.into_iter().find(|other| other.id != course && bare(&other.code) == bare(&code)) {
        Some(other) => Err(Error::new(Code::NameTaken, format!("Another course is already called {}.", other.code))),
        None => Ok(code),
    }
}

fn checked_zone(typed: &str) -> Result<String> {
    let name = TimeZone::get(&typed.trim().replace(' ', "_")).ok().and_then(|zone| Some(zone.iana_name()?.to_owned()));
    name.ok_or_else(|| {
        Error::invalid(format!("There is no time zone called “{typed}”.")).hint("Give one such as Europe/Oslo.")
    })
}
