//! `lectern storage` and `lectern limits`.

use indicatif::HumanBytes;
use lectern_app::{App, KeptClone, LimitsEdit};
use lectern_types::{Code, Error, RepoId, Result, counted, grouped};
use serde_json::json;

use crate::args::{LimitArgs, StorageCommand};
use crate::asking::unlocking;
use crate::backups;
use crate::output::{Output, table, warning};

pub fn run(app: &App, command: Option<StorageCommand>, output: Output) -> Result<()> {
    match command {
        None => show(app, output),
        Some(StorageCommand::Clean) => {
            let cleaned = app.repos.clean_up()?;
            cleaned.kept.iter().for_each(warn_of_kept);
            output.result(&cleaned, || format!("Freed {}.", size(cleaned.freed_bytes)))
        }
        Some(StorageCommand::Free { clone, force }) => {
            let repo = find_clone(app, &clone)?;
            unlocking(app, || {
                let Some(kept) = app.repos.free_clone(repo, force)? else { return Ok(()) };
                Err(Error { message: why_kept(&kept), ..kept.why }.hint("To delete it all the same, add --force."))
            })?;
            output.result(&json!({ "id": repo }), || format!("Deleted the clone of {clone}."))
        }
        Some(StorageCommand::Relist { clone }) => {
            let alias = app.repos.relist_clone(find_clone(app, &clone)?)?;
            output.result(&json!({ "alias": alias }), || format!("Added it. Mention it as @git:{alias}"))
        }
        Some(StorageCommand::Backup { if_due }) => backups::back_up(app, if_due, output),
        Some(StorageCommand::Restore { .. }) => unreachable!("it is answered before the database is opened"),
    }
}

pub fn warn_of_kept(kept: &KeptClone) {
    warning(&format!("{} To delete it all the same, run: lectern storage free {} --force", why_kept(kept), kept.repo));
}

fn why_kept(kept: &KeptClone) -> String {
    format!("Kept the clone of {}, which may be the last copy. {}", kept.alias, kept.why)
}

fn find_clone(app: &App, name: &str) -> Result<RepoId> {
    let mut clones = app.repos.storage()?.clones;
    clones.retain(|clone| clone.alias.to_lowercase() == name.to_lowercase() || clone.repo.to_string() == name);
    match &clones[..] {
        [only] => Ok(only.repo),
        [] => Err(Error::new(Code::NotFound, format!("No clone is called {name}.")).hint("See: lectern storage")),
        _ => Err(Error::invalid(format!("Several clones are called {name}."))
            .hint("Give its id, which `lectern storage` lists.")),
    }
}

fn size(bytes: usize) -> String {
    HumanBytes(bytes as u64).to_string()
}

fn show(app: &App, output: Output) -> Result<()> {
    let storage = app.repos.storage()?;
    output.result(&storage, || {
        let clones = storage.clones.iter().map(|clone| {
            let note = match (clone.deleted, clone.global) {
                (true, _) => " (not listed)",
                (false, true) => "",
                (false, false) => " (node)",
            };
            [size(clone.bytes), format!("{}{note}", clone.alias), clone.url.clone(), clone.repo.to_string()]
        });
        let files = [
            (storage.cache_bytes, "cache.db"),
            (storage.database_bytes, "lectern.db"),
            (storage.models_bytes, "models"),
        ];
        let files = files.map(|(bytes, name)| [size(bytes), name.to_owned(), String::new(), String::new()]);
        let backups = storage.backups.iter().map(|backup| &backup.made_at).max().map(|newest| {
            let bytes = storage.backups.iter().map(|backup| backup.bytes).sum();
            [size(bytes), counted(storage.backups.len(), "backup"), format!("the newest from {newest}"), String::new()]
        });
        let damaged = storage.damaged.iter().map(|folder| format!("A damaged database is kept in {folder}\n"));
        let rows = table(clones.chain(files).chain(backups));
        format!("{}\n{rows}{}", storage.folder, damaged.collect::<String>())
    })
}

/// Sets those that are given, and prints them all.
pub fn limits(app: &App, given: &LimitArgs, output: Output) -> Result<()> {
    let LimitArgs { received_mib, files, depth, file_mib, stall_seconds, unused_days } = *given;
    let edit = LimitsEdit { received_mib, files, depth, file_mib, stall_seconds, unused_days };
    if edit != LimitsEdit::default() {
        app.repos.edit_limits(edit)?;
    }
    let settings = app.settings()?;
    let mut fields = json!(settings.limits);
    fields["unused_days"] = settings.unused_days.into();
    output.result(&fields, || {
        let row = |(name, value): (&String, &serde_json::Value)| {
            [format!("--{}", name.replace('_', "-")), grouped(value.as_u64().unwrap_or(0) as usize)]
        };
        table(fields.as_object().into_iter().flatten().map(row))
    })
}
