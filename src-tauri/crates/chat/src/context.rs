//! What a chat can see: its repositories, its earlier turns and its pins.

use std::collections::HashMap;
use std::sync::Arc;

use lectern_library::{Freshness, Library, Snapshot, Version};
use lectern_prompt::{Exchange, fold, mention};
use lectern_store::{Brought, EdgeCopy, RepoRow, TurnRow, Tx};
use lectern_types::{
    AboutMe, Code, Content, EdgeId, Error, ModelId, NodeId, RepoId, Result, SearchModel, TurnId, TurnStatus,
};

use crate::blocks::recounted;
use crate::secrets;

#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Attached nodes, then global repositories: on equal aliases the first wins.
    pub repos: Vec<ChatRepo>,
    /// What nodes were called before they came to show a global repository.
    pub former_aliases: Vec<(String, RepoId)>,
    /// The canvas's other repository nodes.
    pub unattached: Vec<RepoRow>,
    /// The turns before the message, oldest first.
    pub thread: Vec<TurnRow>,
    pub pins: Vec<Content>,
    pub budget: Option<usize>,
    pub about_me: AboutMe,
    /// The model that the message is for.
    pub model: Option<ModelId>,
    pub search_model: Option<SearchModel>,
    /// A chat is in the window, which indexes in the background. Without one, nobody else would make the index.
    pub chat: Option<NodeId>,
}

#[derive(Clone, Debug)]
pub struct ChatRepo {
    pub row: RepoRow,
    /// Absent for a global repository that is not attached.
    pub edge: Option<EdgeId>,
}

impl Context {
    /// For a message that belongs to no chat, and so sees the global repositories alone.
    pub fn global(tx: &Tx<'_>, budget: Option<usize>) -> Result<Self> {
        let global = tx.repos()?.into_iter().filter(|row| row.node.is_none());
        let repos = global.map(|row| ChatRepo { row, edge: None }).collect();
        Ok(Self { repos, budget, search_model: tx.search_model()?, ..Self::default() })
    }

    /// For a message that follows the turn `parent` in a chat.
    pub fn of_chat(tx: &Tx<'_>, chat: NodeId, parent: Option<TurnId>, budget: Option<usize>) -> Result<Self> {
        let canvas = tx.node(chat)?.canvas;
        let (nodes, edges) = (tx.repo_nodes(canvas)?, tx.edges(canvas)?);
        let (thread, pins, search_model) = (tx.thread(parent)?, tx.pins(chat)?, tx.search_model()?);
        let mut context = Self { thread, pins, budget, search_model, chat: Some(chat), ..Self::default() };
        context.about_me = tx.chat(chat)?.about_me;
        let attached: HashMap<_, _> =
            edges.iter().filter(|it| it.target == chat).map(|it| (it.source, it.id)).collect();
        for row in tx.repos()? {
            let shown = nodes.get(&row.id);
            let edge = shown.and_then(|it| attached.get(&it.node.id).copied());
            context.former_aliases.extend(shown.and_then(|it| Some((it.former_alias.clone()?, row.id))));
            if edge.is_some() || row.node.is_none() {
                context.repos.push(ChatRepo { row, edge });
            } else if shown.is_some() {
                context.unattached.push(row);
            }
        }
        context.repos.sort_by_key(|repo| (repo.edge.is_none(), repo.row.node.is_none()));
        context.follow_branch(&tx.edge_copies(chat)?);
        context.follow_copies(tx)?;
        Ok(context)
    }

    /// What an attachment sent before a branch, its copy has sent too.
    fn follow_branch(&mut self, copies: &[EdgeCopy]) {
        let brought = self.thread.iter_mut().flat_map(|turn| &mut turn.brought);
        for edge in brought.filter_map(|brought| brought.edge.as_mut()) {
            *edge = copies.iter().find(|it| it.original == *edge).map_or(*edge, |it| it.copy);
        }
    }

    /// A copied chat's turns name the repositories of its original. Where it has a copy of one instead, that is meant.
    fn follow_copies(&mut self, tx: &Tx<'_>) -> Result<()> {
        for ChatRepo { row, edge } in &self.repos {
            let mut originals = tx.repo_originals(row.id)?;
            originals.retain(|&original| self.repos.iter().all(|repo| repo.row.id != original));
            let brought = self.thread.iter_mut().flat_map(|turn| &mut turn.brought);
            for brought in brought.filter(|brought| originals.contains(&brought.content.repo)) {
                (brought.content.repo, brought.edge) = (row.id, brought.edge.and(*edge));
            }
        }
        Ok(())
    }

    /// An attached node goes before a global repository, also under its former alias.
    pub(crate) fn by_alias(&self, alias: &str) -> Option<&ChatRepo> {
        let named = self.repos.iter().find(|repo| fold(&repo.row.alias) == fold(alias));
        let former = self.former_aliases.iter().find(|(former, _)| fold(former) == fold(alias));
        named.into_iter().chain(former.and_then(|&(_, id)| self.by_id(id))).min_by_key(|repo| repo.edge.is_none())
    }

    /// The repositories that a message has begun to mention.
    pub fn mentioned(&self, message: &str) -> Vec<&RepoRow> {
        mention::find(message).iter().filter_map(|mention| Some(&self.by_alias(&mention.alias)?.row)).collect()
    }

    /// The repositories whose alias no other hides.
    pub(crate) fn mentionable(&self) -> impl Iterator<Item = &ChatRepo> {
        self.repos.iter().filter(|repo| self.by_alias(&repo.row.alias).is_some_and(|first| first.row.id == repo.row.id))
    }

    pub(crate) fn by_id(&self, id: RepoId) -> Option<&ChatRepo> {
        self.repos.iter().find(|repo| repo.row.id == id)
    }

    /// A turn that got no answer is no part of the conversation.
    pub(crate) fn history(&self, reader: Option<&ModelId>) -> Vec<Exchange> {
        self.thread.iter().map(|turn| secrets::exchange(turn, reader)).filter(|turn| !turn.answer.is_empty()).collect()
    }

    /// What earlier turns brought. That of a turn with no answer is still to be sent.
    pub(crate) fn brought(&self) -> impl Iterator<Item = &Brought> {
        let heard = |turn: &&TurnRow| turn.status == TurnStatus::Streaming || !recounted(&turn.parts).is_empty();
        self.thread.iter().filter(heard).flat_map(|turn| &turn.brought)
    }
}

/// The version of a repository's last good pull.
pub fn version(row: &RepoRow) -> Option<Version> {
    Version::of(&row.url, row.pulled.as_ref()?.commit.as_deref())
}

/// Whether the repository has a snapshot to read.
pub fn is_held(row: &RepoRow, library: &Library) -> bool {
    version(row).is_some_and(|version| library.holds(row.id, &version))
}

pub fn snapshot(row: &RepoRow, library: &Library, freshness: Freshness) -> Result<Arc<Snapshot>> {
    match version(row).filter(|version| library.holds(row.id, version)) {
        Some(version) => library.snapshot(row.id, &version, freshness),
        None => Err(Error::new(Code::NotPulled, format!("{} has not been pulled.", row.alias)).hint("Pull it first.")),
    }
}
