//! Commands for repositories: pulls, filters, search, credentials and storage.

use lectern_chat::SearchResults;
use lectern_prompt::FilterPreview;
use lectern_types::{NodeId, RepoId, Result, SearchModel, Secret, SecretId};

use crate::backups::Erased;
use crate::jobs::Watch;
use crate::repos::views::{Cleaned, HostGrant, KeptClone, LimitsEdit, RepoEdit, Storage};
use crate::secrets::views::{Credential, KeySource};

commands! {
    /// Adds a global repository and starts its pull. Without an alias, one is taken from the URL.
    repos.add_global_repo(url: String, alias: Option<String>) -> RepoId;
    /// Removes a global repository and, unless it may be the last copy, its clone.
    repos.remove_repo(repo: RepoId) -> Option<KeptClone>;
    repos.edit_repo(repo: RepoId, edit: RepoEdit) -> ();
    /// Replies when the pull has ended (or the one that was under way): true if it succeeded.
    /// Progress and any error arrive as the repository's state.
    repos.pull(repo: RepoId) -> bool = Result::Ok(repos.pull(repo, Watch::default()).is_ok());
    repos.cancel_pull(repo: RepoId) -> ();
    /// This and the next one store their change, and then reply as `pull` does.
    repos.edit_and_pull(repo: RepoId, edit: RepoEdit) -> bool;
    repos.grant_and_pull(repo: RepoId, grant: HostGrant) -> bool;
    repos.distrust_host(host: String) -> ();
    repos.edit_limits(edit: LimitsEdit) -> ();

    /// Saves nothing. `open` lists the open folders; a `search` shows the matching files in their folders instead.
    repos.preview_filter(repo: RepoId, rules: String, open: Vec<String>, search: String) -> FilterPreview;
    /// The rules after a file or folder is ticked in or out. Saves nothing.
    repos.tick(repo: RepoId, rules: String, path: String, include: bool) -> String;

    /// In the repositories that the chat can mention, with as much of their index as there is.
    chats.search(chat: NodeId, query: String) -> SearchResults;
    /// Downloads the model if it needs that, tries it, and uses it from then on. Progress arrives in the settings.
    repos.install_search_model(model: SearchModel) -> () = repos.install_search_model(model, Watch::default());
    repos.cancel_search_model() -> ();
    /// Goes back to keywords alone, and deletes the models that were downloaded.
    repos.remove_search_model() -> ();

    /// This and the two below may wait for the OS keyring. They fail with `passphrase-needed` where there is none,
    /// and with `vault-locked`; call `unlock_vault` and try again. An empty name is made up.
    secrets.add_key(name: String, source: KeySource, passphrase: Option<Secret>) -> Credential;
    secrets.generate_key(name: String) -> Credential;
    secrets.add_token(name: String, host: String, user: Option<String>, token: Secret) -> Credential;
    secrets.remove_credential(credential: SecretId) -> Erased;
    /// Unlocks a vault that has a passphrase or, where there is no vault yet, makes one with this passphrase.
    secrets.unlock_vault(passphrase: Secret) -> ();
    /// Erases every secret.
    secrets.reset_vault() -> Erased;
    repos.forget_host_key(host: String) -> ();

    repos.storage() -> Storage;
    repos.clean_up() -> Cleaned;
    /// Deletes a clone now, or says why it was kept. Its repository goes back to unpulled and keeps its settings.
    repos.free_clone(repo: RepoId, force: bool) -> Option<KeptClone>;
    /// Makes a global repository of a clone that no repository in sight has. Replies with its alias.
    repos.relist_clone(repo: RepoId) -> String;
}
