//! The providers' wire formats. Each writes a request and reads one event at a time, and does no I/O.

mod completions;

use lectern_types::{ProviderKind, ToolCall};
use serde_json::Value;

use crate::answer::Answer;
use crate::endpoint::Endpoint;
use crate::request::Request;

pub(crate) struct Format {
    pub write: fn(&Endpoint, &Request<'_>) -> Post,
    pub read: fn(&Value, &mut Answer),
}

pub(crate) struct Post {
    pub path: String,
    pub query: &'static [(&'static str, &'static str)],
    pub body: Value,
}

pub(crate) fn of(_: ProviderKind) -> Format {
    completions::FORMAT
}

/// A call's arguments, to send back. Servers refuse a history in which they are no object, even if their own model
/// wrote them so; the call's result tells it what was wrong.
fn arguments(call: &ToolCall) -> Value {
    Value::Object(call.arguments.as_object().cloned().unwrap_or_default())
}
