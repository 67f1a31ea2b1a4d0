//! Adding providers, and asking them what they offer.

use std::thread;

use lectern_llm::{KINDS, Listed, Server, profile};
use lectern_types::{Cancel, Code, Error, ModelId, ProviderKind, Result, Secret};

use super::shelf::Provider;
use super::views::{FoundProvider, ModelListing, ProviderDraft, ProviderOffer};
use super::{Shelf, stored_key};
use crate::credentials::{checked_secret, server_of};
use crate::{App, Erased};

impl App {
    /// The kinds of provider that can be added.
    pub fn provider_offers(&self) -> Result<Vec<ProviderOffer>> {
        let offers = KINDS.into_iter().map(|kind| {
            let address = self.usual_address(kind);
            let variable = address.as_ref().and_then(|address| self.environment.key_for(address, false));
            ProviderOffer {
                kind,
                name: profile(kind).name.to_owned(),
                key_page: profile(kind).key_page.map(str::to_owned),
                key_variable: variable.map(|(name, _)| name.to_owned()),
                address,
            }
        });
        Ok(offers.collect())
    }

    /// The servers that answer at their usual addresses on this computer, and have not been added. They get no key.
    pub fn find_providers(&self) -> Result<Vec<FoundProvider>> {
        let shelf = self.store.read(Shelf::read)?;
        let look = |kind: ProviderKind, typed: &str| {
            let base_url = lectern_llm::address(kind, typed).ok()?;
            let is_it = |known: &Provider| {
                known.kind == kind && (known.base_url == base_url || lectern_llm::is_local(&known.base_url))
            };
            if shelf.providers.iter().any(is_it) {
                return None;
            }
            let models = lectern_llm::list(&Server { kind, base_url: base_url.clone(), key: None }, &Cancel::default());
            Some(FoundProvider { kind, name: profile(kind).name.to_owned(), base_url, models: models.ok()?.len() })
        };
        Ok(thread::scope(|scope| {
            let servers = self.environment.local_servers.iter();
            let looks: Vec<_> = servers.map(|(kind, address)| scope.spawn(|| look(*kind, address))).collect();
            looks.into_iter().filter_map(|look| look.join().ok().flatten()).collect()
        }))
    }

    /// Gives its id. Nothing is stored, the key neither, if the test of the draft fails.
    pub fn add_provider(&self, kind: ProviderKind, draft: ProviderDraft) -> Result<String> {
        let base_url = self.address_of(kind, &draft)?;
        let new = |shelf: &Shelf| -> Result<Provider> {
            ensure_free(shelf, &base_url, None)?;
            Ok(shelf.new_provider(kind, base_url.clone()))
        };
        self.admit(&new(&self.store.read(Shelf::read)?)?, false, draft)?;
        self.change_models(|shelf| {
            let provider = new(shelf)?;
            shelf.providers.push(provider.clone());
            Ok(provider.id)
        })
    }

    /// Its models stay. A key does not follow it to another host or port.
    pub fn edit_provider(&self, provider: String, draft: ProviderDraft) -> Result<()> {
        let shelf = self.store.read(Shelf::read)?;
        let old = shelf.require_provider(&provider)?;
        let base_url =
            if draft.address.trim().is_empty() { old.base_url.clone() } else { self.address_of(old.kind, &draft)? };
        ensure_free(&shelf, &base_url, Some(&provider))?;
        let is_named = shelf.is_named(old) && server_of(&base_url) == server_of(&old.base_url);
        let new = Provider { base_url, ..old.clone() };
        self.admit(&new, is_named, draft)?;
        self.change_models(|shelf| {
            // The test took a while, and another process may have changed the list meanwhile.
            shelf.require_provider(&provider)?;
            if new.base_url != old.base_url {
                ensure_free(shelf, &new.base_url, Some(&provider))?;
                shelf.named.take_if(|named| *named == provider && !is_named);
                let edited = shelf.providers.iter_mut().filter(|each| each.id == provider);
                edited.for_each(|each| each.base_url.clone_from(&new.base_url));
            }
            Ok(())
        })
    }

