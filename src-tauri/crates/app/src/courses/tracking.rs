//! Making, changing and removing courses, and tying repositories to them.

use jiff::tz::TimeZone;
use lectern_prompt::Rules;
use lectern_store::{CourseChoices, CourseRow, Marks, MemberRow, RepoRow, Tx};
use lectern_types::{Cancel, Code, CourseId, Error, RepoId, Result, one_line};

use super::marks::time_of_day;
use super::staff::STAFF_DEPTH;
use super::sync::Phase;
use super::views::{CourseEdit, CourseSettings, CourseSettingsEdit, Membership};
use super::work::WORK_DEPTH;
use super::{Tracked, bare, find_course, invalid, offer, pages};
use crate::App;
use crate::log::OrLog;
use crate::repos::point_at;
use crate::shared_repos::{is_shown, is_twin};

const LONGEST_CODE: usize = 40;

impl App {
    pub fn track_repo(&self, repo: RepoId, membership: Membership) -> Result<CourseId> {
        let course = self.tie(repo, membership)?;
        self.sync_soon(course);
        Ok(course)
    }

    pub fn track_url(&self, url: String, membership: Membership) -> Result<CourseId> {
        let mut pasted = self.parse(&url)?;
        let course = self.change(|tx| {
            let mut row = self.new_repo(None);
            // Every course has its `labs`.
            if !bare(&pasted.name).contains(&bare(&membership.code)) {
                pasted.name = format!("{}-{}", bare(&membership.code), pasted.name);
            }
            point_at(tx, &mut row, pasted)?;
            self.join(tx, global_twin(tx, &row, &membership.code)?.unwrap_or(row), membership)
        })?;
        self.save_pasted_tokens_soon();
        self.sync_soon(course);
        Ok(course)
    }

    /// Ties a repository to a course, and neither pulls nor reads it. A node's becomes global, or gives way to the
    /// global one with its address.
    pub fn tie(&self, repo: RepoId, membership: Membership) -> Result<CourseId> {
        let (row, twin) = self.store.read(|tx| {
            let row = tx.repo(repo)?;
            let twin = if row.node.is_some() { global_twin(tx, &row, &membership.code)? } else { None };
            Ok((row, twin))
        })?;
        if row.url.is_empty() {
            return Err(invalid("That repository has no address yet."));
        }
        let twin = twin.map(|twin| self.prepare_merge(&row, &twin).map(|files| (twin.id, files))).transpose()?;
        self.change(|tx| {
            let row = tx.repo(repo)?;
            let global = match (row.node.map(|node| tx.node(node)).transpose()?, twin) {
                (None, _) => row,
                (Some(node), None) => self.make_global(tx, &node, row)?,
                (Some(node), Some((twin, files))) => self.merge(tx, &node, twin, &files)?,
            };
            self.join(tx, global, membership)
        })
    }

    fn join(&self, tx: &Tx<'_>, row: RepoRow, Membership { code, role, label }: Membership) -> Result<CourseId> {
        let code = checked_code(&if code.trim().is_empty() { offer::guess_code(&row.url) } else { code })?;
        let course = find_course(tx, &code)?.unwrap_or_else(|| CourseRow {
            id: CourseId::random(),
            code,
            choices: CourseChoices {
                time_zone: TimeZone::system().iana_name().unwrap_or("UTC").to_owned(),
                ..CourseChoices::default()
            },
            marks: Marks::default(),
            schedule: Default::default(),
            name: None,
            revision: 0,
            synced_at: None,
            created_at: self.now(),
        });
        tx.save_repo(&row)?;
        tx.save_course(&course)?;
        let label = label.map(|label| label.trim().to_owned()).filter(|label| role.is_work() && !label.is_empty());
        let earlier = tx.members(course.id)?.into_iter().find(|member| member.repo == row.id && member.role == role);
        let (stamp, work) = earlier.map(|member| (member.stamp, member.work)).unwrap_or_default();
        tx.save_member(course.id, &MemberRow { repo: row.id, role, label, stamp, work, error: None })?;
        fit_depths(tx).map(|()| course.id)
    }

    pub fn untrack_repo(&self, course: CourseId, repo: RepoId) -> Result<()> {
        self.store.write(|tx| tx.remove_member(course, repo).and_then(|()| fit_depths(tx)))?;
        self.read_course(course).map(drop)
    }

