//! Adding, changing and removing repositories.

use std::sync::Arc;

use lectern_git::{BaseFolders, Pasted, RepoAddress};
use lectern_prompt::Rules;
use lectern_store::{RepoRow, Tx};
use lectern_types::{Error, NodeId, RepoId, Result};

use super::aliases::{choose_alias, ensure_free, free_alias};
use super::pulls::record;
use super::{KeptClone, Repo, RepoEdit, Repos};
use crate::jobs::Watch;
use crate::log::OrLog;
use crate::nodes::{Change, Choices, node_in_view, record_step};

impl Repos {
    /// Adds a global repository at once and pulls it in the background.
    pub fn add_global_repo(self: &Arc<Self>, url: String, alias: Option<String>) -> Result<RepoId> {
        let pasted = self.parse(&url)?;
        let repo = self.base.write(|tx| {
            let repo = self.new_global_repo(tx, pasted, alias.as_deref())?;
            tx.save_repo(&repo).map(|()| repo.id)
        })?;
        self.pull_new_repo(repo)?;
        Ok(repo)
    }

    /// Pulls a repository and then adds it as a global one. On failure nothing is added.
    pub fn add_pulled_repo(
        self: &Arc<Self>,
        url: &str,
        alias: Option<&str>,
        branch: Option<&str>,
        watch: Watch<'_>,
    ) -> Result<Repo> {
        let pasted = on_branch(self.parse(url)?, branch)?;
        let mut repo = self.base.read(|tx| self.new_global_repo(tx, pasted, alias))?;
        let added = self.fetch(&self.base.library, &repo.clone(), watch, false, &mut |outcome| {
            record(&mut repo, outcome, self.base.now(), false);
            self.change(|tx| ensure_free(tx, &repo).and_then(|()| tx.save_repo(&repo)))
        });
        if added.is_err() {
            // The cause of the failure matters more than a folder left behind.
            self.base.library.remove(repo.id).or_log("remove a clone");
        }
        added.map(|_| self.repo_view(repo, None))
    }

    /// Removes a global repository and, unless it may be the last copy, its clone.
    pub fn remove_repo(self: &Arc<Self>, repo: RepoId) -> Result<Option<KeptClone>> {
        self.end_pull(repo);
        self.change(|tx| {
            let row = tx.repo(repo)?;
            if row.node.is_some() {
                return Err(Error::invalid("That repository belongs to a node.").hint("Delete the node."));
            }
            self.stop_sharing(tx, &row)?;
            tx.mark_repo_deleted(repo, self.base.now())
        })?;
        self.courses.read_courses_with(repo);
        self.free_clone(repo, false)
    }

    pub fn edit_repo(self: &Arc<Self>, repo: RepoId, edit: RepoEdit) -> Result<()> {
        if matches!(edit, RepoEdit::Url(_) | RepoEdit::Branch(_)) {
            self.end_pull(repo);
        }
        let started_over = self.change(|tx| {
            let mut row = tx.repo(repo)?;
            let before = row.clone();
            let label = label(&edit);
            match edit {
                RepoEdit::Url(typed) => self.set_url(tx, &mut row, &typed)?,
                RepoEdit::Alias(typed) => {
                    choose_alias(tx, &mut row, &typed).and_then(|()| tx.forget_former_aliases(repo))?
                }
                RepoEdit::Branch(branch) => (row.branch, row.page) = (branch, None),
                RepoEdit::Mode(mode) => row.mode = mode,
                RepoEdit::AlwaysResend(on) => row.always_resend = on,
                RepoEdit::AutoPull(on) => row.auto_pull = on,
                RepoEdit::Rules(rules) => row.rules = Rules::check(&rules).map(|_| rules)?,
                RepoEdit::Filter { rules, mode } => {
                    (row.rules, row.mode) = Rules::check(&rules).map(|_| (rules, mode))?
                }
            }
            // Undo never changes a global repository's address, which would start its course over.
            let shown = node_in_view(tx, &row)?.filter(|_| row.node.is_some() || row.url == before.url);
            if let Some(node) = shown.map(|shown| shown.node.id) {
                let change = Change::Repo { node, from: Choices::of(&before), to: Choices::of(&row) };
                record_step(tx, label, vec![change], self.base.now())?;
            }
            tx.save_repo(&row).map(|()| Some(before).filter(|before| before.url != row.url))
        })?;
        self.secrets.save_pasted_tokens_soon();
        started_over.map_or(Ok(()), |before| self.set_clone_aside(&before))
    }

