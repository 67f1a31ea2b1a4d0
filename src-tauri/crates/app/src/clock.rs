//! Reckoning with days and times.

use jiff::civil::Time;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

pub(crate) const HOUR: SignedDuration = SignedDuration::from_hours(1);
pub(crate) const DAY: SignedDuration = SignedDuration::from_hours(24);

/// Whether `at` lies less than `gap` before `now`. A time in the future does not, so that a clock that was set back
/// stops nothing.
pub(crate) fn is_within(at: Timestamp, now: Timestamp, gap: SignedDuration) -> bool {
    (SignedDuration::ZERO..gap).contains(&now.duration_since(at))
}

/// In whole days of 24 hours.
pub(crate) fn days_since(at: Timestamp, now: Timestamp) -> i64 {
    now.duration_since(at).as_hours() / 24
}

pub(crate) fn next_midnight(after: Timestamp, zone: &TimeZone) -> Option<Timestamp> {
    zone.to_timestamp(zone.to_datetime(after).date().tomorrow().ok()?.to_datetime(Time::MIN)).ok()
}
