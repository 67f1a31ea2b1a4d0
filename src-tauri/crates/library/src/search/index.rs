//! Making a snapshot's keyword index, a blob at a time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use lectern_search::{Document, Keywords, Place, Shape};
use lectern_types::{BlobId, Facts, Format, Result};
use rayon::prelude::*;

use crate::Snapshot;

/// Files are stored this many at a time.
const BATCH: usize = 128;

pub(crate) struct Indexed {
    place: Place,
    /// None for a file that is not text.
    keywords: Keywords,
}

impl Snapshot {
    /// Indexes those of these files that need it. `watch` is told how many are done, and its error ends the work.
    pub fn index(&self, files: &[usize], watch: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
        let missing = self.unindexed(files);
        let done = AtomicUsize::new(files.len() - missing.len());
        missing.chunks(BATCH).try_for_each(|batch| {
            let one = |&file: &usize| watch(done.fetch_add(1, Ordering::Relaxed)).and_then(|()| self.index_file(file));
            let result = batch.par_iter().try_for_each(one);
            self.keep_index(batch);
            result
        })
    }

    /// Indexes what it can until the deadline, on this thread, which so never queues behind other work.
    /// A document that has not been read yet may take long, and is left out.
    pub(super) fn index_until(&self, files: &[usize], deadline: Instant) -> Result<()> {
        let quick = |&file: &usize| !self.is_document(file) || self.files().facts(file).is_some();
        let allowed = self.unindexed(files).into_iter().filter(quick);
        let timely = allowed.take_while(|_| Instant::now() < deadline);
        let done: Vec<usize> = timely.map(|file| self.index_file(file).map(|()| file)).collect::<Result<_>>()?;
        self.keep_index(&done);
        Ok(())
    }

    /// Absent until the file has been indexed.
    pub(super) fn document(&self, file: usize) -> Option<Document<'_>> {
        self.indexed[file].get().map(|Indexed { place, keywords }| Document { place, keywords })
    }

    pub(super) fn index_key(&self, file: usize) -> (BlobId, Shape) {
        (self.entries()[file].blob, Shape::of(self.files().path(file)))
    }

    /// Takes what the cache has, and lists the rest: prose, then code, then documents, which are slow to read.
    fn unindexed(&self, files: &[usize]) -> Vec<usize> {
        let mut missing: Vec<usize> =
            files.iter().copied().filter(|&file| self.indexed[file].get().is_none()).collect();
        for batch in missing.chunks(BATCH) {
            let keys: Vec<_> = batch.iter().map(|&file| self.index_key(file)).collect();
            for (&file, keywords) in batch.iter().zip(self.tools.cache.keywords(&keys)) {
                keywords.into_iter().for_each(|keywords| self.set_index(file, keywords));
            }
        }
        missing.retain(|&file| self.indexed[file].get().is_none());
        missing.sort_by_cached_key(|&file| match self.index_key(file).1 {
            Shape::Prose(Format::Plain) => 0,
            Shape::Code => 1,
            Shape::Prose(_) => 2,
        });
        missing
    }

    fn index_file(&self, file: usize) -> Result<()> {
        if self.indexed[file].get().is_some() {
            return Ok(());
        }
        let (_, shape) = self.index_key(file);
        // Whether a document can be read at all may be known already.
        if self.is_document(file) {
            self.learn(&[file])?;
        }
        let text = match self.files().facts(file) {
            Some(Facts::Unsendable(why)) => Err(why),
            _ => self.read(file)?,
        };
        if let Err(why) = text {
            self.files().learn(file, Facts::Unsendable(why));
        }
        self.set_index(file, text.map(|text| Keywords::of(shape, &text)).unwrap_or_default());
        Ok(())
    }

    fn set_index(&self, file: usize, keywords: Keywords) {
        self.indexed[file].get_or_init(|| Indexed { place: Place::of(self.files().path(file)), keywords });
    }

    fn keep_index(&self, files: &[usize]) {
        let lasting =
            |&file: &usize| !matches!(self.files().facts(file), Some(Facts::Unsendable(why)) if why.name().is_none());
        let made = files
            .iter()
            .copied()
            .filter(lasting)
            .filter_map(|file| Some((self.index_key(file), self.document(file)?.keywords)));
        let made: Vec<_> = made.collect();
        if !made.is_empty() {
            self.tools.cache.keep_keywords(&made);
        }
    }
}
