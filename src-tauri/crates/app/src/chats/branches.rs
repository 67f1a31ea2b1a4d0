//! The tree of turns: a turn's versions, the thread that a chat shows, and branches into new chats.

use std::collections::HashMap;

use itertools::Itertools;
use lectern_store::{ChatRow, EdgeCopy, EdgeRow, NodeRow, TurnLink, TurnRow, Tx};
use lectern_types::{Code, EdgeId, Error, NodeId, Result, TurnId, TurnStatus};
use serde::Serialize;
use ts_rs::TS;

use super::Chats;
use crate::models::find_model;
use crate::nodes::record_added;

/// The room that a new chat's node is given on the canvas.
const NODE_WIDTH: f64 = 320.0;
const NODE_HEIGHT: f64 = 224.0;

/// A turn of the thread that a chat shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct TurnPlace {
    pub turn: TurnId,
    /// It and the other tries at it, oldest first. A comparison counts as one.
    pub versions: Vec<TurnId>,
    /// The turns of its comparison, or it alone.
    pub columns: Vec<TurnId>,
    /// Whether it comes from the chat that this one was branched or copied from.
    pub inherited: bool,
}

/// The turns that one chat can show.
struct Tree {
    /// Oldest first.
    links: Vec<TurnLink>,
    places: HashMap<TurnId, usize>,
    children: HashMap<Option<TurnId>, Vec<usize>>,
    /// For each turn: the newest that follows from it, or itself.
    newest: Vec<usize>,
}

impl Tree {
    fn of(tx: &Tx<'_>, chat: &ChatRow) -> Result<Self> {
        let links = tx.turn_tree(chat)?;
        let places: HashMap<_, _> = links.iter().enumerate().map(|(at, link)| (link.id, at)).collect();
        let children = links.iter().map(|link| link.parent).zip(0..).into_group_map();
        let mut newest = Vec::from_iter(0..links.len());
        for (at, link) in links.iter().enumerate().rev() {
            if let Some(&parent) = link.parent.and_then(|parent| places.get(&parent)) {
                newest[parent] = newest[parent].max(newest[at]);
            }
        }
        Ok(Self { links, places, children, newest })
    }

    fn find(&self, turn: TurnId) -> Result<usize> {
        self.places.get(&turn).copied().ok_or_else(|| Error::new(Code::NotFound, "That turn is not in this chat."))
    }

    /// A turn and its ancestors, newest first.
    fn line(&self, head: Option<TurnId>) -> impl Iterator<Item = usize> {
        let place = |turn: Option<TurnId>| self.places.get(&turn?).copied();
        std::iter::successors(place(head), move |&at| place(self.links[at].parent))
    }

    fn place(&self, shown: usize, chat: NodeId) -> TurnPlace {
        let link = &self.links[shown];
        let mut tries: Vec<Vec<usize>> = Vec::new();
        for &sibling in &self.children[&link.parent] {
            let comparison = self.links[sibling].comparison;
            match tries.iter_mut().find(|known| comparison.is_some() && self.links[known[0]].comparison == comparison) {
                Some(known) => known.push(sibling),
                None => tries.push(vec![sibling]),
            }
        }
        // A comparison is represented by the column that the chat continued from.
        let entrance = |all: &Vec<usize>| all.iter().copied().max_by_key(|&at| (at == shown, self.newest[at]));
        let versions = tries.iter().filter_map(entrance).map(|at| self.links[at].id).collect();
        let mut columns = tries.into_iter().find(|all| all.contains(&shown)).unwrap_or_default();
        columns.sort_by_key(|&at| &self.links[at].model);
        let columns = columns.into_iter().map(|at| self.links[at].id).collect();
        TurnPlace { turn: link.id, versions, columns, inherited: link.chat != chat }
    }
}

impl Chats {
    /// The ids of the chat's turns, oldest first, each with its other versions.
    pub fn outline(&self, chat: NodeId) -> Result<Vec<TurnPlace>> {
        self.base.read(|tx| {
            let row = tx.chat(chat)?;
            let tree = Tree::of(tx, &row)?;
            let mut places: Vec<_> = tree.line(row.head).map(|at| tree.place(at, chat)).collect();
            places.reverse();
            Ok(places)
        })
    }

    /// Makes the chat show the newest thread that has this turn, unless it shows the turn already.
    pub fn show_turn(&self, chat: NodeId, turn: TurnId) -> Result<()> {
        self.base.change(|tx| tx.save_chat(&showing(tx, chat, turn)?))
    }

    /// Continues a chat from one answer of a comparison, and with that answer's model unless it has been removed.
    pub fn choose_column(&self, chat: NodeId, turn: TurnId) -> Result<()> {
        self.base.change(|tx| {
            let mut row = showing(tx, chat, turn)?;
            if let Some(model) = tx.turn(turn)?.model
                && find_model(tx, Some(&model))?.is_some()
            {
                row.model = Some(model);
            }
            tx.save_chat(&row)
        })
    }

