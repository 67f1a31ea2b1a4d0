//! Lectern's window. It holds no rule of its own: it carries commands to `lectern-app`, and events back.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod background;
mod clipboard;
mod commands;
mod log;
mod notifications;
mod outside_writes;
mod recovery;
mod second_launch;
#[cfg(unix)]
mod signals;
mod staying_open;
mod tray;
mod window;

use std::process::ExitCode;
use std::sync::Mutex;

use lectern_app::log::OrLog;
use lectern_app::{App, Environment};
use tauri::{Manager, RunEvent};

fn main() -> tauri::Result<ExitCode> {
    if let Some(done) = lectern_app::serve_extraction() {
        return Ok(done);
    }
    // The window opens even when the core does not: it is the only place where a student will read the reason.
    let environment = Environment::of_process().map(|environment| Environment { stays_open: true, ..environment });
    let home = environment.as_ref().ok().map(|environment| environment.home.clone());
    let opened = environment.clone().and_then(|environment| {
        lectern_app::log::start(&environment, "window", None);
        App::open(environment)
    });
    opened.clone().or_log("open the data folder");

    let mut context = tauri::generate_context!();
    let shell = tauri::Builder::default()
        // First, since a second launch ends here.
        .plugin(second_launch::hand_over(&mut context, home.as_deref()))
        .plugin(staying_open::plugin())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_opener::init())
        .manage(commands::Opened(Mutex::new(opened.clone())))
        .manage(recovery::ProcessEnvironment(environment))
        .invoke_handler(tauri::generate_handler![
            clipboard::copy_text,
            commands::call,
            commands::subscribe,
            log::log_path,
            log::open_log,
            log::log_page_error,
            recovery::damage,
            recovery::recover
        ])
        .build(context)?;

    #[cfg(unix)]
    signals::quit_on_request(shell.handle().clone())?;

    if let Ok(app) = &opened {
        background::start(shell.handle(), app.clone());
    }
    let window = window::open(&shell, home.as_deref()).inspect_err(|cause| tracing::error!(%cause, "no window"))?;
    if !opened.as_deref().is_ok_and(staying_open::starts_hidden) {
        window.show()?;
    }
    staying_open::hide_when_closed(&window);
    let webview = tauri::webview_version().ok();
    tracing::info!(webview, "opened the window");
    if let (Ok(app), Some(home)) = (&opened, &home) {
        outside_writes::watch(&window, app.clone(), home);
    }

    shell.run(|shell, event| {
        #[cfg(target_os = "macos")]
        if let RunEvent::Reopen { .. } = event {
            window::bring_forward(shell);
        }
        let RunEvent::Exit = event else { return };
        #[cfg(target_os = "linux")]
        clipboard::keep_after_exit();
        if let Ok(app) = shell.state::<commands::Opened>().app() {
            app.shut_down();
            tracing::info!("quit");
        }
    });
    Ok(ExitCode::SUCCESS)
}
