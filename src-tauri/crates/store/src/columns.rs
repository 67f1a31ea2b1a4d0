//! How values that SQLite has no type for are kept in its columns.

use std::io;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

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

pub(crate) fn decoded<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    row.get::<_, Encoded<T>>(column).map(|encoded| encoded.0)
}

/// A long text as its `zstd` column holds it.
pub(crate) fn packed(text: &str) -> io::Result<Vec<u8>> {
    zstd::bulk::compress(text.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL)
}

pub(crate) fn unpacked(column: &[u8]) -> io::Result<String> {
    String::from_utf8(zstd::decode_all(column)?).map_err(io::Error::other)
}
