//! What a path says by its form alone. Paths run from a repository's root, with `/` between folders.

use lectern_types::file_name;

/// Whether it is the page of its folder, which a site shows at the folder's own address.
pub fn is_front_page(path: &str) -> bool {
    let name = file_name(stem(path));
    ["readme", "index", "_index"].iter().any(|front| name.eq_ignore_ascii_case(front))
}

/// Whether it is the front page of the whole repository.
pub fn is_root_page(path: &str) -> bool {
    is_front_page(path) && !path.contains('/')
}

/// Without its file's ending. A dot in a folder's name, or in the `../` of a link, begins none.
pub(crate) fn stem(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, ending)| !ending.contains('/')).map_or(path, |(stem, _)| stem)
}

/// Empty for a file at the root.
pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
