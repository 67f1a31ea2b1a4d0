//! Letting the housekeeper sleep until a set time, or until something changes.

use std::thread::{self, ThreadId};
use std::time::Duration;

use jiff::SignedDuration;
use parking_lot::{Condvar, Mutex};

/// A timer stands still while the computer sleeps, so a long wait checks the real time this often.
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);

#[derive(Default)]
pub(crate) struct Alarm {
    /// The housekeeper's thread, from the start of a round until another thread wakes it.
    undisturbed: Mutex<Option<ThreadId>>,
    woken: Condvar,
}

impl Alarm {
    pub fn begin_round(&self) {
        *self.undisturbed.lock() = Some(thread::current().id());
    }

    /// Returns when another thread has woken it since the round began, or when no time is `left`.
    pub fn sleep(&self, left: impl Fn() -> SignedDuration) {
        let mut undisturbed = self.undisturbed.lock();
        while let (Some(_), Ok(left)) = (*undisturbed, Duration::try_from(left())) {
            self.woken.wait_for(&mut undisturbed, left.min(LONGEST_WAIT));
        }
    }

    pub fn wake(&self) {
        if self.undisturbed.lock().take_if(|housekeeper| *housekeeper != thread::current().id()).is_some() {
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
