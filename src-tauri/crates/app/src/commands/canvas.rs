//! Commands for canvases, their nodes and their edges. Those that name no canvas or node are about the open canvas.

use std::path::PathBuf;

use lectern_types::{CanvasId, CourseId, EdgeId, NodeId, RepoId};

use crate::backups::Erased;
use crate::canvas::views::{
    Deleted, ExportedCanvas, ImportedCanvas, Joinable, NoteEdit, Pasted, Replayed, Started, Viewport,
};
use crate::chats::search::ChatHits;
use crate::nodes::{Placement, Point};

commands! {
    canvas.open_canvas(canvas: CanvasId) -> ();
    /// This and the two below open the canvas.
    canvas.add_canvas() -> CanvasId;
    canvas.duplicate_canvas(canvas: CanvasId) -> CanvasId;
    canvas.restore_canvas(canvas: CanvasId) -> ();
    canvas.rename_canvas(canvas: CanvasId, name: String) -> ();
    canvas.delete_canvas(canvas: CanvasId) -> ();
    /// The canvases, chats and notes that can be restored, newest first.
    canvas.deleted() -> Vec<Deleted>;
    /// Erases a deleted chat or note for good or, with no node, the deleted canvas.
    canvas.erase(canvas: CanvasId, node: Option<NodeId>) -> Erased;
    canvas.export_canvas(canvas: CanvasId, path: PathBuf) -> ExportedCanvas;
    /// Makes a new canvas, and does not open it.
    canvas.import_canvas(path: PathBuf) -> ImportedCanvas;
    chats.search_chats(query: String) -> ChatHits;

    /// Makes a repository node at `at` and a chat beside it, attaches the two and starts the pull.
    canvas.start(url: String, at: Point) -> Started;
    /// As `start` for an address. Other text becomes a note.
    canvas.paste_text(text: String, at: Point) -> Pasted;
    /// Adds an unpulled node with no URL yet.
    canvas.add_repo_node(at: Point) -> RepoId;
    canvas.add_chat_node(at: Point) -> NodeId;
    /// A chat that belongs to a course: the `open` one if nothing has been asked in it, or else a new one.
    canvas.course_chat(course: CourseId, open: Option<NodeId>, at: Point) -> NodeId;
    canvas.add_note_node(at: Point, text: String) -> NodeId;
    canvas.edit_note(note: NodeId, edit: NoteEdit) -> ();
    /// The nodes may be on another canvas, or deleted. `at` is the top left corner of all the copies.
    canvas.copy_nodes(nodes: Vec<NodeId>, at: Point) -> Vec<NodeId>;
    canvas.move_nodes(nodes: Vec<Placement>) -> ();
    /// As `move_nodes`, under its own name in the history.
    canvas.tidy_nodes(nodes: Vec<Placement>) -> ();
    canvas.set_viewport(viewport: Viewport) -> ();
    canvas.delete_nodes(nodes: Vec<NodeId>) -> ();
    /// Brings nodes back with their threads and their attachments, also those that have been deleted.
    canvas.restore_nodes(nodes: Vec<NodeId>) -> ();
    canvas.joinable(node: NodeId) -> Joinable;
    canvas.attach(source: NodeId, target: NodeId) -> ();
    canvas.detach(edges: Vec<EdgeId>) -> ();
    canvas.undo() -> Replayed;
    canvas.redo() -> Replayed;
}
