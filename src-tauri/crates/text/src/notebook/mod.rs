//! Jupyter notebooks, in formats 4 and 3.

mod damage;
mod embedded;
mod output;
mod terminal;

use lectern_types::{Division, Unsendable};
use serde_json::Value;

use crate::parts::numbered;

const CONFLICT: &str =
    "[This notebook has an unresolved merge conflict. The cells that differ on its other side come last.]\n";
const DAMAGED: &str = "[This notebook is not valid JSON. What could be read of it follows.]\n";

pub fn text(json: &str) -> Result<String, Unsendable> {
    let (notice, notebook, other_side) = match (serde_json::from_str(json), damage::conflict_sides(json)) {
        (Ok(notebook), _) => ("", notebook, Value::Null),
        (_, Some([ours, theirs])) => (CONFLICT, damage::salvage(&ours), damage::salvage(&theirs)),
        (_, None) => (DAMAGED, damage::salvage(json), Value::Null),
    };
    let (ours, theirs) = (cells(&notebook).ok_or(Unsendable::Broken)?, cells(&other_side).unwrap_or_default());
    if ours.is_empty() && theirs.is_empty() && !notice.is_empty() {
        return Err(Unsendable::Broken);
    }
    let known: std::collections::HashSet<_> = ours.iter().map(|cell| source(cell)).collect();
    let differing = theirs.iter().filter(|cell| !known.contains(&source(cell)));
    let part = |cell: &Value, side: &str| (Some(format!("{}{side}", kind(cell))), body(cell));
    let theirs = differing.map(|cell| part(cell, ", from the other side of the conflict"));
    let parts = ours.iter().map(|cell| part(cell, "")).chain(theirs);
    Ok(format!("{notice}{}", numbered(Division::Cell, parts)))
}

fn cells(notebook: &Value) -> Option<Vec<&Value>> {
    match notebook["cells"].as_array() {
        Some(cells) => Some(cells.iter().collect()),
        None => Some(notebook["worksheets"].as_array()?.iter().flat_map(|sheet| list(&sheet["cells"])).collect()),
    }
}

fn kind(cell: &Value) -> &'static str {
    match cell["cell_type"].as_str() {
        Some("code") => "code",
        Some("markdown" | "heading") => "markdown",
        _ => "raw",
    }
}

fn source(cell: &Value) -> String {
    joined(cell.get("source").unwrap_or(&cell["input"]))
}

fn body(cell: &Value) -> String {
    let source = source(cell);
    match (kind(cell), cell["level"].as_u64()) {
        ("markdown", Some(level)) => format!("{} {source}", "#".repeat(level.clamp(1, 6) as usize)),
        ("markdown", None) => embedded::without_images(&source),
        _ => format!("{}\n{}", embedded::without_data(&source).trim_end(), output::text(list(&cell["outputs"]))),
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A notebook stores text as one string or as a list of lines.
fn joined(value: &Value) -> String {
    value.as_str().map_or_else(|| list(value).iter().filter_map(Value::as_str).collect(), str::to_owned)
}
