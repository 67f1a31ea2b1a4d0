//! The one window, and what its page is kept from doing.

use std::fs;
use std::path::Path;

use tauri::webview::{Color, NewWindowResponse};
use tauri::{AppHandle, Manager, Theme, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent};
use tauri_plugin_window_state::{StateFlags, WindowExt};

/// The label that `capabilities/window.json` grants its permissions to.
const LABEL: &str = "main";

/// Where Tauri serves the embedded UI, as scheme and host.
const ORIGIN: (&str, &str) = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };

const REMEMBERED: StateFlags = StateFlags::SIZE.union(StateFlags::POSITION).union(StateFlags::MAXIMIZED);

/// It is still to be shown.
pub fn open(shell: &tauri::App, home: Option<&Path>) -> tauri::Result<WebviewWindow> {
    // The plugin joins the name to a folder of its own, which an absolute path replaces.
    let frame = home.and_then(|home| Some(std::path::absolute(home.join("window.json")).ok()?.to_str()?.to_owned()));
    if let Some(frame) = &frame {
        let plugin = tauri_plugin_window_state::Builder::new().with_filename(frame).with_state_flags(REMEMBERED);
        shell.handle().plugin(plugin.skip_initial_state(LABEL).build())?;
    }

    let builder = WebviewWindowBuilder::new(shell, LABEL, WebviewUrl::default())
        .title("Lectern")
        .inner_size(1280.0, 800.0)
        .min_inner_size(900.0, 600.0)
        .prevent_overflow()
        .center()
        .visible(false)
        // Answers are written by a model that has read strangers' files: no link in one may take over the window.
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny);

    // The core makes the data folder, with the right permissions. If it could not, there is only an error to show.
    let storage =
        home.map(|home| home.join("webview")).filter(|folder| fs::create_dir(folder).is_ok() || folder.is_dir());
    let window = match storage {
        Some(folder) => builder.data_directory(folder),
        None => builder.incognito(true),
    }
    .build()?;

    follow_theme(&window)?;
    #[cfg(target_os = "linux")]
    steady_caret();
    if frame.is_some() {
        // Before it shows, so that it does not jump. If this fails it opens as it did the first time.
        _ = window.restore_state(REMEMBERED);
    }
    Ok(window)
}

/// Shows the window wherever it is: hidden, minimised or behind others.
pub fn bring_forward(shell: &AppHandle) {
    if let Some(window) = shell.get_webview_window(LABEL) {
        _ = (window.show(), window.unminimize(), window.set_focus());
    }
}

/// Puts a hidden window among the desktop's open ones, where it can be found without being in the way.
pub fn minimise_if_hidden(shell: &AppHandle) {
    if let Some(window) = shell.get_webview_window(LABEL).filter(|window| !window.is_visible().unwrap_or(false)) {
        _ = (window.show(), window.minimize());
    }
}

fn is_own_page(url: &Url) -> bool {
    url.host_str().is_some_and(|host| (url.scheme(), host) == ORIGIN) && url.port().is_none()
}

/// Colours what shows before the first paint and during a resize, which would otherwise flash white in the dark.
fn follow_theme(window: &WebviewWindow) -> tauri::Result<()> {
    let themed = window.clone();
    window.on_window_event(move |event| {
        if let WindowEvent::ThemeChanged(theme) = event {
            _ = themed.set_background_color(Some(backdrop(*theme)));
        }
    });
    window.set_background_color(Some(backdrop(window.theme()?)))
}

/// GTK's own caret comes to rest after some seconds. WebKit's would blink, and so redraw, for as long as it is left.
/// Told not to blink at all, it wakes at every frame, so it is told to blink once a day.
#[cfg(target_os = "linux")]
fn steady_caret() {
    use gtk::prelude::GtkSettingsExt;

    if let Some(settings) = gtk::Settings::default() {
        settings.set_gtk_cursor_blink(true);
        settings.set_gtk_cursor_blink_time(24 * 60 * 60 * 1000);
    }
}

/// `--backdrop` in `ui/src/shell/theme.css`.
fn backdrop(theme: Theme) -> Color {
    match theme {
        Theme::Dark => Color(0x10, 0x10, 0x12, 0xff),
        _ => Color(0xf6, 0xf6, 0xf8, 0xff),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn may_open(url: &str) -> bool {
        is_own_page(&url.parse().unwrap())
    }

    #[test]
    fn the_window_loads_the_embedded_ui() {
        let (scheme, host) = ORIGIN;
        assert!(may_open(&format!("{scheme}://{host}")));
        assert!(may_open(&format!("{scheme}://{host}/index.html#settings")));
    }

    #[test]
    fn the_window_loads_nothing_else() {
        for url in [
            "https://example.com/",
            "http://localhost/",
            "http://tauri.localhost:8080/",
            "http://tauri.localhost.example.com/",
            "file:///home/student/notes.html",
            "data:text/html,hello",
        ] {
            assert!(!may_open(url), "{url}");
        }
    }
}
