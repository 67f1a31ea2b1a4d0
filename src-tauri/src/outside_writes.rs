//! Keeps the window current while the `lectern` command changes the same data folder.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lectern_app::App;
use tauri::{WebviewWindow, WindowEvent};

/// Where the system does not tell of writes, the window looks this often: with the focus, and without.
const IN_FRONT: Duration = Duration::from_secs(2);
const BEHIND: Duration = Duration::from_secs(60);

/// Looks when the database is written to, and when the window gains the focus.
pub fn watch(window: &WebviewWindow, app: App, home: &Path) {
    let is_told = told::of_writes(home, app.clone());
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
            let interval = if focused { IN_FRONT } else { BEHIND };
            match focus_changes.recv_timeout(if is_told { Duration::MAX } else { interval }) {
                Ok(now) => {
                    focused = now;
                    // The computer may have slept through a chore.
                    app.stir();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            app.notice_outside_writes();
        }
    });
}

#[cfg(target_os = "linux")]
mod told {
    use std::mem::MaybeUninit;
    use std::path::Path;
    use std::thread;
    use std::time::Duration;

    use lectern_app::App;
    use rustix::fs::inotify::{self, CreateFlags, Reader, WatchFlags};
    use rustix::io::Errno;

    /// A commit shows a moment after its last write. One that takes longer shows as its process closes the file.
    const COMMIT: Duration = Duration::from_millis(200);

    /// Returns whether the system will tell. Every commit goes to SQLite's write-ahead file, which stays while we run.
    pub fn of_writes(home: &Path, app: App) -> bool {
        let watching = inotify::init(CreateFlags::CLOEXEC).and_then(|writes| {
            let flags = WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE;
            inotify::add_watch(&writes, home.join("lectern.db-wal"), flags).map(|_| writes)
        });
        let Ok(writes) = watching else { return false };
        thread::spawn(move || {
            let mut buffer = [MaybeUninit::uninit(); 4096];
            let mut writes = Reader::new(writes, &mut buffer);
            while matches!(writes.next(), Ok(_) | Err(Errno::INTR)) {
                if writes.is_buffer_empty() {
                    thread::sleep(COMMIT);
                    app.notice_outside_writes();
                }
            }
        });
        true
    }
}

#[cfg(not(target_os = "linux"))]
mod told {
    pub fn of_writes(_home: &std::path::Path, _app: lectern_app::App) -> bool {
        false
    }
}
