//! Turning a file into text, a document in a child process.

use std::path::PathBuf;
use std::process::ExitCode;

use lectern_types::{Format, Unsendable};

#[derive(Clone, Debug, Default)]
pub struct Extractor {
    /// A program whose `main` begins with [`serve_extraction`].
    pub program: PathBuf,
}

impl Extractor {
    pub(crate) fn text(&self, format: Format, bytes: &[u8]) -> Result<String, Unsendable> {
        lectern_text::file_text(format, bytes)
    }
}

/// Does the child's work, if this process was started as one.
pub fn serve_extraction() -> Option<ExitCode> {
    None
}
