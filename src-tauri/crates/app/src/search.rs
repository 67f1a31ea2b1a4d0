//! Searching, and the sentence model that it may use.

use lectern_chat::{ChatRepo, Context, SearchResults};
use lectern_library::{DOWNLOADABLE_MODELS, IndexWait};
use lectern_store::Tx;
use lectern_types::{Cancel, Code, Error, Indexing, NodeId, RepoId, Result, SearchModel};
use serde::Serialize;
use ts_rs::TS;

use crate::App;
use crate::clock::Pace;

const HUB: &str = "https://huggingface.co";
const PANEL_HITS: usize = 30;

#[derive(Clone, Debug, Serialize, TS)]
pub struct SearchSettings {
    /// Absent when only keywords are used.
    pub model: Option<SearchModel>,
    pub offers: Vec<ModelOffer>,
    /// While a model is being downloaded or tried.
    pub installing: Option<Installing>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ModelOffer {
    pub model: SearchModel,
    /// Its name on the Hugging Face hub.
    pub repository: String,
    pub megabytes: usize,
    pub downloaded: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Installing {
    pub model: SearchModel,
    /// In bytes. The total is 0 while it is unknown.
    pub done: usize,
    pub total: usize,
}

impl App {
    pub fn search(&self, chat: NodeId, query: String) -> Result<SearchResults> {
        let context = self.store.read(|tx| Context::of_chat(tx, chat, None, None))?;
        lectern_chat::search(&context, &self.library, &query, IndexWait::Sending, PANEL_HITS)
    }

    /// Finishes one repository's index, and then searches it. An error of `watch` ends the work.
    pub fn search_repo(
        &self,
        repo: RepoId,
        query: &str,
        most: usize,
        watch: &(dyn Fn(Indexing) -> Result<()> + Sync),
    ) -> Result<SearchResults> {
        if query.trim().is_empty() {
            return Err(Error::new(Code::InvalidInput, "There is nothing to search for."));
        }
        let (row, search_model) = self.store.read(|tx| Ok((tx.repo(repo)?, tx.search_model()?)))?;
        match self.index(&row, search_model.as_ref(), false, watch) {
            // The search goes on by keywords, and says why.
            Err(error) if error.code == Code::InvalidSearchModel => {}
            indexed => indexed?,
        }
        self.note_use([&row].into_iter());
        let context = Context { repos: vec![ChatRepo { row, edge: None }], search_model, ..Context::default() };
        lectern_chat::search(&context, &self.library, query, IndexWait::Whole, most)
    }

    pub fn install_search_model(&self, model: SearchModel) -> Result<()> {
        let cancel = Cancel::default();
        {
            let mut installing = self.installing.lock();
            if installing.is_some() {
                return Err(Error::new(Code::Busy, "A search model is being installed.").hint("Wait, or cancel that."));
            }
            *installing = Some((Installing { model: model.clone(), done: 0, total: 0 }, cancel.clone()));
        }
        let mut pace = Pace::default();
        let installed = self.publish_workspace().and_then(|()| {
            self.install_watched(model, &cancel, &mut |done, total| {
                self.installing.lock().iter_mut().for_each(|(shown, _)| (shown.done, shown.total) = (done, total));
                if pace.is_due() {
                    _ = self.publish_workspace();
                }
            })
        });
        self.installing.lock().take();
        self.publish_workspace().and(installed)
    }

    /// Downloads a model if it needs that, tries it, and then uses it. On failure the one in use stays.
    pub fn install_watched(
        &self,
        model: SearchModel,
        cancel: &Cancel,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<()> {
        let model = match model {
            SearchModel::Folder { path } => {
                SearchModel::Folder { path: self.environment.path(&path).display().to_string() }
            }
            offered => offered,
        };
        self.library.install_model(&model, self.environment.hub.as_deref().unwrap_or(HUB), cancel, progress)?;
        self.change(|tx| tx.set_search_model(Some(&model)))
    }

    pub fn cancel_search_model(&self) -> Result<()> {
        self.installing.lock().iter().for_each(|(_, cancel)| cancel.cancel());
        Ok(())
    }

    pub fn remove_search_model(&self) -> Result<()> {
        self.cancel_search_model()?;
        self.store.write(|tx| tx.set_search_model(None))?;
        let removed = self.library.remove_models();
        self.publish_workspace().and(removed)
    }

    pub(crate) fn search_settings(&self, tx: &Tx<'_>) -> Result<SearchSettings> {
        let offers = DOWNLOADABLE_MODELS.iter().map(|offer| ModelOffer {
            model: offer.model.clone(),
            repository: offer.repository.to_owned(),
            megabytes: offer.megabytes,
            downloaded: self.library.is_downloaded(offer),
        });
        let installing = self.installing.lock().as_ref().map(|(shown, _)| shown.clone());
        Ok(SearchSettings { model: tx.search_model()?, offers: offers.collect(), installing })
    }
}
