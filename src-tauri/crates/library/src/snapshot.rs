//! One version of a repository, held by those who read it, so that a pull changes nothing under them.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use lectern_course::dates::{self, Reading};
use lectern_git::{History, Objects};
use lectern_prompt::{Files, Filtered, Rules, measure};
use lectern_types::{BlobId, Code, Entry, Error, Facts, Format, Result, Unsendable};
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::search::Indexed;
use crate::{Tools, clone_lost, folder};

/// Files are measured this many at a time, so that others who ask meanwhile find the work done.
const BATCH: usize = 256;
/// So few files are measured on the caller's thread, which then never queues behind a whole repository.
const FEW: usize = 64;

enum Place {
    /// libgit2's handles serve one thread at a time, so the idle ones are kept for the next.
    Clone {
        path: PathBuf,
        idle: Mutex<Vec<Objects>>,
        /// Keeps compaction and cleanup off this commit.
        _reading: Option<File>,
    },
    Folder(PathBuf),
}

pub struct Snapshot {
    files: Arc<Files>,
    place: Place,
    pub(crate) tools: Arc<Tools>,
    pub(crate) indexed: Vec<OnceLock<Indexed>>,
    /// The rules that were last asked for, and their result.
    filtered: Mutex<Option<(String, Arc<Filtered>)>>,
}

impl Snapshot {
    pub(crate) fn of_commit(path: PathBuf, commit: &str, _reading: Option<File>, tools: Arc<Tools>) -> Result<Self> {
        let objects = Objects::open(&path).map_err(|cause| clone_lost(&cause))?;
        let entries = objects.entries(commit).map_err(|e| if e.code == Code::TooLarge { e } else { clone_lost(&e) })?;
        Ok(Self::new(entries, Place::Clone { path, idle: Mutex::new(vec![objects]), _reading }, tools))
    }

    pub(crate) fn of_folder(root: PathBuf, most_files: usize, tools: Arc<Tools>) -> Result<Self> {
        Ok(Self::new(folder::entries(&root, most_files, &tools.cache)?, Place::Folder(root), tools))
    }

    fn new(entries: Vec<Entry>, place: Place, tools: Arc<Tools>) -> Self {
        let indexed = entries.iter().map(|_| OnceLock::new()).collect();
        Self { files: Arc::new(Files::new(entries)), place, tools, indexed, filtered: Mutex::default() }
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

    /// Makes these files' facts known: from the cache, or by reading and counting them.
    pub fn learn(&self, files: &[usize]) -> Result<()> {
        for batch in files.chunks(BATCH) {
            let unknown = self.recall(batch);
            if unknown.is_empty() {
                continue;
            }
            let measure = |&file: &usize| {
                let facts = self.read(file)?.map_or_else(Facts::Unsendable, |text| Facts::Text(measure(&text)));
                self.files.learn(file, facts);
                Ok((self.key(file), facts))
            };
            let learned: Result<Vec<_>> = match files.len() {
                0..=FEW => unknown.iter().map(measure).collect(),
                _ => unknown.par_iter().map(measure).collect(),
            };
            self.tools.cache.keep_facts(&learned?);
        }
        Ok(())
    }

    /// Takes these files' facts from the cache, and lists those that it lacks.
    fn recall(&self, files: &[usize]) -> Vec<usize> {
        let mut unknown: Vec<usize> = files.iter().copied().filter(|&file| self.files.facts(file).is_none()).collect();
        if !unknown.is_empty() {
            let keys: Vec<_> = unknown.iter().map(|&file| self.key(file)).collect();
            let mut cached = self.tools.cache.facts(&keys).into_iter();
            unknown.retain(|&file| cached.next().flatten().map(|facts| self.files.learn(file, facts)).is_none());
        }
        unknown
    }

    /// The files that pass a filter, without reading any. A document's text may put it out, so that is recalled first.
    pub fn included(&self, rules: &str) -> Vec<usize> {
        let filtered = self.filtered(rules);
        self.recall(&filtered.included().into_iter().filter(|&file| self.is_document(file)).collect::<Vec<_>>());
        filtered.included()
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

    /// The dates that a Markdown file may state. `text` is asked only if its blob is new.
    pub fn reading(&self, file: usize, text: impl FnOnce() -> Result<String>) -> Result<Reading> {
        let blob = self.entries()[file].blob;
        if let Some(known) = self.tools.cache.reading(blob) {
            return Ok(known);
        }
        let reading = dates::read(&text()?);
        self.tools.cache.keep_reading(blob, &reading);
        Ok(reading)
    }

    /// Absent for a local folder outside git.
    pub fn history(&self) -> Option<History> {
        match &self.place {
            Place::Clone { path, .. } => History::of_clone(path),
            Place::Folder(root) => History::of_folder(root),
        }
    }

    pub(crate) fn read(&self, file: usize) -> Result<std::result::Result<String, Unsendable>> {
        let (entry, key @ (_, format), document) = (&self.entries()[file], self.key(file), self.is_document(file));
        if let Some(text) = document.then(|| self.tools.cache.text(key)).flatten() {
            return Ok(Ok(text));
        }
        let bytes = match &self.place {
            Place::Folder(root) => folder::read(root, entry, &self.tools.cache)?,
            Place::Clone { path, idle, .. } => {
                let spare = idle.lock().pop();
                let objects = spare.map_or_else(|| Objects::open(path), Ok).map_err(|cause| clone_lost(&cause))?;
                let bytes = objects.read(entry.blob).map_err(|cause| clone_lost(&cause))?;
                idle.lock().push(objects);
                Some(bytes)
            }
        };
        let text = bytes.map_or(Err(Unsendable::Unreadable), |bytes| self.tools.extractor.text(format, &bytes));
        if let (true, Ok(text)) = (document, &text) {
            self.tools.cache.keep_text(key, text);
        }
        Ok(text)
    }

    fn key(&self, file: usize) -> (BlobId, Format) {
        (self.entries()[file].blob, Format::of(self.files.path(file)))
    }
}
