//! Long work, by a key such as a repository's id. Anyone may join a job, see its progress or cancel it.
//!
//! A panic becomes the job's error, and closing Lectern cancels every job.

use std::collections::HashMap;
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use lectern_types::{Cancel, Code, Error, Progress, Result};
use parking_lot::Mutex;

use crate::background::{Background, Busy};
use crate::log::OrLog;

/// Progress is announced no oftener than a person can follow.
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// A caller's own way to cancel long work and to follow it. The window needs neither: it has commands and events.
pub struct Watch<'a, P = Progress> {
    pub cancel: Cancel,
    pub progress: &'a (dyn Fn(P) + Sync),
}

impl<P> Default for Watch<'_, P> {
    fn default() -> Self {
        Self { cancel: Cancel::default(), progress: &|_| {} }
    }
}

/// Jobs whose progress is a `P` and whose outcome is a `T`.
pub(crate) struct Jobs<Key, P = (), T = ()> {
    /// Each key's jobs, oldest first.
    by_key: Mutex<HashMap<Key, Queue<P, T>>>,
    background: Arc<Background>,
    /// Called with no lock held when a job has progressed or ended.
    announce: Box<dyn Fn(Key) -> Result<()> + Send + Sync>,
}

type Queue<P, T> = Vec<Arc<Status<P, T>>>;

pub(crate) struct Status<P, T> {
    cancel: Cancel,
    progress: Mutex<P>,
    outcome: OnceLock<Result<T>>,
}

impl<P, T: Clone> Status<P, T> {
    pub fn wait(&self) -> Result<T> {
        self.outcome.wait().clone()
    }
}

pub(crate) enum Start<Key, P, T> {
    New(Job<Key, P, T>),
    UnderWay(Arc<Status<P, T>>),
}

/// A job that others can see already, and that its holder has yet to run.
#[must_use = "others see it as under way until it has run"]
pub(crate) struct Job<Key, P = (), T = ()> {
    jobs: Arc<Jobs<Key, P, T>>,
    key: Key,
    status: Arc<Status<P, T>>,
    previous: Option<Arc<Status<P, T>>>,
    reported_at: Mutex<Option<Instant>>,
    _busy: Busy,
}

impl<Key: Copy + Eq + Hash, P: Clone, T: Clone> Jobs<Key, P, T> {
    pub fn new(
        background: &Arc<Background>,
        announce: impl Fn(Key) -> Result<()> + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self { by_key: Mutex::default(), background: background.clone(), announce: Box::new(announce) })
    }

    /// A new job, which `cancel` stops too, unless one with this key is under way.
    pub fn start(self: &Arc<Self>, key: Key, progress: P, cancel: &Cancel) -> Start<Key, P, T> {
        let mut by_key = self.by_key.lock();
        let queue = by_key.entry(key).or_default();
        match queue.last() {
            Some(status) => Start::UnderWay(status.clone()),
            None => Start::New(self.add(queue, key, progress, cancel)),
        }
    }

    /// A new job that runs after any that is under way, which may have begun too early to see the caller's change.
    pub fn start_after(self: &Arc<Self>, key: Key, progress: P, cancel: &Cancel) -> Job<Key, P, T> {
        let mut by_key = self.by_key.lock();
        let queue = by_key.entry(key).or_default();
        Job { previous: queue.last().cloned(), ..self.add(queue, key, progress, cancel) }
    }

    /// A new job that runs at once, beside any that is under way.
    pub fn start_beside(self: &Arc<Self>, key: Key, progress: P, cancel: &Cancel) -> Job<Key, P, T> {
        self.add(self.by_key.lock().entry(key).or_default(), key, progress, cancel)
    }

    fn add(self: &Arc<Self>, queue: &mut Queue<P, T>, key: Key, progress: P, cancel: &Cancel) -> Job<Key, P, T> {
        let cancel = Cancel::following(&[cancel, &self.background.closing]);
        let status = Arc::new(Status { cancel, progress: Mutex::new(progress), outcome: OnceLock::new() });
        queue.push(status.clone());
        Job {
            jobs: self.clone(),
            key,
            status,
            previous: None,
            reported_at: Mutex::default(),
            _busy: self.background.busy(),
        }
    }

    /// Of the newest job with this key.
    pub fn progress(&self, key: Key) -> Option<P> {
        Some(self.by_key.lock().get(&key)?.last()?.progress.lock().clone())
    }

    pub fn cancel(&self, key: Key) {
        self.by_key.lock().get(&key).into_iter().flatten().for_each(|status| status.cancel.cancel());
    }

    pub fn cancel_and_wait(&self, key: Key) {
        let queue = self.by_key.lock().get(&key).cloned().unwrap_or_default();
        queue.iter().for_each(|status| status.cancel.cancel());
        queue.iter().for_each(|status| _ = status.outcome.wait());
    }
}

