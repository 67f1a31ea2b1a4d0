//! Logging out and Ctrl-C quit as closing the window does, so that a half-streamed answer is kept.

use std::{io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use tauri::AppHandle;

pub fn quit_on_request(shell: AppHandle) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    thread::spawn(move || {
        let mut requests = signals.forever();
        if requests.next().is_some() {
            shell.exit(0);
        }
        // A second signal ends the process at once.
        if let Some(signal) = requests.next() {
            _ = emulate_default_handler(signal);
        }
    });
    Ok(())
}
