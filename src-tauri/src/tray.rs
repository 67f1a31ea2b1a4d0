//! The icon in the system's tray.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;

use lectern_app::log::OrLog;
use lectern_app::{App, Watch};
use tauri::AppHandle;
use tauri::menu::MenuBuilder;
use tauri::tray::TrayIconBuilder;

use crate::{staying_open, window};

const OPEN: &str = "open";
const SYNC: &str = "sync";
const QUIT: &str = "quit";

/// Does nothing where there can be no tray: the window offers all that it does. Call it on the main thread.
pub fn show(shell: &AppHandle, app: Arc<App>) {
    // On Linux the tray's library is loaded at this point, by a binding that panics if it is not installed.
    let report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| build(shell, app.clone())));
    panic::set_hook(report);
    let shell = shell.clone();
    let changed = move |has_tray| staying_open::tray_changed(&shell, &app, has_tray);
    if matches!(built, Ok(Ok(()))) {
        watch(changed);
    } else {
        tracing::info!("this desktop has no tray");
        changed(false);
    }
}

/// The library takes an icon even where nothing draws it, as on plain GNOME. A panel that does owns this name.
#[cfg(target_os = "linux")]
fn watch(changed: impl Fn(bool) + Clone + 'static) {
    use gtk::gio::{BusNameWatcherFlags, BusType, Cancellable, bus_get_sync, bus_watch_name_on_connection};

    const PANEL: &str = "org.kde.StatusNotifierWatcher";
    let Ok(bus) = bus_get_sync(BusType::Session, Cancellable::NONE) else { return changed(false) };
    let (came, went) = (changed.clone(), changed);
    _ = bus_watch_name_on_connection(
        &bus,
        PANEL,
        BusNameWatcherFlags::NONE,
        move |_, _, _| came(true),
        move |_, _| went(false),
    );
}

#[cfg(not(target_os = "linux"))]
fn watch(changed: impl Fn(bool)) {
    changed(true);
}

fn build(shell: &AppHandle, app: Arc<App>) -> tauri::Result<()> {
    let menu = MenuBuilder::new(shell)
        .text(OPEN, "Open Lectern")
        .text(SYNC, "Sync courses")
        .separator()
        .text(QUIT, "Quit")
        .build()?;
    let mut tray = TrayIconBuilder::with_id("lectern").tooltip("Lectern").menu(&menu);
    if let Some(icon) = shell.default_window_icon() {
        tray = tray.icon(icon.clone());
    }
    tray.on_menu_event(move |shell, chosen| match chosen.id().as_ref() {
        OPEN => window::bring_forward(shell),
        SYNC => {
            let app = app.clone();
            // A repository that fails says so in the Courses view.
            thread::spawn(move || app.tracking.sync_courses(Watch::default(), |_| false).or_log("sync the courses"));
        }
        QUIT => shell.exit(0),
        _ => {}
    })
    .build(shell)?;
    Ok(())
}
