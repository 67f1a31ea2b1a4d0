//! Courses as the two hosts are shown them.

use lectern_store::Tx;
use lectern_types::{CourseId, Result};

use super::calendar::kept_views;
use super::listing::course_folders;
use super::standing::document_counts;
use super::tracked::{Tracked, copied_file, require_course};
use super::{AllCourses, Course, CourseRepo, CourseSettings, Courses, DateKind, WorkState, inbox};

impl Courses {
    pub fn courses(&self) -> Result<AllCourses> {
        self.base.read(|tx| {
            let all = Tracked::all(tx)?;
            let courses = all.iter().map(|course| self.course_view(tx, course)).collect::<Result<_>>()?;
            let inbox = inbox::views(&all, tx.nudges(inbox::SHOWN)?, self.base.now());
            let settings: CourseSettings = tx.course_settings()?;
            let problem = |course: &Tracked| self.summary_problems.lock().get(&course.row.id)?.clone();
            let summary_problem = all.iter().find_map(problem).filter(|_| settings.model_summaries);
            let background = self.background_view(tx, !all.is_empty())?;
            Ok(AllCourses { courses, inbox, settings, background, kept_calendars: kept_views(tx)?, summary_problem })
        })
    }

    /// The course with this code, in any letter case and with or without spaces.
    pub fn id_of(&self, code: &str) -> Result<CourseId> {
        self.base.read(|tx| Ok(require_course(tx, code)?.id))
    }

    /// Reads the course first: a local folder may have changed, and a course that was just added has not been read.
    pub fn read_and_show(&self, course: CourseId) -> Result<Course> {
        self.read_course(course).and_then(|_| self.course_by_id(course))
    }

    pub fn course_by_id(&self, course: CourseId) -> Result<Course> {
        self.base.read(|tx| self.course_view(tx, &Tracked::load(tx, course)?))
    }

    fn course_view(&self, tx: &Tx<'_>, course: &Tracked) -> Result<Course> {
        let row = &course.row;
        let now = self.base.now();
        let dates = course.dates();
        let own = course.own_work(now);
        let (progress, summary) = course.progress(&dates, own.as_ref(), now);
        let finished = progress.iter().filter(|it| it.state == WorkState::Done).map(|it| it.id.as_str()).collect();
        let (deadlines, exams) = dates
            .iter()
            .map(|due| course.deadline_view(due, &finished, now))
            .partition(|it| it.kind == DateKind::Deadline);
        let repos = course.members.iter().map(|(member, repo)| CourseRepo {
            repo: repo.id,
            alias: repo.alias.clone(),
            role: member.role,
            label: member.label.clone(),
            copy_of: copied_file(repo),
            read: member.stamp.is_some(),
            folders: course_folders(repo),
            error: repo.error.clone().or(member.error.clone()),
            unread: course.unread(member),
        });
        Ok(Course {
            id: row.id,
            code: row.code.clone(),
            name: course.name().map(Into::into),
            color: row.choices.color,
            first_week: row.choices.first_week.map(|day| day.to_string()),
            time_zone: row.choices.time_zone.clone(),
            deadline_hints: row.choices.deadline_hints.clone(),
            pages_url: row.choices.pages_url.clone(),
            muted: row.choices.muted,
            repos: repos.collect(),
            feeds: course.feed_views(),
            syncing: self.syncs.progress(row.id).is_some(),
            synced_at: row.synced_at.map(|at| format!("{at:.0}")),
            deadlines,
            exams,
            gaps: course.open_gaps().into_iter().map(|gap| course.gap_view(gap)).collect(),
            dismissed_gaps: course.dismissed_gaps().into_iter().map(|gap| course.gap_view(gap)).collect(),
            proposals: course.proposal_views(),
            reading_gaps: self.gap_readings.progress(row.id).is_some(),
            progress,
            summary,
            activity: own.map(|own| course.activity(&own)),
            documents: document_counts(&tx.document_types(row.id)?),
            documents_version: format!("{}/{}", row.revision, tx.course_settings::<CourseSettings>()?.model_summaries),
        })
    }
}
