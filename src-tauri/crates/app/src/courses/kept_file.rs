//! The file that a calendar is kept in. It is written without asking, so it must hold nothing of anyone else's.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use lectern_types::{Error, Result};

use crate::exports::write_export;

const OPENING: &str = "BEGIN:VCALENDAR";
/// What marks an export, and each of its entries.
const OWN_NAME: &str = "X-WR-CALNAME:Lectern deadlines";
const OWN_UID: &str = ".lectern";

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

/// An export to which another program has added an entry is none.
fn is_export(text: &str) -> bool {
    let unfolded = text.replace("\r\n", "\n").replace("\n ", "");
    let count = |fits: fn(&str) -> bool| unfolded.lines().filter(|line| fits(line)).count();
    let entries =
        count(|line| ["BEGIN:VEVENT", "BEGIN:VTODO", "BEGIN:VJOURNAL"].iter().any(|it| line.eq_ignore_ascii_case(it)));
    let is_own = |entry: &&str| {
        let own_lines = entry.lines().take_while(|line| !line.starts_with("BEGIN:") && !line.starts_with("END:"));
        own_lines.filter_map(|line| line.strip_prefix("UID:")).any(|uid| uid.ends_with(OWN_UID))
    };
    let own = unfolded.split("\nBEGIN:VEVENT\n").skip(1).filter(is_own).count();
    own == entries && (own > 0 || count(|line| line == OWN_NAME) > 0)
}
