//! Mentions of lines and pages. However many name a file, it is read and divided once.

use std::sync::{Arc, OnceLock};

use lectern_library::Snapshot;
use lectern_prompt::LineStarts;
use lectern_types::{LineRange, Memo, Pages, RepoId, Result};

/// In bytes. It has room for the largest file that can be sent.
const ROOM: usize = 160_000_000;

pub(super) struct Divided {
    text: Arc<str>,
    lines: LineStarts,
    pages: OnceLock<Option<Pages>>,
}

impl Divided {
    pub fn lines(&self, lines: LineRange) -> &str {
        self.lines.slice(&self.text, lines)
    }

    pub fn pages(&self, path: &str) -> Option<&Pages> {
        self.pages.get_or_init(|| Pages::of(path, &self.text)).as_ref()
    }
}

pub(super) struct DividedFiles(Memo<(RepoId, usize), Arc<Divided>>);

impl DividedFiles {
    pub fn new() -> Self {
        Self(Memo::new(ROOM))
    }

    pub fn get(&mut self, repo: RepoId, snapshot: &Snapshot, file: usize) -> Result<Arc<Divided>> {
        if let Some(known) = self.0.get(&(repo, file)) {
            return Ok(known);
        }
        let text = snapshot.kept_text(file)?;
        let divided = Arc::new(Divided { lines: LineStarts::of(&text), pages: OnceLock::new(), text });
        self.0.keep((repo, file), divided.clone(), divided.text.len());
        Ok(divided)
    }
}
