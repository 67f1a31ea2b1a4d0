//! `lectern model` and `lectern host`.

use lectern_app::App;
use lectern_types::{Code, Error, ModelSettings, Result, grouped};
use serde_json::json;

use crate::args::{HostCommand, ModelCommand};
use crate::asking::{secret_input, unlocking};
use crate::output::{Output, table};

pub fn model(app: &App, command: ModelCommand, output: Output) -> Result<()> {
    match command {
        ModelCommand::Set { base_url, model, window } => {
            app.set_model(Some(ModelSettings { base_url, model, window }))?
        }
        ModelCommand::Clear => app.set_model(None)?,
        ModelCommand::Key { base_url } => {
            let base_url = base_url.or(app.settings()?.model.map(|model| model.base_url)).ok_or_else(|| {
                Error::new(Code::NoModel, "No model is set up.").hint("Name the key's server with --base-url.")
            })?;
            let key = secret_input("Key")?;
            unlocking(app, || app.set_model_key(base_url.clone(), key.clone()))?;
            return output.result(&json!({ "base_url": base_url }), || format!("Stored the key for {base_url}."));
        }
        ModelCommand::Show => {}
    }
    let stored = app.settings()?.model;
    output.result(&stored, || match &stored {
        Some(it) => format!("{} at {}, with a window of {} tokens", it.model, it.base_url, grouped(it.window)),
        None => "No model is set up.".to_owned(),
    })
}

/// The JSON of each is what is known about hosts afterwards.
pub fn host(app: &App, command: HostCommand, output: Output) -> Result<()> {
    let done = match command {
        HostCommand::Trust { host, fingerprint } => {
            fingerprint.map_or(Ok(()), |fingerprint| app.confirm_host_key(host.clone(), fingerprint))?;
            app.trust_host(host.clone())?;
            Some(format!("Trusted {host}."))
        }
        HostCommand::Remove { host } => {
            let pinned = app.settings()?.host_keys.len();
            app.forget_host_key(host.clone())?;
            let had_key = app.settings()?.host_keys.len() < pinned;
            app.distrust_host(host.clone()).or_else(|error| if had_key { Ok(()) } else { Err(error) })?;
            Some(format!("No longer trusting {host}."))
        }
        HostCommand::List => None,
    };
    let settings = app.settings()?;
    output.result(&json!({ "trusted": settings.trusted_hosts, "keys": settings.host_keys }), || {
        let trusted = settings.trusted_hosts.iter().map(|host| [host.clone(), "trusted".to_owned()]);
        let keys = settings.host_keys.iter().map(|key| [key.host.clone(), key.fingerprint.clone()]);
        done.unwrap_or_else(|| table(&trusted.chain(keys).collect::<Vec<_>>()))
    })
}
