//! What a pull may connect to, and what it may log in with.

use lectern_git::{Access, Credential, CredentialKind, Host, Page, RepoAddress, Terminal, Wanted};
use lectern_library::{Library, Pull, PullOutcome};
use lectern_store::RepoRow;
use lectern_types::{Cancel, Code, Limits, Result, Secret, SecretId, SecretPurpose};

use crate::pulls::Watch;
use crate::{App, log};

impl App {
    /// Brings a repository's files into a library. `keep` stores the outcome, while the repository is still locked.
    pub(crate) fn fetch(
        &self,
        library: &Library,
        row: &RepoRow,
        watch: Watch<'_>,
        automatic: bool,
        keep: &mut dyn FnMut(&PullOutcome) -> Result<()>,
    ) -> Result<PullOutcome> {
        // An address that was kept although it is bad gives its own error again.
        let source =
            RepoAddress::from_stored(&row.url).or_else(|_| self.parse(&row.url).map(|pasted| pasted.source))?;
        let page: Option<Page> = row.page.clone().and_then(|page| serde_json::from_value(page).ok());
        let previous = row.pulled.as_ref().and_then(|pulled| pulled.commit.as_deref());
        let (branch, page) = (row.branch.as_deref(), page.as_ref());
        self.with_access(row.login.as_deref(), automatic, watch.cancel, |access, limits| {
            let pull = Pull { repo: row.id, source: &source, branch, page, previous, depth: row.depth, access, limits };
            log::pull(row.id, &source, automatic, || library.pull(&pull, watch.cancel, watch.progress, keep))
        })
    }

    /// `worked` names the credential that worked last.
    pub(crate) fn with_access<T>(
        &self,
        worked: Option<&str>,
        automatic: bool,
        cancel: &Cancel,
        work: impl FnOnce(Access<'_>, Limits) -> Result<T>,
    ) -> Result<T> {
        let (trusted, host_keys, limits) =
            self.store.read(|tx| Ok((tx.trusted_hosts()?, tx.host_keys()?, tx.limits()?)))?;
        let trusted: Vec<Host> = trusted.iter().filter_map(|host| host.parse().ok()).collect();
        let host_keys: Vec<_> =
            host_keys.into_iter().filter_map(|(host, key)| Some((host.parse().ok()?, key))).collect();
        let terminal = Terminal { user_folder: self.environment.user_folder.clone(), may_prompt: !automatic };
        let access = Access {
            trusted: &trusted,
            host_keys: &host_keys,
            stored: Some(&|wanted| self.logins(&wanted, cancel)),
            worked,
            terminal: Some(&terminal).filter(|_| self.environment.use_terminal_logins),
        };
        work(access, limits)
    }

    /// The vault is opened only if it holds something for this server.
    fn logins(&self, wanted: &Wanted, cancel: &Cancel) -> Result<Vec<Credential>> {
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
        let rows = self.store.read(|tx| tx.secrets())?.into_iter().filter(|row| suits(&row.purpose));
        let mut failure = None;
        for row in rows {
            match self.unseal(&row, cancel) {
                Ok(secret) => logins.push(login(row.id, row.name, row.purpose, secret)),
                // One damaged secret says nothing of the next, but a vault that stays shut is not asked again.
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
