//! Tokens that came inside a pasted URL. They work at once, and move into the vault when it opens.

use std::sync::Arc;

use lectern_git::{Pasted, RepoAddress};
use lectern_prompt::suggest_alias;
use lectern_types::{Cancel, Result, SecretId, SecretPurpose};

use super::{PastedToken, Secrets};

impl Secrets {
    /// Takes the token out of a pasted URL. From now on it serves this process's pulls from that host.
    pub(crate) fn hold_token(&self, pasted: &mut Pasted) {
        if let (RepoAddress::Remote(remote), Some(login)) = (&pasted.source, pasted.login.take()) {
            let host = remote.host().to_string();
            let plain_http = remote.is_plain_http();
            let purpose = SecretPurpose::Token { host, user: login.user, plain_http };
            let name = format!("pasted-with-{}", suggest_alias(&pasted.name, |_| false));
            self.pasted_tokens
                .lock()
                .insert(0, PastedToken { id: SecretId::random(), name, purpose, token: login.token });
        }
    }

    /// Moves the tokens of pasted URLs into the vault. Those that it cannot take stay in memory.
    pub fn save_pasted_tokens(&self, cancel: &Cancel) -> Result<()> {
        let _alone = self.saving_tokens.lock();
        let pending = self.pasted_tokens.lock().clone();
        for pasted in pending {
            let mut stored = self.base.read(|tx| tx.secrets())?.into_iter().filter(|row| row.purpose == pasted.purpose);
            if !stored.any(|row| self.unseal(&row, cancel).is_ok_and(|known| known == pasted.token)) {
                self.add_secret("", &pasted.name, pasted.purpose, &pasted.token, cancel)?;
            }
            self.remove_credential(pasted.id)?;
        }
        Ok(())
    }

    /// A failure needs no report here: the window marks each token that is still unsaved.
    pub(crate) fn save_pasted_tokens_soon(self: &Arc<Self>) {
        if !self.pasted_tokens.lock().is_empty() {
            let secrets = self.clone();
            self.base.background.spawn(move || drop(secrets.save_pasted_tokens(&secrets.base.background.closing)));
        }
    }
}
