//! Keeps the window current while the `lectern` command changes the same data folder.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use lectern_app::App;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tauri::{WebviewWindow, WindowEvent};

/// A commit is visible this soon after its last write. A slower one is noticed when its process closes the file.
const COMMIT: Duration = Duration::from_millis(200);

/// Checks for changes when the database is written to, and when the window gains or loses the focus.
pub fn watch(window: &WebviewWindow, app: Arc<App>, home: &Path) {
    // One pending signal stands for any number of events.
    let (signal, signals) = mpsc::sync_channel(1);
    let on_write = signal.clone();
    let config = Config::default().with_event_kinds(EventKindMask::MODIFY_DATA | EventKindMask::ACCESS_CLOSE);
    let watcher = RecommendedWatcher::new(move |_| _ = on_write.try_send(()), config).and_then(|mut watcher| {
        // Every commit goes to the write-ahead log. Opening and closing `lectern.db` itself would drop SQLite's locks.
        watcher.watch(&home.join("lectern.db-wal"), RecursiveMode::NonRecursive).map(|()| watcher)
    });
    if let Err(cause) = &watcher {
        tracing::warn!(cause = ?cause.kind, "could not watch the database");
    }

    let on_focus = app.clone();
    window.on_window_event(move |event| {
        if let WindowEvent::Focused(_) = event {
            // The computer may have slept through a chore.
            on_focus.housekeeper.wake();
            _ = signal.try_send(());
        }
    });

    thread::spawn(move || {
        let _watching = watcher;
        for () in signals {
            thread::sleep(COMMIT);
            app.notice_outside_writes();
        }
    });
}
