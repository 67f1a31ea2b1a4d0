//! A server's name or address, in one spelling.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use lectern_types::{Code, Error, Result};

use super::login;

/// `host[:port]`, with a name in lower case and an IP address in its usual form. As an entry in the list of trusted
/// hosts, one without a port stands for every port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host {
    name: url::Host,
    port: Option<u16>,
}

impl Host {
    /// Reads exactly `host[:port]`.
    pub(super) fn from_authority(text: &str) -> Option<Self> {
        let (name, port) = match text.rsplit_once(':') {
            Some((name, port)) if !text.ends_with(']') => (name, Some(parse_port(port)?)),
            _ => (text, None),
        };
        // This also reads `0x7f.1` and `2130706433` as 127.0.0.1, as the system's resolver would.
        let name = match url::Host::parse(name).ok()? {
            url::Host::Domain(domain) => {
                let domain = domain.strip_suffix('.').unwrap_or(&domain);
                url::Host::Domain(domain.split('.').all(is_label).then(|| domain.to_owned())?)
            }
            address => address,
        };
        Some(Self { name, port })
    }

    /// The name or address alone.
    pub(crate) fn name(&self) -> String {
        self.name.to_string()
    }

    pub(crate) fn port(&self) -> Option<u16> {
        self.port
    }

    pub(crate) fn ip(&self) -> Option<IpAddr> {
        match self.name {
            url::Host::Domain(_) => None,
            url::Host::Ipv4(address) => Some(address.into()),
            url::Host::Ipv6(address) => Some(address.into()),
        }
    }

    /// Whether the names are the same, and this host has no port or the same one.
    pub fn covers(&self, other: &Self) -> bool {
        self.name == other.name && (self.port.is_none() || self.port == other.port)
    }

    pub(super) fn at_port(self, port: u16) -> Self {
        Self { port: Some(port), ..self }
    }

    pub(super) fn without_port(self, port: u16) -> Self {
        Self { port: self.port.filter(|&own| own != port), ..self }
    }
}

pub(super) fn parse_port(text: &str) -> Option<u16> {
    text.parse().ok().filter(|&port| port != 0 && !text.starts_with('+'))
}

/// A leading dash would make the name an option to any program that it is handed to.
fn is_label(label: &str) -> bool {
    !label.is_empty()
        && !label.starts_with('-')
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

impl FromStr for Host {
    type Err = Error;

    /// Takes `host[:port]`, or a whole repository address.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if let Ok(address) = text.parse::<Ipv6Addr>() {
            return Ok(Self { name: url::Host::Ipv6(address), port: None });
        }
        let (login, rest) = login::split(text.split_once("://").map_or(text, |(_, rest)| rest));
        let authority = match login::split_scp(rest) {
            Some((host, _)) if login.is_some() && !text.contains("://") => host,
            _ => login::authority(rest),
        };
        Self::from_authority(authority).ok_or_else(|| {
            Error::new(Code::InvalidUrl, "That is not the name of a host.")
                .hint("Give a name or an address, with a port if it needs one, such as git.example.edu:8443.")
        })
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.port {
            Some(port) => write!(f, "{}:{port}", self.name),
            None => write!(f, "{}", self.name),
        }
    }
}
