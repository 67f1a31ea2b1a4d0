//! Keeping a repository's alias apart from its peers': its canvas's other nodes, or the other global repositories.

use std::collections::HashSet;

use lectern_prompt::{TakenAliases, check_alias, fold, suggest_alias};
use lectern_store::{RepoRow, Tx};
use lectern_types::{CanvasId, Code, Error, NodeId, Result};

use crate::canvas::repo_of;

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
    if !taken(tx, repo)?.contains(&fold(&repo.alias)) {
        return Ok(());
    }
    let other = if repo.node.is_some() { "Another node" } else { "A global repository" };
    Err(Error::new(Code::AliasTaken, format!("{other} is already called {}.", repo.alias))
        .hint(format!("Choose another alias, such as {}.", free_alias(tx, repo, &repo.alias)?)))
}

/// Gives the repositories of these nodes other aliases, where the rest of their canvas has taken theirs.
pub(crate) fn keep_aliases_apart(tx: &Tx<'_>, canvas: CanvasId, nodes: &[NodeId]) -> Result<()> {
    let repos = |nodes: &[NodeId]| -> Result<Vec<RepoRow>> {
        nodes.iter().filter_map(|&node| repo_of(tx, node).transpose()).collect()
    };
    let mut arrived = repos(nodes)?;
    if arrived.is_empty() {
        return Ok(());
    }
    let mut unsettled: HashSet<_> = nodes.iter().copied().collect();
    let others: Vec<_> = tx.nodes(canvas)?.iter().map(|node| node.id).filter(|id| !unsettled.contains(id)).collect();
    let mut taken: TakenAliases = repos(&others)?.into_iter().map(|repo| repo.alias).collect();
    arrived.retain(|repo| repo.node.is_some_and(|node| unsettled.remove(&node)));
    for repo in arrived {
        let alias = taken.take(&repo.alias);
        if alias != repo.alias {
            tx.save_repo(&RepoRow { alias, ..repo })?;
        }
    }
    Ok(())
}

/// The peers' aliases, folded.
fn taken(tx: &Tx<'_>, repo: &RepoRow) -> Result<HashSet<String>> {
    let peers: HashSet<Option<NodeId>> = match repo.node {
        Some(node) => tx.nodes(tx.node(node)?.canvas)?.iter().map(|node| Some(node.id)).collect(),
        None => HashSet::from([None]),
    };
    let others = tx.repos()?.into_iter().filter(|other| other.id != repo.id && peers.contains(&other.node));
    Ok(others.map(|other| fold(&other.alias)).collect())
}
