//! Shows the core's nudges on the desktop. The core decides which, and when.

use std::error::Error;

use lectern_app::App;
use tauri::{AppHandle, Emitter};
use tauri_plugin_notification::NotificationExt;

use crate::window;

/// What `onNotificationClick` in `ui/src/api/system.ts` listens for.
const CLICKED: &str = "notification-clicked";

/// A nudge that the desktop does not take is offered again, and is in the inbox meanwhile.
pub fn deliver(shell: &AppHandle, app: &App) {
    let clicked = shell.clone();
    _ = shell.notification().on_action(move |_| {
        window::bring_forward(&clicked);
        _ = clicked.emit(CLICKED, ());
    });

    let shell = shell.clone();
    app.courses.notify_with(move |nudge| {
        let title = format!("{}: {}", nudge.course, nudge.title);
        let body = if cfg!(any(windows, target_os = "macos")) { nudge.text.clone() } else { escaped(&nudge.text) };
        let show = || -> Result<(), Box<dyn Error>> {
            #[cfg(target_os = "linux")]
            reach_service()?;
            Ok(shell.notification().builder().title(title).body(body).show()?)
        };
        show().inspect_err(|cause| tracing::warn!(%cause, "could not show a notification")).is_ok()
    });
}

/// The plugin sends in the background and drops any error, and just after a login the service may not be up yet.
#[cfg(target_os = "linux")]
fn reach_service() -> Result<(), gtk::glib::Error> {
    use gtk::gio::{BusType, Cancellable, DBusCallFlags, bus_get_sync};

    const NAME: &str = "org.freedesktop.Notifications";
    const PATH: &str = "/org/freedesktop/Notifications";
    const METHOD: &str = "GetServerInformation";
    const TIMEOUT_MS: i32 = 3000;
    let bus = bus_get_sync(BusType::Session, Cancellable::NONE)?;

    let flags = DBusCallFlags::NONE;
    bus.call_sync(Some(NAME), PATH, NAME, METHOD, None, None, flags, TIMEOUT_MS, Cancellable::NONE).map(drop)
}

/// Linux desktops read a body as markup, links and images included, and this one quotes a stranger's file.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_from_a_course_is_not_markup() {
        assert_eq!(escaped("Q&A on Vec<T> moved"), "Q&amp;A on Vec&lt;T&gt; moved");
    }
}
