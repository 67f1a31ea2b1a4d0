//! Keeping count of the work that is under way, so that closing can stop all of it and wait for it.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use lectern_types::Cancel;
use parking_lot::{Condvar, Mutex};

#[derive(Default)]
pub(crate) struct Background {
    /// Cancelled when Lectern closes.
    pub closing: Cancel,
    under_way: Mutex<usize>,
    idle: Condvar,
}

/// Counts as work under way until it is dropped.
pub(crate) struct Busy(Arc<Background>);

impl Background {
    pub fn busy(self: &Arc<Self>) -> Busy {
        *self.under_way.lock() += 1;
        Busy(self.clone())
    }

    pub fn spawn(self: &Arc<Self>, work: impl FnOnce() + Send + 'static) {
        let busy = self.busy();
        thread::spawn(move || {
            work();
            drop(busy);
        });
    }

    /// False if some work is still under way after `limit`.
    pub fn wait_until_idle(&self, limit: Duration) -> bool {
        !self.idle.wait_while_for(&mut self.under_way.lock(), |count| *count > 0, limit).timed_out()
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        *self.0.under_way.lock() -= 1;
        self.0.idle.notify_all();
    }
}
