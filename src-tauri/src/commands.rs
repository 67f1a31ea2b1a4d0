//! The UI's two ways into the core. Both reject with a [`lectern_types::Error`].
//!
//! This crate is not optimised, so replies and events, which can be large, become JSON in other crates.

use std::sync::{Arc, Mutex, PoisonError};

use lectern_app::{App, Command};
use lectern_types::{Code, Error, Result};
use tauri::State;
use tauri::async_runtime::spawn_blocking;
use tauri::ipc::{Channel, Response};

/// The core, or why it could not be opened.
pub struct Opened(pub Mutex<Result<Arc<App>>>);

impl Opened {
    pub fn app(&self) -> Result<Arc<App>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, app: Arc<App>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Ok(app);
    }
}

#[tauri::command]
pub async fn call(opened: State<'_, Opened>, command: Command) -> Result<Response> {
    let app = opened.app()?;
    blocking(move || command.run(&app).map(Response::new)).await
}

#[tauri::command]
pub async fn subscribe(opened: State<'_, Opened>, events: Channel<Response>) -> Result<()> {
    let app = opened.app()?;
    // Sending fails only once the page is gone, and the next page starts from the whole state.
    blocking(move || app.subscribe(move |event| _ = event.to_json().map(|json| events.send(Response::new(json))))).await
}

/// Gives `work` a thread of its own, as a pull may take minutes and other commands must not queue behind it.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    spawn_blocking(work).await.unwrap_or_else(|panic| {
        Err(Error::new(Code::Internal, format!("Lectern ran into a bug: {panic}."))
            .hint("Try again. If it keeps happening, restart Lectern and report this message."))
    })
}

#[cfg(test)]
mod tests {
    use tauri::async_runtime::block_on;

    use super::*;

    #[test]
    fn a_panic_becomes_an_internal_error_that_quotes_it() {
        let error = block_on(blocking::<()>(|| panic!("no such turn"))).unwrap_err();

        assert_eq!(error.code, Code::Internal);
        assert!(error.message.contains("no such turn"), "{error}");
    }
}
