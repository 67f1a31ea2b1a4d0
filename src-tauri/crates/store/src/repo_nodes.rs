//! Which node shows which repository: its own, or a global one that it shares with a course.

use std::collections::HashMap;

use jiff::Timestamp;
use lectern_types::{CanvasId, NodeId, RepoId, Result};
use rusqlite::{Row, params};

use crate::columns::{Columns, Encoded, decoded};
use crate::{NodeRow, Tx};

const FORKS_TO_MERGE: &str = "forks-to-merge";

/// A repository's node. A canvas has at most one for each repository.
#[derive(Clone, Debug)]
pub struct RepoNode {
    pub node: NodeRow,
    /// What the node was called before it came to show a global repository of another alias.
    pub former_alias: Option<String>,
}

fn repo_node(row: &Row<'_>) -> rusqlite::Result<RepoNode> {
    Ok(RepoNode { node: NodeRow::read(row)?, former_alias: row.get("former_alias")? })
}

impl Tx<'_> {
    pub fn repo_at(&self, node: NodeId) -> Result<Option<RepoId>> {
        self.first(
            "SELECT id FROM repos WHERE node_id = ?1 AND deleted_at IS NULL
             UNION ALL
             SELECT repo_id FROM shared_nodes JOIN nodes ON id = node_id WHERE node_id = ?1 AND deleted_at IS NULL",
            [Encoded(node)],
            |row| decoded(row, "id"),
        )
    }

    pub fn repo_nodes(&self, canvas: CanvasId) -> Result<HashMap<RepoId, RepoNode>> {
        let found = self.all(
            "SELECT nodes.*, coalesce(repos.id, repo_id) AS repo, shared_nodes.alias AS former_alias FROM nodes
             LEFT JOIN repos ON repos.node_id = nodes.id
             LEFT JOIN shared_nodes ON shared_nodes.node_id = nodes.id
             WHERE canvas_id = ? AND nodes.deleted_at IS NULL AND repo IS NOT NULL",
            [Encoded(canvas)],
            |row| Ok((decoded(row, "repo")?, repo_node(row)?)),
        )?;
        Ok(found.into_iter().collect())
    }

    /// The nodes of every canvas that show a global repository, also the deleted ones.
    pub fn nodes_sharing(&self, repo: RepoId) -> Result<Vec<RepoNode>> {
        let sql =
            "SELECT nodes.*, alias AS former_alias FROM shared_nodes JOIN nodes ON id = node_id WHERE repo_id = ?";
        self.all(sql, [Encoded(repo)], repo_node)
    }

    /// From now on the node shows a global repository. The one that it had as its own, if any, becomes global.
    pub fn share_repo(&self, node: NodeId, repo: RepoId, former_alias: Option<&str>) -> Result<()> {
        self.run("UPDATE repos SET node_id = NULL WHERE node_id = ?", [Encoded(node)])?;
        self.run("INSERT INTO shared_nodes VALUES (?, ?, ?)", params![Encoded(node), Encoded(repo), former_alias])
    }

    /// The node has been given a repository of its own, which counts as deleted for as long as the node does.
    pub fn stop_sharing(&self, node: NodeId) -> Result<()> {
        self.run("DELETE FROM shared_nodes WHERE node_id = ?", [Encoded(node)])?;
        let sql = "UPDATE repos SET deleted_at = (SELECT deleted_at FROM nodes WHERE id = ?1) WHERE node_id = ?1";
        self.run(sql, [Encoded(node)])
    }

    pub fn forget_former_aliases(&self, repo: RepoId) -> Result<()> {
        self.run("UPDATE shared_nodes SET alias = NULL WHERE repo_id = ?", [Encoded(repo)])
    }

    /// Moves the pins of a canvas's chats from one repository to the other.
    pub fn move_pins(&self, canvas: CanvasId, from: RepoId, to: RepoId) -> Result<()> {
        self.run(
            "UPDATE OR REPLACE pins SET repo_id = ?3
             WHERE repo_id = ?2 AND chat_id IN (SELECT id FROM nodes WHERE canvas_id = ?1)",
            params![Encoded(canvas), Encoded(from), Encoded(to)],
        )
    }

    pub fn mark_repo_merged(&self, gone: RepoId, kept: RepoId, at: Timestamp) -> Result<()> {
        let sql = "UPDATE repos SET merged_into = ?, deleted_at = ? WHERE id = ?";
        self.run(sql, params![Encoded(kept), Encoded(at), Encoded(gone)])?;
        self.mark_repo_copied(gone, kept)
    }

    /// The repository that has taken this one's place, or else this one.
    pub fn successor(&self, repo: RepoId) -> Result<RepoId> {
        let sql = "SELECT merged_into FROM repos WHERE id = ? AND merged_into IS NOT NULL";
        Ok(self.first(sql, [Encoded(repo)], |row| decoded(row, "merged_into"))?.unwrap_or(repo))
    }

    /// Whether the database comes from format 6, and its courses may still hold copies of nodes' repositories.
    pub fn has_forks_to_merge(&self) -> Result<bool> {
        Ok(self.setting::<[bool; 1]>(FORKS_TO_MERGE)?.is_some())
    }

    pub fn mark_forks_merged(&self) -> Result<()> {
        self.set_setting(FORKS_TO_MERGE, None::<[bool; 1]>)
    }
}
