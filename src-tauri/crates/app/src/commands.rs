//! The window's commands: one table gives both their dispatch and their TypeScript types.

use lectern_chat::{Preview, SearchResults};
use lectern_prompt::citation::Row;
use lectern_prompt::{Completion, FilterPreview};
use lectern_types::{
    Code, Content, Draft, EdgeId, Error, Limits, ModelSettings, NodeId, RepoId, Result, SearchModel, Secret, SecretId,
    TurnId,
};
use serde::Deserialize;

use crate::App;
use crate::citations::{ChangedFile, Citations, FileDiff, SentFile, TurnChanges};
use crate::typescript::Declarations;
use crate::views::{
    ChatEdit, Credential, Event, Inspection, KeySource, Placement, Point, PromptText, RepoEdit, Started, Storage, Turn,
    Viewport,
};

/// Each line names a method of [`App`], its arguments and its reply.
macro_rules! commands {
    ($($(#[doc = $doc:literal])* $name:ident($($argument:ident: $type:ty),*) -> $reply:ty;)*) => {
        /// A command and its arguments, as the window sends them.
        #[derive(Debug, Deserialize)]
        #[serde(tag = "name", content = "args")]
        #[expect(non_camel_case_types, reason = "the variants are named after the methods they call")]
        pub enum Command {
            $($(#[doc = $doc])* $name { $($argument: $type),* },)*
        }

        impl App {
            /// Runs a command to its end, so call it off the window's thread.
            pub fn run(&self, command: Command) -> Result<serde_json::Value> {
                match command {
                    $(Command::$name { $($argument),* } => serde_json::to_value::<$reply>(self.$name($($argument),*)?),)*
                }
                .map_err(|cause| Error::new(Code::Internal, format!("Could not encode a reply: {cause}.")))
            }
        }

        /// The text of `ui/src/api/generated.ts`.
        pub fn typescript() -> String {
            let mut all = Declarations::default();
            all.name::<Event>();
            $(
                let arguments = [$((stringify!($argument), all.name::<$type>())),*];
                let reply = all.name::<$reply>();
                all.command(stringify!($name), &[$($doc),*], &arguments, &reply);
            )*
            all.finish()
        }
    };
}

commands! {
    /// Makes a repository node at `at` and a chat beside it, attaches the two and starts the pull.
    start(url: String, at: Point) -> Started;
    /// Adds an unpulled node with no URL yet.
    add_repo_node(at: Point) -> RepoId;
    add_chat_node(at: Point) -> NodeId;
    move_nodes(nodes: Vec<Placement>) -> ();
    set_viewport(viewport: Viewport) -> ();
    delete_node(node: NodeId) -> ();
    /// Undoes `delete_node`, with the node's attachments and thread.
    restore_node(node: NodeId) -> ();
    attach(source: NodeId, target: NodeId) -> ();
    detach(edge: EdgeId) -> ();

    /// Adds a global repository and starts its pull. Without an alias, one is taken from the URL.
    add_global_repo(url: String, alias: Option<String>) -> RepoId;
    /// Removes a global repository and its clone.
    remove_repo(repo: RepoId) -> ();
    edit_repo(repo: RepoId, edit: RepoEdit) -> ();
    /// Replies when the pull has ended (or the one that was under way): true if it succeeded.
    /// Progress and any error arrive as the repository's state.
    pull(repo: RepoId) -> bool;
    cancel_pull(repo: RepoId) -> ();
    trust_host(host: String) -> ();
    distrust_host(host: String) -> ();

    /// Saves nothing. `open` lists the open folders; a `search` shows the matching files in their folders instead.
    preview_filter(repo: RepoId, rules: String, open: Vec<String>, search: String) -> FilterPreview;
    /// The rules after a file or folder is ticked in or out. Saves nothing.
    tick(repo: RepoId, rules: String, path: String, include: bool) -> String;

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

    /// In the repositories that the chat can mention, with as much of their index as there is.
    search(chat: NodeId, query: String) -> SearchResults;
    /// Downloads the model if it needs that, tries it, and uses it from then on. Progress arrives in the settings.
    install_search_model(model: SearchModel) -> ();
    cancel_search_model() -> ();
    /// Goes back to keywords alone, and deletes the models that were downloaded.
    remove_search_model() -> ();

    set_model(model: Option<ModelSettings>) -> ();
    set_limits(limits: Limits) -> ();

    /// This and the three below may wait for the OS keyring. They fail with `passphrase-needed` where there is none,
    /// and with `vault-locked`; call `unlock_vault` and try again. An empty name is made up.
    add_key(name: String, source: KeySource, passphrase: Option<Secret>) -> Credential;
    generate_key(name: String) -> Credential;
    add_token(name: String, host: String, user: Option<String>, token: Secret) -> Credential;
    set_model_key(base_url: String, key: Secret) -> ();
    remove_credential(credential: SecretId) -> ();
    /// Unlocks a vault that has a passphrase or, where there is no vault yet, makes one with this passphrase.
    unlock_vault(passphrase: Secret) -> ();
    /// Erases every secret.
    reset_vault() -> ();
    confirm_host_key(host: String, fingerprint: String) -> ();
    forget_host_key(host: String) -> ();

    storage() -> Storage;
    /// Replies with the bytes that were freed.
    clean_up() -> usize;
    /// Deletes a clone now. Its repository goes back to unpulled and keeps its settings.
    free_clone(repo: RepoId) -> ();
    set_unused_days(days: u32) -> ();
}
