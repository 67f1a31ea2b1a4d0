//! The log, as the UI reaches it. None of this needs the core, so it works when that could not be opened.

use lectern_types::{Error, Result};
use tauri::State;

use crate::recovery::ProcessEnvironment;

#[tauri::command]
pub fn log_path(environment: State<'_, ProcessEnvironment>) -> Result<String> {
    Ok(lectern_app::log::path(&environment.0.clone()?).display().to_string())
}

/// Opens the log. The page passes no path, so it cannot have any other file opened.
#[tauri::command(async)]
pub fn open_log(environment: State<'_, ProcessEnvironment>) -> Result<()> {
    let path = lectern_app::log::path(&environment.0.clone()?);
    tauri_plugin_opener::open_path(&path, None::<&str>)
        .map_err(|cause| Error::io("open", &path, cause).hint("It is plain text, which any editor opens."))
}

#[tauri::command(async)]
pub fn log_page_error(message: String, stack: String) {
    lectern_app::log::page_error(&message, &stack);
}
