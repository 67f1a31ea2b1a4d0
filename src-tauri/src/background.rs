//! Background work, started beside or after the window's first paint.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use lectern_app::App;
use tauri::AppHandle;

use crate::{notifications, staying_open, tray};

/// The window is drawn first; then courses catch up on what happened while Lectern was closed.
const AFTER_OPENING: Duration = Duration::from_secs(3);

pub fn start(shell: &AppHandle, app: Arc<App>) {
    notifications::deliver(shell, &app);
    staying_open::offer(shell, &app);
    let (shell, for_canvas) = (shell.clone(), app.clone());
    // The webview takes a while to start, and leaves a core idle meanwhile.
    thread::spawn(move || for_canvas.prepare_canvas());
    thread::spawn(move || {
        thread::sleep(AFTER_OPENING);
        let (for_tray, synced) = (shell.clone(), app.clone());
        _ = shell.run_on_main_thread(move || tray::show(&for_tray, synced));
        app.housekeeper.run_for_ever()
    });
}
