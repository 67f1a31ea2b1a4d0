//! The short name by which a mention knows a repository.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lectern_types::{Code, Error, Result};

use crate::names::{composed, fold};

const LONGEST_ALIAS: usize = 48;

pub(crate) fn is_alias_char(c: char) -> bool {
    c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c) || matches!(c, '-' | '_' | '.')
}

/// An alias cannot end in these, or the punctuation after a mention would be ambiguous.
pub(crate) const NOT_LAST_IN_ALIAS: [char; 2] = ['.', '-'];

/// The alias as it is stored, if a mention could name it.
pub fn check_alias(typed: &str) -> Result<String> {
    let alias = composed(typed.trim()).into_owned();
    let problem = if alias.is_empty() {
        "An alias cannot be empty.".to_owned()
    } else if alias.chars().count() > LONGEST_ALIAS {
        format!("An alias can have at most {LONGEST_ALIAS} characters.")
    } else if let Some(odd) = alias.chars().find(|&c| !is_alias_char(c)) {
        format!("An alias cannot hold {}.", if odd == ' ' { "a space".to_owned() } else { format!("{odd:?}") })
    } else if alias.ends_with(NOT_LAST_IN_ALIAS) {
        "An alias cannot end with a dot or a hyphen.".to_owned()
    } else {
        return Ok(alias);
    };
    Err(Error::new(Code::InvalidAlias, problem).hint(format!("Try {}.", suggest_alias(typed, |_| false))))
}

/// A valid alias like `name` that is not taken.
pub fn suggest_alias(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name = fold(name);
    let words = name.split(|c| !is_alias_char(c)).filter(|word| !word.is_empty()).join("-");
    let short: String = words.chars().take(LONGEST_ALIAS - 4).collect();
    let base = Some(short.trim_matches(NOT_LAST_IN_ALIAS)).filter(|base| !base.is_empty()).unwrap_or("repo");
    let mut aliases = [base.to_owned()].into_iter().chain((2..).map(|number| numbered(base, number)));
    aliases.find(|alias| !is_taken(alias)).unwrap_or_default()
}

fn numbered(base: &str, number: usize) -> String {
    let ending = format!("-{number}");
    base.chars().take(LONGEST_ALIAS - ending.len()).chain(ending.chars()).collect()
}

/// Hands out aliases to many repositories. Each costs the same, however many share its name.
#[derive(Default)]
pub struct TakenAliases {
    folded: HashSet<String>,
    /// For each name, the highest number that has been tried after it.
    numbers: HashMap<String, usize>,
}

impl TakenAliases {
    /// Takes this alias or, if it is taken, the one that [`suggest_alias`] would give.
    pub fn take(&mut self, wanted: &str) -> String {
        if self.folded.insert(fold(wanted)) {
            return wanted.to_owned();
        }
        let base = suggest_alias(wanted, |_| false);
        let number = self.numbers.entry(base.clone()).or_insert(1);
        let mut alias = base.clone();
        while !self.folded.insert(fold(&alias)) {
            *number += 1;
            alias = numbered(&base, *number);
        }
        alias
    }
}

impl FromIterator<String> for TakenAliases {
    fn from_iter<T: IntoIterator<Item = String>>(aliases: T) -> Self {
        Self { folded: aliases.into_iter().map(|alias| fold(&alias)).collect(), ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggested_alias_is_valid_and_free() {
        for (name, alias) in [("My Thesis (2)", "my-thesis-2"), (".dotfiles", "dotfiles"), ("+++", "repo")] {
            assert_eq!(check_alias(&suggest_alias(name, |_| false)).as_deref(), Ok(alias));
        }
        assert_eq!(suggest_alias("Labs", |alias| ["labs", "labs-2"].contains(&alias)), "labs-3");
    }

    #[test]
    fn an_alias_that_no_mention_could_name_is_refused() {
        for alias in ["", "my labs", "a:b", "labs.", &"x".repeat(49)] {
            assert_eq!(check_alias(alias).unwrap_err().code, Code::InvalidAlias, "{alias}");
        }
    }
}
