//! The stored and pasted credentials that a pull may log in with.

use lectern_git::{Credential, CredentialKind, Wanted};
use lectern_types::{Cancel, Code, Result, Secret, SecretId, SecretPurpose};

use super::Secrets;

impl Secrets {
    /// The vault is opened only if it holds something for this server.
    pub(crate) fn logins(&self, wanted: &Wanted, cancel: &Cancel) -> Result<Vec<Credential>> {
        let suits = |purpose: &SecretPurpose| match (wanted, purpose) {
            (Wanted::Keys, SecretPurpose::SshKey { .. }) => true,
            (
                Wanted::Tokens { host: asking, plain_http: is_plain_http },
                SecretPurpose::Token { host, plain_http, .. },
            ) => asking.to_string() == *host && (*plain_http || !is_plain_http),
            _ => false,
        };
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
    let kind = match purpose {
        SecretPurpose::Token { user, .. } => CredentialKind::Token { user, token: secret },
        _ => CredentialKind::Key { private: secret },
    };
    Credential { id: id.to_string(), name, kind }
}
