//! Words for the ways a request to a model fails.

use std::error::Error as StdError;
use std::iter;

use genai::webc::StreamTimeout;
use lectern_types::{Code, Error};
use serde_json::Value;
use url::{Position, Url};

use crate::endpoint::{Endpoint, is_loopback};

// Servers agree on neither statuses nor codes, so their words are searched too.
const RATE_LIMIT: &[&str] = &["rate limit", "rate_limit", "too many requests", "quota", "resource_exhausted"];
const BAD_KEY: &[&str] = &["invalid_api_key", "api key not valid", "valid api key", "incorrect api key"];
const OVERFLOW: &[&str] = &[
    "context_length",
    "context length",
    "context_size",
    "context size",
    "context window",
    "prompt is too long",
    "maximum number of tokens",
    "maximum prompt length",
    "maximum model length",
];
const NO_SUCH_MODEL: &[&str] =
    &["model_not_found", "model not found", "invalid model", "not a valid model", "unknown model", "no models loaded"];

const MAX_QUOTED_CHARS: usize = 600;
const CHECK_ADDRESS: &str = "Check the server's address, which usually ends in /v1.";

/// Makes the errors of one request. They name the server by its host alone and never hold the key.
pub(crate) struct Failures<'a> {
    endpoint: &'a Endpoint,
    host: &'a str,
    is_local: bool,
}

impl<'a> Failures<'a> {
    pub fn new(endpoint: &'a Endpoint, base: &'a Url) -> Self {
        Self { endpoint, host: &base[Position::BeforeHost..Position::AfterPort], is_local: is_loopback(base) }
    }

    pub fn explain(&self, cause: &genai::Error) -> Error {
        match cause {
            genai::Error::HttpError { status, body, .. } => self.refused(Some(status.as_u16()), body),
            // An error inside a stream that began with status 200 gives the real status as its code.
            genai::Error::ChatResponse { body, .. } => {
                self.refused(body["code"].as_u64().and_then(|code| code.try_into().ok()), &body.to_string())
            }
            genai::Error::WebStream { error, .. } => match error.downcast_ref() {
                Some(inner) => self.explain(inner),
                None => self.broken(error.as_ref()),
            },
            genai::Error::StreamParse { serde_error, .. } if serde_error.is_eof() => self.cut(),
            genai::Error::StreamParse { .. } => self.not_a_stream(),
            other => Error::new(Code::ModelFailed, self.quoting("The request failed", &other.to_string())),
        }
    }

    pub fn cut(&self) -> Error {
        Error::new(Code::StreamCut, format!("{} broke off before the answer was finished.", self.host))
            .hint(if self.is_local { "Check that the server is still running, then try again." } else { "Try again." })
    }

    pub fn not_a_stream(&self) -> Error {
        Error::new(Code::ModelFailed, format!("{} replied, but not with a model's answer.", self.host))
            .hint(CHECK_ADDRESS)
    }

    pub fn filtered(&self) -> Error {
        Error::new(Code::ModelFailed, format!("The content filter of {} stopped the answer.", self.host))
            .hint("Word the question differently, or send other files.")
    }

    /// A failure of the connection, not of the request.
    fn broken(&self, cause: &(dyn StdError + 'static)) -> Error {
        if cause.is::<StreamTimeout>() {
            return Error::new(Code::Timeout, format!("{} has sent nothing for a long time.", self.host))
                .hint("Try again with fewer files, or with a smaller model.");
        }
        if !cause.downcast_ref::<reqwest::Error>().is_some_and(|error| error.is_connect() || error.is_request()) {
            return self.cut();
        }
        // Only the innermost cause says what happened; the outer ones quote the whole address.
        let root = iter::successors(Some(cause), |&error| error.source()).last().unwrap_or(cause);
        let message = self.quoting(&format!("Could not reach {}", self.host), &root.to_string());
        Error::new(Code::ModelUnreachable, message).hint(if self.is_local {
            "Start the model server, and check that it listens on that port."
        } else {
            "Check your connection and the server's address."
        })
    }

    fn refused(&self, status: Option<u16>, body: &str) -> Error {
        let Self { host, endpoint, .. } = self;
        let lower = body.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
        let unauthorised = matches!(status, Some(401 | 403)) || says(BAD_KEY);

        // A limit on tokens a minute is worded much like an overflow, so it is ruled out first.
        let (code, lead, hint) = if status == Some(429) || says(RATE_LIMIT) {
            let hint = "Wait a little and try again. If a quota is spent, check your plan or use another model.";
            (Code::RateLimited, format!("{host} is limiting your requests"), hint)
        } else if status == Some(402) {
            (Code::ModelFailed, format!("{host} asks for payment"), "Add credit there, or use another model.")
        } else if unauthorised && endpoint.usable_key().is_none() {
            (Code::ModelAuthFailed, format!("{host} needs an API key"), "Give Lectern a key for this server.")
        } else if unauthorised {
            let hint = "Check that the key is complete, has not expired, and may use this model.";
            (Code::ModelAuthFailed, format!("{host} refused the API key"), hint)
        } else if status == Some(413) || says(OVERFLOW) {
            let hint = "Set the window size to the one the server really uses, or send fewer files.";
            (Code::ContextOverflow, "The prompt is too long for the model".to_owned(), hint)
        } else if status == Some(404) || says(NO_SUCH_MODEL) {
            let hint = "Check the model's name, and the server's address, which usually ends in /v1.";
            (Code::ModelNotFound, format!("No model “{}” was found at {host}", endpoint.model), hint)
        } else {
            let lead = match status {
                Some(status) => format!("{host} answered with an error (HTTP {status})"),
                None => format!("{host} reported an error"),
            };
            let wrong_address = matches!(status, Some(300..400 | 405));
            (Code::ModelFailed, lead, if wrong_address { CHECK_ADDRESS } else { "Try again, or use another model." })
        };
        Error::new(code, self.quoting(&lead, &server_message(body))).hint(hint)
    }

    /// `lead: words`, on one line of bounded length, without the key: some servers echo it.
    fn quoting(&self, lead: &str, words: &str) -> String {
        let words = self.endpoint.usable_key().map_or_else(|| words.to_owned(), |key| words.replace(key, "[key]"));
        let is_gap = |c: char| c.is_whitespace() || c.is_control();
        let line = words.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        match line.char_indices().nth(MAX_QUOTED_CHARS) {
            Some((end, _)) => format!("{lead}: {}…", &line[..end]),
            None if line.is_empty() => format!("{lead}."),
            None => format!("{lead}: {line}"),
        }
    }
}

/// The part of an error's body that is meant for people. A proxy's HTML page has none worth quoting.
fn server_message(body: &str) -> String {
    match serde_json::from_str(body) {
        Ok(json) => message_in(&json).unwrap_or(body).to_owned(),
        Err(_) if body.trim_start().starts_with('<') => String::new(),
        Err(_) => body.to_owned(),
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
