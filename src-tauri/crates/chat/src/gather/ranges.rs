//! Mentions of lines and pages. However many name a file, it is read and divided once.

use std::sync::{Arc, OnceLock};

use lectern_library::Snapshot;
use lectern_prompt::LineStarts;
use lectern_types::{LineRange, Memo, Pages, RepoId, Result, memo};

/// In bytes. It has room for the largest file that can be sent.
const ROOM: u64 = 160_000_000;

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
        Self(memo(ROOM, |_, divided| divided.text.len()))
    }

    pub fn get(&self, repo: RepoId, snapshot: &Snapshot, file: usize) -> Result<Arc<Divided>> {
        self.0.get_or_insert_with(&(repo, file), || {
            let text = snapshot.kept_text(file)?;
            Ok(Arc::new(Divided { lines: LineStarts::of(&text), pages: OnceLock::new(), text }))
        })
    }
}
