//! The days and times that a site generator fills into its pages from its settings and data.

use std::collections::{BTreeMap, HashMap};

use lectern_types::file_name;

use crate::dates::Reading;
use crate::paths::stem;

/// By the names that a page asks for.
pub type Values = BTreeMap<String, String>;

pub struct Site<'a>(HashMap<String, &'a str>);

impl<'a> Site<'a> {
    /// Of two files that give one name, the first decides.
    pub fn of(readings: impl DoubleEndedIterator<Item = (&'a str, &'a Reading)>) -> Self {
        let values = readings.rev().flat_map(|(path, reading)| {
            reading.values.iter().filter_map(move |(key, value)| Some((name(path, key)?, value.as_str())))
        });
        Self(values.collect())
    }

    pub fn values_for(&self, page: &Reading) -> Values {
        page.asks.iter().filter_map(|name| Some((name.clone(), (*self.0.get(name)?).to_owned()))).collect()
    }
}

/// What a page calls the value at `key` in a file.
fn name(path: &str, key: &str) -> Option<String> {
    if let Some((_, within)) = stem(path).split_once("_data/") {
        return Some(format!("site.data.{}.{key}", within.replace('/', ".")));
    }
    match file_name(stem(path)) {
        "_variables" | "_quarto" | "params" => Some(key.to_owned()),
        "_config" => Some(format!("site.{key}")),
        "mkdocs" => key.strip_prefix("extra.").map(str::to_owned),
        "config" | "hugo" => key.strip_prefix("params.").map(str::to_owned),
        _ => None,
    }
}
