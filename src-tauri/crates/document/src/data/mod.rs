//! The values of YAML, TOML and JSON.

pub(crate) mod front_matter;
pub(crate) mod toml;
pub(crate) mod yaml;

/// How many keys of a map a lookup searches, which bounds the work for each placeholder.
const MOST_KEYS: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    /// Where it begins. For a value in a map, that is its key's line.
    pub line: usize,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Any single value, as it is written. A null is empty.
    Text(String),
    List(Vec<Data>),
    /// In the order of the file.
    Map(Vec<(String, Data)>),
}

impl Data {
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Empty unless it is a map.
    pub fn entries(&self) -> &[(String, Self)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// The value at a dotted path, such as `labs.0.due`.
    pub fn get(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |data, step| match &data.value {
            Value::List(items) => items.get(step.parse::<usize>().ok()?),
            _ => data.entries().iter().take(MOST_KEYS).rfind(|(key, _)| key == step).map(|(_, value)| value),
        })
    }
}
