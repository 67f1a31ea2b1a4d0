//! Reading a ledger from a file, and finding what it adds to the stored one.

use std::collections::{HashMap, HashSet};

use lectern_types::{Error, Result, clipped, one_line};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::ledger::{Change, Ledger, Node};
use crate::statement::{brief, key};

const LISTS: [&str; 4] = ["nodes", "edges", "events", "corrections"];
const SHAPE: &str = r#"A ledger is an object with the lists "nodes", "edges" and "events"."#;

pub fn parse(text: &str) -> Result<Ledger> {
    let all: Value = serde_json::from_str(text).map_err(|cause| refusal(format!("it is not JSON: {cause}"), SHAPE))?;
    if LISTS.iter().all(|list| all.get(list).is_none()) {
        return Err(refusal("it has no nodes, edges or events".to_owned(), SHAPE));
    }
    // Other fields are passed over, unless one looks like a missing list under a wrong name.
    let is_stray = |(name, value): &(&String, &Value)| value.get(0).is_some() && !LISTS.contains(&name.as_str());
    let stray = all.as_object().into_iter().flatten().find(is_stray);
    if let Some(((name, _), missing)) = stray.zip(LISTS[..3].iter().find(|list| all.get(list).is_none())) {
        return Err(refusal(format!("it has an unknown list, {}, and no {missing:?}", quoted(name)), SHAPE));
    }
    let timed = "A time has a date, a time of day and an offset, as in 2026-02-01T10:00:00Z.";
    Ok(Ledger {
        nodes: list(&all, "nodes", r#"A node is like {"id": "n1", "statement": "…", "kind": "truth"}."#)?,
        edges: list(&all, "edges", r#"An edge is like {"from": "n1", "to": "n2", "type": "requires"}."#)?,
        events: list(&all, "events", &format!(r#"An event has a "node", a "kind" and a time, "at". {timed}"#))?,
        corrections: list(&all, "corrections", timed)?,
    })
}

fn list<T: DeserializeOwned>(all: &Value, name: &str, hint: &str) -> Result<Vec<T>> {
    let entry = |(at, value): (usize, &Value)| {
        if !value.is_object() {
            return Err(refusal(format!("{name}[{at}] is not an object"), hint));
        }
        T::deserialize(value).map_err(|cause| {
            let cause = clipped(&cause.to_string(), 240);
            refusal(format!("{name}[{at}] is wrong: {cause}, in {}", clipped(&value.to_string(), 160)), hint)
        })
    };
    match &all[name] {
        Value::Null => Ok(Vec::new()),
        Value::Array(entries) => entries.iter().enumerate().map(entry).collect(),
        _ => Err(refusal(format!("{name:?} is not a list"), SHAPE)),
    }
}

/// The entries of `file` that `stored` lacks. If one of them cannot be added, none is.
pub fn additions(stored: &Ledger, file: &Ledger) -> Result<Ledger> {
    let mut nodes: HashMap<&str, &Node> = stored.nodes.iter().map(|node| (node.id.as_str(), node)).collect();
    let mut new = Ledger::default();
    for (at, node) in file.nodes.iter().enumerate() {
        if one_line(&node.statement).is_empty() {
            return Err(refusal(format!("nodes[{at}], {}, has an empty statement", quoted(&node.id)), ""));
        }
        match nodes.insert(&node.id, node) {
            None => new.nodes.push(node.clone()),
            Some(known) if known.kind == node.kind && key(&known.statement) == key(&node.statement) => {}
            Some(known) => {
                let held = brief(&known.statement, 80);
                let cause =
                    format!("nodes[{at}] has the id {}, which belongs to another node, “{held}”", quoted(&node.id));
                return Err(refusal(cause, "Give it an id of its own, here and in its edges and events."));
            }
        }
    }

    let ends = file.edges.iter().enumerate().flat_map(|(at, edge)| [&edge.from, &edge.to].map(|id| ("edges", at, id)));
    let answered = file.events.iter().enumerate().map(|(at, event)| ("events", at, &event.node));
    let corrected = file.corrections.iter().enumerate().flat_map(|(at, correction)| {
        let other = match &correction.change {
            Change::Merge { into: other } | Change::Link { to: other, .. } => Some(other),
            _ => None,
        };
        other.into_iter().chain([&correction.node]).map(move |id| ("corrections", at, id))
    });
    if let Some((list, at, id)) =
        ends.chain(answered).chain(corrected).find(|(.., id)| !nodes.contains_key(id.as_str()))
    {
        return Err(refusal(format!("{list}[{at}] names the node {}, and there is none with that id", quoted(id)), ""));
    }
    let blank = |change: &Change| matches!(change, Change::Restate { statement } if one_line(statement).is_empty());
    if let Some(at) = file.corrections.iter().position(|correction| blank(&correction.change)) {
        return Err(refusal(format!("corrections[{at}] has an empty statement"), ""));
    }

    let mut edges: HashSet<_> = stored.edges.iter().collect();
    new.edges = file.edges.iter().filter(|edge| edges.insert(*edge)).cloned().collect();
    let mut events: HashSet<_> = stored.events.iter().map(|event| (&event.node, event.kind, event.at)).collect();
    new.events = file.events.iter().filter(|it| events.insert((&it.node, it.kind, it.at))).cloned().collect();
    let mut corrections: HashSet<_> = stored.corrections.iter().collect();
    new.corrections = file.corrections.iter().filter(|correction| corrections.insert(*correction)).cloned().collect();
    Ok(new)
}

fn quoted(name: &str) -> String {
    format!("{:?}", clipped(name, 80))
}

fn refusal(cause: String, hint: &str) -> Error {
    Error::invalid(format!("Nothing was imported, because {cause}.")).hint(hint)
}
