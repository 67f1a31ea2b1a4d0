//! What a path says by its form alone. Paths run from a repository's root, with `/` between folders.

/// Whether it is the page of its folder, which a site shows at the folder's own address.
pub fn is_front_page(path: &str) -> bool {
    let name = file_name(stem(path));
    ["readme", "index", "_index"].iter().any(|front| name.eq_ignore_ascii_case(front))
}

/// Without its file's ending. A dot in a folder's name, or in the `../` of a link, begins none.
pub(crate) fn stem(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, ending)| !ending.contains('/')).map_or(path, |(stem, _)| stem)
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Empty for a file at the root.
pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The folders that hold it, from the outermost in, without the root.
pub fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(move |(at, _)| &path[..at])
}
