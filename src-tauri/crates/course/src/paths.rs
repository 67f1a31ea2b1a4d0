//! What a path says by its form alone. Paths run from a repository's root, with `/` between folders.

use lectern_document::Syntax;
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

/// Empty for a file that has none.
pub(crate) fn ending(path: &str) -> &str {
    path.get(stem(path).len() + 1..).unwrap_or_default()
}

pub fn is_markdown(path: &str) -> bool {
    Syntax::of(path) == Some(Syntax::Markdown)
}

/// Whether a site generator makes a web page of it.
pub fn is_built_as_page(path: &str) -> bool {
    matches!(Syntax::of(path), Some(Syntax::Markdown | Syntax::Rst | Syntax::AsciiDoc))
}

/// `due Date` for `dueDate`.
pub(crate) fn spaced(name: &str) -> String {
    let mut split = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && split.ends_with(char::is_lowercase) {
            split.push(' ');
        }
        split.push(letter);
    }
    split
}
