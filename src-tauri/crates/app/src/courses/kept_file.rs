//! The file that a calendar is kept in. It is written without asking, so it must hold nothing of anyone else's.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use lectern_calendar::export::is_export;
use lectern_types::{Error, Result};

use crate::exports::write_export;

const OPENING: &str = "BEGIN:VCALENDAR";

pub(super) fn holds(path: &Path, text: &str) -> bool {
    let is_as_long = path.metadata().is_ok_and(|file| file.is_file() && file.len() == text.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Writes a file that is new, empty or an export of Lectern's, and refuses any other.
pub(super) fn replace_own(path: &Path, text: &str) -> Result<()> {
    if path.is_file() && !may_replace(path).map_err(|cause| Error::io("read", path, cause))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        return Err(Error::invalid(format!(
            "“{name}” holds something that Lectern did not export, so it is not replaced."
        ))
        .hint("Choose another file, or move that one away."));
    }
    write_export(path, text)
}

fn may_replace(path: &Path) -> io::Result<bool> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(OPENING.len() as u64).read_to_end(&mut bytes)?;
    if bytes != OPENING.as_bytes() {
        return Ok(bytes.len() < OPENING.len() && bytes.trim_ascii().is_empty());
    }
    file.read_to_end(&mut bytes)?;
    Ok(is_export(&String::from_utf8_lossy(&bytes)))
}
