use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeroize::Zeroize;

/// How the access tokens of git hosts begin.
pub const TOKEN_PREFIXES: &[&str] =
    &["ghp_", "gho_", "ghu_", "ghs_", "github_pat_", "glpat-", "gldt-", "ATATT", "ATBB"];

/// A key, token or passphrase. It can be read in but neither printed nor serialised, and is wiped when dropped.
#[derive(Clone, PartialEq, Eq, Deserialize, TS)]
pub struct Secret(String);

impl Secret {
    /// The plain text. Each call is a place where the secret could leak.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl From<String> for Secret {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}

impl Drop for Secret {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// What a stored secret is for. Nothing here is secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SecretPurpose {
    SshKey {
        algorithm: String,
        fingerprint: String,
        public: String,
    },
    /// For git over HTTPS, at exactly this `host[:port]`.
    Token {
        host: String,
        user: Option<String>,
        /// It was entered for an `http://` address, and so may travel unencrypted.
        #[serde(default)]
        plain_http: bool,
    },
    /// For the model server with this scheme, host and port.
    ModelKey {
        server: String,
    },
    /// The address of a calendar at this `host[:port]`.
    Calendar {
        host: String,
    },
}