    /// For another address or branch. Replies as `pull_succeeds` does.
    pub fn edit_and_pull(self: &Arc<Self>, repo: RepoId, edit: RepoEdit) -> Result<bool> {
        self.edit_repo(repo, edit)?;
        self.pull_succeeds(repo)
    }

    /// An invalid address is stored with its error, so the student can mend it. A pulled repository refuses one.
    fn set_url(&self, tx: &Tx<'_>, row: &mut RepoRow, typed: &str) -> Result<()> {
        match self.parse(typed) {
            Ok(pasted) => point_at(tx, row, pasted),
            Err(error) if row.pulled.is_some() => Err(error),
            Err(error) => {
                row.url = lectern_git::without_credentials(typed.trim());
                (row.page, row.error) = (None, Some(error).filter(|_| !row.url.is_empty()));
                Ok(())
            }
        }
    }

    /// A token in the address is taken out, and held for that host.
    pub(crate) fn parse(&self, pasted: &str) -> Result<Pasted> {
        let mut pasted = self.read_address(pasted)?;
        self.secrets.hold_token(&mut pasted);
        Ok(pasted)
    }

    /// As `parse`, for text that may be no address: nothing in it is kept.
    pub(crate) fn read_address(&self, text: &str) -> Result<Pasted> {
        let current = &self.base.environment.current_folder;
        let home = self.base.environment.user_folder.as_deref();
        lectern_git::parse(text, &BaseFolders { current, home })
    }

    pub(crate) fn new_repo(&self, node: Option<NodeId>) -> RepoRow {
        RepoRow::new(&self.base.environment.os_user, node, String::new(), self.base.now())
    }

    /// The same address and settings, for another node. It is still to be saved.
    pub(crate) fn unpulled_copy(&self, repo: &RepoRow, node: NodeId) -> RepoRow {
        let RepoRow { id, node, depth, pulled, error, attempt, created_at, used_at, .. } = self.new_repo(Some(node));
        RepoRow { id, node, depth, pulled, error, attempt, created_at, used_at, ..repo.clone() }
    }

    /// The repository is still to be saved.
    fn new_global_repo(&self, tx: &Tx<'_>, pasted: Pasted, alias: Option<&str>) -> Result<RepoRow> {
        let mut repo = self.new_repo(None);
        alias.map_or(Ok(()), |alias| choose_alias(tx, &mut repo, alias))?;
        point_at(tx, &mut repo, pasted)?;
        Ok(repo)
    }

    /// Whether the repository has a snapshot to read.
    pub(crate) fn is_held(&self, row: &RepoRow) -> bool {
        lectern_chat::is_held(row, &self.base.library)
    }
}

/// What Undo calls an edit.
fn label(edit: &RepoEdit) -> &'static str {
    match edit {
        RepoEdit::Url(_) => "Change address",
        RepoEdit::Alias(_) => "Change alias",
        RepoEdit::Branch(_) => "Change branch",
        RepoEdit::Rules(_) | RepoEdit::Filter { .. } => "Change filter",
        RepoEdit::Mode(_) | RepoEdit::AlwaysResend(_) | RepoEdit::AutoPull(_) => "Change repository setting",
    }
}

/// A branch that was given by name overrides one in the pasted text.
pub(crate) fn on_branch(pasted: Pasted, branch: Option<&str>) -> Result<Pasted> {
    match (&pasted.source, branch) {
        (_, None) => Ok(pasted),
        (RepoAddress::Remote(_), Some(branch)) => Ok(Pasted { branch: Some(branch.to_owned()), ..pasted }),
        (RepoAddress::Folder(_), Some(_)) => {
            Err(Error::invalid("A local folder is read as it stands, so no branch can be picked.")
                .hint("Check out that branch in the folder."))
        }
    }
}

/// Gives a repository its address and, unless the student chose one, an alias to match.
pub(crate) fn point_at(tx: &Tx<'_>, repo: &mut RepoRow, pasted: Pasted) -> Result<()> {
    if !repo.alias_chosen {
        repo.alias = free_alias(tx, repo, &pasted.name)?;
    }
    set_address(repo, pasted);
    Ok(())
}

pub(crate) fn set_address(repo: &mut RepoRow, pasted: Pasted) {
    let url = pasted.source.to_string();
    if url != repo.url {
        (repo.url, repo.pulled, repo.error, repo.attempt, repo.login) = (url, None, None, None, None);
    } else if pasted.branch.is_none() && pasted.page.is_none() {
        return;
    }
    repo.branch = pasted.branch;
    repo.page = pasted.page.and_then(|page| serde_json::to_value(page).ok());
}
