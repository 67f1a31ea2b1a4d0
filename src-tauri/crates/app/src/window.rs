//! What only the window asks of the app: to be kept up to date, also with what other processes write.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use lectern_types::Result;

use crate::app::App;
use crate::base::Changed;
use crate::events::Event;
use crate::log::OrLog;
use crate::nodes::repos_in_view;
use crate::repos::Occasion;

impl App {
    /// Opens the canvas: replaces any earlier listener, sends it everything, and lets Auto Pull check.
    /// A listener must not call back into the app.
    pub fn subscribe(self: &Arc<Self>, listener: impl Fn(Event) + Send + 'static) -> Result<()> {
        self.outside_version.store(self.base.store.outside_version()?, Ordering::Relaxed);
        // The app owns its subscriber, which must not keep it alive in turn.
        let app = Arc::downgrade(self);
        self.base.subscribe(move |changed| {
            app.upgrade().map_or(Ok(None), |app| app.event(changed)).map(|event| _ = event.map(&listener))
        });
        self.catch_up()?;
        self.repos.auto_pull(&self.base.read(repos_in_view)?, Occasion::Use);
        Ok(())
    }

    /// Works out what the open canvas's nodes will show, so that a window which is still starting can draw them once.
    pub fn prepare_canvas(&self) {
        self.repos.prepare_open_canvas();
        // The window meets the same faults, and shows them.
        let repos = self.base.read(repos_in_view).unwrap_or_default();
        repos.iter().filter(|row| row.node.is_some()).for_each(|row| _ = self.courses.course_offer(row.id));
    }

    /// Sends everything again if another process, such as the command, has written.
    pub fn notice_outside_writes(&self) {
        let Ok(now) = self.base.store.outside_version() else { return };
        if self.outside_version.swap(now, Ordering::Relaxed) != now {
            // A lasting fault shows at the student's next action.
            self.catch_up().or_log("show another process's changes");
        }
    }

    fn catch_up(&self) -> Result<()> {
        self.base.library.limit_folders(self.base.read(|tx| tx.limits())?);
        self.repos.prepare_open_canvas();
        let [workspace, learning, courses] =
            [Changed::Workspace, Changed::Learning, Changed::Courses].map(|changed| self.base.announce(changed));
        workspace.and(learning).and(courses)
    }
}
