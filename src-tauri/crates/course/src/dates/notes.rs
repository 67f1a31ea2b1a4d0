//! What any passage may tell of the course as a whole: its term, zone, weeks, habits and hours.

use super::habits::{self, Habit};
use super::passage::Passage;
use super::reading::Reading;
use super::term::Term;
use super::tokens::{content, holds};
use super::words::Cue::*;
use super::zone::Zone;

/// More rules than this are a list, and would make each date cost as much as the page.
const MOST_HABITS: usize = 24;

/// Where in its document a passage stands.
pub struct Position {
    pub is_opening: bool,
    pub is_side_session: bool,
}

impl Reading {
    pub(super) fn note(&mut self, passage: &Passage, Position { is_opening, is_side_session }: Position) {
        self.zones.extend(Zone::of_page(&passage.tokens));
        let alone = passage.tokens.iter().all(|t| !t.is_content() || t.has(Week) || (t.capital && t.text.len() <= 2));
        self.dates.extend(passage.dates.iter().filter(|date| alone || !date.doubtful).map(|date| date.written));
        if let ([date], true) = (&passage.dates[..], alone && is_opening) {
            self.dated = self.dated.or(Some(date.written).filter(|it| it.year.is_some()));
        }
        let had_meetings = !self.meetings.is_empty();
        for sentence in &passage.sentences {
            let tokens = &passage.tokens[sentence.clone()];
            if is_opening && self.term.is_none() && content(tokens) <= 14 {
                self.term = Term::in_words(tokens, false).filter(|_| !holds(tokens, &[Veto, From]));
            }
            if self.any_term.is_none() && content(tokens) <= 6 && !holds(tokens, &[Veto, From]) {
                self.any_term = Term::in_words(tokens, false).filter(|term| term.month.is_some());
            }
            if let [date] = passage.dates_in(sentence) {
                self.weeks.extend(holds(tokens, &[FirstDay]).then_some((1, date.written)));
            }
            let habit = Habit::of(passage, sentence).filter(|_| self.habits.len() < MOST_HABITS);
            self.habits.extend(habit);
            if !had_meetings && !is_side_session && !holds(&passage.tokens[..sentence.end.min(60)], &[SideSession]) {
                self.meetings.extend(habits::meetings(passage, sentence).into_iter().take(7));
            }
        }
    }
}
