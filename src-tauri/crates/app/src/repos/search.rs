//! Searching, and the sentence model that it may use.

use std::sync::Arc;

use lectern_chat::{Context, ReadFor, Readable, SearchResults};
use lectern_library::DOWNLOADABLE_MODELS;
use lectern_store::Tx;
use lectern_types::{Code, Error, Indexing, RepoId, Result, SearchModel};

use super::after_pull::Priority;
use super::{Installing, ModelOffer, Repos, SearchSettings};
use crate::base::Changed;
use crate::jobs::{Start, Watch};

const HUB: &str = "https://huggingface.co";

impl Repos {
    /// Finishes one repository's index, and then searches it.
    pub fn search_repo(
        &self,
        repo: RepoId,
        query: &str,
        most: usize,
        watch: Watch<'_, Indexing>,
    ) -> Result<SearchResults> {
        if query.trim().is_empty() {
            return Err(Error::invalid("There is nothing to search for."));
        }
        let (row, search_model) = self.base.read(|tx| Ok((tx.repo(repo)?, tx.search_model()?)))?;
        match self.index(&row, search_model.as_ref(), Priority::Foreground, &watch) {
            // The search goes on by keywords, and says why.
            Err(error) if error.code == Code::InvalidSearchModel => {}
            indexed => indexed?,
        }
        self.note_use(&row);
        let context = Context { search_model, ..Context::of_repos([row]) };
        let readable = Readable::new(&self.base.library, &context, self.base.now(), ReadFor::Browsing);
        lectern_chat::search(&context, readable, query, most)
    }

    /// Downloads a model if it needs that, tries it, and then uses it. On failure the one in use stays.
    pub fn install_search_model(self: &Arc<Self>, model: SearchModel, watch: Watch<'_, Installing>) -> Result<()> {
        let model = match model {
            SearchModel::Folder { path } => {
                SearchModel::Folder { path: self.base.environment.path(&path).display().to_string() }
            }
            offered => offered,
        };
        let progress = |done, total| Installing { model: model.clone(), done, total };
        let Start::New(job) = self.downloads.start((), progress(0, 0), &watch.cancel) else {
            return Err(Error::new(Code::Busy, "A search model is being installed.").hint("Wait, or cancel that."));
        };
        job.run(|job| {
            job.report_now(progress(0, 0));
            let hub = self.base.environment.hub.as_deref().unwrap_or(HUB);
            self.base.library.install_model(&model, hub, job.cancel(), &|done, total| {
                (watch.progress)(progress(done, total));
                job.report(progress(done, total));
            })?;
            self.change(|tx| tx.set_search_model(Some(&model)))
        })
    }

    pub fn cancel_search_model(&self) -> Result<()> {
        self.downloads.cancel(());
        Ok(())
    }

    /// Goes back to keywords alone, and deletes the models that were downloaded.
    pub fn remove_search_model(self: &Arc<Self>) -> Result<()> {
        self.downloads.cancel_and_wait(());
        self.change(|tx| tx.set_search_model(None))?;
        self.base.library.remove_models().and(self.base.announce(Changed::Workspace))
    }

    pub(crate) fn search_settings(&self, tx: &Tx<'_>) -> Result<SearchSettings> {
        let offers = DOWNLOADABLE_MODELS.iter().map(|offer| ModelOffer {
            model: offer.model.clone(),
            repository: offer.repository.to_owned(),
            megabytes: offer.megabytes,
            downloaded: self.base.library.is_downloaded(offer),
        });
        Ok(SearchSettings {
            model: tx.search_model()?,
            offers: offers.collect(),
            installing: self.downloads.progress(()),
        })
    }
}
