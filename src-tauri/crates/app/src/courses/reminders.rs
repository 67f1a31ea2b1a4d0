//! Reminders of the deadlines and exams that are near.

use std::collections::BTreeMap;

use jiff::civil::{Date, Time};
use jiff::{Timestamp, ToSpan};
use lectern_course::progress::Effort;
use lectern_store::{MemberRow, NudgeDetail, NudgeRow, Reminder, RepoRow, Tx};
use lectern_types::{CourseId, Result, counted};

use super::dates::Due;
use super::standing::label_of;
use super::tracked::Tracked;
use super::{Courses, DateKind, NudgeKind};
use crate::clock::{HOUR, days_since, is_within};

/// Each stage's name, which is stored in its reminders' keys, and how many days ahead it begins. The first is for exams.
const STAGES: [(&str, i32); 3] = [("week", 7), ("near", 3), ("eve", 1)];
const IDLE_DAYS: i64 = 5;

fn stages_of(kind: DateKind) -> &'static [(&'static str, i32)] {
    &STAGES[usize::from(kind != DateKind::Exam)..]
}

/// How many days ahead each reminder comes.
pub(super) fn reminder_days(kind: DateKind) -> impl Iterator<Item = i32> {
    stages_of(kind).iter().map(|&(_, days)| days)
}

/// The time in which one of a date's reminders is the one that is due.
struct Stage {
    name: &'static str,
    from: Timestamp,
    until: Timestamp,
}

impl Tracked {
    /// Each begins with its day on the course's clock, and lasts until the next begins or the time has passed.
    fn stages(&self, due: &Due<'_>) -> Vec<Stage> {
        let day = self.day_of(due);
        let mut until = due.at;
        let stages = stages_of(due.kind()).iter().rev().filter_map(|&(name, days)| {
            let from = self.zone.to_timestamp(day.checked_sub(days.days()).ok()?.to_datetime(Time::MIN)).ok()?;
            Some(Stage { name, from, until: std::mem::replace(&mut until, from) })
        });
        stages.collect()
    }

    /// In a zone of its own it may fall on another day than the one that is written, and then the earlier counts.
    fn day_of(&self, due: &Due<'_>) -> Date {
        due.when.date.min(self.zone.to_datetime(due.at).date())
    }

    fn countdown(&self, day: Date, now: Timestamp) -> String {
        match (day - self.zone.to_datetime(now).date()).get_days() {
            ..=0 => "today".to_owned(),
            1 => "tomorrow".to_owned(),
            days => format!("in {days} days"),
        }
    }

    /// A reminder that was raised yesterday must not say "tomorrow" on the day itself.
    pub(super) fn text_as_of(&self, nudge: &NudgeRow, now: Timestamp) -> String {
        let NudgeDetail { title, text, reminder, .. } = &nudge.detail;
        let reworded = reminder.filter(|it| now < it.until).and_then(|Reminder { day, .. }| {
            let rest = text.strip_prefix(title)?.replacen(&self.countdown(day, nudge.at), &self.countdown(day, now), 1);
            Some(format!("{title}{rest}"))
        });
        reworded.unwrap_or_else(|| text.clone())
    }

    /// A student who has pushed must not be told that they are idle, so every repository that may hold the work must
    /// just have been pulled and read.
    fn knows_work_on(&self, assignment: &str, now: Timestamp) -> bool {
        let mut holders = self.members.iter().filter(|(member, row)| {
            let only_for = || self.row.schedule.assignment_in(label_of(member, row), false);
            member.role.is_work() && only_for().is_none_or(|it| it.id == assignment)
        });
        let is_current = |(member, row): &(MemberRow, RepoRow)| {
            let is_recent = row.pulled.as_ref().is_some_and(|pulled| is_within(pulled.at, now, HOUR));
            is_recent && row.error.is_none() && member.error.is_none() && member.work.is_some()
        };
        holders.clone().next().is_some() && holders.all(is_current)
    }
}

