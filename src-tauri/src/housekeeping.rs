//! Gives the core its turn for what nobody asks for: syncing courses, notifications, Auto Pull's checks and cleanup.

use std::thread;
use std::time::Duration;

use lectern_app::App;

/// The window is drawn first; then courses catch up on what happened while Lectern was closed.
const FIRST: Duration = Duration::from_secs(5);
/// The longest that a notification waits after quiet hours, or after a sync by the command.
const INTERVAL: Duration = Duration::from_secs(60);

pub fn start(app: App) {
    thread::spawn(move || {
        thread::sleep(FIRST);
        loop {
            // What fails now is tried again at the next turn.
            _ = app.keep_house();
            thread::sleep(INTERVAL);
        }
    });
}
