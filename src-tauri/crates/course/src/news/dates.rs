//! News of deadlines and exams.

use std::collections::HashSet;

use jiff::civil::Date;

use super::{AnnouncedDate, CourseUpdate, Reporter};
use crate::dates::{DoubtKind, is_archived};
use crate::schedule::{Assignment, RepoPath, Scheduled, Statement};
use crate::terms::{DateKind, NudgeKind};
use crate::when::When;

impl Reporter<'_> {
    /// A date is reported when no source gave it before, or when what the student was last told no longer holds. A file
    /// that only catches up with another is not reported.
    pub(super) fn of_date(&self, date: &Scheduled) -> Option<CourseUpdate> {
        let Some(&old) = self.before.dates.get(&*date.id).or_else(|| self.before.former_dates.get(&*date.id)) else {
            return self.of_new_date(date);
        };
        let is_changed = |source: &&Statement| self.has_changed(source.place.repo);
        let was_stated = |now: &When| {
            old.sources.iter().any(|old| old.when.agrees_with(now) && (old.when.time.is_some() || now.time.is_none()))
        };
        let heard = self.told.get(&*date.id).map_or(Some(old.when()), |it| it.when.as_ref());
        let said_before =
            |source: &Statement| old.sources.iter().find(|old| old.place == source.place).map(|it| &it.when);
        // An entry may move to the very day that a namesake has left.
        let entries: HashSet<_> = old.sources.iter().filter_map(Statement::entry_id).collect();
        let same_entries = date.sources.iter().filter(|it| it.entry_id().is_some_and(|id| entries.contains(&id)));
        let mut candidates = self.fresh_sources(date).chain(same_entries.filter(is_changed));
        let (source, was) = match candidates.find(|source| !was_stated(&source.when)) {
            Some(source) => (source, said_before(source).or(heard)),
            None => {
                let holds = heard.is_some_and(|heard| self.still_gives(date, heard));
                let is_touched = date.sources.iter().chain(&old.sources).any(|source| is_changed(&source));
                let moved = date.sources.iter().find(|source| said_before(source) != Some(&source.when));
                (moved.or(date.sources.first()).filter(|_| is_touched && !holds)?, heard)
            }
        };
        // The year of an old page's dates may be judged anew, though nobody has touched it.
        let is_untouched = self.earlier.get(&source.place).zip(self.after.at(&source.place));
        let is_untouched = is_untouched.is_some_and(|(old, new)| old.blob == new.blob) && source.entry.is_none();
        if is_untouched && !was.into_iter().chain([&source.when]).any(|when| self.is_coming(when)) {
            return None;
        }
        let was = was.map_or_else(|| "no date".to_owned(), |was| self.shown(was));
        let text = format!("{}: {was} → {}.", date.title, self.shown(&source.when));
        Some(self.of_source(date, source, kind_of_move(date), text))
    }

    /// An edit elsewhere may group a line with other lines than before. That line says nothing new.
    fn fresh_sources<'d>(&self, date: &'d Scheduled) -> impl Iterator<Item = &'d Statement> {
        date.sources.iter().filter(|source| self.has_changed(source.place.repo) && !self.before.states(source))
    }

    /// Also where two days that disputed each other now stand as two dates.
    fn still_gives(&self, date: &Scheduled, when: &When) -> bool {
        let mut on_the_day = date.sources.iter().filter(|source| source.when.date == when.date).peekable();
        match on_the_day.peek() {
            Some(_) => on_the_day.any(|source| source.when.agrees_with(when)),
            None => self.after.days.contains(&(&*date.signature, when.date)),
        }
    }

    /// The deadline to name with a new assignment: its own page's before a plan's. One that has passed is of something
    /// that came before the assignment, such as a sign-up, unless its own page gives it.
    pub(super) fn due<'d>(&self, assignment: &Assignment, dates: &[&'d Scheduled]) -> Option<&'d When> {
        let pages: HashSet<&RepoPath> = assignment.documents.iter().collect();
        let sources = dates.iter().flat_map(|&date| date.sources.iter().map(move |source| (date, source)));
        let (date, source) = sources
            .filter(|(_, it)| self.is_coming(&it.when) || pages.contains(&it.place))
            .min_by_key(|&(_, it)| (!self.is_coming(&it.when), !pages.contains(&it.place), &it.when))?;
        Some(if date.when().agrees_with(&source.when) { date.when() } else { &source.when })
    }

    fn of_new_date(&self, date: &Scheduled) -> Option<CourseUpdate> {
        let source = self.fresh_sources(date).next()?;
        if date.sources.iter().any(|it| self.before.states(it) && it.when.agrees_with(&source.when)) {
            return None;
        }
        // A title that comes from a path changes with it.
        let is_renamed =
            self.renamed_from(&source.place).is_some_and(|old| old.dates.iter().any(|it| it.when == source.when));
        if is_renamed || !self.is_coming(&source.when) {
            return None;
        }
        let title = &date.title;
        let when = self.shown(&source.when);
        // A further part that is due with the rest changes no deadline.
        let is_with_rest =
            date.assignment.as_deref().is_some_and(|id| self.before.due.contains(&(id, source.when.date)));
        let is_known = self.before.assignment(&date.assignment).is_some() && !is_with_rest;
        let has_handouts = !self.after.owners.is_empty();
        let (kind, text) = match (date.kind, &date.assignment) {
            (DateKind::Exam, _) => (NudgeKind::NewContent, format!("{title} is set for {when}.")),
            (_, None) if source.unnamed => {
                (NudgeKind::NewContent, format!("New deadline in {}: {when}.", source.title))
            }
            _ if is_known => (NudgeKind::DeadlineChanged, format!("{title} has a new deadline: {when}.")),
            // Where assignments have no documents, a line in the plan is all that will ever announce one.
            (_, Some(_)) if !has_handouts && !is_with_rest => {
                (NudgeKind::NewAssignment, format!("{title} is due {when}."))
            }
            _ => (NudgeKind::NewContent, format!("{title} is due {when}.")),
        };
        Some(self.of_source(date, source, kind, text))
    }

    /// The coming dates that were taken out of their files, or went with them.
    pub(super) fn withdrawals(&self) -> Vec<CourseUpdate> {
        // The dates that a file still states, by the file's earlier path. They may be under another title now.
        let mut still_stated = HashSet::<(RepoPath, Date)>::new();
        for new in self.comparison.after.documents.iter().filter(|it| !is_archived(&it.document.path)) {
            if let Some(old) = self.earlier.get(&new.place()) {
                still_stated.extend(new.dates.iter().map(|date| (old.place(), date.when.date)));
            }
        }
        let sources = self.comparison.after.documents.iter().flat_map(|it| &it.dates);
        let entries: HashSet<_> = sources.filter_map(Statement::entry_id).collect();
        let gone = self.comparison.before.schedule.dates.iter().filter(|old| !self.after.dates.contains_key(&*old.id));
        let news = gone.filter_map(|old| {
            // One lab's page may be replaced by another's that is due on the same day.
            let lost_its_work = self.before.assignment(&old.assignment).is_some_and(|it| {
                !it.names.is_empty() && !it.documents.is_empty() && self.after.assignment(&old.assignment).is_none()
            });
            if !lost_its_work && old.sources.iter().any(|source| self.after.states(source)) {
                return None;
            }
            let is_stated = |source: &Statement| match source.entry_id() {
                Some(id) => entries.contains(&id),
                None => still_stated.contains(&(source.place.clone(), source.when.date)),
            };
            let mut lost = old.sources.iter().filter(|source| lost_its_work || !is_stated(source));
            let source = lost.find(|source| self.has_changed(source.place.repo) && self.is_coming(&source.when))?;
            let path = &source.place.path;
            let outcome = match self.after.at(&source.place) {
                None => format!("withdrawn. {path} is gone"),
                Some(_) if lost_its_work => format!("withdrawn. {path} no longer has this work"),
                Some(page) => match page.doubts.iter().find(|it| it.title == source.title && leaves_open(it.kind)) {
                    Some(doubt) => format!("no clear day. {path} now says “{}”", doubt.quote),
                    None => format!("no date in {path}"),
                },
            };
            let text = format!("{}: {} → {outcome}.", old.title, self.shown(&source.when));
            let news = self.about(source.place.clone(), kind_of_move(old), &old.title, text);
            let told = Some(AnnouncedDate { date: old.id.clone(), when: None });
            Some(CourseUpdate { assignment: old.assignment.clone(), told, ..news })
        });
        news.collect()
    }

    fn is_coming(&self, when: &When) -> bool {
        when.instant(self.comparison.zone) >= self.comparison.now
    }

    fn shown(&self, when: &When) -> String {
        when.shown(self.comparison.zone)
    }

    fn of_source(&self, date: &Scheduled, source: &Statement, kind: NudgeKind, mut text: String) -> CourseUpdate {
        if let Some(other) = date.sources.iter().find(|other| !other.when.agrees_with(&source.when)) {
            text += &format!(" {} still says {}.", other.place.path, self.shown(&other.when));
        }
        let news = self.about(source.place.clone(), kind, &date.title, text);
        let told = Some(AnnouncedDate { date: date.id.clone(), when: Some(source.when.clone()) });
        CourseUpdate { assignment: date.assignment.clone(), line: Some(source.line), told, ..news }
    }
}

/// Whether the words speak of the day, and do not settle it.
fn leaves_open(kind: DoubtKind) -> bool {
    matches!(kind, DoubtKind::Undecided | DoubtKind::Misdated | DoubtKind::Unplaced)
}

fn kind_of_move(date: &Scheduled) -> NudgeKind {
    if date.kind == DateKind::Exam { NudgeKind::NewContent } else { NudgeKind::DeadlineChanged }
}
