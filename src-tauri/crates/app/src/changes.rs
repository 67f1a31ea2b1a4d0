//! Announcing what has changed. A part names the thing, and whoever has subscribed builds the view of it.

use std::sync::Arc;

use lectern_store::{Store, TurnRow, Tx};
use lectern_types::{Error, NodeId, RepoId, Result, TurnId};
use parking_lot::Mutex;

use crate::alarm::Alarm;

pub(crate) enum Changed<'a> {
    /// Anything on the open canvas or in the settings.
    Workspace,
    Repo(RepoId),
    Turn(&'a TurnRow),
    Answer {
        chat: NodeId,
        turn: TurnId,
        text: String,
    },
    Courses,
    Learning,
    BackupFailed(Error),
}

type Subscriber = Box<dyn Fn(Changed<'_>) -> Result<()> + Send>;

pub(crate) struct Changes {
    store: Arc<Store>,
    /// Locked while a view is built and sent, so an older state never arrives after a newer one.
    subscriber: Mutex<Option<Subscriber>>,
    /// Any change may make a chore due sooner.
    alarm: Arc<Alarm>,
}

impl Changes {
    pub fn new(store: Arc<Store>, alarm: Arc<Alarm>) -> Self {
        Self { store, subscriber: Mutex::default(), alarm }
    }

    /// Replaces any earlier subscriber.
    pub fn subscribe(&self, subscriber: impl Fn(Changed<'_>) -> Result<()> + Send + 'static) {
        *self.subscriber.lock() = Some(Box::new(subscriber));
    }

    /// The caller must not be inside a transaction.
    pub fn announce(&self, changed: Changed<'_>) -> Result<()> {
        self.announce_after(|| {}, changed)
    }

    /// Runs `first` and announces, with no other announcement in between.
    pub fn announce_after(&self, first: impl FnOnce(), changed: Changed<'_>) -> Result<()> {
        self.alarm.wake();
        let subscriber = self.subscriber.lock();
        first();
        subscriber.as_ref().map_or(Ok(()), |subscriber| subscriber(changed))
    }

    /// Writes in one transaction, and then announces.
    pub fn write<T>(&self, changed: Changed<'_>, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let result = self.store.write(work)?;
        self.announce(changed).map(|()| result)
    }
}
