//! The list of canvases, and of all that has been deleted.

use itertools::Itertools;
use jiff::Timestamp;
use lectern_prompt::fold;
use lectern_store::{Canvas, DeletedRow, Erasure, NodeKind, Tx};
use lectern_types::{CanvasId, Code, Error, NodeId, Result, one_line};

use super::{Canvases, Deleted};
use crate::backups::Erased;
use crate::base::Changed;
use crate::chats::UNTITLED;
use crate::nodes::{note_title, repos_in_view};
use crate::repos::Occasion;

const FIRST_NAME: &str = "Canvas";
const LONGEST_NAME: usize = 120;

impl Canvases {
    pub fn canvases(&self) -> Result<Vec<Canvas>> {
        self.base.read(|tx| tx.canvases())
    }

    /// The canvas with this name, in any letter case.
    pub fn canvas_named(&self, name: &str) -> Result<Canvas> {
        let all = self.canvases()?;
        all.iter().find(|canvas| fold(&canvas.name) == fold(name.trim())).cloned().ok_or_else(|| {
            let names = all.iter().map(|canvas| &canvas.name).join(", ");
            Error::new(Code::NotFound, format!("No canvas is called {name}.")).hint(format!("There are: {names}."))
        })
    }

    pub fn open_canvas(&self, canvas: CanvasId) -> Result<()> {
        let repos = self.repos.change(|tx| {
            tx.mark_canvas_opened(tx.canvas(canvas)?.id)?;
            repos_in_view(tx)
        })?;
        self.repos.auto_pull(&repos, Occasion::Use);
        Ok(())
    }

    /// Opens the new canvas.
    pub fn add_canvas(&self) -> Result<CanvasId> {
        self.repos.change(|tx| {
            let canvas = new_canvas(tx, "Untitled", self.base.now())?.id;
            tx.mark_canvas_opened(canvas).map(|()| canvas)
        })
    }

    pub fn rename_canvas(&self, canvas: CanvasId, name: String) -> Result<()> {
        let name = one_line(&name);
        if name.is_empty() {
            return Err(Error::invalid("A canvas needs a name."));
        }
        if name.chars().count() > LONGEST_NAME {
            return Err(Error::invalid(format!("A name can have at most {LONGEST_NAME} characters.")));
        }
        self.repos.change(|tx| {
            if free_name(tx, &name, tx.canvas(canvas)?.id)? != name {
                return Err(Error::new(Code::NameTaken, format!("Another canvas is already called {name}.")));
            }
            tx.rename_canvas(canvas, &name)
        })
    }

    /// Marks the canvas and its nodes, so that they can be restored. The last canvas leaves an empty one.
    pub fn delete_canvas(&self, canvas: CanvasId) -> Result<()> {
        self.repos.change(|tx| {
            tx.nodes(tx.canvas(canvas)?.id)?.iter().try_for_each(|node| self.stop_work_for(tx, node.id))?;
            tx.mark_canvas_deleted(canvas, Some(self.base.now()))?;
            ensure_a_canvas(tx, self.base.now())
        })
    }

    pub fn restore_canvas(&self, canvas: CanvasId) -> Result<()> {
        self.repos.change(|tx| {
            // The canvas that stood in for the last one goes again, unless it has been put to use.
            if let [only] = &tx.canvases()?[..]
                && (only.id != canvas && only.name == FIRST_NAME)
                && (tx.nodes(only.id)?.is_empty() && tx.step_to_undo(only.id)?.is_none())
            {
                tx.mark_canvas_deleted(only.id, Some(self.base.now()))?;
            }
            tx.mark_canvas_deleted(canvas, None)?;
            tx.rename_canvas(canvas, &free_name(tx, &tx.canvas(canvas)?.name, canvas)?)?;
            tx.mark_canvas_opened(canvas)
        })
    }

    /// Erases a deleted chat or note or, with no node, the deleted canvas. The turns that a branch shares stay.
    pub fn erase(&self, canvas: CanvasId, node: Option<NodeId>) -> Result<Erased> {
        self.base.store.erase(node.map_or(Erasure::Canvas(canvas), Erasure::Node))?;
        self.base.announce(Changed::Workspace)?;
        self.base.announce(Changed::Learning)?;
        Ok(Erased::of(&self.base.store))
    }

    /// The canvases, chats and notes that can be restored, newest first.
    pub fn deleted(&self) -> Result<Vec<Deleted>> {
        let view = |DeletedRow { canvas, node, at }| {
            let (chat, note, name) = match node {
                None => (None, None, canvas.name.clone()),
                Some((id, NodeKind::Note, text)) => (None, Some(id), note_title(&text.unwrap_or_default())),
                Some((id, _, title)) => (Some(id), None, title.unwrap_or_else(|| UNTITLED.to_owned())),
            };
            Deleted { canvas, chat, note, name, at: format!("{at:.0}") }
        };
        Ok(self.base.read(|tx| tx.deleted())?.into_iter().map(view).collect())
    }
}

/// There is always a canvas to show.
pub(crate) fn ensure_a_canvas(tx: &Tx<'_>, now: Timestamp) -> Result<()> {
    if tx.canvases()?.is_empty() { new_canvas(tx, FIRST_NAME, now).map(drop) } else { Ok(()) }
}

/// Adds a canvas under this name or, if that is taken or too long, one like it.
pub(super) fn new_canvas(tx: &Tx<'_>, name: &str, now: Timestamp) -> Result<Canvas> {
    let id = CanvasId::random();
    let short: String = one_line(name).chars().take(LONGEST_NAME - 8).collect();
    let name = free_name(tx, if short.is_empty() { FIRST_NAME } else { short.trim_end() }, id)?;
    let canvas = Canvas { id, name };
    tx.add_canvas(&canvas, now).map(|()| canvas)
}

fn free_name(tx: &Tx<'_>, wanted: &str, canvas: CanvasId) -> Result<String> {
    let others = tx.canvases()?;
    let is_taken = |name: &str| others.iter().any(|other| other.id != canvas && fold(&other.name) == fold(name));
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    Ok([wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default())
}
