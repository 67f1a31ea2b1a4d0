//! From a file's bytes to its nodes and edges, or to an error that names the place.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use lectern_types::{Code, Error, Result, clipped, grouped};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{File, FileNode};
use crate::input::Input;

const MOST_ITEMS: usize = 5000;
/// Further out than this, a webview cannot draw a node where it is.
pub(super) const FURTHEST: f64 = 10_000_000.0;
/// In characters. A cause may quote the file.
const LONGEST_CAUSE: usize = 300;

pub(super) fn read(path: &Path) -> Result<File> {
    let unreadable = |cause| Error::io("read", path, cause);
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(refused(path, Error::invalid("it is not a file")));
    }
    let text = lectern_text::decode(&Input::Canvas.read(fs::File::open(path).map_err(unreadable)?)?);
    let text = text.ok_or_else(|| refused(path, Error::invalid("it is not text")))?;
    Input::Canvas.check_json(&text)?;
    parse(&text).map_err(|cause| refused(path, cause))
}

/// Whatever was wrong is `invalid-input`, unless it was a size.
pub(super) fn refused(path: &Path, cause: Error) -> Error {
    let name = path.file_name().unwrap_or(path.as_os_str()).display();
    let code = if cause.code == Code::TooLarge { cause.code } else { Code::InvalidInput };
    let cause = clipped(&format!("{}.", cause.message.trim_end_matches('.')), LONGEST_CAUSE);
    Error::new(code, format!("Could not import {name}: {cause}"))
        .hint("Nothing was changed. Lectern reads JSON Canvas files, as it and Obsidian write them.")
}

fn parse(text: &str) -> Result<File> {
    if text.trim().is_empty() {
        return Err(Error::invalid("it is empty"));
    }
    let value =
        serde_json::from_str(text).map_err(|cause| Error::invalid(format!("it is not valid JSON ({cause})")))?;
    // Both lists are optional, and an empty canvas is saved as `{}`.
    let mut top = match value {
        Value::Object(top) if top.is_empty() || top.contains_key("nodes") || top.contains_key("edges") => top,
        _ => return Err(Error::invalid("it is JSON, but has no `nodes` or `edges`")),
    };
    let file = File { nodes: list(&mut top, "node")?, edges: list(&mut top, "edge")? };
    let mut ids = HashSet::new();
    for (FileNode { id, x, y, .. }, number) in file.nodes.iter().zip(1..) {
        if !ids.insert(id) {
            return Err(Error::invalid(format!("node {number} has the id {id:?}, as an earlier one does")));
        }
        if x.abs().max(y.abs()) > FURTHEST {
            let furthest = grouped(FURTHEST as usize);
            return Err(Error::invalid(format!("node {number} lies more than {furthest} pixels out")));
        }
    }
    Ok(file)
}

fn list<T: DeserializeOwned>(top: &mut Map<String, Value>, noun: &str) -> Result<Vec<T>> {
    let items = match top.remove(&format!("{noun}s")) {
        None | Some(Value::Null) => Vec::new(),
        Some(Value::Array(items)) if items.len() <= MOST_ITEMS => items,
        Some(Value::Array(_)) => {
            return Err(Error::new(Code::TooLarge, format!("it is over the limit of {} {noun}s", grouped(MOST_ITEMS))));
        }
        Some(_) => return Err(Error::invalid(format!("`{noun}s` is not a list"))),
    };
    let item = |(item, number): (Value, usize)| match item.is_object() {
        true => {
            serde_json::from_value(item).map_err(|cause| Error::invalid(format!("{noun} {number} is wrong ({cause})")))
        }
        false => Err(Error::invalid(format!("{noun} {number} is not an object"))),
    };
    items.into_iter().zip(1..).map(item).collect()
}
