//! What a pull may connect to, and what it may log in with.

use lectern_git::{Access, Host, Page, RepoAddress, Terminal};
use lectern_library::{Library, Pull, PullOutcome};
use lectern_store::RepoRow;
use lectern_types::{Cancel, Limits, Result};

use super::Repos;
use crate::jobs::Watch;
use crate::log;

impl Repos {
    /// Brings a repository's files into a library. `keep` stores the outcome, while the repository is still locked.
    pub(crate) fn fetch(
        &self,
        library: &Library,
        row: &RepoRow,
        watch: Watch<'_>,
        automatic: bool,
        keep: &mut dyn FnMut(&PullOutcome) -> Result<()>,
    ) -> Result<PullOutcome> {
        // A node keeps an invalid address as it was typed. Parsing it again gives the error.
        let source =
            RepoAddress::from_stored(&row.url).or_else(|_| self.parse(&row.url).map(|pasted| pasted.source))?;
        let page: Option<Page> = row.page.clone().and_then(|page| serde_json::from_value(page).ok());
        let previous = row.pulled.as_ref().and_then(|pulled| pulled.commit.as_deref());
        let Watch { cancel, progress } = &watch;
        self.with_access(row.login.as_deref(), automatic, cancel, |access, limits| {
            let RepoRow { id: repo, depth, .. } = *row;
            let source = &source;
            let branch = row.branch.as_deref();
            let page = page.as_ref();
            let pull = Pull { repo, source, branch, page, previous, depth, access, limits, cancel, progress };
            log::pull(&pull, automatic, || library.pull(&pull, keep))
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
            self.base.read(|tx| Ok((tx.trusted_hosts()?, tx.host_keys()?, tx.limits()?)))?;
        let trusted: Vec<Host> = trusted.iter().filter_map(|host| host.parse().ok()).collect();
        let host_keys: Vec<_> =
            host_keys.into_iter().filter_map(|(host, key)| Some((host.parse().ok()?, key))).collect();
        let terminal = Terminal { user_folder: self.base.environment.user_folder.clone(), may_prompt: !automatic };
        let access = Access {
            trusted: &trusted,
            host_keys: &host_keys,
            keys: &|| self.secrets.ssh_keys(cancel),
            tokens: &|remote| self.secrets.tokens_for(remote, cancel),
            worked,
            terminal: Some(&terminal).filter(|_| self.base.environment.use_terminal_logins),
        };
        work(access, limits)
    }
}
