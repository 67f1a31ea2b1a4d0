//! The values of YAML, TOML and JSON.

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
