//! Tries one credential after another, and sums up the server's refusals.

use lectern_types::{Code, Error, Result};

use super::transfer::Answer;
use crate::Remote;
use crate::candidates::{Candidate, Found, Key};
use crate::failure::{self, AttemptError, Refusal};

/// The most credentials tried from the vault, the agent or the key files. Servers ban a client that fails often.
const MOST_FROM_ONE_STORE: usize = 10;

pub(super) struct LoginAttempts<'a> {
    remote: &'a Remote,
    worked: Option<&'a str>,
    refused: Vec<(String, Refusal)>,
    untried: Vec<String>,
    vault_failure: Option<Error>,
}

impl<'a> LoginAttempts<'a> {
    pub fn new(remote: &'a Remote, worked: Option<&'a str>) -> Self {
        Self { remote, worked, refused: Vec::new(), untried: Vec::new(), vault_failure: None }
    }

    /// Whether the id of the credential that worked last time has this prefix.
    pub fn remembers(&self, prefix: &str) -> bool {
        self.worked.is_some_and(|id| id.starts_with(prefix))
    }

    /// A locked vault is reported only if no other credential works.
    pub fn unless_locked<Proof>(&mut self, stored: Result<Vec<Candidate<Proof>>>) -> Result<Vec<Candidate<Proof>>> {
        match stored {
            Err(error) if error.code != Code::Cancelled => {
                self.vault_failure = Some(error);
                Ok(Vec::new())
            }
            stored => stored,
        }
    }

    /// Returns the usable keys, and notes the others for the error message.
    pub fn usable(&mut self, found: Found) -> Vec<Candidate<Key>> {
        for (name, reason) in found.unusable {
            self.pass_over(&name, reason);
        }
        found.usable
    }

    pub fn pass_over(&mut self, name: &str, reason: &str) {
        self.untried.push(format!("{name} ({reason})"));
    }

    /// Tries each candidate, and returns the accepted one with the server's answer. Any failure but a refusal ends the
    /// attempts.
    pub fn offer<Proof>(
        &mut self,
        mut candidates: Vec<Candidate<Proof>>,
        mut attempt: impl FnMut(&Proof) -> std::result::Result<Answer, AttemptError>,
    ) -> Result<Option<(Answer, Proof)>> {
        candidates.sort_by_key(|candidate| Some(candidate.id.as_str()) != self.worked);
        for candidate in candidates.split_off(candidates.len().min(MOST_FROM_ONE_STORE)) {
            self.pass_over(&candidate.name, "too many");
        }
        for candidate in candidates {
            match attempt(&candidate.proof) {
                Ok(answer) => return Ok(Some((Answer { worked: Some(candidate.id), ..answer }, candidate.proof))),
                Err(AttemptError::Refused(refusal)) => self.refused.push((candidate.name, refusal)),
                Err(AttemptError::Failed(error)) => return Err(error),
            }
        }
        Ok(None)
    }

    pub fn failure(self) -> Error {
        let host = self.remote.host().to_string();
        if let Some(error) = self.vault_failure {
            return error.host(host);
        }
        let telling = self.refused.iter().map(|(_, refusal)| refusal).max().unwrap_or(&Refusal::NotAccepted);
        let mut error = failure::refused(telling, self.remote).host(host);
        let tried: Vec<_> =
            self.refused.iter().map(|(name, refusal)| format!("{name} ({})", refusal.in_brief())).collect();
        error.message += &match (tried.is_empty(), self.remote.is_ssh()) {
            (true, true) => " There was no key to try.".to_owned(),
            (true, false) if self.remote.is_plain_http() => format!(
                " There was no token to try: this address is not encrypted, so only one that was added for \
                 http://{} is sent.",
                self.remote.host()
            ),
            (true, false) => " There was no token to try.".to_owned(),
            (false, _) => format!(" Tried: {}.", tried.join(", ")),
        };
        if !self.untried.is_empty() {
            error.message += &format!(" Not tried: {}.", self.untried.join(", "));
        }
        error
    }
}
