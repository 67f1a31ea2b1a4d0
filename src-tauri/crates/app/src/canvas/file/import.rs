//! Making a new canvas from a file. Nothing that the file names is pulled or read.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lectern_git::{BaseFolders, RepoAddress};
use lectern_prompt::{Rules, TakenAliases, check_alias, suggest_alias};
use lectern_store::{ChatRow, EdgeRow, NodeKind, NodeRow, Tx};
use lectern_types::{CanvasId, Code, EdgeId, Error, NodeId, Result, grouped};
use serde::Deserialize;

use super::home::Home;
use super::read::{FURTHEST, read, refused};
use super::{BRANCH, Body, Extension, File, FileEdge, FileNode, FileRepo};
use crate::canvas::canvases::new_canvas;
use crate::canvas::edges::{cycle_closers, refusal};
use crate::canvas::{Canvases, ImportedCanvas, notes};
use crate::nodes::{Point, new_chat_node, new_node};
use crate::repos::set_address;

/// A group's label becomes a note of this size, just above the group.
const HEADING: (f64, f64) = (384.0, 64.0);

/// An import that is under way.
struct Import<'a> {
    tx: &'a Tx<'a>,
    canvas: CanvasId,
    home: Home,
    aliases: TakenAliases,
    /// How often each kind of thing could not be kept as it was.
    losses: BTreeMap<&'static str, usize>,
}

impl Import<'_> {
    fn lose(&mut self, what: &'static str) {
        *self.losses.entry(what).or_default() += 1;
    }
}

impl Canvases {
    /// All or nothing. The canvas is named after the file, and is not opened.
    pub fn import_canvas(&self, path: PathBuf) -> Result<ImportedCanvas> {
        let file = read(&path)?;
        self.repos.change(|tx| self.import(tx, &path, &file))
    }

    fn import(&self, tx: &Tx<'_>, path: &Path, file: &File) -> Result<ImportedCanvas> {
        let canvas = new_canvas(tx, &path.file_stem().unwrap_or_default().to_string_lossy(), self.base.now())?;
        let home = Home::of(&self.base.environment);
        let mut import = Import { tx, canvas: canvas.id, home, aliases: Default::default(), losses: BTreeMap::new() };
        let mut made = HashMap::new();
        for (node, number) in file.nodes.iter().zip(1..) {
            match self.import_node(&mut import, node) {
                Ok(Some(added)) => _ = made.insert(node.id.as_str(), tx.node(added)?),
                Ok(None) => {}
                Err(error) if matches!(error.code, Code::Storage | Code::DataDamaged) => return Err(error),
                Err(error) => {
                    let cause = format!("node {number} is wrong ({})", error.message.trim_end_matches('.'));
                    return Err(refused(path, Error::new(error.code, cause)));
                }
            }
        }
        let edges = import_edges(&mut import, &file.edges, &made)?;
        let count = |kind| made.values().filter(|node| node.kind == kind).count();
        Ok(ImportedCanvas {
            canvas,
            repos: count(NodeKind::Repo),
            chats: count(NodeKind::Chat),
            notes: count(NodeKind::Note),
            edges,
            warnings: import.losses.iter().map(|(what, &times)| format!("{what}: {}.", grouped(times))).collect(),
        })
    }

    fn import_node(&self, import: &mut Import<'_>, node: &FileNode) -> Result<Option<NodeId>> {
        let Import { tx, canvas, .. } = *import;
        let mut at = Point { x: node.x, y: node.y };
        let mut size = (node.width, node.height);
        match (node.lectern.as_ref().map(Extension::deserialize), &node.body) {
            (Some(Ok(Extension::Chat(chat))), _) => {
                let id = new_chat_node(tx, canvas, at, self.base.now())?;
                return self.import_chat(tx, id, chat).map(|()| Some(id));
            }
            // The link is what another app lets its user change.
            (Some(Ok(Extension::Repo(repo))), Body::Link { url }) => {
                return self.import_repo(import, at, FileRepo { url: url.clone(), ..repo }).map(Some);
            }
            (Some(Ok(Extension::Repo(repo))), _) => {
                let (url, alias) = (import.home.fill_in_address(&repo.url), import.home.fill_in_alias(&repo.alias));
                return self.import_repo(import, at, FileRepo { url, alias, ..repo }).map(Some);
            }
            (Some(Err(_)), _) => import.lose("Nodes whose Lectern settings could not be read"),
            (None, _) => {}
        }
        let text = match &node.body {
            Body::Text { text } => text.clone(),
            Body::Link { url } if self.remote_address(url).is_some_and(|pasted| is_repository(url, &pasted)) => {
                let repo = FileRepo { url: url.clone(), auto_pull: true, ..FileRepo::default() };
                return self.import_repo(import, at, repo).map(Some);
            }
            Body::Link { url } => without_login(url),
            Body::File { file, subpath } => {
                import.lose("Files, each now a note with its name only");
                format!("File: `{file}{}`", subpath.as_deref().unwrap_or_default())
            }
            Body::Group { label: Some(label) } if !label.trim().is_empty() => {
                import.lose("Groups, each now a note with its label");
                (at.y, size) = ((at.y - HEADING.1).max(-FURTHEST), (node.width.min(HEADING.0), HEADING.1));
                format!("## {label}")
            }
            Body::Group { .. } => {
                import.lose("Groups without a label, left out");
                return Ok(None);
            }
            Body::Unknown => {
                import.lose("Nodes of an unknown type, left out");
                return Ok(None);
            }
        };
        let mut note = self.new_note_node(tx, canvas, at, &text)?;
        notes::resize(&mut note, size.0, size.1);
        note.color = node.color.clone().filter(|color| notes::is_color(color));
        tx.save_note(&note).map(|()| Some(note.node))
    }

