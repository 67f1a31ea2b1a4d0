//! How structs map to rows, and how values that SQLite has no type for are kept in columns.

use std::io;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Row, RowIndex, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Columns by name, each with the value to write there.
pub(crate) type Values<'a> = Vec<(&'static str, Box<dyn ToSql + 'a>)>;

/// A struct with a column for each field. `columns!` implements it.
pub(crate) trait Columns: Sized {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self>;
    fn values(&self) -> Values<'_>;

    /// For a table that has a column more than the struct.
    fn values_with<'a>(&'a self, column: &'static str, value: impl Serialize + 'a) -> Values<'a> {
        let mut values = self.values();
        values.push((column, Box::new(Encoded(value))));
        values
    }
}

/// Lists a struct's fields, each with its column's name where that differs. `plain` fields have one of SQLite's own
/// types, and `encoded` ones are stored as [`Encoded`].
macro_rules! columns {
    ($struct:ty {
        $(plain: $($plain:ident $(= $plain_name:literal)?),*;)?
        encoded: $($encoded:ident $(= $encoded_name:literal)?),*;
    }) => {
        impl $crate::columns::Columns for $struct {
            fn read(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self> {
                let index = $crate::columns::indices(row);
                Ok(Self {
                    $($($plain: row.get(index(columns!($plain $($plain_name)?))?)?,)*)?
                    $($encoded: $crate::columns::decoded(row, index(columns!($encoded $($encoded_name)?))?)?,)*
                })
            }

            fn values(&self) -> $crate::columns::Values<'_> {
                vec![
                    $($((columns!($plain $($plain_name)?), Box::new(&self.$plain)),)*)?
                    $((columns!($encoded $($encoded_name)?), Box::new($crate::columns::Encoded(&self.$encoded))),)*
                ]
            }
        }
    };
    ($field:ident) => { stringify!($field) };
    ($field:ident $name:literal) => { $name };
}
pub(crate) use columns;

/// A value in its serde form: a bare string for ids, times and plain enums, NULL for `None`, and JSON for the rest.
pub(crate) struct Encoded<T>(pub T);

impl<T: Serialize> ToSql for Encoded<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let value =
            serde_json::to_value(&self.0).map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
        Ok(match value {
            Value::Null => rusqlite::types::Null.into(),
            Value::String(text) => text.into(),
            other => other.to_string().into(),
        })
    }
}

impl<T: DeserializeOwned> FromSql for Encoded<T> {
    fn column_result(column: ValueRef<'_>) -> FromSqlResult<Self> {
        let decoded = match column.as_str_or_null()? {
            None => serde_json::from_value(Value::Null),
            Some(json) if json.starts_with(['[', '{']) => serde_json::from_str(json),
            Some(text) => serde_json::from_value(text.into()),
        };
        decoded.map(Self).map_err(FromSqlError::other)
    }
}

/// Finds a row's columns by name. `Row::get` would ask SQLite for all the names again at each column.
pub(crate) fn indices<'a>(row: &'a Row<'_>) -> impl Fn(&str) -> rusqlite::Result<usize> + 'a {
    let names: Vec<_> = row.as_ref().column_names().collect();
    move |name| names.iter().position(|it| *it == name).ok_or_else(|| rusqlite::Error::InvalidColumnName(name.into()))
}

pub(crate) fn decoded<T: DeserializeOwned>(row: &Row<'_>, column: impl RowIndex) -> rusqlite::Result<T> {
    row.get::<_, Encoded<T>>(column).map(|encoded| encoded.0)
}

/// A long text as its `zstd` column holds it.
pub(crate) fn packed(text: &str) -> io::Result<Vec<u8>> {
    zstd::bulk::compress(text.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL)
}

pub(crate) fn unpacked(column: &[u8]) -> io::Result<String> {
    String::from_utf8(zstd::decode_all(column)?).map_err(io::Error::other)
}
