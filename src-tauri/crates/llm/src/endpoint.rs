//! Where a model is served.

use lectern_types::{Code, Error, ProviderKind, Result, Secret};
use url::{Host, Url};

/// A provider's server, and the key for it.
#[derive(Clone, Debug)]
pub struct Server {
    pub kind: ProviderKind,
    /// The address before the API's own paths, such as `/chat/completions`.
    pub base_url: String,
    pub key: Option<Secret>,
}

impl Server {
    /// The key without the spaces and line break that copying brings along. An empty key is no key.
    pub(crate) fn usable_key(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.expose().trim()).filter(|key| !key.is_empty())
    }
}

/// A model on its server.
#[derive(Clone, Debug)]
pub struct Endpoint {
    pub server: Server,
    pub model: String,
    /// The window that the prompt was made for. Ollama loads the model with it.
    pub window: Option<usize>,
    /// The most that the model can write. This and the figures below are in its own tokens.
    pub longest_answer: Option<usize>,
    /// An estimate of the prompt.
    pub prompt_tokens: usize,
    /// What the prompt's budget has kept free for the answer.
    pub answer_room: Option<usize>,
}

/// Tidies a server's address as typed: `localhost:11434` may become `http://localhost:11434/v1`.
pub fn address(kind: ProviderKind, typed: &str) -> Result<String> {
    parse(kind, typed).map(String::from)
}

/// As [`address`], for one that will be stored and shown, and so may hold no key.
pub fn public_address(kind: ProviderKind, typed: &str) -> Result<String> {
    let url = parse(kind, typed)?;
    let names_a_key = |name: &str| ["key", "token", "secret"].iter().any(|word| name.ends_with(word));
    if url.query_pairs().any(|(name, _)| names_a_key(&name.to_lowercase())) {
        return Err(invalid("The address holds a key, which would be stored and shown with it.")
            .hint("Leave that part out, and give the API key separately."));
    }
    Ok(url.into())
}

/// Whether the server is on this computer.
pub fn is_local(base_url: &str) -> bool {
    Url::parse(base_url).is_ok_and(|url| is_loopback(&url))
}

pub(crate) fn parse(kind: ProviderKind, typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let read = |text: &str| Url::parse(text).map_err(|_| invalid("That is not the address of a model server."));
    let mut url = if typed.contains("://") {
        read(typed)?
    } else {
        // A server that is reached by IP address or on loopback has no certificate.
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
    url.set_path(&match (kind, path.as_str()) {
        // Guides give Ollama's address with the path of its OpenAI-compatible API.
        (ProviderKind::Ollama, path) => format!("{}/api", path.trim_end_matches("/v1").trim_end_matches("/api")),
        (ProviderKind::Gemini, "") => "/v1beta".to_owned(),
        (ProviderKind::OpenRouter, "") => "/api/v1".to_owned(),
        (_, "") => "/v1".to_owned(),
        (_, path) => path.to_owned(),
    });
    url.set_fragment(None);
    Ok(url)
}

/// `0.0.0.0` counts, since that is the address servers print as they start.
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