    /// A new chat with the history up to this turn, and `quote` in its composer. If the turn is one of a comparison,
    /// the chat takes its model.
    pub fn branch(&self, chat: NodeId, turn: TurnId, quote: Option<String>) -> Result<NodeId> {
        self.base.change(|tx| {
            let source = tx.node(chat)?;
            let from = turn_of(tx, &tx.chat(chat)?, turn)?;
            if self.status(&from) == TurnStatus::Streaming {
                return Err(Error::new(Code::Busy, "That answer is still arriving.").hint("Wait for it, or stop it."));
            }
            let (nodes, edges) = (tx.nodes(source.canvas)?, tx.edges(source.canvas)?);
            let (x, y) = free_place(&source, &nodes);
            let node = NodeRow { id: NodeId::random(), x, y, ..source };
            tx.add_node(&node, self.base.now())?;
            tx.copy_chat(chat, node.id)?;
            let copy = tx.chat(node.id)?;
            let model = from.model.filter(|_| from.comparison.is_some()).or(copy.model.clone());
            tx.save_chat(&ChatRow {
                title: None,
                head: Some(turn),
                base: Some(turn),
                source: Some(chat),
                model,
                ..copy
            })?;
            let earlier = tx.edge_copies(chat)?;
            let mut copies = Vec::new();
            for edge in edges.into_iter().filter(|edge| edge.target == chat) {
                let (original, copy) = (edge.id, EdgeId::random());
                tx.add_edge(&EdgeRow { id: copy, target: node.id, ..edge })?;
                let older = earlier.iter().filter(|it| it.copy == original).map(|it| it.original);
                copies.extend(older.chain([original]).map(|original| EdgeCopy { original, copy }));
            }
            tx.set_edge_copies(node.id, &copies)?;
            if let Some(quote) = quote.filter(|quote| !quote.trim().is_empty()) {
                tx.set_drafts(node.id, &[format!("{}\n\n", quoted(&quote)).as_str().into()])?;
            }
            record_added(tx, "Branch", &[node.id], self.base.now()).map(|()| node.id)
        })
    }
}

/// The chat's row, moved to the newest thread that has this turn unless it shows the turn already.
fn showing(tx: &Tx<'_>, chat: NodeId, turn: TurnId) -> Result<ChatRow> {
    let mut row = tx.chat(chat)?;
    let tree = Tree::of(tx, &row)?;
    let wanted = tree.find(turn)?;
    if tree.line(row.head).all(|at| at != wanted) {
        row.head = Some(tree.links[tree.newest[wanted]].id);
    }
    Ok(row)
}

/// If the chat's column of a comparison failed, moves it to one that answered, so the question stays in its history.
pub(crate) fn choose_an_answer(tx: &Tx<'_>, chat: NodeId) -> Result<()> {
    let row = tx.chat(chat)?;
    let has_answered = |turn: &TurnRow| matches!(turn.status, TurnStatus::Done | TurnStatus::CutOff);
    let is_void = |turn: &TurnRow| turn.status == TurnStatus::Failed && turn.answer().is_empty();
    let Some(head) = row.head.map(|head| tx.turn(head)).transpose()?.filter(is_void) else { return Ok(()) };
    let tree = Tree::of(tx, &row)?;
    for column in tree.place(tree.find(head.id)?, chat).columns {
        if has_answered(&tx.turn(column)?) {
            return tx.save_chat(&ChatRow { head: Some(column), ..row });
        }
    }
    Ok(())
}

/// The newest turn that follows from `parent`, or else that turn itself.
pub(crate) fn newest_after(tx: &Tx<'_>, chat: &ChatRow, parent: Option<TurnId>) -> Result<Option<TurnId>> {
    let tree = Tree::of(tx, chat)?;
    let newest = tree.children.get(&parent).into_iter().flatten().map(|&child| tree.newest[child]).max();
    Ok(newest.map(|at| tree.links[at].id).or(parent))
}

/// Fails for a turn that the chat cannot show.
pub(crate) fn turn_of(tx: &Tx<'_>, chat: &ChatRow, turn: TurnId) -> Result<TurnRow> {
    Tree::of(tx, chat)?.find(turn)?;
    tx.turn(turn)
}

pub(crate) fn quoted(text: &str) -> String {
    text.trim().lines().map(|line| format!("> {line}").trim_end().to_owned()).join("\n")
}

/// Below the chat, and as far to the right as it takes.
fn free_place(source: &NodeRow, nodes: &[NodeRow]) -> (f64, f64) {
    let (mut x, y) = (source.x, source.y + NODE_HEIGHT);
    while nodes.iter().any(|node| (node.x - x).abs() < NODE_WIDTH - 1.0 && (node.y - y).abs() < NODE_HEIGHT - 1.0) {
        x += NODE_WIDTH;
    }
    (x, y)
}
