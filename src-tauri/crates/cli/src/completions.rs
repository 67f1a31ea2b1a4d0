//! `lectern completions`.

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use lectern_types::Result;
use serde_json::json;

use crate::args::Cli;
use crate::output::Output;

pub fn print(shell: Shell, output: Output) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_hints(Cli::command()), "lectern", &mut script);
    let script = String::from_utf8_lossy(&script);
    output.result(&json!({ "shell": shell.to_string(), "script": script }), || script.to_string())
}

fn with_hints(command: Command) -> Command {
    command.mut_args(with_hint).mut_subcommands(with_hints)
}

/// Goes by what `--help` calls the value. With no hint, a shell offers files for an alias or a number too.
fn with_hint(argument: Arg) -> Arg {
    if !argument.get_action().takes_values() || !argument.get_possible_values().is_empty() {
        return argument;
    }
    let hint = match argument.get_value_names().and_then(<[_]>::first).map(|name| name.as_str()) {
        Some("FILE" | "PATH") => ValueHint::FilePath,
        Some("FOLDER" | "URL|FOLDER") => ValueHint::DirPath,
        _ => ValueHint::Other,
    };
    argument.value_hint(hint)
}
