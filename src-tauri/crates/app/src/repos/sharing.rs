//! Nodes that show a global repository. A course's repository has one filter and one clone, wherever it is shown.

use std::sync::Arc;

use lectern_chat::snapshot;
use lectern_library::Freshness;
use lectern_prompt::{Files, both_filters, fold};
use lectern_store::{NodeRow, RepoNode, RepoRow, Tx};
use lectern_types::{CanvasId, RepoId, Result};

use super::Repos;
use super::aliases::{free_alias, is_taken};
use crate::log::OrLog;
use crate::nodes::own_repo_of;

impl Repos {
    /// Lets a node show a global repository, which no other undeleted node on its canvas may show.
    pub(crate) fn show_global(&self, tx: &Tx<'_>, node: &NodeRow, repo: &RepoRow, called: &str) -> Result<()> {
        // A deleted node of the same canvas may come back.
        for earlier in tx.nodes_sharing(repo.id)?.iter().filter(|it| it.node.canvas == node.canvas) {
            self.give_own_copy(tx, earlier, repo)?;
        }
        tx.share_repo(node.id, repo.id, Some(called).filter(|called| fold(called) != fold(&repo.alias)))
    }

    /// Makes a node's own repository a global one, which the node goes on showing.
    pub(crate) fn make_global(&self, tx: &Tx<'_>, node: &NodeRow, own: RepoRow) -> Result<RepoRow> {
        let mut global = RepoRow { node: None, auto_pull: true, ..own.clone() };
        if is_taken(tx, &global)? {
            global.alias = free_alias(tx, &global, &own.alias)?;
        }
        self.show_global(tx, node, &global, &own.alias)?;
        tx.save_repo(&global).map(|()| global)
    }

    /// Before a global repository is removed: each node that shows it keeps its address and settings, unpulled.
    pub(crate) fn stop_sharing(&self, tx: &Tx<'_>, repo: &RepoRow) -> Result<()> {
        for shown in tx.nodes_sharing(repo.id)? {
            tx.move_pins(shown.node.canvas, repo.id, self.give_own_copy(tx, &shown, repo)?)?;
        }
        Ok(())
    }

    fn give_own_copy(&self, tx: &Tx<'_>, shown: &RepoNode, repo: &RepoRow) -> Result<RepoId> {
        let mut copy = self.unpulled_copy(repo, shown.node.id);
        copy.alias = shown.former_alias.clone().unwrap_or(copy.alias);
        // A deleted node's alias is checked when the node is restored.
        if tx.node(shown.node.id).is_ok() && is_taken(tx, &copy)? {
            copy.alias = free_alias(tx, &copy, &copy.alias)?;
        }
        tx.save_repo(&copy)?;
        tx.mark_repo_copied(repo.id, copy.id)?;
        tx.stop_sharing(shown.node.id).map(|()| copy.id)
    }

    /// Before [`Self::merge`], with no lock held: ends the pull of a node's own repository, and hands its clone to the
    /// global one if that has none. Gives the files that their filters are compared on.
    pub(crate) fn prepare_merge(&self, own: &RepoRow, global: &RepoRow) -> Result<Arc<Files>> {
        self.end_pull(own.id);
        if self.is_held(own) && !self.is_held(global) {
            self.end_pull(global.id);
            self.base.library.remove(global.id)?;
            let pulled = own.pulled.clone();
            let keep = || self.base.write(|tx| tx.save_repo(&RepoRow { pulled, ..tx.repo(global.id)? }));
            self.base.library.seed(own.id, global.id, keep)?;
        }
        let files = snapshot(&self.base.read(|tx| tx.repo(global.id))?, &self.base.library, Freshness::Now);
        Ok(files.map_or_else(|_| Arc::new(Files::new(Vec::new())), |snapshot| snapshot.files().clone()))
    }

