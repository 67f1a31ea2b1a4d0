//! Where a page's links lead. Two pages may word one piece of work differently, and link both wordings to it.

use std::collections::HashMap;

use itertools::Itertools;
use lectern_document::{Block, Tree};
use lectern_types::resolve_link;

use crate::names::Wording;
use crate::paths::{parent, stem};
use crate::schedule::Statement;

/// On one line. More are a list of files, and no names.
const MOST_LINKS: usize = 8;

/// A path without what a link to it may leave out or change.
pub fn page(path: &str) -> String {
    stem(&path.to_lowercase()).trim_end_matches("/readme").trim_end_matches("/index").to_owned()
}

/// The [`page`] that a relative link leads to.
pub fn follow(from: &str, link: &str) -> String {
    page(&resolve_link(parent(from), link.split(['#', '?']).next().unwrap_or_default()).replace("%20", " "))
}

/// Equal for two links to one place, from whatever page.
fn target(from: &str, link: &str) -> String {
    match link.split_once('#') {
        _ if link.contains("://") => link.to_owned(),
        Some(("", section)) => format!("{}#{section}", page(from)),
        Some((path, section)) => format!("{}#{section}", follow(from, path)),
        None => follow(from, link),
    }
}

/// Gives each of a file's statements the target of the link on its name. A target to which the file links several
/// names, as it may a portal or a list of readings, tells nothing.
pub fn add(statements: &mut [Statement], tree: &Tree) {
    if statements.is_empty() {
        return;
    }
    let links = by_line(tree);
    let link_of = |statement: &Statement| {
        let title = Wording::of(&statement.title);
        let on_line = links.get(&statement.line).filter(|all| all.len() <= MOST_LINKS)?;
        let (words, link) = on_line.iter().find(|(words, _)| Wording::of(words).is_like(&title))?;
        Some((target(&statement.place.path, link), *words))
    };
    let found = statements.iter().map(link_of).collect_vec();
    let names = found.iter().flatten().unique().counts_by(|(target, _)| target);
    for (statement, found) in statements.iter_mut().zip(&found) {
        statement.link = found.as_ref().map(|(target, _)| target).filter(|target| names[target] == 1).cloned();
    }
}

/// Each link's words and target.
fn by_line(tree: &Tree) -> HashMap<usize, Vec<(&str, &str)>> {
    let links = tree.blocks.iter().flat_map(Block::texts).flat_map(|text| {
        text.link_spans()
            .filter_map(|(bytes, link)| Some((text.line(bytes.start), (text.plain.get(bytes.clone())?, link))))
    });
    links.into_group_map()
}
