//! One window for each data folder: a second launch brings the first forward, and ends.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use tauri::plugin::TauriPlugin;
use tauri::{Context, Wry};

use crate::{staying_open, window};

pub fn hand_over(context: &mut Context, home: Option<&Path>) -> TauriPlugin<Wry> {
    let mut hasher = DefaultHasher::new();
    home.map(|home| home.canonicalize().unwrap_or_else(|_| home.to_owned())).hash(&mut hasher);
    let name = format!("{}.h{:016x}", context.config().identifier, hasher.finish());
    // Only on Linux does the plugin take a name. Elsewhere it goes by the app's identifier, which the system knows the
    // app by, and which is therefore left alone for the usual data folder.
    if !cfg!(target_os = "linux") && env::var_os("LECTERN_HOME").is_some() {
        context.config_mut().identifier.clone_from(&name);
    }
    tauri_plugin_single_instance::Builder::new()
        .dbus_id(name)
        .callback(|shell, arguments, _| {
            // A desktop that restores its session may start Lectern twice at login.
            if !arguments.iter().any(|argument| argument == staying_open::AT_LOGIN) {
                window::bring_forward(shell);
            }
        })
        .build()
}
