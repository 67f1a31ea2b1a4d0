//! Commands for chats, their turns and their citations.

use lectern_chat::Preview;
use lectern_prompt::Completion;
use lectern_prompt::citation::Row;
use lectern_types::{Content, Draft, NodeId, TurnId};

use crate::citations::{ChangedFile, Citations, FileDiff, SentFile, TurnChanges};
use crate::views::{ChatEdit, Inspection, PromptText, Turn};

commands! {
    edit_chat(chat: NodeId, edit: ChatEdit) -> ();
    /// The chat's turns, oldest first.
    thread(chat: NodeId) -> Vec<Turn>;
    /// Absent when the cursor (in UTF-16 units) is not in a mention.
    complete(chat: NodeId, text: String, cursor: usize) -> Option<Completion>;
    preview(chat: NodeId, draft: Draft) -> Preview;
    inspect_draft(chat: NodeId, draft: Draft) -> Inspection;
    inspect_turn(turn: TurnId) -> Inspection;
    /// Needs no model.
    prompt_text(chat: NodeId, draft: Draft) -> PromptText;
    /// Replies once the turn is stored; the answer arrives as events. On failure nothing is stored.
    send(chat: NodeId, draft: Draft) -> TurnId;
    /// Sends the chat's last message again, in place of its last turn.
    retry(chat: NodeId) -> TurnId;
    stop(chat: NodeId) -> ();
    pin(chat: NodeId, contents: Vec<Content>) -> ();
    unpin(chat: NodeId, contents: Vec<Content>) -> ();

    /// Checks the citations in `answer`, which is a turn's answer so far, against what was sent.
    citations(turn: TurnId, answer: String, streaming: bool) -> Citations;
    /// Needs neither the clone nor the cache.
    sent_file(file: SentFile) -> Vec<Row>;
    /// The turns whose answers used files that have changed since. Reads no file.
    thread_changes(chat: NodeId) -> Vec<TurnChanges>;
    /// All such files of one turn, the cited first.
    turn_changes(turn: TurnId) -> Vec<ChangedFile>;
    file_diff(file: SentFile) -> FileDiff;
}
