//! Completing a mention with what a chat can see.

use lectern_prompt::{Completion, mention};
use lectern_store::RepoRow;

use crate::fixes::unknown_alias;
use crate::question::Question;
use crate::readable::Readable;

/// `cursor` counts UTF-16 units. `tokens` gives a repository's total where that is known; typing never waits for it.
pub fn complete(
    question: &Question,
    mut readable: Readable,
    cursor: usize,
    tokens: impl Fn(&RepoRow) -> Option<usize>,
) -> Option<Completion> {
    let context = &question.context;
    let typing = mention::typing(&question.draft.text, cursor)?;
    if typing.path.is_none() {
        let aliases: Vec<_> = context.mentionable().map(|repo| (repo.row.alias.as_str(), tokens(&repo.row))).collect();
        return typing.aliases(&aliases);
    }
    let paths = readable.until_unchanged(|readable| {
        let repo = context.by_alias(&typing.alias).ok_or_else(|| unknown_alias(context, &typing.alias))?;
        readable.open(repo.row.id)?.complete(&typing)
    });
    paths.unwrap_or_else(|error| Some(typing.nothing(error.message)))
}
