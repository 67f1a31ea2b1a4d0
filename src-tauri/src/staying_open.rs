//! Starting at login and staying in the tray, for a student who has said yes. The window is hidden only while a tray
//! can bring it back.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use lectern_app::App;
use lectern_app::log::OrLog;
use lectern_types::{Code, Error, Result};
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Manager, WebviewWindow, WindowEvent, Wry};
use tauri_plugin_autostart::ManagerExt;

use crate::commands::Opened;
use crate::window;

/// The argument that the login entry starts Lectern with.
pub const AT_LOGIN: &str = "--at-login";
/// How long a hidden window waits for a tray. At login the panel may start after Lectern, and a panel may restart.
const TRAY_WAIT: Duration = Duration::from_secs(10);

pub fn plugin() -> TauriPlugin<Wry> {
    tauri_plugin_autostart::Builder::new().arg(AT_LOGIN).build()
}

pub fn starts_hidden(app: &App) -> bool {
    std::env::args_os().any(|argument| argument == AT_LOGIN) && app.courses.background().is_ok_and(|it| it.on)
}

/// Lets the core's switch add the login entry, and take it away.
pub fn offer(shell: &AppHandle, app: &App) {
    let shell = shell.clone();
    app.courses.start_at_login_with(move |on| {
        if on && cfg!(target_os = "linux") {
            check_path()?;
        }
        let entry = shell.autolaunch();
        if on { entry.enable() } else { entry.disable() }.map_err(|cause| {
            Error::new(Code::Storage, format!("Could not change the programs that start at login: {cause}."))
        })
    });
}

/// The plugin writes the program's path into a desktop entry without quotes, and such an entry would start nothing.
fn check_path() -> Result<()> {
    let program = std::env::current_exe().unwrap_or_default();
    if !program.to_string_lossy().contains(|letter: char| letter.is_whitespace() || "\"'\\%$`".contains(letter)) {
        return Ok(());
    }
    Err(Error::invalid(format!("Lectern cannot be started at login from {}.", program.display()))
        .hint("Move it to a path without spaces, quotes or other special signs."))
}

pub fn hide_when_closed(window: &WebviewWindow) {
    let closed = window.clone();
    window.on_window_event(move |event| {
        let WindowEvent::CloseRequested { api, .. } = event else { return };
        let background = closed.state::<Opened>().app().and_then(|app| app.courses.background());
        if background.is_ok_and(|it| it.on && it.has_tray) && closed.hide().is_ok() {
            api.prevent_close();
        }
    });
}

/// Called when it is first known whether there is a tray, and whenever one comes or goes.
pub fn tray_changed(shell: &AppHandle, app: &Arc<App>, has_tray: bool) {
    app.courses.set_has_tray(has_tray).or_log("show whether there is a tray");
    if has_tray {
        return;
    }
    let (shell, app) = (shell.clone(), app.clone());
    thread::spawn(move || {
        thread::sleep(TRAY_WAIT);
        if !app.courses.background().is_ok_and(|it| it.has_tray) {
            window::minimise_if_hidden(&shell);
        }
    });
}
