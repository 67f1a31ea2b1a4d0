//! Keeping a repository's alias apart from its peers': its canvas's other nodes, or the other global repositories.

use lectern_prompt::{check_alias, fold, suggest_alias};
use lectern_store::{RepoRow, Tx};
use lectern_types::{Code, Error, NodeId, Result};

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

/// Whether a peer has its alias.
pub(crate) fn is_taken(tx: &Tx<'_>, repo: &RepoRow) -> Result<bool> {
    Ok(taken(tx, repo)?.contains(&fold(&repo.alias)))
}

/// The peers' aliases, folded.
fn taken(tx: &Tx<'_>, repo: &RepoRow) -> Result<Vec<String>> {
    let peers: Vec<Option<NodeId>> = match repo.node {
        Some(node) => tx.nodes(tx.node(node)?.canvas)?.iter().map(|node| Some(node.id)).collect(),
        None => vec![None],
    };
    let others = tx.repos()?.into_iter().filter(|other| other.id != repo.id && peers.contains(&other.node));
    Ok(others.map(|other| fold(&other.alias)).collect())
}