impl Courses {
    pub(crate) fn has_reminders_due(&self, course: &Tracked) -> Result<bool> {
        self.base.read(|tx| Ok(!unraised(tx, course, &course.dates(), self.base.now())?.is_empty()))
    }

    /// `missed` says what an assignment rests on that the student got wrong, if anything.
    pub(crate) fn raise_reminders(
        &self,
        course: CourseId,
        missed: impl Fn(&Tx<'_>, &Tracked, &str) -> Result<Option<String>>,
    ) -> Result<()> {
        self.base.write(|tx| {
            let course = Tracked::load(tx, course)?;
            let now = self.base.now();
            let dates = course.dates();
            let due = unraised(tx, &course, &dates, now)?;
            if due.is_empty() {
                return Ok(());
            }
            let efforts = course.own_work(now).map(|own| own.efforts(&course.row.schedule, now)).unwrap_or_default();
            for (due, stage) in due {
                let missed = due.assignment().map_or(Ok(None), |id| missed(tx, &course, id))?;
                tx.add_nudge(&reminder(&course, due, &stage, &efforts, missed, now), None::<&()>)?;
            }
            Ok(())
        })
    }
}

fn reminder(
    course: &Tracked,
    due: &Due<'_>,
    stage: &Stage,
    efforts: &BTreeMap<String, Effort>,
    missed: Option<String>,
    now: Timestamp,
) -> NudgeRow {
    let known = due.assignment().filter(|id| course.knows_work_on(id, now));
    let effort = known.and_then(|id| efforts.get(id));
    let state = match (known.is_some() && effort.is_none(), missed) {
        (true, Some(missed)) => format!(", not started, and {missed}"),
        (true, None) => ", and not started".to_owned(),
        (false, missed) => missed.map(|missed| format!(", and {missed}")).unwrap_or_default(),
    };
    let idle_days = effort.and_then(|it| it.last_at).map_or(0, |at| days_since(at, now));
    let day = course.day_of(due);
    let days = course.countdown(day, now);
    let verb = if due.kind() == DateKind::Exam { "is" } else { "is due" };
    let mut text = format!("{} {verb} {days} ({}){state}.", due.title, due.when.shown(&course.zone));
    if idle_days >= IDLE_DAYS {
        text += &format!(" You have not touched it for {}.", counted(idle_days as usize, "day"));
    }
    let source = due.sources().first();
    let detail = NudgeDetail {
        title: due.title.to_owned(),
        text,
        place: source.map(|source| source.place.clone()),
        line: source.map(|source| source.line),
        assignment: due.assignment().map(Into::into),
        told: None,
        reminder: Some(Reminder { day, until: stage.until }),
    };
    let key = key(course, due, stage.name);
    NudgeRow {
        key,
        course: course.row.id,
        kind: NudgeKind::DeadlineNear,
        detail,
        at: now,
        read: false,
        has_diff: false,
    }
}

/// The unfinished dates that are in a stage, and that no reminder has named since that stage began.
fn unraised<'a>(
    tx: &Tx<'_>,
    course: &Tracked,
    dates: &'a [Due<'a>],
    now: Timestamp,
) -> Result<Vec<(&'a Due<'a>, Stage)>> {
    let mut unraised = Vec::new();
    for due in dates.iter().filter(|due| due.at > now && !due.dismissed && !due.done) {
        let Some(stage) = course.stages(due).into_iter().find(|stage| stage.from <= now) else { continue };
        let mut is_raised = false;
        for (name, _) in STAGES {
            is_raised |=
                tx.nudge_time(&key(course, due, name))?.is_some_and(|at| name == stage.name || at >= stage.from);
        }
        if !is_raised {
            unraised.push((due, stage));
        }
    }
    Ok(unraised)
}

/// A date that moves to another day is reminded of anew.
fn key(course: &Tracked, due: &Due<'_>, stage: &str) -> String {
    format!("{}/{stage}/{}/{}", course.row.id, due.id, due.when.date)
}
