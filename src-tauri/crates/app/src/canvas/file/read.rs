//! From a file's bytes to its nodes and edges, or to an error that names the place.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use lectern_types::{Code, Error, Result, grouped};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{File, FileNode};

const LARGEST_MB: u64 = 200;
const MOST_ITEMS: usize = 5000;
/// Further out than this, a webview cannot draw a node where it is.
const FURTHEST: f64 = 10_000_000.0;

pub(super) fn read(path: &Path) -> Result<File> {
    let unreadable = |cause| Error::io("read", path, cause);
    let found = fs::metadata(path).map_err(unreadable)?;
    let parsed = if !found.is_file() {
        Err("it is not a file".to_owned())
    } else if found.len() > LARGEST_MB * 1_000_000 {
        Err(format!("it is larger than {LARGEST_MB} MB"))
    } else {
        parse(&fs::read(path).map_err(unreadable)?)
    };
    parsed.map_err(|cause| refused(path, &cause))
}

pub(super) fn refused(path: &Path, cause: &str) -> Error {
    let name = path.file_name().unwrap_or(path.as_os_str()).display();
    Error::new(Code::InvalidInput, format!("Could not import {name}: {}.", cause.trim_end_matches('.')))
        .hint("Nothing was changed. Lectern reads JSON Canvas files, as it and Obsidian write them.")
}

fn parse(bytes: &[u8]) -> std::result::Result<File, String> {
    let text = lectern_text::decode(bytes).ok_or("it is not text")?;
    if text.trim().is_empty() {
        return Err("it is empty".to_owned());
    }
    let value = serde_json::from_str(&text).map_err(|cause| format!("it is not valid JSON ({cause})"))?;
    // Both lists are optional, and an empty canvas is saved as `{}`.
    let mut top = match value {
        Value::Object(top) if top.is_empty() || top.contains_key("nodes") || top.contains_key("edges") => top,
        _ => return Err("it is JSON, but has no `nodes` or `edges`".to_owned()),
    };
    let file = File { nodes: list(&mut top, "node")?, edges: list(&mut top, "edge")? };
    let mut ids = HashSet::new();
    for (FileNode { id, x, y, .. }, number) in file.nodes.iter().zip(1..) {
        if !ids.insert(id) {
            return Err(format!("node {number} has the id {id:?}, as an earlier one does"));
        }
        if x.abs().max(y.abs()) > FURTHEST {
            return Err(format!("node {number} lies more than {} pixels out", grouped(FURTHEST as usize)));
        }
    }
    Ok(file)
}

fn list<T: DeserializeOwned>(top: &mut Map<String, Value>, noun: &str) -> std::result::Result<Vec<T>, String> {
    let items = match top.remove(&format!("{noun}s")) {
        None | Some(Value::Null) => Vec::new(),
        Some(Value::Array(items)) if items.len() <= MOST_ITEMS => items,
        Some(Value::Array(_)) => return Err(format!("it has more than {} {noun}s", grouped(MOST_ITEMS))),
        Some(_) => return Err(format!("`{noun}s` is not a list")),
    };
    let item = |(item, number): (Value, usize)| match item.is_object() {
        true => serde_json::from_value(item).map_err(|cause| format!("{noun} {number} is wrong ({cause})")),
        false => Err(format!("{noun} {number} is not an object")),
    };
    items.into_iter().zip(1..).map(item).collect()
}
