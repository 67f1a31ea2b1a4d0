//! Recovery from a damaged database. These commands run without the core, and then open it.

use lectern_app::{App, Damage, Environment, Recovery};
use lectern_types::Result;
use tauri::{Manager, State, WebviewWindow};

use crate::commands::{Opened, blocking};
use crate::{background, outside_writes};

/// The environment that the core opens in, or why there is no data folder.
pub struct ProcessEnvironment(pub Result<Environment>);

#[tauri::command]
pub async fn damage(environment: State<'_, ProcessEnvironment>) -> Result<Damage> {
    let environment = environment.0.clone()?;
    blocking(move || App::damage(&environment)).await
}

/// The page loads itself again afterwards.
#[tauri::command]
pub async fn recover(window: WebviewWindow, environment: State<'_, ProcessEnvironment>, way: Recovery) -> Result<()> {
    let environment = environment.0.clone()?;
    blocking(move || {
        let home = environment.home.clone();
        let opened = window.state::<Opened>();
        let app = match App::recover(environment.clone(), way) {
            Ok((app, _)) => app,
            // The command has mended it meanwhile.
            Err(error) if error.code == lectern_types::Code::InvalidInput => App::open(environment)?,
            Err(error) => return Err(error),
        };
        if opened.app().is_err() {
            opened.set(app.clone());
            background::start(window.app_handle(), app.clone());
            outside_writes::watch(&window, app, &home);
        }
        Ok(())
    })
    .await
}