    pub fn edit_course(&self, course: CourseId, edit: CourseEdit) -> Result<()> {
        let changes_schedule = self.change_course(course, |tx, row| {
            let hints = row.choices.deadline_hints.clone();
            match edit.checked()? {
                CourseEdit::Code(code) => row.code = free_code(tx, course, code)?,
                CourseEdit::TimeZone(zone) => row.choices.time_zone = zone,
                CourseEdit::DeadlineHints(rules) => row.choices.deadline_hints = rules,
                CourseEdit::PagesUrl(url) => {
                    row.choices.pages_url = url;
                    // The links of its documents change, once it has any.
                    row.revision += u32::from(row.revision > 0);
                }
                CourseEdit::Muted(muted) => row.choices.muted = muted,
                CourseEdit::Authors(emails) => row.choices.authors = emails,
            }
            Ok(row.choices.deadline_hints != hints && row.revision > 0)
        })?;
        if changes_schedule { self.read_course(course).map(drop) } else { Ok(()) }
    }

    pub fn remove_course(&self, course: CourseId) -> Result<()> {
        self.change_courses(|tx| tx.mark_course_deleted(course, Some(self.now())).and_then(|()| fit_depths(tx)))
    }

    pub fn restore_course(&self, course: CourseId) -> Result<()> {
        self.change_courses(|tx| {
            tx.mark_course_deleted(course, None)?;
            free_code(tx, course, tx.course(course)?.code)?;
            fit_depths(tx)
        })
    }

    /// The other settings stay as they are, whoever has set them meanwhile.
    pub fn edit_course_settings(&self, edits: Vec<CourseSettingsEdit>) -> Result<()> {
        self.change_courses(|tx| {
            let mut settings: CourseSettings = tx.course_settings()?;
            for edit in edits {
                match edit {
                    CourseSettingsEdit::Muted(muted) => settings.muted = muted,
                    CourseSettingsEdit::QuietHours(hours) => settings.quiet_hours = hours,
                    CourseSettingsEdit::ModelSummaries(on) => settings.model_summaries = on,
                }
            }
            for time in settings.quiet_hours.iter().flat_map(|hours| [&hours.from, &hours.to]) {
                time_of_day(time)?;
            }
            tx.set_course_settings(&settings)
        })
    }

    /// As `edit_course_settings`, and a sync starts if that turns the model's summaries on.
    pub fn apply_course_settings(&self, edits: Vec<CourseSettingsEdit>) -> Result<()> {
        let starts_summaries = edits.iter().any(|edit| matches!(edit, CourseSettingsEdit::ModelSummaries(true)));
        self.edit_course_settings(edits)?;
        if starts_summaries {
            self.in_background(|app| app.sync_courses().or_log("sync the courses"));
        }
        Ok(())
    }

    /// Shows the course as syncing from the start.
    fn sync_soon(&self, course: CourseId) {
        self.course_jobs.syncing.lock().insert(course, Phase::Pulling);
        _ = self.publish_courses();
        self.in_background(move |app| {
            app.sync(course, &mut |repo| drop(app.pull(repo))).or_log("sync a course");
            app.write_summaries(course, &Cancel::default());
        });
    }
}

impl CourseEdit {
    /// As it would be stored, or why it cannot be.
    pub fn checked(self) -> Result<Self> {
        Ok(match self {
            Self::Code(code) => Self::Code(checked_code(&code)?),
            Self::TimeZone(zone) => Self::TimeZone(checked_zone(&zone)?),
            Self::DeadlineHints(rules) => Self::DeadlineHints(Rules::check(&rules).map(|_| rules)?),
            Self::PagesUrl(url) => {
                let url = url.filter(|url| !url.trim().is_empty());
                Self::PagesUrl(url.as_deref().map(pages::checked_pages_url).transpose()?)
            }
            Self::Authors(Some(emails)) => {
                Self::Authors(Some(emails.iter().map(|it| it.trim().to_lowercase()).collect()))
            }
            other => other,
        })
    }
}

/// The global repository that can stand for this one in the course with that code. Another course's cannot if its filter
/// differs, since each may be a folder of one repository.
fn global_twin(tx: &Tx<'_>, row: &RepoRow, code: &str) -> Result<Option<RepoRow>> {
    let canvas = row.node.map(|node| tx.node(node)).transpose()?.map(|node| node.canvas);
    let course = find_course(tx, code)?.map(|course| course.id);
    for twin in tx.repos()?.into_iter().filter(|other| other.node.is_none() && is_twin(other, row)) {
        let is_for_another = twin.rules != row.rules && tx.courses_with(twin.id)?.iter().any(|&id| Some(id) != course);
        if !is_for_another && !canvas.map_or(Ok(false), |canvas| is_shown(tx, twin.id, canvas))? {
            return Ok(Some(twin));
        }
    }
    Ok(None)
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
    if bare(&code).is_empty() || code.chars().count() > LONGEST_CODE || code.contains(char::is_control) {
        return Err(invalid(format!(
            "A course's code needs a letter or a digit, and at most {LONGEST_CODE} characters."
        ))
        .hint("Give one such as DS300."));
    }
    Ok(code)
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
        invalid(format!("There is no time zone called “{typed}”.")).hint("Give one such as Europe/Oslo.")
    })
}