impl<Key: Copy + Eq + Hash, P: Clone, T: Clone> Job<Key, P, T> {
    /// Runs on this thread. The job's end is announced before those who wait for it wake.
    pub fn run(mut self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.previous.take().inspect(|previous| _ = previous.outcome.wait());
        let outcome = catching_panics(|| work(&self));
        self.jobs.by_key.lock().retain(|_, queue| {
            queue.retain(|status| !Arc::ptr_eq(status, &self.status));
            !queue.is_empty()
        });
        self.announce();
        self.status.outcome.get_or_init(|| outcome).clone()
    }

    pub fn cancel(&self) -> &Cancel {
        &self.status.cancel
    }

    /// Sets the progress, and announces it unless that was done a moment ago.
    pub fn report(&self, progress: P) {
        *self.status.progress.lock() = progress;
        if let Some(mut at) = self.reported_at.try_lock()
            && at.is_none_or(|at| at.elapsed() >= BETWEEN_REPORTS)
        {
            *at = Some(Instant::now());
            self.announce();
        }
    }

    /// Sets the progress, and announces it at once.
    pub fn report_now(&self, progress: P) {
        *self.status.progress.lock() = progress;
        self.announce();
    }

    fn announce(&self) {
        catching_panics(|| (self.jobs.announce)(self.key)).or_log("show a job's progress");
    }
}

/// The panic itself is in the log.
pub(crate) fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Error::new(Code::Internal, "Lectern ran into a bug.")
            .hint("Try again. If it stays, report it with the log."))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::thread;

    use super::*;

    /// Jobs that count their progress, and the keys that they announce.
    fn jobs(background: &Arc<Background>) -> (Arc<Jobs<char, u32, u32>>, mpsc::Receiver<char>) {
        let (announced, keys) = mpsc::channel();
        (Jobs::new(background, move |key| Ok(_ = announced.send(key))), keys)
    }

    fn until_cancelled(job: &Job<char, u32, u32>) -> Result<u32> {
        loop {
            job.cancel().check()?;
            thread::yield_now();
        }
    }

    #[test]
    fn a_second_start_joins_the_first_and_gets_its_outcome() {
        let (jobs, announced) = jobs(&Arc::default());
        let Start::New(job) = jobs.start('a', 0, &Cancel::default()) else { panic!() };
        let Start::UnderWay(joined) = jobs.start('a', 0, &Cancel::default()) else { panic!() };

        let outcome = job.run(|job| {
            job.report(7);
            Ok(jobs.progress('a').unwrap())
        });

        assert_eq!((outcome, joined.wait(), jobs.progress('a')), (Ok(7), Ok(7), None));
        assert_eq!(announced.try_iter().collect::<String>(), "aa");
    }

    #[test]
    fn a_panic_is_an_error_and_the_next_job_still_runs_after_it() {
        let (jobs, _announced) = jobs(&Arc::default());
        let [first, second] = [1, 2].map(|progress| jobs.start_after('a', progress, &Cancel::default()));
        let first_status = first.status.clone();
        let second = thread::spawn(move || second.run(|_| Ok(first_status.outcome.get().is_some().into())));

        assert_eq!(first.run(|_| panic!("a bug")).unwrap_err().code, Code::Internal);
        assert_eq!((second.join().unwrap(), jobs.progress('a')), (Ok(1), None));
    }

    #[test]
    fn a_job_is_cancelled_by_its_key_its_caller_or_closing_and_cancels_nothing_else() {
        let (background, caller) = (Arc::<Background>::default(), Cancel::default());
        let (jobs, _announced) = jobs(&background);
        for (key, cancel) in [('a', &caller), ('b', &caller), ('c', &Cancel::default())] {
            let job = jobs.start_after(key, 0, cancel);
            thread::spawn(move || job.run(until_cancelled));
        }

        jobs.cancel_and_wait('a');
        assert_eq!((jobs.progress('a'), jobs.progress('b'), caller.is_cancelled()), (None, Some(0), false));
        let Start::UnderWay(second) = jobs.start('b', 0, &caller) else { panic!() };
        caller.cancel();
        assert_eq!(second.wait().unwrap_err().code, Code::Cancelled);
        assert!(!background.wait_until_idle(Duration::ZERO));

        background.closing.cancel();
        assert!(background.wait_until_idle(Duration::from_secs(120)));
        assert!(jobs.start_after('d', 0, &Cancel::default()).run(until_cancelled).is_err());
    }
}
