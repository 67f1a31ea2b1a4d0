//! Sentence models on disk: those that Lectern offers, in `models/`, and the student's own.

mod download;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once, OnceLock};
use std::thread;

use lectern_search::{Embedder, MODEL_FILES};
use lectern_types::{Cancel, Error, Result, SearchModel};
use sha2::{Digest, Sha256};

use crate::Library;
use crate::locks::MODELS;

/// A model that can be downloaded.
#[derive(Debug)]
pub struct DownloadableModel {
    pub model: SearchModel,
    /// Its repository on the Hugging Face hub.
    pub repository: &'static str,
    revision: &'static str,
    pub megabytes: usize,
}

pub static DOWNLOADABLE_MODELS: [DownloadableModel; 2] = [
    DownloadableModel {
        model: SearchModel::English,
        repository: "sentence-transformers/all-MiniLM-L6-v2",
        revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        megabytes: 91,
    },
    DownloadableModel {
        model: SearchModel::Multilingual,
        repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        megabytes: 480,
    },
];

/// A model that is read into memory when it is first needed.
pub struct SentenceModel {
    folder: PathBuf,
    /// The key of its vectors in the cache: a hash of the start of its weights.
    pub(crate) id: String,
    embedder: OnceLock<Result<Embedder>>,
    loading: Once,
}

impl SentenceModel {
    fn at(folder: PathBuf) -> Self {
        let mut hash = Sha256::new();
        // Weights that cannot be read are reported when they are loaded.
        if let Ok(weights) = File::open(folder.join(MODEL_FILES[2])) {
            _ = io::copy(&mut weights.take(1 << 20), &mut hash);
        }
        Self { folder, id: format!("{:.16x}", hash.finalize()), embedder: OnceLock::new(), loading: Once::new() }
    }

    /// Whether it can be used at once. If not, it is read in the background.
    pub(crate) fn is_ready(self: &Arc<Self>) -> bool {
        let ready = self.embedder.get().is_some();
        if !ready {
            let model = self.clone();
            self.loading.call_once(|| drop(thread::spawn(move || model.embedder().is_ok())));
        }
        ready
    }

    pub(crate) fn embedder(&self) -> Result<&Embedder> {
        self.embedder.get_or_init(|| Embedder::load(&self.folder)).as_ref().map_err(Error::clone)
    }
}

impl Library {
    /// The last one that was asked for stays in memory, unless it failed to load.
    pub fn sentence_model(&self, model: &SearchModel) -> Arc<SentenceModel> {
        let folder = self.model_folder(model);
        let mut last = self.sentence_model.lock();
        let kept = last.take().filter(|it| it.folder == folder && it.embedder.get().is_none_or(Result::is_ok));
        last.insert(kept.unwrap_or_else(|| Arc::new(SentenceModel::at(folder)))).clone()
    }

    pub fn is_downloaded(&self, offer: &DownloadableModel) -> bool {
        MODEL_FILES.iter().all(|file| self.model_folder(&offer.model).join(file).is_file())
    }

    /// Downloads what is missing of a model that is on offer, from the hub at `hub`, and checks that the model runs.
    /// `progress` is told the bytes that are there, and of how many.
    pub fn install_model(
        &self,
        model: &SearchModel,
        hub: &str,
        cancel: &Cancel,
        progress: &dyn Fn(usize, usize),
    ) -> Result<()> {
        let folder = self.model_folder(model);
        let offer = DOWNLOADABLE_MODELS.iter().find(|offer| offer.model == *model);
        if let Some(DownloadableModel { repository, revision, .. }) = offer {
            let _lock = self.locks.wait_for(MODELS, cancel)?;
            let base = format!("{}/{repository}/resolve/{revision}", hub.trim_end_matches('/'));
            download::files(&base, &folder, cancel, progress)?;
        }
        self.sentence_model.lock().take();
        let tried = self.sentence_model(model).embedder().and_then(|embedder| embedder.question("A test"));
        tried.map(drop).map_err(|error| match offer {
            Some(_) if remove(&folder).is_ok() => {
                error.hint("The download was damaged, and has been removed. Try again.")
            }
            _ => error,
        })
    }

    /// Deletes every model that was downloaded, whole or in part. A folder of the student's is never touched.
    pub fn remove_models(&self) -> Result<()> {
        let _lock = self.locks.wait_for(MODELS, &Cancel::default())?;
        self.sentence_model.lock().take();
        DOWNLOADABLE_MODELS.iter().try_for_each(|offer| remove(&self.model_folder(&offer.model)))
    }

    fn model_folder(&self, model: &SearchModel) -> PathBuf {
        match model {
            SearchModel::English => self.home.join("models").join("english"),
            SearchModel::Multilingual => self.home.join("models").join("multilingual"),
            SearchModel::Folder { path } => path.into(),
        }
    }
}

fn remove(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::io("remove", folder, cause)),
        _ => Ok(()),
    }
}
