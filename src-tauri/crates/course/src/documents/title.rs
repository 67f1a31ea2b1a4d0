//! What to call a document.

use super::fields::lookup;
use super::outline::Outline;
use crate::dates::{shorten, title_of_path};

pub fn of(path: &str, outline: &Outline) -> String {
    let stated =
        lookup::title(outline).and_then(|title| Some(title.value.as_text()?.trim_end_matches(':').replace('`', "")));
    let mut names = stated.into_iter().chain([title_of_path(path)]);
    let name = names.find(|name| name.contains(char::is_alphanumeric) && !name.contains("{{"));
    name.map_or_else(|| "Untitled".to_owned(), |name| shorten(&name))
}