    fn import_repo(&self, import: &mut Import<'_>, at: Point, given: FileRepo) -> Result<NodeId> {
        let node = new_node(import.tx, import.canvas, NodeKind::Repo, at, self.base.now())?;
        let mut repo = self.repos.new_repo(Some(node));
        let pasted = self.remote_address(&given.url);
        repo.alias = suggest_alias(pasted.as_ref().map_or("", |pasted| &pasted.name), |_| false);
        match pasted {
            Some(pasted) => set_address(&mut repo, pasted),
            None if matches!(RepoAddress::from_stored(&given.url), Ok(RepoAddress::Folder(_))) => repo.url = given.url,
            None => repo.url = lectern_git::without_credentials(&given.url),
        }
        if !given.alias.is_empty() {
            let alias = check_alias(&given.alias).unwrap_or_else(|_| suggest_alias(&given.alias, |_| false));
            (repo.alias_chosen, repo.alias) = (alias != repo.alias, alias);
        }
        Rules::check(&given.rules)?;
        (repo.branch, repo.rules, repo.mode) = (given.branch, given.rules, given.mode);
        (repo.always_resend, repo.auto_pull) = (given.always_resend, given.auto_pull);
        repo.alias = import.aliases.take(&repo.alias);
        import.tx.save_repo(&repo).map(|()| node)
    }

    /// Unlike `parse`, it keeps no token: one in a file is not the student's to use.
    fn remote_address(&self, url: &str) -> Option<lectern_git::Pasted> {
        let places = BaseFolders { current: &self.base.environment.home, home: None };
        let is_remote = url.starts_with("http") || matches!(RepoAddress::from_stored(url), Ok(RepoAddress::Remote(_)));
        is_remote.then(|| lectern_git::parse(url, &places).ok()).flatten()
    }
}

/// A link without its user and password, and without the parts of its query that are named like a secret.
fn without_login(url: &str) -> String {
    let (scheme, rest) = url.split_at(url.find("://").map_or(0, |at| at + 3));
    let (authority, rest) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let host = if scheme.is_empty() { authority } else { authority.rsplit('@').next().unwrap_or(authority) };
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let is_secret = |pair: &str| {
        let name = pair.split('=').next().unwrap_or(pair).to_lowercase();
        ["token", "key", "secret", "password", "signature"].iter().any(|word| name.ends_with(word))
    };
    let query = query.split('&').filter(|pair| !is_secret(pair)).join("&");
    format!("{scheme}{host}{path}{}{query}", if query.is_empty() { "" } else { "?" })
}

/// Nearly any link could be a repository's. These are the ones that plainly are.
fn is_repository(url: &str, pasted: &lectern_git::Pasted) -> bool {
    let RepoAddress::Remote(remote) = &pasted.source else { return false };
    let host = remote.host().to_string();
    let is_code_host = remote.credential_page().is_some() || matches!(host.as_str(), "bitbucket.org" | "git.sr.ht");
    let is_discussion =
        ["/issues", "/pull/", "/merge_requests", "/discussions", "/wiki"].iter().any(|it| url.contains(it));
    url.ends_with(".git") || (is_code_host && !is_discussion)
}

/// Returns how many were made.
fn import_edges(import: &mut Import<'_>, given: &[FileEdge], nodes: &HashMap<&str, NodeRow>) -> Result<usize> {
    const REFUSED: &str = "Connections that repeat, close a loop or cannot be made here, left out";
    let tx = import.tx;
    let mut wanted = Vec::new();
    let mut joined = HashSet::new();
    let mut branches = HashSet::new();
    for FileEdge { from_node, to_node, label, .. } in given {
        let (Some(from), Some(to)) = (nodes.get(from_node.as_str()), nodes.get(to_node.as_str())) else {
            import.lose("Connections to nodes that are not there, left out");
            continue;
        };
        let label = label.as_deref().unwrap_or_default();
        let is_new = match (from.kind, to.kind, label) {
            (NodeKind::Chat, NodeKind::Chat, BRANCH) => branches.insert(to.id),
            _ => refusal(from, to).is_none() && joined.insert((from.id, to.id)),
        };
        match is_new {
            true => wanted.push((EdgeRow { id: EdgeId::random(), source: from.id, target: to.id }, from.kind, label)),
            false => import.lose(REFUSED),
        }
    }
    let edges: Vec<_> = wanted.iter().map(|&(edge, ..)| edge).collect();
    let last_first: Vec<_> = edges.iter().rev().map(|edge| edge.source).collect();
    let closing = cycle_closers(&edges, &last_first);
    for (edge, from, label) in wanted {
        if closing.contains(&edge.id) {
            import.lose(REFUSED);
        } else if from == NodeKind::Chat {
            tx.save_chat(&ChatRow { source: Some(edge.source), ..tx.chat(edge.target)? })?;
        } else {
            if !label.is_empty() {
                import.lose("Labels of connections, left out");
            }
            tx.add_edge(&edge)?;
        }
    }
    Ok(edges.len() - closing.len())
}
