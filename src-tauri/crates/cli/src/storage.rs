//! `lectern storage` and `lectern limits`.

use indicatif::HumanBytes;
use lectern_app::App;
use lectern_types::{Limits, Result, grouped};
use serde_json::json;

use crate::args::{LimitArgs, StorageCommand};
use crate::output::{Output, table};

pub fn run(app: &App, command: Option<StorageCommand>, output: Output) -> Result<()> {
    let size = |bytes: usize| HumanBytes(bytes as u64).to_string();
    if let Some(StorageCommand::Clean) = command {
        let freed = app.clean_up()?;
        return output.result(&json!({ "freed_bytes": freed }), || format!("Freed {}.", size(freed)));
    }
    let storage = app.storage()?;
    output.result(&storage, || {
        let clones = storage.clones.iter().map(|clone| {
            let note = if clone.deleted {
                " (deleted node)"
            } else if clone.global {
                ""
            } else {
                " (node)"
            };
            [size(clone.bytes), format!("{}{note}", clone.alias), clone.url.clone()]
        });
        let files = [
            (storage.cache_bytes, "cache.db"),
            (storage.database_bytes, "lectern.db"),
            (storage.models_bytes, "models"),
        ];
        let files = files.map(|(bytes, name)| [size(bytes), name.to_owned(), String::new()]);
        format!("{}\n{}", storage.folder, table(&clones.chain(files).collect::<Vec<_>>()))
    })
}

/// Sets those that are given, and prints them all.
pub fn limits(app: &App, given: &LimitArgs, output: Output) -> Result<()> {
    let was = app.settings()?.limits;
    let limits = Limits {
        received_mib: given.received_mib.unwrap_or(was.received_mib),
        files: given.files.unwrap_or(was.files),
        depth: given.depth.unwrap_or(was.depth),
        file_mib: given.file_mib.unwrap_or(was.file_mib),
        stall_seconds: given.stall_seconds.unwrap_or(was.stall_seconds),
    };
    app.set_limits(limits)?;
    given.unused_days.map_or(Ok(()), |days| app.set_unused_days(days))?;
    let mut fields = json!(limits);
    fields["unused_days"] = app.settings()?.unused_days.into();
    output.result(&fields, || {
        let row = |(name, value): (&String, &serde_json::Value)| {
            [format!("--{}", name.replace('_', "-")), grouped(value.as_u64().unwrap_or(0) as usize)]
        };
        table(&fields.as_object().into_iter().flatten().map(row).collect::<Vec<_>>())
    })
}
