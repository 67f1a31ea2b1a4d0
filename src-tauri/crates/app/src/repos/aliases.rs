//! Keeping aliases unique: a node's among the nodes of its canvas, and a global repository's among the global ones.

use std::collections::HashSet;

use lectern_prompt::{TakenAliases, check_alias, fold, suggest_alias};
use lectern_store::{RepoRow, Tx};
use lectern_types::{CanvasId, Code, Error, NodeId, Result};

use crate::nodes::repo_of;

/// An alias like `name` that no peer has.
pub(crate) fn free_alias(tx: &Tx<'_>, repo: &RepoRow, name: &str) -> Result<String> {
    let taken = taken(tx, repo)?;
    Ok(suggest_alias(name, |alias| taken.contains(&fold(alias))))
}

/// Gives it the alias that the student typed, which from now on does not follow its address.
pub(crate) fn choose_alias(tx: &Tx<'_>, repo: &mut RepoRow, typed: &str) -> Result<()> {
    (repo.alias, repo.alias_chosen) = (check_alias(typed)?, true);
    ensure_free(tx, repo)
}

pub(crate) fn ensure_free(tx: &Tx<'_>, repo: &RepoRow) -> Result<()> {
    if !is_taken(tx, repo)? {
        return Ok(());
    }
    let other = if repo.node.is_some() { "Another node" } else { "A global repository" };
    Err(Error::new(Code::AliasTaken, format!("{other} is already called {}.", repo.alias))
        .hint(format!("Choose another alias, such as {}.", free_alias(tx, repo, &repo.alias)?)))
}

/// Gives the repositories of these nodes other aliases, where the rest of their canvas has taken theirs.
pub(crate) fn make_aliases_unique(tx: &Tx<'_>, canvas: CanvasId, nodes: &[NodeId]) -> Result<()> {
    let repos = |nodes: &[NodeId]| -> Result<Vec<RepoRow>> {
        nodes.iter().filter_map(|&node| repo_of(tx, node).transpose()).collect()
    };
    // A global repository keeps its alias.
    let (shared, mut arrived): (Vec<_>, Vec<_>) = repos(nodes)?.into_iter().partition(|repo| repo.node.is_none());
    if arrived.is_empty() {
        return Ok(());
    }
    let mut unsettled: HashSet<_> = nodes.iter().copied().collect();
    let others: Vec<_> = tx.nodes(canvas)?.iter().map(|node| node.id).filter(|id| !unsettled.contains(id)).collect();
    let mut taken: TakenAliases = repos(&others)?.into_iter().chain(shared).map(|repo| repo.alias).collect();
    arrived.retain(|repo| repo.node.is_some_and(|node| unsettled.remove(&node)));
    for repo in arrived {
        let alias = taken.take(&repo.alias);
        if alias != repo.alias {
            tx.save_repo(&RepoRow { alias, ..repo })?;
        }
    }
    Ok(())
}

pub(crate) fn is_taken(tx: &Tx<'_>, repo: &RepoRow) -> Result<bool> {
    Ok(taken(tx, repo)?.contains(&fold(&repo.alias)))
}

/// The peers' aliases, folded.
fn taken(tx: &Tx<'_>, repo: &RepoRow) -> Result<HashSet<String>> {
    let others = tx.repos()?.into_iter().filter(|other| other.id != repo.id);
    let Some(node) = repo.node else {
        return Ok(others.filter(|other| other.node.is_none()).map(|other| fold(&other.alias)).collect());
    };
    let mut peers = tx.repo_nodes(tx.node(node)?.canvas)?;
    peers.retain(|_, peer| peer.node.id != node);
    let former = peers.values().filter_map(|peer| peer.former_alias.clone());
    let aliases = others.filter(|other| peers.contains_key(&other.id)).map(|other| other.alias);
    Ok(aliases.chain(former).map(|alias| fold(&alias)).collect())
}
