//! The app's parts, and the data folder as a whole: opening it, backing it up, recovering it and closing it.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::time::Duration;

use jiff::Timestamp;
use lectern_library::Library;
use lectern_store::Store;
use lectern_types::{Code, Error, Result, is_full_disk};

use crate::assistants::Assistants;
use crate::backups::{Backup, Damage, Recovered, Recovery};
use crate::base::Base;
use crate::canvas::{Canvases, ensure_a_canvas};
use crate::chats::Chats;
use crate::courses::Courses;
use crate::environment::Environment;
use crate::housekeeping::Housekeeper;
use crate::learner::Learner;
use crate::models::Models;
use crate::repos::Repos;
use crate::secrets::Secrets;
use crate::tracking::Tracking;

/// How long closing waits for partial answers to be stored and for pulls to tidy up.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// One open data folder. Each part uses only those that are listed before it.
pub struct App {
    pub secrets: Arc<Secrets>,
    pub models: Arc<Models>,
    pub courses: Arc<Courses>,
    pub learner: Arc<Learner>,
    pub repos: Arc<Repos>,
    pub tracking: Arc<Tracking>,
    pub chats: Arc<Chats>,
    pub canvas: Arc<Canvases>,
    pub assistants: Arc<Assistants>,
    pub housekeeper: Arc<Housekeeper>,
    pub(crate) base: Arc<Base>,
    /// The store's mark of other processes' writes, when the window last heard of them.
    pub(crate) outside_version: AtomicI64,
}

impl App {
    /// Opens the data folder, making it if need be.
    pub fn open(environment: Environment) -> Result<Arc<Self>> {
        environment.make_home()?;
        let beside_clones = Library::on_disk(&environment.home).next().is_some();
        let store = Store::open_unless_lost(&environment.database(), beside_clones)?;
        Self::with_store(environment, store).inspect(|app| app.repos.merge_forks())
    }

    /// As `open`, but a disk with no room at all does not stop it. Other processes then wait until this one ends, and
    /// nothing can be backed up or erased.
    pub fn open_to_free_space(environment: Environment) -> Result<Arc<Self>> {
        Self::open(environment.clone()).or_else(|error| match is_full_disk(&error) {
            true => Store::open_alone(&environment.database())
                .and_then(|store| Self::with_store(environment, store))
                .map_err(|_| error),
            false => Err(error),
        })
    }

    fn with_store(environment: Environment, store: Store) -> Result<Arc<Self>> {
        if store.read(|tx| tx.canvases())?.is_empty() {
            store.write(|tx| ensure_a_canvas(tx, Timestamp::now()))?;
        }
        let base = Base::new(environment, store)?;
        let secrets = Secrets::new(base.clone());
        let models = Models::new(base.clone(), secrets.clone());
        let courses = Courses::new(base.clone(), models.clone());
        let learner = Learner::new(base.clone());
        let repos = Repos::new(base.clone(), secrets.clone(), courses.clone());
        let tracking = Tracking::new(base.clone(), secrets.clone(), repos.clone(), courses.clone(), learner.clone());
        tracking.follow_moved_copies();
        let chats = Chats::new(base.clone(), models.clone(), repos.clone(), courses.clone(), learner.clone());
        let canvas = Canvases::new(base.clone(), repos.clone(), chats.clone(), learner.clone());
        let assistants = Assistants::new(base.clone(), repos.clone(), courses.clone(), learner.clone());
        let housekeeper =
            Housekeeper::new(base.clone(), repos.clone(), courses.clone(), learner.clone(), tracking.clone());
        let outside_version = AtomicI64::default();
        Ok(Arc::new(Self {
            secrets,
            models,
            courses,
            learner,
            repos,
            tracking,
            chats,
            canvas,
            assistants,
            housekeeper,
            base,
            outside_version,
        }))
    }

    /// Cancels every job and answer, and gives them a moment to end.
    pub fn shut_down(&self) {
        self.base.background.closing.cancel();
        self.wait_until_idle(CLOSING_TIME);
    }

    /// False if a job or an answer is still under way after `limit`.
    pub fn wait_until_idle(&self, limit: Duration) -> bool {
        self.base.background.wait_until_idle(limit)
    }

    /// There is none for a database that holds no work.
    pub fn back_up(&self) -> Result<Option<Backup>> {
        Ok(self.base.store.back_up(self.base.now())?.map(Into::into))
    }

    pub fn back_up_if_due(&self) -> Result<()> {
        self.base.store.back_up_if_due(self.base.now())
    }

    /// The size of the database, if a backup of it is due.
    pub fn bytes_due_for_backup(&self) -> Option<usize> {
        self.base.store.is_backup_due(self.base.now()).then(|| self.base.store.bytes().unwrap_or(0) as usize)
    }

    /// For after a failure with `data-damaged`.
    pub fn damage(environment: &Environment) -> Result<Damage> {
        let database = environment.database();
        let backup = Store::newest_sound_backup(&database)?.map(Into::into);
        Ok(Damage { backup, partly_readable: Store::is_partly_readable(&database) })
    }

    /// Opens a data folder whose database is damaged. That file and every clone are kept.
    pub fn recover(environment: Environment, way: Recovery) -> Result<(Arc<Self>, Recovered)> {
        let database = environment.database();
        if way == Recovery::AsItIs {
            Store::overlook_damage(&database);
            return Ok((Self::open(environment)?, Recovered::default()));
        }
        match Self::open(environment.clone()).and_then(|app| app.base.store.check()) {
            Ok(()) => return Err(Error::invalid("lectern.db is not damaged, so it stays as it is.")),
            Err(error) if error.code != Code::DataDamaged => return Err(error),
            Err(_) => {}
        }
        let none = || Error::new(Code::NotFound, "There is no sound backup.").hint("You can start afresh.");
        let backup = (way == Recovery::Backup).then(|| Store::newest_sound_backup(&database)?.ok_or_else(none));
        let backup = backup.transpose()?;
        let damaged = Store::replace(&database, backup.as_ref(), environment.now())?;
        tracing::info!(from_backup = backup.is_some(), "replaced a damaged database");
        let app = Self::with_store(environment, Store::open(&database)?)?;
        // Merging goes by what the rows say of the clones.
        app.repos.catch_up_with_clones()?;
        app.repos.merge_forks();
        Ok((app, Recovered { backup: backup.map(Into::into), damaged: Some(damaged.display().to_string()) }))
    }
}
