//! The ways a call to the keyring fails, and the words for each.

use lectern_types::{Code, Error};

use super::store;

const START_OVER: &str = "If you have changed or restored your keyring, go back to the earlier one. \
     Otherwise reset the saved credentials, then add them again.";

/// Why a keyring call gave nothing. What that means for the student depends on whether a key was already stored.
#[derive(Debug, PartialEq)]
pub(super) enum Failure {
    /// No service, or none that has anywhere to put an entry.
    Unavailable,
    /// It is locked, and its prompt was dismissed or could not be shown.
    Refused,
    Unanswered,
    NoEntry,
    /// The entry holds something other than this vault's key.
    Foreign,
    /// The caller's own error: it cancelled, or no thread could be started.
    Stopped(Error),
}

impl From<keyring_core::Error> for Failure {
    fn from(error: keyring_core::Error) -> Self {
        use keyring_core::Error::{Ambiguous, BadDataFormat, BadEncoding, NoEntry};
        // Some of these errors hold the entry's bytes, so none is ever formatted.
        match error {
            NoEntry => Self::NoEntry,
            Ambiguous(_) | BadDataFormat(..) | BadEncoding(_) => Self::Foreign,
            _ if store::is_refusal(&error) => Self::Refused,
            _ => Self::Unavailable,
        }
    }
}

impl Failure {
    pub fn while_storing(self) -> Error {
        match self {
            Self::Unavailable | Self::NoEntry | Self::Foreign => {
                Error::new(Code::PassphraseNeeded, "This computer has no keyring that can protect your credentials.")
                    .hint("Choose a passphrase to protect them instead.")
            }
            Self::Refused | Self::Unanswered | Self::Stopped(_) => self.while_reading(),
        }
    }

    pub fn while_reading(self) -> Error {
        let (code, message, hint) = match self {
            Self::Unavailable => (
                Code::VaultLocked,
                "The system keyring, which holds the key to your saved credentials, cannot be reached.",
                "Try again from your desktop session, with its keyring running.",
            ),
            Self::Refused => {
                (Code::VaultLocked, "The system keyring is locked.", "Try again, and unlock the keyring when it asks.")
            }
            Self::Unanswered => (
                Code::VaultLocked,
                "The system keyring did not answer.",
                "Answer its prompt, which may be behind another window, then try again. \
                 If there is none, restart Lectern.",
            ),
            Self::NoEntry => {
                (Code::VaultUnreadable, "The key to your saved credentials is not in the system keyring.", START_OVER)
            }
            Self::Foreign => (
                Code::VaultUnreadable,
                "The key in the system keyring does not fit your saved credentials.",
                START_OVER,
            ),
            Self::Stopped(error) => return error,
        };
        Error::new(code, message).hint(hint)
    }
}
