//! The daily backup, `lectern storage backup` and `lectern storage restore`.

use std::process::{Command, Stdio};

use lectern_app::{App, Damage, Environment, Erased, Recovery};
use lectern_types::{Code, Error, Result};
use serde_json::json;

use crate::output::{Output, warning};

/// A database up to this size is copied and checked before anyone notices.
const QUICKLY_COPIED: usize = 4 << 20;

/// For when a command has printed its result. A large database is left to a process of its own, which outlives this one.
pub fn back_up_if_due(app: &App, environment: &Environment) {
    let Some(bytes) = app.bytes_due_for_backup() else { return };
    let in_background = || {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["storage", "backup", "--if-due"]);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    };
    if (bytes <= QUICKLY_COPIED || in_background().is_err())
        && let Err(error) = app.back_up_if_due()
    {
        let error = with_recovery_hint(error, environment);
        warning(&format!("Today's backup could not be made. {error} {}", error.hint));
    }
}

pub fn back_up(app: &App, if_due: bool, output: Output) -> Result<()> {
    let backup = if if_due {
        app.back_up_if_due().and_then(|()| Ok(app.repos.storage()?.backups.into_iter().next()))?
    } else {
        app.back_up()?
    };
    output.result(&json!({ "backup": backup }), || match &backup {
        Some(backup) => format!("Backed up to {}", backup.path),
        None => "There is nothing to back up yet.".to_owned(),
    })
}

pub fn restore(environment: Environment, afresh: bool, as_it_is: bool, output: Output) -> Result<()> {
    let way = match (afresh, as_it_is) {
        (true, _) => Recovery::Afresh,
        (_, true) => Recovery::AsItIs,
        _ => Recovery::Backup,
    };
    let (_, recovered) = App::recover(environment.clone(), way).map_err(|error| match error.code {
        Code::NotFound => error.hint(AFRESH),
        _ => with_recovery_hint(error, &environment),
    })?;
    output.result(&recovered, || match (&recovered.backup, &recovered.damaged) {
        (Some(backup), Some(folder)) => {
            format!("Put back the backup from {}. The damaged database is in {folder}", backup.made_at)
        }
        (None, Some(folder)) => format!("Started with an empty database. The damaged one is in {folder}"),
        _ => "Going on with the database as it is. It gets no backup while it is damaged.".to_owned(),
    })
}

const AFRESH: &str = "To start with an empty database, run: lectern storage restore --afresh";

/// Adds the commands that lead on from a damaged database.
pub fn with_recovery_hint(error: Error, environment: &Environment) -> Error {
    let damage = (error.code == Code::DataDamaged).then(|| App::damage(environment));
    let Some(Ok(Damage { backup, partly_readable })) = damage else { return error };
    let mut ways = vec![match backup {
        Some(backup) => format!("To put back the backup from {}, run: lectern storage restore", backup.made_at),
        None => format!("There is no sound backup. {AFRESH}"),
    }];
    if partly_readable {
        ways.push("To go on with what can still be read, run: lectern storage restore --as-it-is".to_owned());
    }
    error.hint(format!("It has been left as it is. {}", ways.join("\n")))
}

pub fn warn_of_remains(erased: &Erased) {
    if let Some(folder) = &erased.may_remain_in {
        warning(&format!("The damaged database in {folder} may still hold it. Delete that folder to be sure."));
    }
}
