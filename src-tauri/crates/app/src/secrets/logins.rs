//! The stored and pasted credentials that a pull may log in with.

use lectern_git::{Credential, Remote};
use lectern_types::{Cancel, Code, Result, Secret, SecretId, SecretPurpose};

use super::Secrets;

impl Secrets {
    pub(crate) fn ssh_keys(&self, cancel: &Cancel) -> Result<Vec<Credential>> {
        self.logins(|purpose| matches!(purpose, SecretPurpose::SshKey { .. }), cancel)
    }

    pub(crate) fn tokens_for(&self, remote: &Remote, cancel: &Cancel) -> Result<Vec<Credential>> {
        let suits = |purpose: &SecretPurpose| {
            let SecretPurpose::Token { host, plain_http, .. } = purpose else { return false };
            remote.host().to_string() == *host && (*plain_http || !remote.is_plain_http())
        };
        self.logins(suits, cancel)
    }

    /// The vault is opened only if it holds something that suits.
    fn logins(&self, suits: impl Fn(&SecretPurpose) -> bool, cancel: &Cancel) -> Result<Vec<Credential>> {
        // A pasted token enters the vault before it leaves memory, so in this order it is found in one or both.
        let pasted = self.pasted_tokens.lock().clone().into_iter().filter(|pasted| suits(&pasted.purpose));
        let mut logins: Vec<_> = pasted.map(|it| login(it.id, it.name, it.purpose, it.token)).collect();
        let rows = self.base.read(|tx| tx.secrets())?.into_iter().filter(|row| suits(&row.purpose));
        let mut failure = None;
        for row in rows {
            match self.unseal(&row, cancel) {
                Ok(secret) => logins.push(login(row.id, row.name, row.purpose, secret)),
                // A damaged secret is skipped. A locked vault ends the loop, so that it prompts only once.
                Err(error) if error.code == Code::VaultUnreadable => failure = Some(error),
                Err(error) => {
                    failure = Some(error);
                    break;
                }
            }
        }
        failure.filter(|_| logins.is_empty()).map_or(Ok(logins), Err)
    }
}

fn login(id: SecretId, name: String, purpose: SecretPurpose, secret: Secret) -> Credential {
    let user = if let SecretPurpose::Token { user, .. } = purpose { user } else { None };
    Credential { id: id.to_string(), name, user, secret }
}
