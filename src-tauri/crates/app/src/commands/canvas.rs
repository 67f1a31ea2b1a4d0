//! Commands for canvases, their nodes and their edges.

use lectern_types::{EdgeId, NodeId, RepoId};

use crate::views::{Placement, Point, Started, Viewport};

commands! {
    /// Makes a repository node at `at` and a chat beside it, attaches the two and starts the pull.
    start(url: String, at: Point) -> Started;
    /// Adds an unpulled node with no URL yet.
    add_repo_node(at: Point) -> RepoId;
    add_chat_node(at: Point) -> NodeId;
    move_nodes(nodes: Vec<Placement>) -> ();
    set_viewport(viewport: Viewport) -> ();
    delete_node(node: NodeId) -> ();
    /// Undoes `delete_node`, with the node's attachments and thread.
    restore_node(node: NodeId) -> ();
    attach(source: NodeId, target: NodeId) -> ();
    detach(edge: EdgeId) -> ();
}
