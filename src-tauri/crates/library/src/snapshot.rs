//! One version of a repository, held by those who read it, so that a pull changes nothing under them.

use std::fs::File;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use lectern_git::{History, Objects};
use lectern_prompt::{AttributeFile, Files, Filtered, Rules, attribute_files, measure};
use lectern_types::{BlobId, Code, Entry, Error, Facts, Format, Memo, RepoId, Result, Unsendable, memo};
use parking_lot::Mutex;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cache::RowKind;
use crate::folder::Folder;
use crate::search::Index;
use crate::{Freshness, Library, Tools, Version, extract};

/// Files are measured this many at a time, so that others who ask meanwhile find the work done.
const BATCH: usize = 256;
/// Up to this many files are measured on the caller's thread, so that it never queues behind a whole repository.
const FEW: usize = 64;
/// The size of the cache of texts that went into prompts. The token meter asks for them again at each keystroke.
const KEPT_BYTES: u64 = 16 << 20;

enum Storage {
    /// libgit2's handles serve one thread at a time, so the idle ones are kept for the next.
    Clone {
        idle: Mutex<Vec<Objects>>,
        /// A shared lock that keeps compaction and cleanup from deleting this commit.
        _reading: Option<File>,
    },
    Folder(Folder),
}

pub struct Snapshot {
    files: Arc<Files>,
    storage: Storage,
    pub(crate) tools: Arc<Tools>,
    /// The repository's folder in `repos/`: its clone, if it has one.
    pub(crate) folder: PathBuf,
    /// `None` until the catalog has been looked for.
    pub(crate) index: Mutex<Option<Index>>,
    /// Held while the catalog is written.
    pub(crate) cataloguing: Mutex<()>,
    texts: Memo<usize, Arc<str>>,
    /// The rules that were last asked for, and their result.
    filtered: Mutex<Option<(String, Arc<Filtered>)>>,
}

impl Snapshot {
    pub(crate) fn open(library: &Library, repo: RepoId, version: &Version, freshness: Freshness) -> Result<Self> {
        let folder = library.repo_folder(repo);
        let tools = library.tools.clone();
        let (files, storage) = match version {
            Version::Commit(commit) => {
                let _reading = library.locks.read(repo, commit);
                let objects = Objects::open(&folder).map_err(clone_lost)?;
                let files = files_of(objects.entries(commit).map_err(clone_lost)?, |_, it| objects.read(it.blob).ok());
                (files, Storage::Clone { idle: Mutex::new(vec![objects]), _reading })
            }
            Version::Folder(root) => {
                let most_files = library.most_files.load(Ordering::Relaxed) as usize;
                let (local, entries) = Folder::list(root.clone(), most_files, freshness, &tools)?;
                let files = files_of(entries, |file, entry| local.read(file, entry, &tools.cache).ok()?.ok());
                (files, Storage::Folder(local))
            }
        };
        let (index, cataloguing, filtered) = Default::default();
        let texts = memo(KEPT_BYTES, |_, text: &Arc<str>| text.len());
        Ok(Self { files: Arc::new(files), storage, tools, folder, index, cataloguing, texts, filtered })
    }

    pub(crate) fn is_frozen(&self) -> bool {
        matches!(&self.storage, Storage::Folder(folder) if folder.is_frozen)
    }

    pub fn files(&self) -> &Arc<Files> {
        &self.files
    }

    pub fn entries(&self) -> &[Entry] {
        self.files.entries()
    }

    pub fn filtered(&self, rules: &str) -> Arc<Filtered> {
        let mut last = self.filtered.lock();
        let kept = last.take().filter(|(known, _)| known == rules);
        let filter = || (rules.to_owned(), Arc::new(Filtered::new(self.files.clone(), Rules::parse(rules))));
        last.insert(kept.unwrap_or_else(filter)).1.clone()
    }

