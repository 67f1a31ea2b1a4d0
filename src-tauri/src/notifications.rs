//! Shows the core's nudges on the desktop. The core decides which, and when.

use lectern_app::App;
use tauri::{AppHandle, Emitter};
use tauri_plugin_notification::NotificationExt;

use crate::window;

/// What `onNotificationClick` in `ui/src/api/system.ts` listens for.
const CLICKED: &str = "notification-clicked";

/// A desktop that shows no notifications loses nothing: each nudge is in the inbox too.
pub fn deliver(shell: &AppHandle, app: &App) {
    let clicked = shell.clone();
    _ = shell.notification().on_action(move |_| {
        window::bring_forward(&clicked);
        _ = clicked.emit(CLICKED, ());
    });

    let shell = shell.clone();
    app.notify_with(move |nudge| {
        let title = format!("{}: {}", nudge.course, nudge.title);
        let body = if cfg!(any(windows, target_os = "macos")) { nudge.text.clone() } else { escaped(&nudge.text) };
        if let Err(cause) = shell.notification().builder().title(title).body(body).show() {
            tracing::warn!(%cause, "could not show a notification");
        }
    });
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
