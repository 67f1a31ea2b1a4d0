//! Starting at login and staying in the tray, so that reminders arrive. The choice is kept here; the window acts on it.

use std::sync::atomic::{AtomicBool, Ordering};

use lectern_store::Tx;
use lectern_types::{Error, Result};
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::Courses;
use crate::base::Changed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct InBackground {
    pub on: bool,
    /// The student has a course, and has not answered yet.
    pub ask: bool,
    /// Without one, closing the window still quits.
    pub has_tray: bool,
}

/// Adds Lectern to the programs that start at login, or takes it away.
type LoginSwitch = Box<dyn Fn(bool) -> Result<()> + Send>;

/// What the window has told of its desktop.
#[derive(Default)]
pub(super) struct Desktop {
    login: Mutex<Option<LoginSwitch>>,
    has_tray: AtomicBool,
}

impl Courses {
    pub fn start_at_login_with(&self, switch: impl Fn(bool) -> Result<()> + Send + 'static) {
        *self.desktop.login.lock() = Some(Box::new(switch));
    }

    pub fn set_has_tray(&self, has_tray: bool) -> Result<()> {
        let is_new = self.desktop.has_tray.swap(has_tray, Ordering::Relaxed) != has_tray;
        if is_new { self.base.announce(Changed::Courses) } else { Ok(()) }
    }

    /// Either answer ends the question. If the desktop refuses, nothing changes.
    pub fn set_background(&self, on: bool) -> Result<()> {
        let login = self.desktop.login.lock();
        let switch = login.as_ref().ok_or_else(|| Error::invalid("Only the window can start at login."))?;
        let was_on = self.background()?.on;
        // A first no has nothing to undo, and the entry may be another data folder's.
        if on || was_on {
            switch(on)?;
        }
        self.base
            .write(|tx| tx.set_runs_in_background(on))
            .inspect_err(|_| _ = (on != was_on).then(|| switch(was_on)))?;
        self.base.announce(Changed::Courses)
    }

    pub fn background(&self) -> Result<InBackground> {
        self.base.read(|tx| self.background_view(tx, !tx.courses()?.is_empty()))
    }

    pub(super) fn background_view(&self, tx: &Tx<'_>, has_course: bool) -> Result<InBackground> {
        let answer = tx.runs_in_background()?;
        let has_tray = self.desktop.has_tray.load(Ordering::Relaxed);
        Ok(InBackground { on: answer == Some(true), ask: has_course && answer.is_none(), has_tray })
    }
}
