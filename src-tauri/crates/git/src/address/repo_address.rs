//! Where a repository lives, and the text that it is stored as.

use std::fmt;
use std::path::{Path, PathBuf};

use lectern_types::Result;
use url::{Position, Url};

use super::{Host, invalid, login};

/// A repository on a server, or a folder on this computer. It displays as text that [`RepoAddress::from_stored`] reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RepoAddress {
    Remote(Remote),
    /// An absolute, canonical path.
    Folder(PathBuf),
}

/// The address of a repository on a server. It has no room for a password or a token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote {
    scheme: Scheme,
    host: Host,
    /// As typed, less the slash after the host: some servers need a `.git` and others refuse one.
    path: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scheme {
    Https,
    Http,
    /// `ssh://user@host/path`
    Ssh {
        user: String,
    },
    /// `user@host:path`, where the path starts at the user's home folder.
    Scp {
        user: String,
    },
}

impl RepoAddress {
    /// The inverse of `Display`. It does not touch the disk, so a folder that has since gone is still a source.
    pub fn from_stored(text: &str) -> Result<Self> {
        if Path::new(text).is_absolute() {
            return Ok(Self::Folder(text.into()));
        }
        let (scheme, host, path) = split_stored(text).ok_or_else(|| invalid("That is not a repository's address."))?;
        Remote::new(scheme, host, path).map(Self::Remote)
    }
}

fn split_stored(text: &str) -> Option<(Scheme, &str, &str)> {
    let (scheme, rest) = if let Some(rest) = text.strip_prefix("https://") {
        (Scheme::Https, rest)
    } else if let Some(rest) = text.strip_prefix("http://") {
        (Scheme::Http, rest)
    } else if let Some(rest) = text.strip_prefix("ssh://") {
        let (user, rest) = rest.split_once('@')?;
        (Scheme::Ssh { user: user.to_owned() }, rest)
    } else {
        let (user, rest) = text.split_once('@')?;
        let (host, path) = login::split_scp(rest)?;
        return Some((Scheme::Scp { user: user.to_owned() }, host, path));
    };
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    Some((scheme, host, path))
}

impl Scheme {
    fn default_port(&self) -> u16 {
        match self {
            Self::Https => 443,
            Self::Http => 80,
            Self::Ssh { .. } | Self::Scp { .. } => 22,
        }
    }

    pub(crate) fn ssh_user(&self) -> Option<&str> {
        match self {
            Self::Https | Self::Http => None,
            Self::Ssh { user } | Self::Scp { user } => Some(user),
        }
    }
}

impl Remote {
    pub(super) fn new(scheme: Scheme, host: &str, path: &str) -> Result<Self> {
        let host = Host::from_authority(host).ok_or_else(|| invalid("The address has no valid host and port."))?;
        let path = match scheme.ssh_user() {
            Some(user) if is_safe_for_ssh(user, path) => path.to_owned(),
            Some(_) => return Err(invalid("The address has characters that an SSH address cannot hold.")),
            None => escape(path),
        };
        // An address copied out of a sentence brings the sentence's punctuation.
        let path = path.trim_end_matches(['/', '.', ',', ';']).to_owned();
        if path.is_empty() {
            return Err(invalid("The address names a server, but no repository on it."));
        }
        Ok(Self { host: host.without_port(scheme.default_port()), scheme, path })
    }

    /// The server of a web address, with none of its path.
    pub(crate) fn server_of(url: &Url) -> Result<Self> {
        let scheme = if url.scheme() == "https" { Scheme::Https } else { Scheme::Http };
        let host = Host::from_authority(&url[Position::BeforeHost..Position::AfterPort]);
        let host = host.ok_or_else(|| invalid("The address has no valid host and port."))?;
        Ok(Self { scheme, host, path: String::new() })
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    /// The host with its port, also when that is the scheme's own.
    pub fn endpoint(&self) -> Host {
        self.host.clone().at_port(self.port())
    }

    pub fn is_ssh(&self) -> bool {
        self.scheme.ssh_user().is_some()
    }

    /// Whether what is sent to it travels unencrypted.
    pub fn is_plain_http(&self) -> bool {
        self.scheme == Scheme::Http
    }

    pub(crate) fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn port(&self) -> u16 {
        self.host.port().unwrap_or(self.scheme.default_port())
    }
}

/// The path goes to the server's shell between single quotes, as an argument.
fn is_safe_for_ssh(user: &str, path: &str) -> bool {
    let is_plain_user = user.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        && user.chars().all(|c| c.is_ascii_alphanumeric() || "._-+".contains(c));
    is_plain_user
        && !path.starts_with('-')
        && !path.contains("://")
        && !path.contains("%27")
        && !path.contains(|c: char| c.is_control() || c.is_whitespace() || c == '\'')
}

/// Spells a path as a browser would send it.
fn escape(path: &str) -> String {
    let mut url = Url::parse("https://host").expect("a valid address");
    url.set_path(path);
    url.path().split('/').filter(|segment| !segment.is_empty()).collect::<Vec<_>>().join("/")
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scheme, host, path } = self;
        match scheme {
            Scheme::Https => write!(f, "https://{host}/{path}"),
            Scheme::Http => write!(f, "http://{host}/{path}"),
            Scheme::Ssh { user } => write!(f, "ssh://{user}@{host}/{path}"),
            Scheme::Scp { user } => write!(f, "{user}@{host}:{path}"),
        }
    }
}

impl fmt::Display for RepoAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Remote(remote) => remote.fmt(f),
            Self::Folder(path) => path.display().fmt(f),
        }
    }
}
