//! Reading the record of what was sent, and remembering what is costly to read twice. A record never changes.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use lectern_prompt::citation::{Cited, Excerpt, Sent, Verdict, verify};
use lectern_store::{RequestKey, Store};
use lectern_types::{Code, Error, FileStatus, ManifestFile, Result, TurnId};
use parking_lot::Mutex;

use super::views::SentFile;

/// How many files of manifests, and how many verdicts, are remembered.
const MOST_FILES: usize = 100_000;
const MOST_VERDICTS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Memory {
    files: Memo<String, Arc<[ManifestFile]>>,
    verdicts: Memo<(TurnId, Cited), Checked>,
}

impl Memory {
    /// For when a turn makes another request, which may bear out what the one before did not.
    pub fn forget(&self, turn: TurnId) {
        self.verdicts.0.lock().0.retain(|(of, _), _| *of != turn);
    }
}

/// A verdict, and the turn whose request it rests on.
pub(super) type Checked = (Verdict, TurnId);

/// A map that starts over when its values weigh too much.
struct Memo<K, V>(Mutex<(HashMap<K, V>, usize)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn get(&self, key: K, limit: usize, make: impl FnOnce() -> Result<(V, usize)>) -> Result<V> {
        if let Some(known) = self.0.lock().0.get(&key) {
            return Ok(known.clone());
        }
        let (value, weight) = make()?;
        let (values, total) = &mut *self.0.lock();
        if *total + weight > limit {
            (*values, *total) = Default::default();
        }
        *total += weight;
        values.insert(key, value.clone());
        Ok(value)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub store: &'a Store,
    pub memory: &'a Memory,
}

impl<'a> Record<'a> {
    /// The files that went into a request, whole or in part.
    pub fn files(self, request: &RequestKey) -> Result<Arc<[ManifestFile]>> {
        self.memory.files.get(request.files.clone(), MOST_FILES, || {
            let mut files = self.store.read(|tx| tx.sent_files(request))?;
            files.retain(|file| file.status != FileStatus::Omitted);
            let weight = files.len() + 1;
            Ok((files.into(), weight))
        })
    }

    pub fn excerpt(self, sent: &SentFile) -> Result<(ManifestFile, Excerpt)> {
        let (request, message) = self.store.read(|tx| Ok((tx.request_key(sent.turn)?, tx.sent_blocks(sent.turn)?)))?;
        let files = self.files(&request)?;
        let named = (0..files.len()).filter(|&at| files[at].repo == sent.repo && files[at].path == sent.path);
        let at = named.min_by_key(|&at| files[at].lines != sent.lines);
        at.and_then(|at| Some((files[at].clone(), Excerpt::read(&message, &files, at)?)))
            .ok_or_else(|| Error::new(Code::NotFound, format!("{} was not sent in that turn.", sent.label())))
    }

    pub fn lineage(self, turn: TurnId) -> Lineage<'a> {
        Lineage { record: self, turn, requests: Vec::new(), messages: HashMap::new() }
    }
}

/// The requests of a turn and its ancestors, each read when it is first needed.
pub(super) struct Lineage<'a> {
    record: Record<'a>,
    turn: TurnId,
    requests: Vec<RequestKey>,
    messages: HashMap<usize, Arc<str>>,
}

impl Lineage<'_> {
    pub fn check(&mut self, cited: &Cited) -> Result<Checked> {
        self.record.memory.verdicts.get((self.turn, cited.clone()), MOST_VERDICTS, || {
            if self.requests.is_empty() {
                self.requests = self.record.store.read(|tx| tx.request_keys(self.turn))?;
            }
            let verdict = verify(cited, self)?;
            let turn = verdict.source().map_or(self.turn, |source| self.requests[source.request].turn);
            Ok(((verdict, turn), 1))
        })
    }
}

impl Sent for Lineage<'_> {
    fn files(&mut self, request: usize) -> Result<Option<Arc<[ManifestFile]>>> {
        self.requests.get(request).map(|request| self.record.files(request)).transpose()
    }

    fn message(&mut self, request: usize) -> Result<Arc<str>> {
        if let Some(known) = self.messages.get(&request) {
            return Ok(known.clone());
        }
        let message = self.record.store.read(|tx| tx.sent_blocks(self.requests[request].turn))?;
        Ok(self.messages.entry(request).or_insert(message.into()).clone())
    }
}
