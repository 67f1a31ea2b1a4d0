//! Adding providers, and listing their models.

use std::thread;

use lectern_llm::{KINDS, Listed, Server, profile};
use lectern_store::SecretRow;
use lectern_types::{Cancel, Code, Error, ModelId, ProviderKind, Result, Secret};

use super::keys::{replace_key, server_of, stored_key};
use super::saved::{Provider, SavedModels};
use super::{FoundProvider, ModelListing, Models, ProviderDraft, ProviderPreset};
use crate::backups::Erased;
use crate::secrets::checked_secret;

impl Models {
    /// The kinds of provider that can be added.
    pub fn provider_presets(&self) -> Result<Vec<ProviderPreset>> {
        let presets = KINDS.into_iter().map(|kind| {
            let address = self.usual_address(kind);
            let variable = address.as_ref().and_then(|address| self.base.environment.key_for(address, false));
            ProviderPreset {
                kind,
                name: profile(kind).name.to_owned(),
                key_page: profile(kind).key_page.map(str::to_owned),
                key_variable: variable.map(|(name, _)| name.to_owned()),
                address,
            }
        });
        Ok(presets.collect())
    }

    /// The servers that answer at their usual addresses on this computer, and have not been added. They get no key.
    pub fn find_providers(&self) -> Result<Vec<FoundProvider>> {
        let all = self.base.read(SavedModels::read)?;
        let probe = |kind: ProviderKind, typed: &str| {
            let base_url = lectern_llm::address(kind, typed).ok()?;
            let is_same = |known: &Provider| {
                known.kind == kind && (known.base_url == base_url || lectern_llm::is_local(&known.base_url))
            };
            if all.providers.iter().any(is_same) {
                return None;
            }
            let models = lectern_llm::list(&Server { kind, base_url: base_url.clone(), key: None }, &Cancel::default());
            Some(FoundProvider { kind, name: profile(kind).name.to_owned(), base_url, models: models.ok()?.len() })
        };
        Ok(thread::scope(|scope| {
            let servers = self.base.environment.local_servers.iter();
            let probes: Vec<_> = servers.map(|(kind, address)| scope.spawn(|| probe(*kind, address))).collect();
            probes.into_iter().filter_map(|probe| probe.join().ok().flatten()).collect()
        }))
    }

    /// Returns its id. The provider and its key are stored together, and neither if the draft's test fails.
    pub fn add_provider(&self, kind: ProviderKind, draft: ProviderDraft) -> Result<String> {
        let base_url = self.address_of(kind, &draft)?;
        let new = |all: &SavedModels| -> Result<Provider> {
            ensure_free(all, &base_url, None)?;
            Ok(all.new_provider(kind, base_url.clone()))
        };
        let key = self.check_draft(&new(&self.base.read(SavedModels::read)?)?, false, draft)?;
        self.change_models_and_key(key, |all| {
            let provider = new(all)?;
            all.providers.push(provider.clone());
            Ok(provider.id)
        })
    }

    /// Its models stay. A key does not follow it to another host or port.
    pub fn edit_provider(&self, provider: String, draft: ProviderDraft) -> Result<()> {
        let all = self.base.read(SavedModels::read)?;
        let old = all.require_provider(&provider)?;
        let base_url =
            if draft.address.trim().is_empty() { old.base_url.clone() } else { self.address_of(old.kind, &draft)? };
        ensure_free(&all, &base_url, Some(&provider))?;
        let gets_api_key = all.gets_api_key(old) && server_of(&base_url) == server_of(&old.base_url);
        let new = Provider { base_url, ..old.clone() };
        let key = self.check_draft(&new, gets_api_key, draft)?;
        self.change_models_and_key(key, |all| {
            // The test took a while, and another process may have changed the list meanwhile.
            all.require_provider(&provider)?;
            if new.base_url != old.base_url {
                ensure_free(all, &new.base_url, Some(&provider))?;
                all.api_key_provider.take_if(|id| *id == provider && !gets_api_key);
                let edited = all.providers.iter_mut().filter(|each| each.id == provider);
                edited.for_each(|each| each.base_url.clone_from(&new.base_url));
            }
            Ok(())
        })
    }

    /// Its models go too, and its key, unless another provider is on the same server.
    pub fn remove_provider(&self, provider: String) -> Result<Erased> {
        self.secrets.change_secrets(|tx| {
            SavedModels::update(tx, |all| {
                let base_url = all.require_provider(&provider)?.base_url.clone();
                all.providers.retain(|each| each.id != provider);
                all.remove_models(|id| id.provider() == provider);
                all.api_key_provider.take_if(|id| *id == provider);
                let is_shared = all.providers.iter().any(|each| server_of(&each.base_url) == server_of(&base_url));
                stored_key(tx, &base_url)?.filter(|_| !is_shared).map_or(Ok(()), |key| tx.remove_secret(key.id))
            })
        })?;
        Ok(Erased::of(&self.base.store))
    }

