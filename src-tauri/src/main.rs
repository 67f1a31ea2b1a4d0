//! Lectern's window. It holds no rule of its own: it carries commands to `lectern-app`, and events back.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod housekeeping;
mod notifications;
mod outside_writes;
mod second_launch;
#[cfg(unix)]
mod signals;
mod tray;
mod window;

use std::process::ExitCode;

use lectern_app::{App, Environment};
use tauri::RunEvent;

fn main() -> tauri::Result<ExitCode> {
    if let Some(done) = lectern_app::serve_extraction() {
        return Ok(done);
    }
    // The window opens even when the core does not: it is the only place where a student will read the reason.
    let environment = Environment::of_process();
    let home = environment.as_ref().ok().map(|environment| environment.home.clone());
    let opened: commands::Opened = environment.and_then(App::open);

    let mut context = tauri::generate_context!();
    let shell = tauri::Builder::default()
        // First, since a second launch ends here.
        .plugin(second_launch::hand_over(&mut context, home.as_deref()))
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_opener::init())
        .manage(opened.clone())
        .invoke_handler(tauri::generate_handler![commands::call, commands::subscribe])
        .build(context)?;

    #[cfg(unix)]
    signals::quit_on_request(shell.handle().clone())?;

    let window = window::open(&shell, home.as_deref())?;
    if let Ok(app) = &opened {
        outside_writes::watch(&window, app.clone());
        notifications::deliver(shell.handle(), app);
        tray::show(shell.handle(), app.clone());
        housekeeping::start(app.clone());
    }

    shell.run(move |_, event| {
        if let (RunEvent::Exit, Ok(app)) = (event, &opened) {
            app.shut_down();
        }
    });
    Ok(ExitCode::SUCCESS)
}
