//! A course's public site, and a document's page on it.

use lectern_course::paths::{is_built_as_page, is_front_page};
use lectern_types::{Error, Result};
use url::Url;

pub(super) fn checked_pages_url(typed: &str) -> Result<String> {
    let typed = typed.trim();
    let url = Url::parse(&if typed.contains("://") { typed.to_owned() } else { format!("https://{typed}") }).ok();
    let url = url.filter(|url| {
        matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()
    });
    url.map(String::from).ok_or_else(|| {
        Error::invalid("That is not the address of a public web site.")
            .hint("Give one such as https://example.org/course/.")
    })
}

/// Where site generators put a file: Markdown, reST or AsciiDoc becomes `.html`, and a folder's README or index the folder's own page.
/// A code host's `/blob/<branch>` takes the path as it is.
pub(super) fn page_url(pages: &str, path: &str) -> Option<String> {
    let mut url = Url::parse(pages).ok()?;
    let mut parts: Vec<String> = path.split('/').map(str::to_owned).collect();
    if !url.path().contains("/blob/") {
        if parts.len() > 1 && parts[0] == "docs" {
            parts.remove(0);
        }
        let name = parts.last_mut()?;
        if let Some((stem, _)) = name.rsplit_once('.').filter(|_| is_built_as_page(path)) {
            *name = if is_front_page(path) { String::new() } else { format!("{stem}.html") };
        }
    }
    url.path_segments_mut().ok()?.pop_if_empty().extend(parts);
    Some(url.into())
}
