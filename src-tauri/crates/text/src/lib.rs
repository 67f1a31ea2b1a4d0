//! Turns a file's bytes into the text that a model gets. No I/O.

mod encoding;
mod notebook;
mod office;
mod parts;
mod pdf;
mod pipe_table;
mod secrets;
mod symbols;

use lectern_types::{Format, Unsendable};
use regex::Regex;

pub use crate::encoding::decode;
pub use crate::secrets::{Secret, masked, secrets_in};

/// Raise this when [`file_text`] changes for any input: cached texts and counts are keyed by it.
pub const VERSION: u32 = 11;

/// A file as UTF-8 with its secrets masked, LF line ends and, unless it is empty, a final line break.
///
/// A PDF or Office file can take any amount of time and memory, so read those in a process that has limits.
pub fn file_text(format: Format, bytes: &[u8]) -> Result<String, Unsendable> {
    if is_lfs_pointer(bytes) {
        return Err(Unsendable::LfsPointer);
    }
    let mask = if format == Format::Pdf { masked } else { secrets::masked_source };
    let mut text = mask(match format {
        Format::Plain => plain_text(bytes)?,
        Format::Notebook => notebook::text(&decode(bytes).ok_or(Unsendable::Broken)?)?,
        Format::Pdf => pdf::text(bytes)?,
        Format::Word => office::word::text(bytes)?,
        Format::Slides => office::slides::text(bytes)?,
        Format::Workbook => office::workbook::text(bytes)?,
    });
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.len() < 1024 && decode(bytes).is_some_and(|text| text.starts_with("version https://git-lfs.github.com/spec/"))
}

fn plain_text(bytes: &[u8]) -> Result<String, Unsendable> {
    // A PDF may be all ASCII, and is still of no use as it stands.
    if bytes.starts_with(b"%PDF-") {
        return Err(Unsendable::Binary);
    }
    let text = decode(bytes).ok_or(Unsendable::Binary)?;
    if secrets::is_key_file(&text) { Err(Unsendable::PrivateKey) } else { Ok(text) }
}

/// Compiles a pattern that is written in this crate.
fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the tests compile every pattern")
}
