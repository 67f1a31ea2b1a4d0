//! When a concept is due to be asked again, and how likely it is to be recalled, by FSRS with its default parameters.

use fsrs::{FSRS, FSRS6_DEFAULT_DECAY, MemoryState, current_retrievability};
use jiff::SignedDuration;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::graph::Concept;
use crate::ledger::EventKind;

/// A concept is due when its predicted recall has fallen to this.
pub const RETENTION: f32 = 0.9;

/// How well a concept is remembered, after all its answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    state: MemoryState,
    pub answered: Date,
    /// After a wrong answer, that same day.
    pub due: Date,
}

impl Memory {
    /// The chance of a right answer on a day, from 0 to 1, if there is no review before it.
    pub fn recall(&self, on: Date) -> f32 {
        current_retrievability(self.state, days(self.answered, on) as f32, FSRS6_DEFAULT_DECAY)
    }
}

/// Days are those of the student's own calendar.
pub struct Schedule {
    fsrs: FSRS,
    zone: TimeZone,
}

impl Schedule {
    pub fn new(zone: TimeZone) -> Self {
        Self { fsrs: FSRS::default(), zone }
    }

    /// `None` for a concept that has never been answered. A right answer counts as Good, and any other as Again.
    pub fn memory(&self, concept: &Concept) -> Option<Memory> {
        let mut memory: Option<Memory> = None;
        for answer in concept.events.iter().filter(|event| event.kind.is_answer()) {
            let answered = self.zone.to_datetime(answer.at).date();
            let elapsed = memory.map_or(0, |before| days(before.answered, answered));
            let next = self.fsrs.next_states(memory.map(|before| before.state), RETENTION, elapsed).ok()?;
            let (state, wait) = match answer.kind {
                EventKind::Correct => (next.good.memory, next.good.interval.round().max(1.0) as i64),
                _ => (next.again.memory, 0),
            };
            memory =
                Some(Memory { state, answered, due: answered.saturating_add(SignedDuration::from_hours(24 * wait)) });
        }
        memory
    }
}

fn days(from: Date, to: Date) -> u32 {
    (to - from).get_days().max(0) as u32
}
