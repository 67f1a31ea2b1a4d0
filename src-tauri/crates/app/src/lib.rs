//! Lectern's use cases, a module each. The window and the command both come in here, and nowhere else.
//!
//! Every method blocks until its work is done, and any may be called from any thread.

mod access;
mod aliases;
mod answering;
mod ask;
mod auto_pull;
mod backups;
mod branches;
mod briefing;
mod canvas;
mod chat_export;
mod chat_search;
mod chats;
mod citations;
mod clock;
mod clones;
mod commands;
mod composer;
mod counts;
mod courses;
mod credentials;
mod environment;
mod events;
mod exports;
mod filters;
mod housekeeping;
mod indexing;
mod input;
mod learner;
pub mod log;
mod models;
mod pasted_tokens;
mod pulls;
mod repos;
mod search;
mod settings;
mod shared_repos;
mod storage;
mod turns;
mod typescript;
mod vault;
mod views;
mod waits;

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
pub use lectern_library::serve_extraction;
use lectern_library::{Extractor, Library};
use lectern_store::{Store, Tx};
use lectern_types::{Cancel, RepoId, Result, TurnId, is_full_disk};
use parking_lot::Mutex;

pub use crate::ask::{AskEvent, Asked, Pack, Question};
pub use crate::backups::{Backup, Damage, Recovered, Recovery};
pub use crate::branches::TurnPlace;
pub use crate::canvas::views::*;
pub use crate::chat_search::{ChatHit, ChatHits, Snippet};
pub use crate::citations::{ChangedFile, Citation, Citations, CitedPlace, FileDiff, SentFile, TurnChanges};
pub use crate::commands::{Command, typescript};
pub use crate::courses::views::*;
pub use crate::environment::Environment;
pub use crate::filters::FileVerdict;
pub use crate::input::Input;
pub use crate::learner::views::*;
pub use crate::models::ModelChoice;
pub use crate::models::views::*;
pub use crate::pulls::{PullReport, Watch};
pub use crate::search::{Installing, ModelOffer, SearchSettings};
pub use crate::turns::{Inspection, Step, Turn, Waiting};
pub use crate::views::*;

/// A handle on one data folder. Clones share everything.
#[derive(Clone)]
pub struct App(Arc<Shared>);

#[doc(hidden)]
pub struct Shared {
    environment: Environment,
    store: Store,
    library: Library,
    pulls: Mutex<HashMap<RepoId, Arc<pulls::Job>>>,
    counts: Mutex<HashMap<RepoId, counts::Count>>,
    indexing: Mutex<HashMap<RepoId, indexing::Job>>,
    installing: Mutex<Option<(Installing, Cancel)>>,
    /// The turns that are being prepared or answered.
    streams: Mutex<HashMap<TurnId, turns::Live>>,
    audience: Mutex<events::Audience>,
    auto_pulls: Mutex<auto_pull::Queue>,
    housekeeper: housekeeping::Housekeeper,
    citations: citations::Memory,
    learner: learner::Derived,
    diffs: learner::Diffs,
    course_jobs: courses::Jobs,
    /// The last list of models from each provider's address.
    listed: Mutex<HashMap<String, Vec<lectern_llm::Listed>>>,
    vault: vault::Vault,
    pasted_tokens: Mutex<Vec<pasted_tokens::PastedToken>>,
    /// Held while pasted tokens move into the vault, so that none moves twice.
    saving_tokens: Mutex<()>,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    /// Opens the data folder, making it if need be.
    pub fn open(environment: Environment) -> Result<Self> {
        environment.make_home()?;
        let beside_clones = Library::on_disk(&environment.home).next().is_some();
        let store = Store::open_unless_lost(&environment.database(), beside_clones)?;
        Self::with_store(environment, store).inspect(Self::merge_forks)
    }

    /// As `open`, but a disk with no room at all does not stop it. Other processes then wait until this one ends, and
    /// nothing can be backed up or erased.
    pub fn open_to_free_space(environment: Environment) -> Result<Self> {
        Self::open(environment.clone()).or_else(|error| match is_full_disk(&error) {
            true => Store::open_alone(&environment.database())
                .and_then(|store| Self::with_store(environment, store))
                .map_err(|_| error),
            false => Err(error),
        })
    }

    fn with_store(environment: Environment, store: Store) -> Result<Self> {
        if store.read(|tx| tx.canvases())?.is_empty() {
            store.write(|tx| canvas::ensure_a_canvas(tx, Timestamp::now()))?;
        }
        let extractor = Extractor { program: environment.extractor.clone() };
        let library = Library::open(&environment.home, extractor, environment.git_settings.clone());
        library.limit_folders(store.read(|tx| tx.limits())?);
        Ok(Self(Arc::new(Shared {
            library,
            environment,
            store,
            pulls: Mutex::default(),
            counts: Mutex::default(),
            indexing: Mutex::default(),
            installing: Mutex::default(),
            streams: Mutex::default(),
            audience: Mutex::default(),
            auto_pulls: Mutex::default(),
            housekeeper: housekeeping::Housekeeper::default(),
            citations: citations::Memory::default(),
            learner: learner::Derived::default(),
            diffs: learner::Diffs::default(),
            course_jobs: courses::Jobs::default(),
            listed: Mutex::default(),
            vault: vault::Vault::default(),
            pasted_tokens: Mutex::default(),
            saving_tokens: Mutex::default(),
        })))
    }

    /// Stops pulls and streams, and gives partial answers up to a second to be stored.
    pub fn shut_down(&self) {
        self.pulls.lock().values().for_each(|job| job.cancel.cancel());
        self.indexing.lock().values().for_each(|job| job.cancel.cancel());
        self.streams.lock().values_mut().for_each(turns::Live::interrupt);
        let start = Instant::now();
        while !self.streams.lock().is_empty() && start.elapsed() < Duration::from_secs(1) {
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Writes, and then shows the window the result.
    fn change<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let result = self.store.write(work)?;
        self.publish_workspace()?;
        Ok(result)
    }

    fn now(&self) -> Timestamp {
        self.environment.now()
    }

    fn in_background(&self, work: impl FnOnce(&Self) + Send + 'static) {
        let app = self.clone();
        thread::spawn(move || work(&app));
    }
}
