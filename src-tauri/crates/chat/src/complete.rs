//! Completing a mention with what a chat can see.

use lectern_library::{Freshness, Library};
use lectern_prompt::{Completion, mention};
use lectern_store::RepoRow;

use crate::context::{Context, snapshot};
use crate::fixes::unknown_alias;

/// `cursor` counts UTF-16 units. `tokens` gives a repository's total where that is known; typing never waits for it.
pub fn complete(
    context: &Context,
    library: &Library,
    text: &str,
    cursor: usize,
    tokens: impl Fn(&RepoRow) -> Option<usize>,
) -> Option<Completion> {
    let typing = mention::typing(text, cursor)?;
    if typing.path.is_none() {
        let aliases: Vec<_> = context.mentionable().map(|repo| (repo.row.alias.as_str(), tokens(&repo.row))).collect();
        return typing.aliases(&aliases);
    }
    let paths = |freshness| {
        let row = &context.by_alias(&typing.alias).ok_or_else(|| unknown_alias(context, &typing.alias))?.row;
        let snapshot = snapshot(row, library, freshness)?;
        typing.paths(&row.alias, &snapshot.filtered(&row.rules), &|files| snapshot.learn(files))
    };
    Freshness::Recent.until_unchanged(paths).unwrap_or_else(|error| Some(typing.nothing(error.message)))
}
