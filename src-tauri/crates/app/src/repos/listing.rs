//! Repositories as the two hosts are shown them.

use lectern_git::RepoAddress;
use lectern_prompt::fold;
use lectern_store::{RepoNode, RepoRow};
use lectern_types::Result;

use super::auto_pull::is_transient;
use super::{Repo, RepoState, Repos};

impl Repos {
    pub fn global_repos(&self) -> Result<Vec<Repo>> {
        let all = self.base.read(|tx| tx.repos())?;
        Ok(all.into_iter().filter(|row| row.node.is_none()).map(|row| self.repo_view(row, None)).collect())
    }

    /// The global repository with this alias, in any letter case.
    pub fn global_repo(&self, alias: &str) -> Result<Repo> {
        let all = self.global_repos()?;
        all.iter().find(|repo| fold(&repo.alias) == fold(alias)).cloned().ok_or_else(|| {
            lectern_chat::no_such_alias(alias, &all.iter().map(|repo| repo.alias.as_str()).collect::<Vec<_>>())
        })
    }

    pub(crate) fn repo_view(&self, row: RepoRow, shown: Option<&RepoNode>) -> Repo {
        let held = self.is_held(&row);
        let source = RepoAddress::from_stored(&row.url).ok();
        let remote = if let Some(RepoAddress::Remote(remote)) = &source { Some(remote) } else { None };
        let progress = self.progress(row.id);
        let counted = self.counted(&row);
        let pulled = row.pulled.filter(|_| held);
        let automatic = row.attempt.is_some_and(|attempt| attempt.automatic);
        let mut failed = row.error;
        let stale = failed.take_if(|error| automatic && is_transient(error));
        let error = failed.or(counted.clone().and_then(Result::err)).filter(|_| progress.is_none());
        let state = match (&progress, &error, &pulled) {
            (Some(_), ..) => RepoState::Pulling,
            (_, Some(_), _) => RepoState::Error,
            (.., Some(_)) => RepoState::Pulled,
            _ => RepoState::Unpulled,
        };
        Repo {
            id: row.id,
            node: shown.map(|shown| (&shown.node).into()),
            global: row.node.is_none(),
            former_alias: shown.and_then(|shown| shown.former_alias.clone()),
            local: matches!(source, Some(RepoAddress::Folder(_))),
            ssh: remote.is_some_and(|remote| remote.is_ssh()),
            credential_page: remote.and_then(|remote| remote.credential_page()),
            auto_pull: row.auto_pull,
            stale: stale.filter(|_| state == RepoState::Pulled),
            alias: row.alias,
            url: row.url,
            branch: row.branch,
            mode: row.mode,
            always_resend: row.always_resend,
            rules: row.rules,
            state,
            progress,
            error,
            totals: counted.and_then(Result::ok).filter(|_| held),
            indexing: self.preparing.progress(row.id).flatten().filter(|_| held),
            pulled_at: pulled.as_ref().map(|pulled| format!("{:.0}", pulled.at)),
            commit: pulled.as_ref().and_then(|pulled| pulled.commit.clone()),
            pulled_branch: pulled.as_ref().and_then(|pulled| pulled.branch.clone()),
            default_branch: pulled.as_ref().and_then(|pulled| pulled.default_branch.clone()),
            branches: pulled.map(|pulled| pulled.branches).unwrap_or_default(),
        }
    }
}