    /// Loads these files' facts (size, tokens, or why they are not text) from the cache, or by reading them.
    pub fn learn(&self, files: &[usize]) -> Result<()> {
        if files.len() > FEW && files.iter().any(|&file| self.files.facts(file).is_none()) {
            drop(self.current_index());
        }
        for batch in files.chunks(BATCH) {
            let unknown = self.load_facts(batch);
            let measure = |&file: &usize| self.read_measured(file).map(drop);
            if files.len() <= FEW || unknown.len() < 2 {
                unknown.iter().try_for_each(measure)?;
            } else {
                unknown.par_iter().with_max_len(1).try_for_each(measure)?;
            }
            self.keep_facts(&unknown);
        }
        Ok(())
    }

    /// Like [`Self::learn`], on every core, for files whose [`Self::kept_text`] is asked for next if they are new.
    pub fn learn_and_keep(&self, files: &[usize]) -> Result<()> {
        for batch in files.chunks(BATCH) {
            let unknown = self.load_facts(batch);
            // One PDF takes as long as a hundred pages, so no thread is dealt a run of files.
            unknown.par_iter().with_max_len(1).try_for_each(|&file| -> Result<()> {
                if let (Some(text), Storage::Clone { .. }) = (self.read_measured(file)?, &self.storage) {
                    self.texts.insert(file, text.into());
                }
                Ok(())
            })?;
            self.keep_facts(&unknown);
        }
        Ok(())
    }

    /// Like [`Self::learn`], for files that will all be sent: each is read now, on any core, and its text is kept.
    /// A document's is in the cache already, and may be any size.
    pub fn hold(&self, files: &[usize]) -> Result<()> {
        self.texts.set_capacity(u64::MAX);
        let unknown = self.load_facts(files);
        let held = files.par_iter().try_for_each(|&file| {
            if let Some(text) = self.read_measured(file)?.filter(|_| !self.is_document(file)) {
                self.texts.insert(file, text.into());
            }
            Ok(())
        });
        self.keep_facts(&unknown);
        held
    }

    /// Takes these files' facts from the cache, and lists those that it lacks.
    pub(crate) fn load_facts(&self, files: &[usize]) -> Vec<usize> {
        let mut unknown: Vec<usize> = files.iter().copied().filter(|&file| self.files.facts(file).is_none()).collect();
        let keys: Vec<_> = unknown.iter().map(|&file| self.key(file)).collect();
        let mut cached = self.tools.cache.facts(&keys).into_iter();
        unknown.retain(|&file| cached.next().flatten().map(|facts| self.files.learn(file, facts)).is_none());
        unknown
    }

    pub(crate) fn keep_facts(&self, files: &[usize]) {
        let known: Vec<_> = files.iter().filter_map(|&file| Some((self.key(file), self.files.facts(file)?))).collect();
        self.tools.cache.keep_facts(&known);
    }

    /// A file's text, unless it has none. Its facts are known afterwards.
    pub(crate) fn read_measured(&self, file: usize) -> Result<Option<String>> {
        let known = self.files.facts(file);
        if let Some(Facts::Unsendable(_)) = known {
            return Ok(None);
        }
        let text = self.read(file)?;
        if known.is_none() {
            self.files
                .learn(file, text.as_ref().map_or_else(|&why| Facts::Unsendable(why), |it| Facts::Text(measure(it))));
        }
        Ok(text.ok())
    }

    /// The files that pass a filter, without reading any. A document's text may put it out, so that is recalled first.
    pub fn included(&self, rules: &str) -> Vec<usize> {
        self.included_among(rules, 0..self.entries().len())
    }

    /// Like [`Self::included`], for some neighbouring files.
    pub fn included_among(&self, rules: &str, files: Range<usize>) -> Vec<usize> {
        let filtered = self.filtered(rules);
        let mut included: Vec<usize> = files.filter(|&file| filtered.verdict(file).is_in()).collect();
        let is_unknown = |&file: &usize| self.files.facts(file).is_none() && self.is_document(file);
        let documents: Vec<usize> = included.iter().copied().filter(is_unknown).collect();
        if self.load_facts(&documents).len() < documents.len() {
            included.retain(|&file| filtered.verdict(file).is_in());
        }
        included
    }

