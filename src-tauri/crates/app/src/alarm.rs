//! Letting the housekeeper sleep until a set time, or until something changes.

use std::thread::{self, ThreadId};
use std::time::Duration;

use jiff::SignedDuration;
use parking_lot::{Condvar, Mutex};

/// A timer stands still while the computer sleeps, so a long wait checks the real time this often.
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);

#[derive(Default)]
pub(crate) struct Alarm {
    state: Mutex<State>,
    woken: Condvar,
}

#[derive(Default)]
struct State {
    /// The housekeeper's own changes do not wake it.
    thread: Option<ThreadId>,
    /// Whether something has changed since the last round began.
    has_changed: bool,
}

impl Alarm {
    pub fn begin_round(&self) {
        *self.state.lock() = State { thread: Some(thread::current().id()), has_changed: false };
    }

    /// Returns when another thread has woken it since the round began, or when no time is `left`.
    pub fn sleep(&self, left: impl Fn() -> SignedDuration) {
        let mut state = self.state.lock();
        while let (false, Ok(left)) = (state.has_changed, Duration::try_from(left())) {
            self.woken.wait_for(&mut state, left.min(LONGEST_WAIT));
        }
    }

    pub fn wake(&self) {
        let mut state = self.state.lock();
        if state.thread != Some(thread::current().id()) {
            state.has_changed = true;
            self.woken.notify_one();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// How often it looks at a clock on which a millisecond is left, until the fifth look.
    fn looks(alarm: &Alarm) -> i64 {
        let looks = Cell::new(0);
        alarm.sleep(|| SignedDuration::from_millis(if looks.replace(looks.get() + 1) < 4 { 1 } else { -1 }));
        looks.get()
    }

    #[test]
    fn a_sleep_ends_when_it_is_time_or_when_another_thread_wakes_it() {
        let alarm = Alarm::default();
        alarm.begin_round();
        alarm.wake();
        assert_eq!(looks(&alarm), 5);

        thread::scope(|scope| {
            scope.spawn(|| alarm.wake());
            alarm.sleep(|| SignedDuration::from_hours(24));
        });
        assert_eq!(looks(&alarm), 1);

        alarm.begin_round();
        assert_eq!(looks(&alarm), 5);
    }
}
