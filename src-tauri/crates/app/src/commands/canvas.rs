//! Commands for canvases, their nodes and their edges. Those that name no canvas or node are about the open canvas.

use std::path::PathBuf;

use lectern_types::{CanvasId, CourseId, EdgeId, NodeId, RepoId};

use crate::ChatHits;
use crate::canvas::views::{Deleted, Erased, ExportedCanvas, ImportedCanvas, Joinable, NoteEdit, Pasted, Replayed};
use crate::views::{Placement, Point, Started, Viewport};

commands! {
    open_canvas(canvas: CanvasId) -> ();
    /// This and the two below open the canvas.
    add_canvas() -> CanvasId;
    duplicate_canvas(canvas: CanvasId) -> CanvasId;
    restore_canvas(canvas: CanvasId) -> ();
    rename_canvas(canvas: CanvasId, name: String) -> ();
    delete_canvas(canvas: CanvasId) -> ();
    /// The canvases, chats and notes that can be restored, newest first.
    deleted() -> Vec<Deleted>;
    /// Erases a deleted chat or note for good or, with no node, the deleted canvas.
    erase(canvas: CanvasId, node: Option<NodeId>) -> Erased;
    export_canvas(canvas: CanvasId, path: PathBuf) -> ExportedCanvas;
    /// Makes a new canvas, and does not open it.
    import_canvas(path: PathBuf) -> ImportedCanvas;
    search_chats(query: String) -> ChatHits;

    /// Makes a repository node at `at` and a chat beside it, attaches the two and starts the pull.
    start(url: String, at: Point) -> Started;
    /// As `start` for an address. Other text becomes a note.
    paste_text(text: String, at: Point) -> Pasted;
    /// Adds an unpulled node with no URL yet.
    add_repo_node(at: Point) -> RepoId;
    add_chat_node(at: Point) -> NodeId;
    /// A chat that belongs to a course: the `open` one if nothing has been asked in it, or else a new one.
    course_chat(course: CourseId, open: Option<NodeId>, at: Point) -> NodeId;
    add_note_node(at: Point, text: String) -> NodeId;
    edit_note(note: NodeId, edit: NoteEdit) -> ();
    /// The nodes may be on another canvas, or deleted. `at` is the top left corner of all the copies.
    copy_nodes(nodes: Vec<NodeId>, at: Point) -> Vec<NodeId>;
    move_nodes(nodes: Vec<Placement>) -> ();
    /// As `move_nodes`, under its own name in the history.
    tidy_nodes(nodes: Vec<Placement>) -> ();
    set_viewport(viewport: Viewport) -> ();
    delete_nodes(nodes: Vec<NodeId>) -> ();
    /// Brings nodes back with their threads and their attachments, also those that have been deleted.
    restore_nodes(nodes: Vec<NodeId>) -> ();
    joinable(node: NodeId) -> Joinable;
    attach(source: NodeId, target: NodeId) -> ();
    detach(edges: Vec<EdgeId>) -> ();
    undo() -> Replayed;
    redo() -> Replayed;
}