    pub(crate) fn is_document(&self, file: usize) -> bool {
        self.key(file).1 != Format::Plain
    }

    /// The text of a file whose facts say that it is text.
    pub fn text(&self, file: usize) -> Result<String> {
        self.read(file)?.map_err(|why| {
            Error::new(Code::FileChanged, format!("{} is now {why}.", self.files.path(file))).hint("Try again.")
        })
    }

    /// Like [`Self::text`], for a prompt. A clone's text stays in memory; a folder's is read again, so that an edit is
    /// noticed.
    pub fn kept_text(&self, file: usize) -> Result<Arc<str>> {
        let read = || self.text(file).map(Arc::from);
        match self.storage {
            Storage::Clone { .. } => self.texts.get_or_insert_with(&file, read),
            Storage::Folder(_) => self.texts.get(&file).map_or_else(read, Ok),
        }
    }

    /// What `make` derives from a file's text, kept in `cache.db`. It is called only for a blob that is new.
    pub fn derived<T: Serialize + DeserializeOwned>(
        &self,
        kind: RowKind,
        file: usize,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let (blob, format) = self.key(file);
        let key = (blob, format as u8);
        if let Some(known) = self.tools.cache.row(kind, key).and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(known);
        }
        let made = make()?;
        self.tools.cache.keep_rows(kind, serde_json::to_vec(&made).map(|json| (key, json)));
        Ok(made)
    }

    /// When a local folder's file was last written.
    pub fn modified(&self, file: usize) -> Option<SystemTime> {
        let Storage::Folder(folder) = &self.storage else { return None };
        folder.modified(file)
    }

    /// `None` for a local folder outside git.
    pub fn history(&self) -> Option<History> {
        match &self.storage {
            Storage::Clone { .. } => History::of_clone(&self.folder),
            Storage::Folder(folder) => History::of_folder(&folder.root),
        }
    }

    fn read(&self, file: usize) -> Result<std::result::Result<String, Unsendable>> {
        let entry = &self.entries()[file];
        let key @ (_, format) = self.key(file);
        let document = self.is_document(file);
        if let Some(text) = document.then(|| self.tools.cache.text(key)).flatten() {
            return Ok(Ok(text));
        }
        self.tools.reads.fetch_add(1, Ordering::Relaxed);
        let bytes = match &self.storage {
            Storage::Folder(folder) => folder.read(file, entry, &self.tools.cache)?,
            Storage::Clone { idle, .. } => {
                let spare = idle.lock().pop();
                let objects = spare.map_or_else(|| Objects::open(&self.folder), Ok).map_err(clone_lost)?;
                let bytes = objects.read(entry.blob).map_err(clone_lost)?;
                idle.lock().push(objects);
                Ok(bytes)
            }
        };
        let text = bytes.and_then(|bytes| extract::text(&self.tools.extractor, format, &bytes));
        if document && let Ok(text) = &text {
            self.tools.cache.keep_text(key, text);
        }
        Ok(text)
    }

    fn key(&self, file: usize) -> (BlobId, Format) {
        (self.entries()[file].blob, Format::of(self.files.path(file)))
    }
}

/// `read` gives an entry's bytes. A `.gitattributes` that cannot be read marks nothing.
fn files_of(entries: Vec<Entry>, read: impl Fn(usize, &Entry) -> Option<Vec<u8>>) -> Files {
    let file = |at: usize| Some(AttributeFile { path: entries[at].path.clone(), bytes: read(at, &entries[at])? });
    let attributes = attribute_files(&entries).into_iter().filter_map(file).collect();
    Files::with_attributes(entries, attributes)
}

/// The error for a clone that cannot be read. A pull repairs it, whatever the cause.
fn clone_lost(cause: Error) -> Error {
    Error::new(Code::NotPulled, cause.message).hint("Pull it again.")
}
