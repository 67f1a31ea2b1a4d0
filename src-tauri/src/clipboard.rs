//! Copying text. The page's own clipboard API needs a recent click, and a prompt may take longer than that to build.

/// Not async, so Tauri runs it on the main thread, as GTK requires.
#[cfg(target_os = "linux")]
#[tauri::command]
pub fn copy_text(text: String) {
    gtk::Clipboard::get(&gtk::gdk::SELECTION_CLIPBOARD).set_text(&text);
}

#[cfg(not(target_os = "linux"))]
#[tauri::command]
pub fn copy_text(text: String) -> Result<(), String> {
    arboard::Clipboard::new().and_then(|mut clipboard| clipboard.set_text(text)).map_err(|cause| cause.to_string())
}

/// Hands the copied text to the desktop's clipboard manager, so that it can still be pasted after Lectern quits.
#[cfg(target_os = "linux")]
pub fn keep_after_exit() {
    gtk::Clipboard::get(&gtk::gdk::SELECTION_CLIPBOARD).store();
}
