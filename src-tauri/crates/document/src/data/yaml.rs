//! YAML, and JSON as the part of YAML that it is.

use std::collections::{HashMap, HashSet};

use regex::{Captures, regex};
use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::{Data, Malformed, Value};

const DEEPEST: usize = 64;
/// How many times its own size a file may copy through anchors and aliases.
const MOST_COPIES: usize = 32;

#[derive(Clone)]
struct Node {
    data: Data,
    /// Its bytes of text, and one for each value in it.
    size: usize,
    height: usize,
}

struct OpenNode {
    node: Node,
    anchor: usize,
    /// In a map, the key that waits for its value.
    key: Option<Data>,
}

#[derive(Default)]
struct Loader {
    open: Vec<OpenNode>,
    anchors: HashMap<usize, Node>,
    documents: Vec<Data>,
    /// How much may still be copied.
    allowance: usize,
}

/// `None` for a text without values. Several documents in one text are a list.
pub(crate) fn read(text: &str, first_line: usize) -> Result<Option<Data>, Malformed> {
    load(text, first_line, "YAML").or_else(|problem| load(&indented(text), first_line, "YAML").map_err(|_| problem))
}

/// Indents the further lines of a value in brackets or quotes. The standard asks for that, but site generators do not.
fn indented(text: &str) -> String {
    let mut whole = String::new();
    let (mut depth, mut quote, mut margin) = (0_usize, None, 0);
    for line in text.split_inclusive('\n') {
        let value = if depth > 0 || quote.is_some() {
            whole.push_str(&" ".repeat(margin));
            line
        } else {
            margin = (line.len() - line.trim_start_matches([' ', '-']).len() + 1).min(DEEPEST);
            regex!(r#"^[ -]*(?:[^:#"']*: +)?["'\[{]"#).find(line).map_or("", |found| &line[found.end() - 1..])
        };
        let mut last = ' ';
        for letter in value.chars() {
            match (quote, letter) {
                (Some(open), _) if open == letter && last != '\\' => quote = None,
                (None, '"' | '\'') if !last.is_alphanumeric() => quote = Some(letter),
                (None, '[' | '{') => depth += 1,
                (None, ']' | '}') => depth = depth.saturating_sub(1),
                (None, '#') if last == ' ' => break,
                _ => {}
            }
            last = letter;
        }
        whole.push_str(line);
    }
    whole
}

pub(crate) fn read_json(text: &str) -> Result<Option<Data>, Malformed> {
    // JSON escapes a rare character as two halves, which YAML refuses.
    let escape = regex!(r"\\\\|\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})");
    let joined = escape.replace_all(text, |found: &Captures<'_>| {
        let halves = found.iter().skip(1).flatten().filter_map(|half| u16::from_str_radix(half.as_str(), 16).ok());
        char::decode_utf16(halves).flatten().next().map_or_else(|| found[0].to_owned(), String::from)
    });
    load(&joined.replace('\t', " "), 1, "JSON")
}

fn load(text: &str, first_line: usize, language: &str) -> Result<Option<Data>, Malformed> {
    let last = text.lines().count().max(1);
    let in_file = |line: usize| first_line + line.clamp(1, last) - 1;
    let mut loader = Loader { allowance: MOST_COPIES * text.len(), ..Loader::default() };
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| Malformed {
            reason: format!("it is not valid {language}"),
            line: in_file(error.marker().line()),
        })?;
        let line = in_file(span.start.line());
        loader.take(event, line).map_err(|reason| Malformed { reason: reason.to_owned(), line })?;
    }
    let mut documents = loader.documents;
    documents.retain(|data| data.as_text() != Some(""));
    Ok(match &documents[..] {
        [first, _, ..] => Some(Data { line: first.line, value: Value::List(documents) }),
        _ => documents.pop(),
    })
}

impl Loader {
    fn take(&mut self, event: Event<'_>, line: usize) -> Result<(), &'static str> {
        let node = |value, size| Node { data: Data { line, value }, size, height: 1 };
        let open = |value, anchor| OpenNode { node: node(value, 1), anchor, key: None };
        match event {
            Event::SequenceStart(anchor, _) => self.open.push(open(Value::List(Vec::new()), anchor)),
            Event::MappingStart(anchor, _) => self.open.push(open(Value::Map(Vec::new()), anchor)),
            Event::SequenceEnd | Event::MappingEnd => {
                if let Some(OpenNode { mut node, anchor, .. }) = self.open.pop() {
                    merge(&mut node.data.value);
                    self.add(node, anchor)?;
                }
            }
            Event::Scalar(text, style, anchor, _) => {
                let is_null = style == ScalarStyle::Plain && matches!(&*text, "~" | "null" | "Null" | "NULL");
                let text = if is_null { String::new() } else { text.into_owned() };
                let size = text.len() + 1;
                self.add(node(Value::Text(text), size), anchor)?;
            }
            Event::Alias(anchor) => {
                let mut copy = self.anchors.get(&anchor).ok_or("a value in it holds itself")?.clone();
                self.pay_for(&copy)?;
                copy.data.line = line;
                self.add(copy, 0)?;
            }
            _ => {}
        }
        self.check_depth(0)
    }

    fn check_depth(&self, height: usize) -> Result<(), &'static str> {
        if self.open.len() + height > DEEPEST { Err("its values are nested too deeply") } else { Ok(()) }
    }

    fn pay_for(&mut self, copy: &Node) -> Result<(), &'static str> {
        self.allowance = self.allowance.checked_sub(copy.size).ok_or("its aliases repeat too much")?;
        Ok(())
    }

    /// An `anchor` of 0 is none.
    fn add(&mut self, node: Node, anchor: usize) -> Result<(), &'static str> {
        self.check_depth(node.height)?;
        if anchor > 0 {
            self.pay_for(&node)?;
            self.anchors.insert(anchor, node.clone());
        }
        let Some(parent) = self.open.last_mut() else {
            self.documents.push(node.data);
            return Ok(());
        };
        parent.node.size += node.size;
        parent.node.height = parent.node.height.max(node.height + 1);
        match (&mut parent.node.data.value, parent.key.take()) {
            (Value::List(items), _) => items.push(node.data),
            // A key that is no text is a placeholder without quotes, as in `title: {{ name }}`.
            (Value::Map(entries), Some(key)) => {
                entries.extend(key.as_text().map(|name| (name.to_owned(), Data { line: key.line, ..node.data })));
            }
            _ => parent.key = Some(node.data),
        }
        Ok(())
    }
}

/// Replaces the key `<<` by those entries of its maps that the map lacks.
fn merge(value: &mut Value) {
    let Value::Map(entries) = value else { return };
    let Some(at) = entries.iter().position(|(key, _)| key == "<<") else { return };
    let merged = entries.remove(at).1;
    let maps = if let Value::List(maps) = &merged.value { &maps[..] } else { std::slice::from_ref(&merged) };
    let mut keys: HashSet<String> = entries.iter().map(|(key, _)| key.clone()).collect();
    entries.extend(maps.iter().flat_map(Data::entries).filter(|(key, _)| keys.insert(key.clone())).cloned());
}
