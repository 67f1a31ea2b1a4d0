//! Works out the days and times that follow from a course's weeks and habits.

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;

use super::clock::Hour;
use super::doubts::DoubtKind;
use super::habits::{Habit, Meeting, start_of_class};
use super::implied::{Placed, Timing, in_week};
use super::weeks::Weeks;

/// More than this are of several courses.
const MOST_HABITS: usize = 100;

/// What all of a course's files say together.
pub struct Rhythm<'a> {
    pub weeks: Weeks,
    habits: Vec<&'a Habit>,
    meetings: &'a [Meeting],
}

/// A piece of work, as far as habits go.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub kind: Option<&'a str>,
    /// Those of its own page.
    pub habits: &'a [Habit],
}

/// Where a claim without a date stands.
#[derive(Clone, Copy)]
pub enum Standing {
    In(Placed),
    InWeek(u8),
    Nowhere,
}

impl<'a> Rhythm<'a> {
    /// Each page comes with its habits and its hours of the class. The hours count only if the pages agree.
    pub fn new(weeks: Weeks, pages: impl Iterator<Item = (&'a [Habit], &'a [Meeting])> + Clone) -> Self {
        let habits =
            pages.clone().flat_map(|(habits, _)| habits).filter(|it| it.is_general).take(MOST_HABITS).collect();
        let meetings = pages.map(|(_, meetings)| meetings).filter(|it| !it.is_empty()).all_equal_value();
        Self { weeks, habits, meetings: meetings.unwrap_or_default() }
    }

    /// What the nearest habits that say anything of it agree on: the page's own, then those for its kind, then all.
    fn by_habit<T: PartialEq>(&self, work: Work<'_>, what: impl Fn(&Habit) -> Option<T>) -> Option<T> {
        let own = work.habits.iter().filter(|it| it.covers(work.kind, true));
        let general = self.habits.iter().copied().filter(|it| it.covers(work.kind, false));
        let for_kind = general.clone().filter(|it| it.work.is_some() && it.work.as_deref() == work.kind);
        let mut tiers = [
            own.filter_map(&what).collect_vec(),
            for_kind.filter_map(&what).collect(),
            general.filter_map(&what).collect(),
        ]
        .into_iter();
        tiers.find(|tier| !tier.is_empty())?.into_iter().all_equal_value().ok()
    }

    /// The time of a deadline that has none written.
    pub fn hour(&self, work: Work<'_>, day: Date) -> Option<Hour> {
        let weekday = day.weekday().to_monday_one_offset();
        let time = self.by_habit(work, |habit| Some(habit.hour(weekday, self.meetings)?.time))?;
        let mut hours =
            work.habits.iter().chain(self.habits.iter().copied()).filter_map(|it| it.hour(weekday, self.meetings));
        hours.find(|hour| hour.time == time)
    }

    /// When the class begins on that day.
    pub fn start_of_class(&self, day: Date) -> Option<Hour> {
        start_of_class(self.meetings, day.weekday().to_monday_one_offset())
    }

    /// The day, or why there is none. What is not handed in is held in class.
    pub fn day(
        &self,
        is_handed_in: bool,
        timing: Timing,
        standing: Standing,
        work: Work<'_>,
    ) -> Result<Date, DoubtKind> {
        let habitual = || self.by_habit(work, |habit| habit.weekday).filter(|_| is_handed_in);
        let only_class = || self.meetings.iter().map(|it| it.weekday).all_equal_value().ok().filter(|_| !is_handed_in);
        let usual = |weekday: Option<i8>| weekday.or_else(habitual).or_else(only_class).ok_or(DoubtKind::Unplaced);
        let monday = |week, weekday: Option<i8>| {
            // The first week is worth asking for only where the answer would give a day.
            let would_help = self.weeks.lacks_start(week) && usual(weekday).is_ok();
            self.weeks.monday(week).ok_or(if would_help { DoubtKind::NoFirstWeek } else { DoubtKind::Unplaced })
        };
        let placed = |weekday| match standing {
            Standing::In(placed) => Ok(placed),
            Standing::InWeek(week) => monday(week, weekday).map(Placed::Week),
            Standing::Nowhere => Err(DoubtKind::Unplaced),
        };
        match timing {
            Timing::InWeek(_, weekday) if usual(weekday).is_ok_and(|day| !self.weeks.is_sure_of(day)) => {
                Err(DoubtKind::Unplaced)
            }
            Timing::InWeek(week, weekday) => Ok(in_week(monday(week, weekday)?, 0, usual(weekday)?)),
            Timing::Weekday(weekday) => placed(Some(weekday))?.weekday(weekday).ok_or(DoubtKind::Unplaced),
            Timing::NextWeek(weekday) => Ok(in_week(placed(weekday)?.date(), 1, usual(weekday)?)),
            Timing::DaysLater(days) => match standing {
                Standing::In(Placed::Day(day)) => Ok(day.saturating_add(days.days())),
                _ => Err(DoubtKind::Unplaced),
            },
            Timing::ThisWeek => match (placed(None)?, usual(None)) {
                (Placed::Day(_), _) => Err(DoubtKind::Unplaced),
                (week, Ok(weekday)) => week.weekday(weekday).ok_or(DoubtKind::Unplaced),
                (Placed::Week(start), _) => self.as_class_day(start, standing).ok_or(DoubtKind::Unplaced),
            },
            Timing::HandedOut if self.by_habit(work, |habit| habit.is_next_week.then_some(())).is_some() => {
                let unhelped = |doubt| if doubt == DoubtKind::Unplaced { DoubtKind::HandedOut } else { doubt };
                let handed_out = placed(None).map_err(unhelped)?;
                let own =
                    matches!(handed_out, Placed::Day(_)).then(|| handed_out.date().weekday().to_monday_one_offset());
                Ok(in_week(handed_out.date(), 1, habitual().or(own).ok_or(DoubtKind::HandedOut)?))
            }
            Timing::HandedOut => Err(DoubtKind::HandedOut),
            Timing::BesideDate => Err(DoubtKind::BesideDate),
            Timing::Graded => Err(DoubtKind::Graded),
            Timing::Weekly => Err(DoubtKind::Weekly),
            Timing::Undecided => Err(DoubtKind::Undecided),
            Timing::Vague => Err(DoubtKind::Unplaced),
        }
    }

    /// In "Week 4 (Fri 28 July)" the date is that of the week's one class.
    fn as_class_day(&self, start: Date, standing: Standing) -> Option<Date> {
        let weekday = start.weekday().to_monday_one_offset();
        let is_class = if self.meetings.is_empty() {
            (2..=5).contains(&weekday)
        } else {
            self.meetings.iter().all(|it| it.weekday == weekday)
        };
        (is_class && matches!(standing, Standing::In(_))).then_some(start)
    }
}
