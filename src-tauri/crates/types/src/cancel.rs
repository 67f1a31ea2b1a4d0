use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Code, Error, Result};

/// A request to stop long work. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_set: AtomicBool,
    parents: Vec<Cancel>,
}

impl Cancel {
    /// A new flag that is also set when any of `parents` is. Setting it leaves them alone.
    pub fn following(parents: &[&Self]) -> Self {
        Self(Arc::new(Flag { parents: parents.iter().copied().cloned().collect(), ..Flag::default() }))
    }

    pub fn cancel(&self) {
        self.0.is_set.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed) || self.0.parents.iter().any(Self::is_cancelled)
    }

    /// Fails with [`Code::Cancelled`] once a stop has been asked for.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::new(Code::Cancelled, "Cancelled.")) } else { Ok(()) }
    }
}
