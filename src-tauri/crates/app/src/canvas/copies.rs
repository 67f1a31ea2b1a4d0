//! Copies of nodes, and of whole canvases.

use std::collections::HashMap;

use lectern_store::{EdgeRow, NodeKind, NodeRow, NoteRow, RepoRow, Tx};
use lectern_types::{CanvasId, Content, EdgeId, NodeId, RepoId, Result, counted};

use super::Canvases;
use super::canvases::new_canvas;
use crate::base::Changed;
use crate::nodes::{Change, Placement, Point, new_node, record_added, repo_of};
use crate::repos::{is_shown, make_aliases_unique};

/// The id of each original's copy.
#[derive(Default)]
struct Copies {
    nodes: HashMap<NodeId, NodeId>,
    repos: HashMap<RepoId, RepoId>,
}

impl Canvases {
    /// Copies nodes to the open canvas, with the top left corner of them all at `at`. Nodes that were cut from this
    /// canvas come back themselves, with all that refers to them.
    pub fn copy_nodes(&self, nodes: Vec<NodeId>, at: Point) -> Result<Vec<NodeId>> {
        let (made, copies) = self.base.write(|tx| {
            let originals: Vec<_> = nodes.iter().map(|&node| tx.node_even_if_deleted(node)).collect::<Result<_>>()?;
            let least = |along: fn(&NodeRow) -> f64| originals.iter().map(along).fold(f64::INFINITY, f64::min);
            let shift = Point { x: at.x - least(|node| node.x), y: at.y - least(|node| node.y) };
            let canvas = tx.open_canvas()?.id;
            let label = format!("Paste {}", counted(nodes.len(), "node"));
            if originals.iter().all(|node| node.canvas == canvas && tx.node(node.id).is_err()) {
                let back = originals.iter().flat_map(|node| {
                    let to = Placement { id: node.id, x: node.x + shift.x, y: node.y + shift.y };
                    [Change::Node { node: node.id, present: true }, Change::Place { from: node.into(), to }]
                });
                return self.perform(tx, &label, back.collect()).map(|()| (nodes.clone(), Copies::default()));
            }
            let copies = tx.with_nodes_undeleted(&nodes, || self.copy(tx, &originals, canvas, shift))?;
            let made: Vec<_> = nodes.iter().filter_map(|node| copies.nodes.get(node).copied()).collect();
            // After the copy, since only then are the cut nodes deleted again, and their aliases free.
            make_aliases_unique(tx, canvas, &made)?;
            record_added(tx, &label, &made, self.base.now())?;
            Ok((made, copies))
        })?;
        self.seed(&copies).map(|()| made)
    }

    /// Opens the copy.
    pub fn duplicate_canvas(&self, canvas: CanvasId) -> Result<CanvasId> {
        let (copy, copies) = self.base.write(|tx| {
            let copy = new_canvas(tx, &format!("{} copy", tx.canvas(canvas)?.name), self.base.now())?.id;
            tx.viewport(canvas)?.map_or(Ok(()), |viewport| tx.set_viewport(copy, viewport))?;
            tx.mark_canvas_opened(copy)?;
            Ok((copy, self.copy(tx, &tx.nodes(canvas)?, copy, Point::default())?))
        })?;
        self.seed(&copies).map(|()| copy)
    }

    fn copy(&self, tx: &Tx<'_>, originals: &[NodeRow], canvas: CanvasId, shift: Point) -> Result<Copies> {
        let mut copies = Copies::default();
        for original in originals {
            let at = Point { x: original.x + shift.x, y: original.y + shift.y };
            let node = new_node(tx, canvas, original.kind, at, self.base.now())?;
            copies.nodes.insert(original.id, node);
            match original.kind {
                NodeKind::Note => tx.save_note(&NoteRow { node, ..tx.note(original.id)? })?,
                NodeKind::Chat => tx.copy_chat(original.id, node)?,
                NodeKind::Repo => {
                    let Some(repo) = repo_of(tx, original.id)? else { continue };
                    if repo.node.is_none() && !is_shown(tx, repo.id, canvas)? {
                        let former = tx.nodes_sharing(repo.id)?.into_iter().find(|it| it.node.id == original.id);
                        let called = former.and_then(|it| it.former_alias).unwrap_or_else(|| repo.alias.clone());
                        self.repos.show_global(tx, &tx.node(node)?, &repo, &called)?;
                        continue;
                    }
                    let copy = self.repos.unpulled_copy(&repo, node);
                    tx.save_repo(&copy)?;
                    tx.mark_repo_copied(repo.id, copy.id)?;
                    copies.repos.insert(repo.id, copy.id);
                }
            }
        }
        let Some(first) = originals.first() else { return Ok(copies) };
        // A copy keeps what was attached to its original: the copy of that or, on the same canvas, the thing itself.
        let counterpart = |node| copies.nodes.get(&node).copied().or((first.canvas == canvas).then_some(node));
        for edge in tx.edges(first.canvas)? {
            if let (Some(source), Some(&target)) = (counterpart(edge.source), copies.nodes.get(&edge.target)) {
                tx.add_edge(&EdgeRow { id: EdgeId::random(), source, target })?;
            }
        }
        for original in originals.iter().filter(|node| node.kind == NodeKind::Chat) {
            let mut chat = tx.chat(copies.nodes[&original.id])?;
            chat.source = tx.chat(original.id)?.source.and_then(counterpart);
            tx.save_chat(&chat)?;
            tx.set_drafts(chat.node, &tx.drafts(original.id)?)?;
            for pin in tx.pins(chat.node)? {
                let is_in_reach = first.canvas == canvas || tx.repo(pin.repo).is_ok_and(|repo| repo.node.is_none());
                let repo = copies.repos.get(&pin.repo).copied().or(is_in_reach.then_some(pin.repo));
                tx.set_pinned(chat.node, &pin, false)?;
                repo.map_or(Ok(()), |repo| tx.set_pinned(chat.node, &Content { repo, ..pin }, true))?;
            }
        }
        Ok(copies)
    }

    /// Gives each copied repository its original's snapshot, and shows the result. A copy that gets none is unpulled.
    fn seed(&self, copies: &Copies) -> Result<()> {
        self.base.announce(Changed::Workspace)?;
        // A visible pull may lock its clone for minutes, so that copy stays unpulled. An automatic check is cancelled.
        for (&original, &copy) in copies.repos.iter().filter(|(original, _)| self.repos.progress(**original).is_none())
        {
            self.repos.end_pull(original);
            let seeded = self.base.library.seed(original, copy, || {
                self.base.write(|tx| {
                    let row = tx.repo(copy)?;
                    let original = tx.repo_with_deleted_at(original)?.map(|(it, _)| it).filter(|it| it.url == row.url);
                    let pulled = original.and_then(|original| original.pulled);
                    tx.save_repo(&RepoRow { pulled, ..row })
                })
            });
            if let Err(error) = seeded {
                self.repos.show_failure(copy, &error);
            }
        }
        self.repos.prepare_open_canvas();
        self.base.announce(Changed::Workspace)
    }
}