    /// Asks the provider for its models, which tests its address and key, and updates the models that were added.
    /// A window that was only guessed is forgotten.
    pub fn list_models(&self, provider: String) -> Result<Vec<ModelListing>> {
        let all = self.base.read(SavedModels::read)?;
        let stored = all.require_provider(&provider)?;
        let cancel = Cancel::default();
        let listed = lectern_llm::list(&self.server(stored, all.gets_api_key(stored), &cancel)?, &cancel)?;
        self.change_models(|all| {
            for saved in all.models.iter_mut().filter(|saved| saved.id.provider() == provider) {
                saved.learned.window.take_if(|_| saved.learned.window_is_guessed);
            }
            for Listed { name, facts } in &listed {
                if let Some(saved) = all.saved_mut(&ModelId::new(&provider, name)) {
                    saved.set_facts(facts.clone());
                }
            }
            Ok(())
        })?;
        let listing = |Listed { name, facts }: &Listed| ModelListing {
            id: ModelId::new(&provider, name),
            name: name.clone(),
            label: facts.label.clone().unwrap_or_else(|| name.clone()),
            window: facts.window,
            takes_tools: facts.takes_tools,
            prices: facts.prices,
        };
        let listings = listed.iter().map(listing).collect();
        self.listed.lock().insert(stored.base_url.clone(), listed);
        Ok(listings)
    }

    /// Checks a draft, and tests it if it asks for that. Returns its key, encrypted and not yet stored.
    fn check_draft(&self, provider: &Provider, gets_api_key: bool, draft: ProviderDraft) -> Result<Option<SecretRow>> {
        let typed = draft.key.filter(|key| !key.expose().trim().is_empty());
        let key = typed.map(|key| checked_secret(&key, "key")).transpose()?;
        key.as_ref().map_or(Ok(()), |key| self.ensure_replaces_no_other(provider, key))?;
        if draft.test {
            let Provider { kind, base_url, .. } = provider.clone();
            let server = match &key {
                Some(key) => Server { kind, base_url, key: Some(key.clone()) },
                None => self.server(provider, gets_api_key, &Cancel::default())?,
            };
            let listed = lectern_llm::list(&server, &Cancel::default())?;
            self.listed.lock().insert(server.base_url, listed);
        }
        key.map(|key| self.seal_key(&provider.base_url, &key)).transpose()
    }

    fn change_models_and_key<T>(
        &self,
        key: Option<SecretRow>,
        work: impl FnOnce(&mut SavedModels) -> Result<T>,
    ) -> Result<T> {
        let Some(key) = key else { return self.change_models(work) };
        self.secrets.change_secrets(|tx| {
            replace_key(tx, &key, self.base.now())?;
            SavedModels::update(tx, work)
        })
    }

    /// A server has one key. A provider that is new to it may not replace the key that another one there relies on.
    fn ensure_replaces_no_other(&self, provider: &Provider, key: &Secret) -> Result<()> {
        let (all, stored) = self.base.read(|tx| Ok((SavedModels::read(tx)?, stored_key(tx, &provider.base_url)?)))?;
        let there: Vec<_> =
            all.providers.iter().filter(|each| server_of(&each.base_url) == server_of(&provider.base_url)).collect();
        let is_new = there.iter().all(|each| each.id != provider.id);
        match (there.first(), stored) {
            (Some(other), Some(row)) if is_new && self.secrets.unseal(&row, &Cancel::default())? != *key => {
                let message =
                    format!("{} is on the same server and has another key. A server can have only one.", other.name());
                Err(Error::new(Code::NameTaken, message)
                    .hint("Leave the key out to share that one, or remove that provider."))
            }
            _ => Ok(()),
        }
    }

    fn address_of(&self, kind: ProviderKind, draft: &ProviderDraft) -> Result<String> {
        let typed = Some(draft.address.clone()).filter(|address| !address.trim().is_empty());
        let address = typed.or_else(|| self.usual_address(kind)).ok_or_else(|| {
            Error::invalid("This provider has no usual address.").hint("Give the address of its server.")
        })?;
        lectern_llm::public_address(kind, &address)
    }

    fn usual_address(&self, kind: ProviderKind) -> Option<String> {
        let local = self.base.environment.local_servers.iter().find(|(local, _)| *local == kind);
        profile(kind).address.map(str::to_owned).or_else(|| local.map(|(_, address)| address.clone()))
    }
}

fn ensure_free(all: &SavedModels, base_url: &str, except: Option<&str>) -> Result<()> {
    match all.provider_at(base_url).filter(|known| Some(known.id.as_str()) != except) {
        Some(known) => Err(Error::new(Code::NameTaken, format!("{} has been added already.", known.name()))
            .hint("Give it a new key or more models there.")),
        None => Ok(()),
    }
}
