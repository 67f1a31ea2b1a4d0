//! Commands for repositories: pulls, filters, search, credentials and storage.

use lectern_chat::SearchResults;
use lectern_prompt::FilterPreview;
use lectern_types::{NodeId, RepoId, SearchModel, Secret, SecretId};

use crate::Erased;
use crate::views::{Cleaned, Credential, HostGrant, KeptClone, KeySource, LimitsEdit, RepoEdit, Storage};

commands! {
    /// Adds a global repository and starts its pull. Without an alias, one is taken from the URL.
    add_global_repo(url: String, alias: Option<String>) -> RepoId;
    /// Removes a global repository and, unless it may be the last copy, its clone.
    remove_repo(repo: RepoId) -> Option<KeptClone>;
    edit_repo(repo: RepoId, edit: RepoEdit) -> ();
    /// Replies when the pull has ended (or the one that was under way): true if it succeeded.
    /// Progress and any error arrive as the repository's state.
    pull(repo: RepoId) -> bool;
    cancel_pull(repo: RepoId) -> ();
    /// This and the next one store their change, and then reply as `pull` does.
    edit_and_pull(repo: RepoId, edit: RepoEdit) -> bool;
    grant_and_pull(repo: RepoId, grant: HostGrant) -> bool;
    distrust_host(host: String) -> ();
    edit_limits(edit: LimitsEdit) -> ();

    /// Saves nothing. `open` lists the open folders; a `search` shows the matching files in their folders instead.
    preview_filter(repo: RepoId, rules: String, open: Vec<String>, search: String) -> FilterPreview;
    /// The rules after a file or folder is ticked in or out. Saves nothing.
    tick(repo: RepoId, rules: String, path: String, include: bool) -> String;

    /// In the repositories that the chat can mention, with as much of their index as there is.
    search(chat: NodeId, query: String) -> SearchResults;
    /// Downloads the model if it needs that, tries it, and uses it from then on. Progress arrives in the settings.
    install_search_model(model: SearchModel) -> ();
    cancel_search_model() -> ();
    /// Goes back to keywords alone, and deletes the models that were downloaded.
    remove_search_model() -> ();

    /// This and the two below may wait for the OS keyring. They fail with `passphrase-needed` where there is none,
    /// and with `vault-locked`; call `unlock_vault` and try again. An empty name is made up.
    add_key(name: String, source: KeySource, passphrase: Option<Secret>) -> Credential;
    generate_key(name: String) -> Credential;
    add_token(name: String, host: String, user: Option<String>, token: Secret) -> Credential;
    remove_credential(credential: SecretId) -> Erased;
    /// Unlocks a vault that has a passphrase or, where there is no vault yet, makes one with this passphrase.
    unlock_vault(passphrase: Secret) -> ();
    /// Erases every secret.
    reset_vault() -> Erased;
    forget_host_key(host: String) -> ();

    storage() -> Storage;
    clean_up() -> Cleaned;
    /// Deletes a clone now, or says why it was kept. Its repository goes back to unpulled and keeps its settings.
    free_clone(repo: RepoId, force: bool) -> Option<KeptClone>;
    /// Makes a global repository of a clone that no repository in sight has. Replies with its alias.
    relist_clone(repo: RepoId) -> String;
}
