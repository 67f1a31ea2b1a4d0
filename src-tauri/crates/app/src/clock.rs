//! Telling how long ago something was.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

pub(crate) const DAY: SignedDuration = SignedDuration::from_hours(24);

/// Whether `at` lies less than `gap` before `now`. A time in the future does not, so that a clock that was set back
/// stops nothing.
pub(crate) fn is_within(at: Timestamp, now: Timestamp, gap: SignedDuration) -> bool {
    (SignedDuration::ZERO..gap).contains(&now.duration_since(at))
}

/// Lets the window hear of a job's progress at once, and then no oftener than a person can follow.
#[derive(Default)]
pub(crate) struct Pace(Option<Instant>);

impl Pace {
    const INTERVAL: Duration = Duration::from_millis(100);

    pub fn is_due(&mut self) -> bool {
        let due = self.0.is_none_or(|told| told.elapsed() >= Self::INTERVAL);
        self.0 = if due { Some(Instant::now()) } else { self.0 };
        due
    }
}
