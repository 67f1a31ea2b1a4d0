//! `lectern log`, and what a run of the command writes there.

use lectern_app::Environment;
use lectern_app::log::{self, OrLog};
use lectern_types::Result;
use serde_json::json;

use crate::output::Output;

pub fn print_path(environment: &Environment, output: Output) -> Result<()> {
    let path = log::path(environment).display().to_string();
    output.result(&json!({ "path": path }), || path.clone())
}

/// Logs the start and the failure of a command that has been parsed. Its arguments may be secret, so only its name is.
pub fn around<T>(environment: Environment, command: impl FnOnce(Environment) -> Result<T>) -> Result<T> {
    let name = std::env::args_os().skip(1).find(|argument| !argument.as_encoded_bytes().starts_with(b"-"));
    log::start(&environment, "command", name.as_ref().and_then(|name| name.to_str()));
    let done = command(environment);
    done.as_ref().map_err(Clone::clone).or_log("finish the command");
    done
}
