//! What nobody asks for: syncing courses, nudges, Auto Pull's checks, backups and cleanup, each when its time has come.

use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use jiff::civil::Time;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use lectern_types::Result;
use parking_lot::{Condvar, Mutex};

use crate::App;
use crate::auto_pull::{Occasion, next_background_check};
use crate::clock::DAY;
use crate::log::OrLog;
use crate::views::Event;

const BETWEEN_CLEANUPS: SignedDuration = DAY;
const AFTER_A_FAILURE: SignedDuration = SignedDuration::from_mins(15);
/// However much changes, rounds are this far apart.
const SHORTEST_REST: Duration = Duration::from_secs(60);
/// A timer stands still while the computer sleeps, so a longer wait looks at the calendar this often.
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);

#[derive(Default)]
pub(crate) struct Housekeeper {
    state: Mutex<State>,
    alarm: Condvar,
}

#[derive(Default)]
struct State {
    thread: Option<ThreadId>,
    /// Whether something has changed since the last round began.
    stirred: bool,
}

impl Housekeeper {
    fn begin_round(&self) {
        *self.state.lock() = State { thread: Some(thread::current().id()), stirred: false };
    }

    /// Returns when another thread has stirred it since the round began, or when no time is `left`.
    fn rest(&self, left: impl Fn() -> SignedDuration) {
        let mut state = self.state.lock();
        while let (false, Ok(left)) = (state.stirred, Duration::try_from(left())) {
            self.alarm.wait_for(&mut state, left.min(LONGEST_WAIT));
        }
    }

    fn stir(&self) {
        let mut state = self.state.lock();
        if state.thread != Some(thread::current().id()) {
            state.stirred = true;
            self.alarm.notify_one();
        }
    }
}

impl App {
    /// Keeps house on this thread for ever: now, after a change, and whenever a chore falls due.
    pub fn keep_house_from_now_on(&self) -> ! {
        loop {
            self.housekeeper.begin_round();
            let began = self.now();
            let (kept, next) = (self.keep_house(), self.next_chore(began));
            let retry = (kept.is_err() || next.is_err()).then(|| self.now() + AFTER_A_FAILURE);
            kept.or_log("keep house");
            let due = next.ok().into_iter().chain(retry).min().unwrap_or(began);

            let ended = Instant::now();
            self.housekeeper.rest(|| due.duration_since(self.now()));
            thread::sleep(SHORTEST_REST.saturating_sub(ended.elapsed()));
        }
    }

    /// Says that a chore may be due sooner than was planned. What a round changes is in its plan already.
    pub fn stir(&self) {
        self.housekeeper.stir();
    }

    /// One round of the chores that are due.
    pub fn keep_house(&self) -> Result<()> {
        let backed_up = self.back_up_if_due();
        if let Err(error) = &backed_up {
            self.tell(Event::BackupFailed { error: error.clone() });
        }
        let tended = self.tend_courses();
        let (repos, cleaned_at) = self.store.read(|tx| Ok((tx.repos()?, tx.cleaned_at()?)))?;
        let due = cleaned_at.is_none_or(|at| self.now().duration_since(at).abs() >= BETWEEN_CLEANUPS);
        let cleaned = due.then(|| self.clean_up()).transpose();
        self.tend_reviews();
        self.auto_pull(&repos, Occasion::Background);
        backed_up.and(tended).and(cleaned.map(drop))
    }

    /// If nothing changes, a round has no more to do than one at `after` had, until this time.
    pub fn next_chore(&self, after: Timestamp) -> Result<Timestamp> {
        self.store.read(|tx| {
            let mut times = self.course_chores(tx, after)?;
            times.extend(tx.cleaned_at()?.map(|at| at + BETWEEN_CLEANUPS));
            times.extend(tx.repos()?.iter().filter_map(next_background_check));
            // Reviews fall due by the day.
            times.extend(next_midnight(after, &TimeZone::system()));
            Ok(times.into_iter().filter(|&time| time > after).min().unwrap_or(after + BETWEEN_CLEANUPS))
        })
    }
}

pub(crate) fn next_midnight(after: Timestamp, zone: &TimeZone) -> Option<Timestamp> {
    zone.to_timestamp(zone.to_datetime(after).date().tomorrow().ok()?.to_datetime(Time::MIN)).ok()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// How often it looks at a clock on which a millisecond is left, until the fifth look.
    fn looks(keeper: &Housekeeper) -> i64 {
        let looks = Cell::new(0);
        keeper.rest(|| SignedDuration::from_millis(if looks.replace(looks.get() + 1) < 4 { 1 } else { -1 }));
        looks.get()
    }

    #[test]
    fn a_rest_ends_when_it_is_time_or_when_another_thread_stirs() {
        let keeper = Housekeeper::default();
        keeper.begin_round();
        keeper.stir();
        assert_eq!(looks(&keeper), 5);

        thread::scope(|scope| {
            scope.spawn(|| keeper.stir());
            keeper.rest(|| DAY);
        });
        assert_eq!(looks(&keeper), 1);

        keeper.begin_round();
        assert_eq!(looks(&keeper), 5);
    }
}
