//! `lectern model` and `lectern host`.

use lectern_app::App;
use lectern_types::{ModelSettings, Result, grouped};

use crate::args::{HostCommand, ModelCommand};
use crate::output::Output;

/// Each prints the model that is stored afterwards.
pub fn model(app: &App, command: ModelCommand, output: Output) -> Result<()> {
    match command {
        ModelCommand::Set { base_url, model, window } => {
            app.set_model(Some(ModelSettings { base_url, model, window }))?
        }
        ModelCommand::Clear => app.set_model(None)?,
        ModelCommand::Show => {}
    }
    let stored = app.model()?;
    output.result(&stored, || match &stored {
        Some(it) => format!("{} at {}, with a window of {} tokens", it.model, it.base_url, grouped(it.window)),
        None => "No model is set up.".to_owned(),
    })
}

/// The JSON of each is the list of hosts that are trusted afterwards.
pub fn host(app: &App, command: HostCommand, output: Output) -> Result<()> {
    let done = match command {
        HostCommand::Trust { host } => Some(app.trust_host(host.clone()).map(|()| format!("Trusted {host}."))?),
        HostCommand::Remove { host } => {
            Some(app.distrust_host(host.clone()).map(|()| format!("No longer trusting {host}."))?)
        }
        HostCommand::List => None,
    };
    let hosts = app.trusted_hosts()?;
    output.result(&hosts, || done.unwrap_or_else(|| hosts.join("\n")))
}
