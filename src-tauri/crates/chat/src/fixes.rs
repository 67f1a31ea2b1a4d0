//! The fixes that are offered for a broken mention.

use lectern_prompt::mention::{Mention, Miss, spell};
use lectern_prompt::{fold, nearest};
use lectern_types::{Code, Error, RepoId};
use serde::Serialize;
use ts_rs::TS;

use crate::context::Context;

/// A fix for a broken mention.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Fix {
    /// Pull and send.
    Pull { repo: RepoId },
    /// Attach this repository's node to the chat.
    Attach { repo: RepoId },
    /// Use the nearest name: put `text` in the mention's place.
    Replace { text: String },
    /// Add the mention to the draft's `include_once`.
    IncludeOnce,
    /// Add the mention to the draft's `as_text`.
    SendAsText,
}

/// The likeliest first. `typed` is the mention's text.
pub(crate) fn fixes(context: &Context, mention: &Mention, typed: &str, miss: &Miss) -> Vec<Fix> {
    let mut fixes: Vec<Fix> = match (context.by_alias(&mention.alias), unattached(context, &mention.alias)) {
        (Some(repo), _) if miss.error.code == Code::NotPulled => vec![Fix::Pull { repo: repo.row.id }],
        (Some(_), _) => miss.nearest.iter().map(|text| Fix::Replace { text: text.clone() }).collect(),
        (None, Some(repo)) => vec![Fix::Attach { repo }],
        (None, None) => {
            let path = &typed[spell(&mention.alias, "").len()..];
            let near = nearest(&mention.alias, aliases(context).into_iter());
            near.into_iter().map(|alias| Fix::Replace { text: spell(alias, "") + path }).collect()
        }
    };
    fixes.extend(miss.can_include_once.then_some(Fix::IncludeOnce));
    fixes.push(Fix::SendAsText);
    fixes
}

pub(crate) fn unknown_alias(context: &Context, alias: &str) -> Error {
    if unattached(context, alias).is_some() {
        return Error::new(Code::UnknownAlias, format!("{alias} is not attached to this chat."))
            .hint("Attach it first.");
    }
    no_such_alias(alias, &aliases(context))
}

pub fn no_such_alias(alias: &str, known: &[&str]) -> Error {
    let hint = match known {
        [] => "Add a repository first.".to_owned(),
        known => format!("Known here: {}.", known.join(", ")),
    };
    Error::new(Code::UnknownAlias, format!("No repository is called {alias}.")).hint(hint)
}

fn unattached(context: &Context, alias: &str) -> Option<RepoId> {
    context.unattached.iter().find(|row| fold(&row.alias) == fold(alias)).map(|row| row.id)
}

fn aliases(context: &Context) -> Vec<&str> {
    context.mentionable().map(|repo| repo.row.alias.as_str()).collect()
}
