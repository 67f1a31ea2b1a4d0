//! A server's refusal, and the words and figures in it.

use lectern_types::Overflow;
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::answer::{items_of, text_of};

// The phrases that precede the window's size and the prompt's size in an overflow message.
const BEFORE_WINDOW: &[&str] = &[
    "\"n_ctx\":",
    "maximum context length is",
    "maximum prompt length is",
    "maximum model length of",
    "number of tokens allowed",
    "context length of only",
    "available context size",
    "configured limit of",
    "tokens >",
];
const BEFORE_PROMPT: &[&str] = &[
    "\"n_prompt_tokens\":",
    "messages resulted in",
    "your request has",
    "input token count",
    "prompt is too long:",
    "exceed context limit:",
];

pub(crate) struct Refusal {
    pub status: Option<u16>,
    pub headers: HeaderMap,
    /// Its JSON, or else its text as a string.
    pub body: Value,
}

impl Refusal {
    /// An error inside a stream that began with status 200. Its code, if that is a number, is the real status.
    pub fn in_event(event: &Value) -> Option<Self> {
        let bare = if event["type"] == "error" { event } else { &Value::Null };
        let places = [&event["error"], &event["choices"][0]["error"], &event["response"]["error"], bare];
        let body = places.into_iter().find(|place| place.is_object() || !text_of(place).is_empty())?.clone();
        let status = body["code"].as_u64().and_then(|code| code.try_into().ok());
        Some(Self { status, headers: HeaderMap::new(), body })
    }

    /// How long to wait before a retry: from a header, from Gemini's `RetryInfo`, or from the message.
    pub fn wait_seconds(&self) -> Option<u32> {
        let header = |name| self.headers.get(name)?.to_str().ok()?.trim().parse::<f64>().ok();
        let details = items_of(self.error().get("details").unwrap_or(&Value::Null));
        let seconds = (header("retry-after-ms").map(|milliseconds| milliseconds / 1e3))
            .or_else(|| header("retry-after"))
            .or_else(|| details.iter().find_map(|detail| duration(detail["retryDelay"].as_str()?)))
            .or_else(|| {
                ["try again in ", "retry in "].iter().find_map(|lead| duration(self.text().split_once(lead)?.1))
            });
        seconds.filter(|seconds| *seconds >= 0.0).map(|seconds| seconds.ceil() as u32)
    }

    pub fn overflow(&self) -> Overflow {
        let text = self.text();
        Overflow { window: figure_after(&text, BEFORE_WINDOW), prompt_tokens: figure_after(&text, BEFORE_PROMPT) }
    }

    /// The part that is meant for people. A proxy's HTML page has none worth quoting.
    pub fn message(&self) -> String {
        // OpenRouter says only "Provider returned error", and passes on that provider's own reply.
        let passed_on = self.error()["metadata"]["raw"].as_str().map(crate::events::parsed_or_text);
        let body = passed_on.as_ref().unwrap_or(&self.body);
        match message_in(body) {
            Some(message) if message.starts_with('<') => String::new(),
            Some(message) => message.to_owned(),
            None if body.is_null() => String::new(),
            None => body.to_string(),
        }
    }

    fn error(&self) -> &Value {
        let body = self.body.get(0).unwrap_or(&self.body);
        body.get("error").unwrap_or(body)
    }

    /// The whole body, in lower case.
    pub fn text(&self) -> String {
        self.body.to_string().replace("\\\"", "\"").to_lowercase()
    }
}

fn message_in(json: &Value) -> Option<&str> {
    match json {
        Value::String(message) => Some(message),
        Value::Array(errors) => message_in(errors.first()?),
        Value::Object(fields) => ["message", "error", "detail"].iter().find_map(|name| message_in(fields.get(*name)?)),
        _ => None,
    }
}

/// The number that follows the first of these leads that has one.
pub(crate) fn figure_after(text: &str, leads: &[&str]) -> Option<usize> {
    leads.iter().find_map(|lead| {
        let after = text.split_once(lead)?.1.trim_start_matches([' ', '(']);
        let figure = after.split(|c: char| !c.is_ascii_digit() && c != ',').next()?;
        figure.replace(',', "").parse().ok()
    })
}

/// The seconds that the text begins with: `37s`, `1m2.5s`, `820ms`, `20 seconds`.
fn duration(text: &str) -> Option<f64> {
    let (figure, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let rest = rest.trim_start();
    let (unit, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let seconds = match unit {
        "ms" => 1e-3,
        "s" | "second" | "seconds" => 1.0,
        "m" | "minute" | "minutes" => 60.0,
        "h" | "hour" | "hours" => 3600.0,
        _ => return None,
    };
    Some(figure.parse::<f64>().ok()? * seconds + duration(rest).unwrap_or(0.0))
}
