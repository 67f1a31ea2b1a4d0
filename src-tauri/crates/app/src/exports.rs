//! Writing an export to the file that the student chose.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use lectern_types::{Error, NodeId, Result};
use serde::Serialize;

/// An earlier export under the same name is replaced only by a whole file, with the same permissions.
pub(crate) fn write_export(path: &Path, text: &str) -> Result<()> {
    replace(path, text).map_err(|cause| unwritten(path, cause))
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value).map_err(|cause| unwritten(path, cause))?;
    write_export(path, &(json + "\n"))
}

/// A chat's export is named after its first message, so the path is quoted and last: the log stops at a quotation mark.
fn unwritten(path: &Path, cause: impl fmt::Display) -> Error {
    Error::storage(cause, |cause| format!("Could not write the export ({cause}) to “{}”.", path.display()))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link stays, and the file behind it is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let earlier = path.metadata().ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    let unfinished = path.with_file_name(format!("{}.part", NodeId::random()));
    let written = File::create_new(&unfinished).and_then(|mut out| {
        // A drive that knows no permissions refuses this, and has none to keep.
        _ = earlier.map(|earlier| out.set_permissions(earlier.permissions()));
        out.write_all(text.as_bytes())?;
        out.sync_all()
    });
    written.and_then(|()| fs::rename(&unfinished, &path)).inspect_err(|_| _ = fs::remove_file(&unfinished))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn the_log_learns_why_an_export_failed_and_not_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let error = write_export(&folder.path().join("gone/My private question.md"), "").unwrap_err();
        let logged = crate::log::Cause(&error).to_string();
        assert!(error.message.contains("private") && logged.contains("No such file") && !logged.contains("private"));
    }

    #[test]
    fn an_earlier_export_is_never_written_into_and_keeps_its_link_and_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["chat.md", "link.md"].map(|name| folder.path().join(name));
        fs::write(&file, "earlier").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        let earlier = File::open(&file).unwrap();

        write_export(&link, "later").unwrap();

        assert_eq!([io::read_to_string(earlier).unwrap(), fs::read_to_string(&file).unwrap()], ["earlier", "later"]);
        assert_eq!((link.is_symlink(), file.metadata().unwrap().permissions().mode() & 0o777), (true, 0o600));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
