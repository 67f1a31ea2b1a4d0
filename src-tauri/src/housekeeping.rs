//! Gives the core its turn for Auto Pull's background checks and for cleanup.

use std::thread;
use std::time::Duration;

use lectern_app::App;

/// Start-up has the machine to itself first.
const FIRST: Duration = Duration::from_secs(60);
const INTERVAL: Duration = Duration::from_secs(10 * 60);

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