    /// Puts a global repository in the place of a node's own. A file that either filter hid stays hidden.
    pub(crate) fn merge(&self, tx: &Tx<'_>, node: &NodeRow, global: RepoId, files: &Arc<Files>) -> Result<RepoRow> {
        let mut global = tx.repo(global)?;
        let Some(own) = own_repo_of(tx, node.id)? else { return Ok(global) };
        global.rules = both_filters(files, &own.rules, &global.rules);
        (global.mode, global.always_resend) = (own.mode, own.always_resend || global.always_resend);
        self.show_global(tx, node, &global, &own.alias)?;
        tx.move_pins(node.canvas, own.id, global.id)?;
        tx.mark_repo_merged(own.id, global.id, self.base.now())?;
        tx.save_repo(&global).map(|()| global)
    }

    /// The last step of the upgrade from format 6, in which tracking a node gave its course a copy of the repository.
    /// If it fails, as on a full disk, it is taken up again at the next start.
    pub(crate) fn merge_forks(&self) {
        let merge_all = || {
            for (node, own, fork) in self.base.read(forks)? {
                let files = self.prepare_merge(&own, &fork)?;
                self.base.write(|tx| self.merge(tx, &node, fork.id, &files))?;
            }
            self.base.write(|tx| tx.mark_forks_merged())
        };
        if self.base.read(|tx| tx.has_forks_to_merge()) == Ok(true) {
            self.base.store.upgrading(merge_all).or_log("join nodes with their courses");
        }
    }
}

/// Each course's repository that stands beside a node's, with that node and its repository.
///
/// Nothing recorded which node a fork came from. It was older than the fork, and most likely has its alias. A node that
/// is younger counts only if nothing is lost, since its filter may have been meant for one lab.
fn forks(tx: &Tx<'_>) -> Result<Vec<(NodeRow, RepoRow, RepoRow)>> {
    let all = tx.repos()?;
    let mut found = Vec::<(NodeRow, RepoRow, RepoRow)>::new();
    for (at, fork) in all.iter().enumerate().filter(|(_, row)| row.node.is_none()) {
        if tx.courses_with(fork.id)?.is_empty() || !tx.nodes_sharing(fork.id)?.is_empty() {
            continue;
        }
        let younger = all[at + 1..].iter().filter(|own| own.rules == fork.rules);
        let nodes = all[..at].iter().rev().chain(younger).filter(|own| own.node.is_some() && is_twin(own, fork));
        let free = nodes.filter(|own| found.iter().all(|(_, taken, _)| taken.id != own.id));
        if let Some(own) = free.min_by_key(|own| !fold(&fork.alias).starts_with(&fold(&own.alias)))
            && let Some(node) = own.node
        {
            found.push((tx.node(node)?, own.clone(), fork.clone()));
        }
    }
    Ok(found)
}

/// Whether two rows pull the same files. Before the first pull, the pasted page stands for the branch and folder.
pub(crate) fn is_twin(one: &RepoRow, other: &RepoRow) -> bool {
    (&one.url, &one.branch, &one.page) == (&other.url, &other.branch, &other.page)
}

pub(crate) fn is_shown(tx: &Tx<'_>, repo: RepoId, canvas: CanvasId) -> Result<bool> {
    Ok(tx.nodes_sharing(repo)?.iter().any(|it| it.node.canvas == canvas && tx.node(it.node.id).is_ok()))
}

/// The one repository of a course that a new node with this address can show, if there is just one.
pub(crate) fn tracked_twin(tx: &Tx<'_>, new: &RepoRow, canvas: CanvasId) -> Result<Option<RepoRow>> {
    let mut twins = Vec::new();
    for row in tx.repos()?.into_iter().filter(|row| row.node.is_none() && is_twin(row, new)) {
        if !tx.courses_with(row.id)?.is_empty() && !is_shown(tx, row.id, canvas)? {
            twins.push(row);
        }
    }
    Ok(twins.pop().filter(|_| twins.is_empty()))
}
