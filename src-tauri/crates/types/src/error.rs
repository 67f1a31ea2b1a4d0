use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong. Scripts and the window branch on this, never on a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    InvalidUrl,
    HostNotAllowed,
    HostKeyUnknown,
    HostKeyChanged,
    Certificate,
    AuthFailed,
    RepoNotFound,
    BranchNotFound,
    EmptyRepo,
    Network,
    Timeout,
    TooLarge,
    Cancelled,
    InvalidKey,
    KeyPassphraseNeeded,
    PassphraseNeeded,
    VaultLocked,
    VaultUnreadable,
    NameTaken,
    InvalidRule,
    InvalidAlias,
    AliasTaken,
    UnknownAlias,
    NotPulled,
    FileNotFound,
    FileExcluded,
    FileChanged,
    InvalidRange,
    InvalidMention,
    MessageTooLong,
    NoModel,
    ModelUnreachable,
    ModelAuthFailed,
    ModelNotFound,
    RateLimited,
    QuotaSpent,
    NoCredit,
    Overloaded,
    NoTools,
    Blocked,
    ContextOverflow,
    StreamCut,
    ModelFailed,
    InvalidSearchModel,
    InvalidCalendar,
    ChoiceNeeded,
    InvalidInput,
    NotFound,
    Busy,
    DataTooNew,
    DataDamaged,
    Storage,
    Internal,
}

/// A failure: its cause in plain words, and the next step where there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "AppError", optional_fields)]
pub struct Error {
    pub code: Code,
    pub message: String,
    /// The next step, or empty.
    pub hint: String,
    /// The `host[:port]` to trust (`host-not-allowed`, `host-key-…`) or to add a credential for (`auth-failed`,
    /// `repo-not-found`), where that could help.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// With `host-key-unknown` and `host-key-changed`: the key that the server showed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// Whether a model's server may well take the same request after a wait.
    #[serde(skip)]
    pub may_pass: bool,
    /// With a refusal that may pass: how long the server says to wait, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait_seconds: Option<u32>,
    /// With `context-overflow`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overflow: Option<Box<Overflow>>,
}

/// The figures that a server gave as it refused a prompt for its length, in the model's own tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Overflow {
    pub window: Option<usize>,
    pub prompt_tokens: Option<usize>,
}

impl Error {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidInput, message)
    }

    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            hint: String::new(),
            host: None,
            fingerprint: None,
            may_pass: false,
            wait_seconds: None,
            overflow: None,
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub fn host(self, host: impl Into<String>) -> Self {
        Self { host: Some(host.into()), ..self }
    }

    pub fn fingerprint(self, fingerprint: impl Into<String>) -> Self {
        Self { fingerprint: Some(fingerprint.into()), ..self }
    }

    /// A failed file operation; `verb` completes "Could not …".
    pub fn io(verb: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::storage(cause, |cause| format!("Could not {verb} {}: {cause}.", path.display()))
    }

    /// A failure of the disk. `message` is given its cause, in the same plain words wherever the disk is full.
    pub fn storage(cause: impl fmt::Display, message: impl FnOnce(&dyn fmt::Display) -> String) -> Self {
        match is_full_disk(&cause) {
            true => Self::new(Code::Storage, message(&"the disk is full")).hint("Free some disk space and try again."),
            false => Self::new(Code::Storage, message(&cause)),
        }
    }

    /// The message and then the hint, for where there is room for only one text.
    pub fn with_its_hint(&self) -> String {
        format!("{self} {}", self.hint).trim_end().to_owned()
    }

    /// Sets the hint, unless there is one already.
    pub fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.hint.is_empty() { self.hint(hint) } else { self }
    }
}

/// Whether an error means that the disk is full. It goes by the message, which is all that libgit2 passes on. Windows
/// translates its messages, so there the error's number is matched.
pub fn is_full_disk(cause: impl fmt::Display) -> bool {
    let text = cause.to_string().to_lowercase();
    ["no space left", "quota exceeded", "not enough space", "disk is full"].iter().any(|words| text.contains(words))
        || (cfg!(windows) && text.contains("(os error 112)"))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
