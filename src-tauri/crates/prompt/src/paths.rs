//! The parts of a path in a repository.

use std::borrow::Cow;

use lectern_types::file_name;

/// What follows the file name's last dot, in lower case.
pub(crate) fn extension(path: &str) -> String {
    after_dot(file_name(path)).to_ascii_lowercase()
}

pub(crate) fn after_dot(name: &str) -> &str {
    name.bytes().rposition(|byte| byte == b'.').map_or("", |dot| &name[dot + 1..])
}

/// With its ASCII letters in lower case.
pub(crate) fn lowered(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase().into() } else { name.into() }
}

/// For each path, what `judge` says of its folder, and its file's name. Neighbours in one folder share a judgement.
pub(crate) fn by_folder<'a, T: Copy>(
    paths: impl Iterator<Item = &'a str>,
    judge: impl Fn(&str) -> T,
) -> impl Iterator<Item = (T, &'a str)> {
    let mut known = ("", judge(""));
    paths.map(move |path| {
        let (folder, name) = path.split_at(path.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1));
        if folder != known.0 {
            known = (folder, judge(folder));
        }
        (known.1, name)
    })
}
