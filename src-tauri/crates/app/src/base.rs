//! What every part of the app may be built on. Each keeps the pieces that it uses.

use std::hash::Hash;
use std::sync::Arc;

use lectern_library::{Extractor, Library};
use lectern_store::Store;
use lectern_types::Result;

use crate::alarm::Alarm;
use crate::background::Background;
use crate::changes::{Changed, Changes};
use crate::environment::Environment;
use crate::jobs::Jobs;

pub(crate) struct Base {
    pub environment: Arc<Environment>,
    pub store: Arc<Store>,
    pub library: Arc<Library>,
    pub changes: Arc<Changes>,
    pub alarm: Arc<Alarm>,
    pub background: Arc<Background>,
}

impl Base {
    pub fn new(environment: Environment, store: Store) -> Result<Self> {
        let extractor = Extractor { program: environment.extractor.clone() };
        let library = Library::open(&environment.home, extractor, environment.git_settings.clone());
        library.limit_folders(store.read(|tx| tx.limits())?);
        let (store, alarm) = (Arc::new(store), Arc::<Alarm>::default());
        Ok(Self {
            environment: Arc::new(environment),
            library: Arc::new(library),
            changes: Arc::new(Changes::new(store.clone(), alarm.clone())),
            background: Arc::default(),
            store,
            alarm,
        })
    }

    /// A table of jobs, whose progress and end are announced as `changed`.
    pub fn jobs<Key, P, T>(&self, changed: fn(Key) -> Changed<'static>) -> Arc<Jobs<Key, P, T>>
    where
        Key: Copy + Eq + Hash + 'static,
        P: Clone,
        T: Clone,
    {
        let changes = self.changes.clone();
        Jobs::new(&self.background, move |key| changes.announce(changed(key)))
    }
}
