//! Commands for chats, their turns and their citations.

use lectern_chat::Preview;
use lectern_prompt::Completion;
use lectern_prompt::citation::Row;
use lectern_types::{Content, Draft, ModelId, NodeId, TurnId};

use crate::chats::branches::TurnPlace;
use crate::chats::citations::views::{ChangedFile, Citations, FileDiff, SentFile, TurnChanges};
use crate::chats::turns::{Inspection, Turn};
use crate::chats::views::{ChatEdit, PromptText};

commands! {
    chats.edit_chat(chat: NodeId, edit: ChatEdit) -> ();
    /// The chat's turns, oldest first.
    chats.thread(chat: NodeId) -> Vec<Turn>;
    /// The same by their ids alone, each with its other versions.
    chats.outline(chat: NodeId) -> Vec<TurnPlace>;
    chats.turns(ids: Vec<TurnId>) -> Vec<Turn>;
    /// Makes the chat show the newest thread that has this turn, unless it shows the turn already.
    chats.show_turn(chat: NodeId, turn: TurnId) -> ();
    /// As `show_turn` for an answer of a comparison. The chat also takes that answer's model.
    chats.choose_column(chat: NodeId, turn: TurnId) -> ();
    /// A new chat that has the history up to this turn, with `quote` in its composer.
    chats.branch(chat: NodeId, turn: TurnId, quote: Option<String>) -> NodeId;
    /// The thread as Markdown.
    chats.export_chat_to(chat: NodeId, path: String) -> ();
    /// What is in the composer comes last. Before an edit of an earlier message stands the draft that it set aside.
    chats.drafts(chat: NodeId) -> Vec<Draft>;
    chats.save_drafts(chat: NodeId, drafts: Vec<Draft>) -> ();
    /// Absent when the cursor (in UTF-16 units) is not in a mention.
    chats.complete(chat: NodeId, text: String, cursor: usize) -> Option<Completion>;
    chats.preview(chat: NodeId, draft: Draft) -> Preview;
    chats.inspect_draft(chat: NodeId, draft: Draft) -> Inspection;
    /// The first has the number 0.
    chats.inspect_request(turn: TurnId, number: u32) -> Inspection;
    /// Replies once the turn is stored; the answer arrives as events. On failure nothing is stored.
    chats.send(chat: NodeId, draft: Draft) -> TurnId;
    /// The same to two or three models at once, as sibling turns.
    chats.compare(chat: NodeId, draft: Draft, models: Vec<ModelId>) -> Vec<TurnId>;
    /// Needs no model. Stores a turn that waits for its answer.
    chats.copy_prompt(chat: NodeId, draft: Draft) -> PromptText;
    /// The same for the message of a turn that failed or waits.
    chats.copy_turn(chat: NodeId, turn: TurnId) -> PromptText;
    /// Both are for a turn that waits.
    chats.paste_answer(chat: NodeId, turn: TurnId, answer: String) -> ();
    chats.discard_turn(chat: NodeId, turn: TurnId) -> ();
    /// Sends a turn's message again, as another version of it. Without a model, the chat's own answers.
    chats.regenerate(chat: NodeId, turn: TurnId, model: Option<ModelId>) -> TurnId;
    chats.stop(chat: NodeId) -> ();
    chats.pin(chat: NodeId, contents: Vec<Content>) -> ();
    chats.unpin(chat: NodeId, contents: Vec<Content>) -> ();

    /// Checks the citations in `answer`, which is a turn's answer so far, against what was sent.
    chats.citations(turn: TurnId, answer: String, streaming: bool) -> Citations;
    /// Needs neither the clone nor the cache.
    chats.sent_file(file: SentFile) -> Vec<Row>;
    /// The turns whose answers used files that have changed since. Reads no file.
    chats.thread_changes(chat: NodeId) -> Vec<TurnChanges>;
    /// All such files of one turn, the cited first.
    chats.turn_changes(turn: TurnId) -> Vec<ChangedFile>;
    chats.file_diff(file: SentFile) -> FileDiff;
}
