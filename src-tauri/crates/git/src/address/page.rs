//! Splits a web page's address into the repository and the branch and path that it shows.

use lectern_types::Result;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use super::{Remote, Scheme, invalid};

/// The `<branch>/<path>` of a page that shows a folder or a file. A branch's name may hold slashes, so only the
/// remote's list of branches can tell where it ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Page {
    pub(crate) tail: String,
}

impl Page {
    pub(crate) fn new(segments: &[&str]) -> Option<Self> {
        let segments = match segments {
            ["refs", "heads" | "tags", rest @ ..] => rest,
            all => all,
        };
        let tail = percent_decode_str(&segments.join("/")).decode_utf8_lossy().into_owned();
        (!tail.is_empty()).then_some(Self { tail })
    }

    /// Azure DevOps and Bitbucket name the branch, tag or commit in an address's query.
    pub(super) fn in_query(address: &str) -> Option<Self> {
        let (_, query) = address.split('#').next()?.split_once('?')?;
        let name = query.split('&').find_map(|pair| {
            ["at=", "version=GB", "version=GC", "version=GT"].iter().find_map(|start| pair.strip_prefix(start))
        })?;
        Self::new(&name.replace("%2F", "/").split('/').collect::<Vec<_>>())
    }
}

/// Sites that serve only HTTPS, and answer to `www.` with a redirect that a fetch would refuse.
const PUBLIC_SITES: &[&str] = &["github.com", "gitlab.com", "bitbucket.org", "codeberg.org"];

/// The name that such a site is pulled from. Any other host keeps its own.
pub fn without_www(host: &str) -> &str {
    host.strip_prefix("www.").filter(|site| PUBLIC_SITES.contains(site)).unwrap_or(host)
}

/// Splits the address of a web page into its repository's and, for a folder or a file, the page.
pub(super) fn split(address: &Remote) -> Result<(Remote, Option<Page>)> {
    let host = address.host().to_string();
    let (scheme, host) = match PUBLIC_SITES.iter().find(|&&site| site == without_www(&host)) {
        Some(&site) => (Scheme::Https, site),
        None => (address.scheme().clone(), host.as_str()),
    };
    let segments: Vec<&str> = address.path().split('/').collect();
    let (host, length, page) = match (host, segments.as_slice()) {
        ("classroom.github.com", _) => {
            return Err(invalid("That is a GitHub Classroom page, not a repository.")
                .hint("Accept the assignment in your browser, then paste the address of the repository it makes."));
        }
        ("raw.githubusercontent.com", [_, _, tail @ ..]) => ("github.com", 2, Page::new(tail)),
        ("github.com", ["orgs" | "users" | "settings" | "topics", ..]) => return Err(not_a_repository()),
        (_, [_]) if PUBLIC_SITES.contains(&host) => return Err(not_a_repository()),
        ("bitbucket.org", [_, _, "src", tail @ ..]) => (host, 2, Page::new(tail)),
        ("git.sr.ht", [_, _, "tree", tail @ ..]) => (host, 2, sourcehut_page(tail)),
        (_, [_, _, rest @ ..]) if has_no_subgroups(host) => (host, 2, view(rest).flatten()),
        (_, [.., last]) if last.ends_with(".git") => (host, segments.len(), None),
        _ => {
            let found = (1..segments.len()).find_map(|at| Some((at, view_at(&segments, at)?)));
            let (length, page) = found.unwrap_or((segments.len(), None));
            (host, length, page)
        }
    };
    Ok((Remote::new(scheme, host, &segments[..length].join("/"))?, page))
}

/// Universities run GitHub Enterprise at `github.<their domain>`.
fn has_no_subgroups(host: &str) -> bool {
    host.starts_with("github.") || matches!(host, "bitbucket.org" | "codeberg.org" | "git.sr.ht")
}

/// As [`view`], on a server whose layout is unknown. There the first two segments are taken for an owner and a
/// repository, whatever their names, unless the first is plainly the repository.
fn view_at(segments: &[&str], at: usize) -> Option<Option<Page>> {
    let (before, rest) = segments.split_at(at);
    match before {
        [.., "_git", _] => Some(view(rest).flatten()),
        [only] if !only.ends_with(".git") => None,
        _ => view(rest),
    }
}

/// `Some` if the segments name a page within a repository. The inner value is set if that page shows a folder or a
/// file.
fn view(segments: &[&str]) -> Option<Option<Page>> {
    match segments {
        ["-", "tree" | "blob" | "raw" | "blame", tail @ ..] | ["src", "branch" | "tag" | "commit", tail @ ..] => {
            Some(Page::new(tail))
        }
        ["tree" | "blob" | "raw" | "blame", tail @ ..] if !tail.is_empty() => Some(Page::new(tail)),
        ["commit" | "commits", id, ..] | ["-", "commit" | "commits", id, ..] | ["pull", _, "commits", id]
            if names_a_commit(id) =>
        {
            Some(Page::new(&[id]))
        }
        ["releases", "tag", tag @ ..] | ["-", "tags" | "releases", tag @ ..] => Some(Page::new(tag)),
        ["issues" | "pull" | "pulls" | "merge_requests", number, ..] if number.parse::<u32>().is_ok() => Some(None),
        ["-", ..] => Some(None),
        _ => None,
    }
}

/// Whether it could be a commit's id, whole or shortened.
pub(crate) fn names_a_commit(name: &str) -> bool {
    (7..=40).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// sourcehut writes `<branch>/item/<path>`.
fn sourcehut_page(tail: &[&str]) -> Option<Page> {
    Page::new(&tail.splitn(2, |&segment| segment == "item").collect::<Vec<_>>().concat())
}

fn not_a_repository() -> lectern_types::Error {
    invalid("That page does not belong to a repository.")
        .hint("Open the repository in your browser and copy its address.")
}
