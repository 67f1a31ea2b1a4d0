//! The log, as the UI reaches it. None of this needs the core, so it works when that could not be opened.

use std::path::PathBuf;

use lectern_types::{Error, Result};
use tauri::State;

/// Where the log is, or why there is no data folder.
pub struct LogPath(pub Result<PathBuf>);

#[tauri::command]
pub fn log_path(path: State<'_, LogPath>) -> Result<String> {
    Ok(path.0.clone()?.display().to_string())
}

/// The page names no file, so it can have no other opened.
#[tauri::command(async)]
pub fn open_log(path: State<'_, LogPath>) -> Result<()> {
    let path = path.0.clone()?;
    tauri_plugin_opener::open_path(&path, None::<&str>)
        .map_err(|cause| Error::io("open", &path, cause).hint("It is plain text, which any editor opens."))
}

#[tauri::command(async)]
pub fn log_page_error(message: String, stack: String) {
    lectern_app::log::page_error(&message, &stack);
}
