//! Requests to one server, as blocking calls that a cancel ends.

use std::pin::pin;
use std::time::Duration;

use lectern_types::{Cancel, Code, Error, ProviderKind, Result};
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, RequestBuilder, Response};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};
use url::Url;

use crate::endpoint::{self, Server, is_loopback};
use crate::events::parsed_or_text;
use crate::failure::{Asked, Failures, Refusal};
use crate::limits::{Limit, values_spelled};

/// Some firewalls refuse a request that has none.
const USER_AGENT: &str = concat!("Lectern/", env!("CARGO_PKG_VERSION"));
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// How often a wait for the server checks for a cancel.
const TICK: Duration = Duration::from_millis(25);

pub(crate) struct Http<'a> {
    pub failures: Failures<'a>,
    base: Url,
    client: Client,
    cancel: &'a Cancel,
    /// `None` only during `drop`.
    runtime: Option<Runtime>,
}

impl<'a> Http<'a> {
    /// The server may be silent for as long as `timeout` at a time. A request for its list asks no model.
    pub fn new(server: &'a Server, asked: Option<Asked<'a>>, timeout: Duration, cancel: &'a Cancel) -> Result<Self> {
        let failed = |cause: String| Error::new(Code::Internal, format!("Could not set up a connection: {cause}."));
        let base = endpoint::parse(server.kind, &server.base_url)?;
        let client = Client::builder()
            .default_headers(headers(server)?)
            .user_agent(USER_AGENT)
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(timeout)
            // A redirect would carry the key and the student's files to a server that they did not name.
            .redirect(reqwest::redirect::Policy::none());
        let client = if is_loopback(&base) { client.no_proxy() } else { client };
        let client = client.build().map_err(|cause| failed(cause.to_string()))?;
        let runtime = Builder::new_current_thread().enable_all().build().map_err(|cause| failed(cause.to_string()))?;
        Ok(Self { failures: Failures::new(server, asked, &base), base, client, cancel, runtime: Some(runtime) })
    }

    /// The address of one of the API's paths.
    pub fn url(&self, path: &str, query: &[(&str, &str)]) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{path}", self.base.path()));
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        url
    }

    pub fn get(&self, path: &str, query: &[(&str, &str)]) -> Result<Value> {
        self.whole(Limit::Reply, self.send(self.client.get(self.url(path, query)))?)
    }

    pub fn post(&self, url: Url, body: &Value) -> Result<Response> {
        self.send(self.client.post(url).header(CONTENT_TYPE, "application/json").body(body.to_string()))
    }

    /// The next bytes of a reply, or nothing at its end.
    pub fn chunk(&self, response: &mut Response) -> Result<Option<Vec<u8>>> {
        let chunk = self.wait(response.chunk())?.map_err(|cause| self.failures.broken(&cause))?;
        Ok(chunk.map(Vec::from))
    }

    /// All of a reply: its JSON, or else its text as a string.
    pub fn whole(&self, limit: Limit, mut response: Response) -> Result<Value> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.chunk(&mut response)? {
            bytes.extend(chunk);
            limit.check(bytes.len())?;
        }
        let text = String::from_utf8_lossy(&bytes);
        Limit::Values.check(values_spelled(&text)).map(|()| parsed_or_text(&text))
    }

    fn send(&self, request: RequestBuilder) -> Result<Response> {
        // Its timers must be made inside the runtime.
        let response = self.wait(async { request.send().await })?.map_err(|cause| self.failures.broken(&cause))?;
        if response.status().is_success() {
            return Ok(response);
        }
        let status = Some(response.status().as_u16());
        let headers = response.headers().clone();
        tracing::warn!(status, "a model server refused");
        // The status says enough where the body breaks off, or never does.
        let body = self.whole(Limit::Complaint, response).unwrap_or_default();
        self.cancel.check()?;
        Err(self.failures.refused(&Refusal { status, headers, body }))
    }

    /// Runs the future until it is done or the request is cancelled.
    fn wait<T>(&self, future: impl Future<Output = T>) -> Result<T> {
        self.runtime.as_ref().expect("a runtime until the drop").block_on(async {
            let mut future = pin!(future);
            loop {
                self.cancel.check()?;
                if let Ok(output) = tokio::time::timeout(TICK, &mut future).await {
                    return Ok(output);
                }
            }
        })
    }
}

impl Drop for Http<'_> {
    fn drop(&mut self) {
        // Dropping the runtime would wait for a name look-up that hangs.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// The key goes in a header, never in the address, which proxies log.
fn headers(server: &Server) -> Result<HeaderMap> {
    let mut headers = HeaderMap::new();
    if server.kind == ProviderKind::Anthropic {
        headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
    }
    let Some(key) = server.usable_key() else { return Ok(headers) };
    let (name, value) = match server.kind {
        ProviderKind::Gemini => (HeaderName::from_static("x-goog-api-key"), key.to_owned()),
        ProviderKind::Anthropic => (HeaderName::from_static("x-api-key"), key.to_owned()),
        _ => (AUTHORIZATION, format!("Bearer {key}")),
    };
    let mut value = HeaderValue::try_from(value).ok().filter(|_| key.is_ascii()).ok_or_else(|| {
        Error::new(Code::ModelAuthFailed, "The API key holds characters that no key has.")
            .hint("Copy the key again from its provider.")
    })?;
    value.set_sensitive(true);
    headers.insert(name, value);
    Ok(headers)
}
