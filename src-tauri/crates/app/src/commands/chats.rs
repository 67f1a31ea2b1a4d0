//! Commands for chats, their turns and their citations.

use lectern_chat::Preview;
use lectern_prompt::Completion;
use lectern_prompt::citation::Row;
use lectern_types::{Content, Draft, ModelId, NodeId, TurnId};

use crate::branches::TurnPlace;
use crate::citations::{ChangedFile, Citations, FileDiff, SentFile, TurnChanges};
use crate::turns::{Inspection, Turn};
use crate::views::{ChatEdit, PromptText};

commands! {
    edit_chat(chat: NodeId, edit: ChatEdit) -> ();
    /// The chat's turns, oldest first.
    thread(chat: NodeId) -> Vec<Turn>;
    /// The same by their ids alone, each with its other versions.
    outline(chat: NodeId) -> Vec<TurnPlace>;
    turns(ids: Vec<TurnId>) -> Vec<Turn>;
    /// Makes the chat show the newest thread that has this turn, unless it shows the turn already.
    show_turn(chat: NodeId, turn: TurnId) -> ();
    /// As `show_turn` for an answer of a comparison. The chat also takes that answer's model.
    choose_column(chat: NodeId, turn: TurnId) -> ();
    /// A new chat that has the history up to this turn, with `quote` in its composer.
    branch(chat: NodeId, turn: TurnId, quote: Option<String>) -> NodeId;
    /// The thread as Markdown.
    export_chat_to(chat: NodeId, path: String) -> ();
    /// What is in the composer comes last. Before an edit of an earlier message stands the draft that it set aside.
    drafts(chat: NodeId) -> Vec<Draft>;
    save_drafts(chat: NodeId, drafts: Vec<Draft>) -> ();
    /// Absent when the cursor (in UTF-16 units) is not in a mention.
    complete(chat: NodeId, text: String, cursor: usize) -> Option<Completion>;
    preview(chat: NodeId, draft: Draft) -> Preview;
    inspect_draft(chat: NodeId, draft: Draft) -> Inspection;
    /// The first has the number 0.
    inspect_request(turn: TurnId, number: u32) -> Inspection;
    /// Replies once the turn is stored; the answer arrives as events. On failure nothing is stored.
    send(chat: NodeId, draft: Draft) -> TurnId;
    /// The same to two or three models at once, as sibling turns.
    compare(chat: NodeId, draft: Draft, models: Vec<ModelId>) -> Vec<TurnId>;
    /// Needs no model. Stores a turn that waits for its answer.
    copy_prompt(chat: NodeId, draft: Draft) -> PromptText;
    /// The same for the message of a turn that failed or waits.
    copy_turn(chat: NodeId, turn: TurnId) -> PromptText;
    /// Both are for a turn that waits.
    paste_answer(chat: NodeId, turn: TurnId, answer: String) -> ();
    discard_turn(chat: NodeId, turn: TurnId) -> ();
    /// Sends a turn's message again, as another version of it. Without a model, the chat's own answers.
    regenerate(chat: NodeId, turn: TurnId, model: Option<ModelId>) -> TurnId;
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
