//! Where a model is served.

use std::fmt;

use lectern_types::{Code, Error, Result};
use url::{Host, Url};

/// A model on an OpenAI-compatible server.
#[derive(Clone)]
pub struct Endpoint {
    /// The address before `/chat/completions`.
    pub base_url: String,
    pub model: String,
    pub key: Option<String>,
}

impl Endpoint {
    /// The key without the spaces and line break that copying brings along. An empty key is no key.
    pub(crate) fn usable_key(&self) -> Option<&str> {
        self.key.as_deref().map(str::trim).filter(|key| !key.is_empty())
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint").field("base_url", &self.base_url).field("model", &self.model).finish_non_exhaustive()
    }
}

/// Tidies a server's address as typed: `localhost:11434` becomes `http://localhost:11434/v1`.
pub fn base_url(typed: &str) -> Result<String> {
    parse(typed).map(String::from)
}

/// Whether the address is OpenAI's own, and so may be sent OpenAI's key.
pub fn is_openai(base_url: &str) -> bool {
    Url::parse(base_url.trim()).is_ok_and(|url| url.scheme() == "https" && url.host_str() == Some("api.openai.com"))
}

pub(crate) fn parse(typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let read = |text: &str| Url::parse(text).map_err(|_| invalid("That is not the address of a model server."));
    let mut url = if typed.contains("://") {
        read(typed)?
    } else {
        // A server that has no name has no certificate either.
        let plain = read(&format!("http://{typed}"))?;
        if plain.domain().is_none() || is_loopback(&plain) { plain } else { read(&format!("https://{typed}"))? }
    };
    if !matches!(url.scheme(), "http" | "https") {
        return Err(invalid("The address of a model server starts with https:// or http://."));
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err(invalid("The address holds a login, which would be stored and shown with it.")
            .hint("Leave out the part before the @, and give the API key separately."));
    }
    let path = url.path().trim_end_matches('/').trim_end_matches("/chat/completions").trim_end_matches('/').to_owned();
    url.set_path(if path.is_empty() { "/v1" } else { &path });
    url.set_fragment(None);
    Ok(url)
}

/// Whether the server is on this computer. `0.0.0.0` counts, since that is the address servers print as they start.
pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback() || address.is_unspecified(),
        None => false,
    }
}

fn invalid(message: &str) -> Error {
    Error::new(Code::InvalidUrl, message)
        .hint("Give an address such as http://localhost:11434/v1 or https://api.openai.com/v1.")
}
