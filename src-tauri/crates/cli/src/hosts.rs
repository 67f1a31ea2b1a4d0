//! `lectern host`.

use lectern_app::App;
use lectern_types::Result;
use serde_json::json;

use crate::args::HostCommand;
use crate::output::{Output, table};

/// The JSON of each is what is known about hosts afterwards.
pub fn run(app: &App, command: HostCommand, output: Output) -> Result<()> {
    let done = match command {
        HostCommand::Trust { host, fingerprint } => {
            app.repos.trust_host(host.clone(), fingerprint)?;
            Some(format!("Trusted {host}."))
        }
        HostCommand::Remove { host } => {
            app.repos.remove_host(host.clone())?;
            Some(format!("No longer trusting {host}."))
        }
        HostCommand::List => None,
    };
    let settings = app.settings()?;
    output.result(&json!({ "trusted": settings.trusted_hosts, "keys": settings.host_keys }), || {
        let trusted = settings.trusted_hosts.iter().map(|host| [host.clone(), "trusted".to_owned()]);
        let keys = settings.host_keys.iter().map(|key| [key.host.clone(), key.fingerprint.clone()]);
        done.unwrap_or_else(|| table(trusted.chain(keys)))
    })
}
