//! Finds the local folder that a pasted path names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use lectern_types::{Code, Error, Result};
use url::Url;

use super::invalid;

/// The folders that relative paths and `~` are resolved against.
#[derive(Clone, Copy, Debug)]
pub struct BaseFolders<'a> {
    pub current: &'a Path,
    pub home: Option<&'a Path>,
}

/// The canonical folder, or `None` if the text is neither written as a path nor the name of a folder that exists.
pub(super) fn find(text: &str, base: &BaseFolders) -> Result<Option<PathBuf>> {
    let Some(path) = written_as_path(text, base)? else {
        let below = base.current.join(text);
        return below.is_dir().then(|| open(&below)).transpose();
    };
    // A path copied from a terminal has its spaces escaped.
    if !path.exists()
        && let Some([unescaped]) = shlex::split(text).as_deref()
        && let Some(path) = written_as_path(unescaped, base)?.filter(|path| path.is_dir())
    {
        return open(&path).map(Some);
    }
    open(&path).map(Some)
}

fn written_as_path(text: &str, base: &BaseFolders) -> Result<Option<PathBuf>> {
    if text.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("file://")) {
        let path = Url::parse(text).ok().and_then(|url| url.to_file_path().ok());
        return path.map(Some).ok_or_else(|| invalid("That file address names no folder on this computer."));
    }
    let (first, rest) = text.split_once(['/', '\\']).unwrap_or((text, ""));
    Ok(match first.as_bytes() {
        b"~" => Some(base.home.ok_or_else(|| invalid("Your home folder is not known here."))?.join(rest)),
        b"" | b"." | b".." => Some(base.current.join(text)),
        [drive, b':'] if drive.is_ascii_alphabetic() => Some(PathBuf::from(text)),
        _ => None,
    })
}

fn open(path: &Path) -> Result<PathBuf> {
    let mut folder = path.canonicalize().map_err(|cause| match cause.kind() {
        ErrorKind::PermissionDenied => Error::io("open", path, cause).hint("Check that you may read the folder."),
        _ => Error::new(Code::RepoNotFound, format!("There is no folder at {}.", path.display()))
            .hint("Check the path, and that its drive is connected."),
    })?;
    if !folder.is_dir() {
        return Err(invalid(format!("{} is a file, not a folder.", path.display())).hint("Give the folder it is in."));
    }
    if folder.ends_with(".git") {
        folder.pop();
    } else if folder.join("HEAD").is_file() && folder.join("objects").is_dir() && folder.join("refs").is_dir() {
        return Err(invalid(format!("{} is a bare repository, which has no files to read.", path.display()))
            .hint("Give a folder that was cloned from it."));
    }
    let text = folder.to_str().ok_or_else(|| {
        invalid(format!("The name of {} is not valid Unicode.", folder.display())).hint("Rename the folder.")
    })?;
    // Windows canonicalises `C:\labs` to `\\?\C:\labs`, which nobody would recognise.
    Ok(text.strip_prefix(r"\\?\").filter(|rest| rest.get(1..2) == Some(":")).unwrap_or(text).into())
}
