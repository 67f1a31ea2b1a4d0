//! What a server's refusal means. Servers agree on neither statuses nor codes, so their words are searched too.

use lectern_types::{Code, Overflow};
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::answer::{items_of, text_of};

const NO_CREDIT: &[&str] = &[
    "insufficient_quota",
    "credit balance is too low",
    "insufficient credits",
    "insufficient balance",
    "credits are depleted",
];
const RATE_LIMIT: &[&str] = &["rate limit", "rate_limit", "too many requests", "quota", "resource_exhausted"];
const DAILY: &[&str] = &["perday", "per day", "per-day", "per_day", "daily"];
const BAD_KEY: &[&str] = &[
    "invalid_api_key",
    "api_key_invalid",
    "api key not valid",
    "valid api key",
    "incorrect api key",
    "api key expired",
    "authentication_error",
];
const MODERATED: &[&str] = &["requires moderation", "content_filter", "content_policy_violation"];
const OVERLOADED: &[&str] = &["overloaded", "high demand", "loading model", "server busy"];
const OVERFLOW: &[&str] = &[
    "context_length",
    "context length",
    "context_size",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "prompt too long",
    "maximum number of tokens",
    "maximum prompt length",
    "maximum model length",
];
const NO_TOOLS: &[&str] = &[
    "does not support tool",
    "support tool use",
    "tools is not supported",
    "tools are not supported",
    "tool calling is not supported",
    "tool use is not supported",
    "function calling is not enabled",
    "function calling is not supported",
    "does not support function calling",
    "tools param requires",
    "enable-auto-tool-choice",
    "unsupported param: tools",
    "request argument supplied: tools",
];
const NO_SUCH_MODEL: &[&str] =
    &["model_not_found", "model not found", "invalid model", "not a valid model", "unknown model", "no models loaded"];

// The words that stand before each figure of an overflow.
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
const BEFORE_PROMPT: &[&str] =
    &["\"n_prompt_tokens\":", "messages resulted in", "your request has", "input token count", "prompt is too long:"];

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

    pub fn code(&self) -> Code {
        let text = self.text();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let status = self.status.unwrap_or(0);
        // A limit on tokens a minute is worded much like an overflow, so it is ruled out first.
        let limited = status == 429 || says(RATE_LIMIT);
        match status {
            _ if status == 402 || says(NO_CREDIT) => Code::NoCredit,
            _ if limited && (says(DAILY) || self.has_no_allowance()) => Code::QuotaSpent,
            _ if limited => Code::RateLimited,
            _ if says(MODERATED) => Code::Blocked,
            _ if matches!(status, 401 | 403) || says(BAD_KEY) => Code::ModelAuthFailed,
            _ if status == 413 || says(OVERFLOW) => Code::ContextOverflow,
            _ if says(NO_TOOLS) => Code::NoTools,
            _ if matches!(status, 503 | 529) || says(OVERLOADED) => Code::Overloaded,
            _ if status == 404 || says(NO_SUCH_MODEL) => Code::ModelNotFound,
            _ => Code::ModelFailed,
        }
    }

    /// Gemini's way to say that a model is not on the student's plan at all.
    pub fn has_no_allowance(&self) -> bool {
        figure_after(&self.text(), &["limit:"]) == Some(0)
    }

    /// The prompt alone is more than a minute's allowance, so no wait will help.
    pub fn is_beyond_a_minute(&self) -> bool {
        self.message().starts_with("Request too large")
    }

    /// From a header, from Gemini's `RetryInfo`, or from the message, which is all that a stream has.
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

    /// All of it, in lower case.
    fn text(&self) -> String {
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
fn figure_after(text: &str, leads: &[&str]) -> Option<usize> {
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
