//! Telling how long ago something was, on a clock that may be set back.

use jiff::{SignedDuration, Timestamp};

pub(crate) const DAY: SignedDuration = SignedDuration::from_hours(24);

/// Whether `at` lies less than `gap` before `now`. A time in the future does not, so that a clock that was set back
/// stops nothing.
pub(crate) fn is_within(at: Timestamp, now: Timestamp, gap: SignedDuration) -> bool {
    (SignedDuration::ZERO..gap).contains(&now.duration_since(at))
}
