//! News of deadlines and exams.

use super::{Comparison, News, Told};
use crate::schedule::{Scheduled, Statement};
use crate::terms::{DateKind, NudgeKind};
use crate::when::When;

impl Comparison<'_> {
    /// A date is news when no source gave it before, or when what the student last heard no longer holds. So a file
    /// that catches up with another is none.
    pub(super) fn of_date(&self, date: &Scheduled) -> Option<News> {
        let schedule = self.before.schedule;
        let Some(old) = schedule.dates.iter().chain(&schedule.former_dates).find(|old| old.id == date.id) else {
            return self.of_new_date(date);
        };
        let is_changed = |source: &&Statement| self.changed.contains(&source.place.repo);
        let was_stated = |now: &When| {
            old.sources.iter().any(|old| old.when.agrees_with(now) && (old.when.time.is_some() || now.time.is_none()))
        };
        let heard = self.told.iter().rfind(|told| told.date == date.id).map_or(Some(old.when()), |it| it.when.as_ref());
        let said_before =
            |source: &Statement| old.sources.iter().find(|old| old.place == source.place).map(|it| &it.when);
        let (source, was) = match date.sources.iter().filter(is_changed).find(|source| !was_stated(&source.when)) {
            Some(source) => (source, said_before(source).or(heard)),
            None => {
                let holds = heard.is_some_and(|heard| date.sources.iter().any(|source| source.when.agrees_with(heard)));
                let is_touched = date.sources.iter().chain(&old.sources).any(|source| is_changed(&source));
                let moved = date.sources.iter().find(|source| said_before(source) != Some(&source.when));
                (moved.or(date.sources.first()).filter(|_| is_touched && !holds)?, heard)
            }
        };
        let was = was.map_or_else(|| "no date".to_owned(), ToString::to_string);
        Some(self.of_source(date, source, kind_of_move(date), format!("{}: {was} → {}.", date.title, source.when)))
    }

    fn of_new_date(&self, date: &Scheduled) -> Option<News> {
        let source = date.sources.iter().find(|source| self.changed.contains(&source.place.repo))?;
        let (title, when) = (&date.title, &source.when);
        // A title that comes from a path changes with it.
        let is_renamed = self
            .after
            .at(&source.place)
            .and_then(|new| self.earlier(new))
            .is_some_and(|old| !old.is_at(&source.place) && old.dates.iter().any(|old| old.when == *when));
        if is_renamed || when.instant(self.zone) < self.now {
            return None;
        }
        let is_known = |id: &String| self.before.schedule.assignment(id).is_some();
        let has_handouts = self.after.schedule.assignments.iter().any(|it| !it.documents.is_empty());
        let (kind, text) = match (date.kind, &date.assignment) {
            (DateKind::Exam, _) => (NudgeKind::NewContent, format!("{title} is set for {when}.")),
            (_, Some(id)) if is_known(id) => {
                (NudgeKind::DeadlineChanged, format!("{title} has a new deadline: {when}."))
            }
            // Where assignments have no documents, a line in the plan is all that will ever announce one.
            (_, Some(_)) if !has_handouts => (NudgeKind::NewAssignment, format!("{title} is due {when}.")),
            _ => (NudgeKind::NewContent, format!("{title} is due {when}.")),
        };
        Some(self.of_source(date, source, kind, text))
    }

    /// A coming deadline that was taken out of its file. One that went with its file is no news.
    pub(super) fn if_gone(&self, old: &Scheduled) -> Option<News> {
        let is_gone = self.after.schedule.dates.iter().all(|date| date.id != old.id);
        let is_unsaid = |source: &&Statement| {
            let now = self.after.at(&source.place).filter(|_| self.changed.contains(&source.place.repo));
            now.is_some_and(|now| now.dates.iter().all(|date| date.when.date != source.when.date))
        };
        let source =
            old.sources.iter().find(is_unsaid).filter(|_| is_gone && old.when().instant(self.zone) > self.now)?;
        let text = format!("{}: {} → no date in {}.", old.title, old.when(), source.place.path);
        let news = self.about(source.place.clone(), kind_of_move(old), &old.title, text, old.assignment.clone());
        Some(News { told: Some(Told { date: old.id.clone(), when: None }), ..news })
    }

    fn of_source(&self, date: &Scheduled, source: &Statement, kind: NudgeKind, mut text: String) -> News {
        if let Some(other) = date.sources.iter().find(|other| !other.when.agrees_with(&source.when)) {
            text += &format!(" {} still says {}.", other.place.path, other.when);
        }
        let news = self.about(source.place.clone(), kind, &date.title, text, date.assignment.clone());
        News {
            line: Some(source.line),
            told: Some(Told { date: date.id.clone(), when: Some(source.when.clone()) }),
            ..news
        }
    }
}

fn kind_of_move(date: &Scheduled) -> NudgeKind {
    if date.kind == DateKind::Exam { NudgeKind::NewContent } else { NudgeKind::DeadlineChanged }
}