    /// Its models go too, and its key, unless another provider is on the same server.
    pub fn remove_provider(&self, provider: String) -> Result<Erased> {
        self.change_secrets(|tx| {
            let mut shelf = Shelf::read(tx)?;
            let base_url = shelf.require_provider(&provider)?.base_url.clone();
            shelf.providers.retain(|each| each.id != provider);
            shelf.remove_models(|id| id.provider() == provider);
            shelf.named.take_if(|named| *named == provider);
            let is_shared = shelf.providers.iter().any(|each| server_of(&each.base_url) == server_of(&base_url));
            if let Some(key) = stored_key(tx, &base_url)?.filter(|_| !is_shared) {
                tx.remove_secret(key.id)?;
            }
            tx.set_models(&shelf)
        })?;
        Ok(self.erased())
    }

    /// Asks the provider what it offers, which tests its address and key, and updates the models that were added.
    /// A window that was only guessed is forgotten.
    pub fn list_models(&self, provider: String) -> Result<Vec<ModelListing>> {
        let shelf = self.store.read(Shelf::read)?;
        let stored = shelf.require_provider(&provider)?;
        let listed =
            lectern_llm::list(&self.server(stored, shelf.is_named(stored), &Cancel::default())?, &Cancel::default())?;
        self.change_models(|shelf| {
            for saved in shelf.models.iter_mut().filter(|saved| saved.id.provider() == provider) {
                saved.learned.window.take_if(|_| saved.learned.window_is_guessed);
            }
            for Listed { name, facts } in &listed {
                if let Some(saved) = shelf.saved_mut(&ModelId::new(&provider, name)) {
                    saved.set_facts(facts.clone());
                }
            }
            Ok(())
        })?;
        let listings = listed.iter().map(|model| ModelListing::new(&provider, model)).collect();
        self.listed.lock().insert(stored.base_url.clone(), listed);
        Ok(listings)
    }

    /// Tests a draft, if it asks for that, and then stores its key.
    fn admit(&self, provider: &Provider, is_named: bool, draft: ProviderDraft) -> Result<()> {
        let typed = draft.key.filter(|key| !key.expose().trim().is_empty());
        let key = typed.map(|key| checked_secret(&key, "key")).transpose()?;
        key.as_ref().map_or(Ok(()), |key| self.ensure_replaces_no_other(provider, key))?;
        if draft.test {
            let Provider { kind, base_url, .. } = provider.clone();
            let server = match &key {
                Some(key) => Server { kind, base_url, key: Some(key.clone()) },
                None => self.server(provider, is_named, &Cancel::default())?,
            };
            let listed = lectern_llm::list(&server, &Cancel::default())?;
            self.listed.lock().insert(server.base_url, listed);
        }
        key.map_or(Ok(()), |key| self.set_model_key(provider.base_url.clone(), key))
    }

    /// A server has one key. A provider that is new to it may not replace the key that another one there relies on.
    fn ensure_replaces_no_other(&self, provider: &Provider, key: &Secret) -> Result<()> {
        let (shelf, stored) = self.store.read(|tx| Ok((Shelf::read(tx)?, stored_key(tx, &provider.base_url)?)))?;
        let there: Vec<_> =
            shelf.providers.iter().filter(|each| server_of(&each.base_url) == server_of(&provider.base_url)).collect();
        let is_new = there.iter().all(|each| each.id != provider.id);
        match (there.first(), stored) {
            (Some(other), Some(row)) if is_new && self.unseal(&row, &Cancel::default())? != *key => {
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
            Error::new(Code::InvalidInput, "This provider has no usual address.")
                .hint("Give the address of its server.")
        })?;
        lectern_llm::public_address(kind, &address)
    }

    fn usual_address(&self, kind: ProviderKind) -> Option<String> {
        let local = self.environment.local_servers.iter().find(|(local, _)| *local == kind);
        profile(kind).address.map(str::to_owned).or_else(|| local.map(|(_, address)| address.clone()))
    }
}

fn ensure_free(shelf: &Shelf, base_url: &str, except: Option<&str>) -> Result<()> {
    match shelf.provider_at(base_url).filter(|known| Some(known.id.as_str()) != except) {
        Some(known) => Err(Error::new(Code::NameTaken, format!("{} has been added already.", known.name()))
            .hint("Give it a new key or more models there.")),
        None => Ok(()),
    }
}
