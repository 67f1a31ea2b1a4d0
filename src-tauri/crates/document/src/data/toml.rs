//! TOML. Its parser bounds the depth.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::source::Source;
use crate::{Data, Malformed, Value};

pub(crate) fn read(text: &str) -> Result<Data, Malformed> {
    let source = Source::new(text, 1);
    let table = DeTable::parse(text).map_err(|error| Malformed {
        reason: "it is not valid TOML".to_owned(),
        line: source.line(error.span().map_or(0, |bytes| bytes.start)),
    })?;
    Ok(Data { line: 1, value: map(table.get_ref(), &source) })
}

/// Leaves out what is not valid.
pub(crate) fn read_leniently(text: &str, first_line: usize) -> Data {
    let table = DeTable::parse_recoverable(text).0;
    Data { line: first_line, value: map(table.get_ref(), &Source::new(text, first_line)) }
}

fn map(table: &DeTable<'_>, source: &Source) -> Value {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let entries = entries.into_iter();
    Value::Map(entries.map(|(key, it)| (key.get_ref().to_string(), data(it, key.span().start, source))).collect())
}

fn data(value: &Spanned<DeValue<'_>>, start: usize, source: &Source) -> Data {
    let value = match value.get_ref() {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Array(items) => Value::List(items.iter().map(|it| data(it, it.span().start, source)).collect()),
        DeValue::Table(table) => map(table, source),
        _ => Value::Text(source.text().get(value.span()).unwrap_or_default().to_owned()),
    };
    Data { line: source.line(start), value }
}
