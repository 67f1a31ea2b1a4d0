//! Makes genai send exactly the request that we mean.

use std::time::Duration;

use genai::adapter::AdapterKind;
use genai::chat::{ChatMessage, ChatOptions, ChatRequest};
use genai::resolver::AuthData;
use genai::{Client, Headers, ModelIden, ServiceTarget};
use lectern_types::{Code, Error, Message, Result, Role};
use serde_json::json;
use url::Url;

use crate::endpoint::{Endpoint, is_loopback};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// A local model on a CPU says nothing while it reads the prompt, and a long prompt takes it many minutes.
const STALL_TIMEOUT: Duration = Duration::from_secs(20 * 60);

/// genai rewrites a model's name: it drops a `namespace::`, turns a `-high` or `-max` into a reasoning effort, and adds
/// fields for the names it knows. So it gets this one, and the real name is put into the finished body.
const NEUTRAL_MODEL: &str = "model";

pub(crate) fn client(base: &Url) -> Result<Client> {
    let failed = |cause: String| Error::new(Code::Internal, format!("Could not set up a connection: {cause}."));
    // A redirect would carry the student's files to a server that they did not name.
    let http = reqwest::Client::builder().connect_timeout(CONNECT_TIMEOUT).redirect(reqwest::redirect::Policy::none());
    let http = if is_loopback(base) { http.no_proxy() } else { http };
    let http = http.build().map_err(|cause| failed(cause.to_string()))?;
    Client::builder().with_reqwest(http).build().map_err(|cause| failed(cause.to_string()))
}

/// Overriding the request is genai's only way to send no `Authorization` header, and it stops any look-up of a key in
/// the environment.
pub(crate) fn target(endpoint: &Endpoint, base: &Url) -> Result<ServiceTarget> {
    let headers = match endpoint.usable_key() {
        None => Headers::default(),
        Some(key) if key.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
            Headers::from(("Authorization", format!("Bearer {key}")))
        }
        Some(_) => {
            return Err(Error::new(Code::ModelAuthFailed, "The API key holds characters that no key has.")
                .hint("Copy the key again from its provider."));
        }
    };
    let mut url = base.clone();
    url.set_path(&format!("{}/chat/completions", base.path()));
    Ok(ServiceTarget {
        endpoint: genai::resolver::Endpoint::from_owned(base.as_str()),
        auth: AuthData::RequestOverride { url: url.into(), headers },
        model: ModelIden::new(AdapterKind::OpenAI, NEUTRAL_MODEL),
    })
}

pub(crate) fn chat(messages: &[Message]) -> ChatRequest {
    let convert = |Message { role, text }: &Message| match role {
        Role::System => ChatMessage::system(text),
        Role::User => ChatMessage::user(text),
        Role::Assistant => ChatMessage::assistant(text),
    };
    ChatRequest::new(messages.iter().map(convert).collect())
}

pub(crate) fn options(endpoint: &Endpoint) -> ChatOptions {
    ChatOptions::default()
        .with_extra_body(json!({ "model": endpoint.model }))
        .with_capture_usage(true)
        .with_stream_header_timeout(STALL_TIMEOUT)
        .with_stream_read_timeout(STALL_TIMEOUT)
}
