//! The short name by which a mention knows a repository.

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
    let words: Vec<_> = name.split(|c| !is_alias_char(c)).filter(|word| !word.is_empty()).collect();
    let short: String = words.join("-").chars().take(LONGEST_ALIAS - 4).collect();
    let base = Some(short.trim_matches(NOT_LAST_IN_ALIAS)).filter(|base| !base.is_empty()).unwrap_or("repo");
    let mut alias = base.to_owned();
    let mut number = 1;
    while is_taken(&alias) {
        number += 1;
        alias = format!("{base}-{number}");
    }
    alias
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
