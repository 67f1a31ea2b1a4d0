//! Keeps the window current while the `lectern` command changes the same data folder.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lectern_app::App;
use tauri::{WebviewWindow, WindowEvent};

const INTERVAL: Duration = Duration::from_secs(2);

/// Looks when the window gains focus and at intervals while it keeps it. In the background it never wakes.
pub fn watch(window: &WebviewWindow, app: App) {
    let (report_focus, focus_changes) = mpsc::channel();
    window.on_window_event(move |event| {
        if let WindowEvent::Focused(focused) = event {
            _ = report_focus.send(*focused);
        }
    });

    thread::spawn(move || {
        // A window opens in front, and may do so before anyone listens for its focus.
        let mut focused = true;
        loop {
            match focus_changes.recv_timeout(if focused { INTERVAL } else { Duration::MAX }) {
                Ok(now) => focused = now,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if focused {
                app.notice_outside_writes();
            }
        }
    });
}
