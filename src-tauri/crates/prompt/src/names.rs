//! Comparing and suggesting names: aliases and paths.

use std::borrow::Cow;

use lectern_types::{Code, Error, Result};
use unicode_normalization::UnicodeNormalization;

const LONGEST_ALIAS: usize = 48;

/// macOS stores `å` as two code points and keyboards type it as one.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// A form that is equal for names that differ only in letter case or Unicode normal form.
pub fn fold(text: &str) -> String {
    composed(text).to_lowercase()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// What follows the file name's last dot, in lower case.
pub(crate) fn extension(path: &str) -> String {
    after_dot(file_name(path)).to_ascii_lowercase()
}

pub(crate) fn after_dot(name: &str) -> &str {
    name.bytes().rposition(|byte| byte == b'.').map_or("", |dot| &name[dot + 1..])
}

/// With its ASCII letters in lower case.
pub(crate) fn lowered(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase().into() } else { name.into() }
}

/// For each path, what `judge` says of its folder, and its file's name. Neighbours in one folder share a judgement.
pub(crate) fn by_folder<'a, T: Copy>(
    paths: impl Iterator<Item = &'a str>,
    judge: impl Fn(&str) -> T,
) -> impl Iterator<Item = (T, &'a str)> {
    let mut known = ("", judge(""));
    paths.map(move |path| {
        let (folder, name) = path.split_at(path.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1));
        if folder != known.0 {
            known = (folder, judge(folder));
        }
        (known.1, name)
    })
}

/// The folders that a path lies in, outermost first.
pub(crate) fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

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

/// Up to three of the names or paths that `typed` may have meant, the likeliest first.
pub fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = fold(typed);
    let typed_name = file_name(&typed);
    let typos = |a: &str, b: &str| {
        let allowed = a.chars().count().div_ceil(4).min(4);
        let close = a.len().abs_diff(b.len()) <= 2 * allowed;
        close.then(|| strsim::osa_distance(a, b)).filter(|&distance| distance <= allowed)
    };
    let mut found: Vec<_> = names
        .filter_map(|original| {
            let path = fold(original);
            let name = file_name(&path);
            let half_typed = typed_name.len() > 2 && (name.starts_with(typed_name) || typed_name.starts_with(name));
            let by_name = typos(typed_name, name).or(half_typed.then_some(2))?;
            Some((by_name, strsim::osa_distance(&typed, &path), original))
        })
        .collect();
    found.sort_unstable();
    let best = found.first().map_or(0, |best| best.0);
    found.into_iter().take(3).filter(|found| found.0 <= best + 1).map(|(_, _, original)| original).collect()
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

    #[test]
    fn the_nearest_name_survives_typos_and_a_missing_folder() {
        let paths = ["README.md", "src/main.py", "old/main.py", "src/app.js"];
        assert_eq!(nearest("src/mian.py", paths.into_iter()), ["src/main.py", "old/main.py"]);
        assert_eq!(nearest("app.js", paths.into_iter()), ["src/app.js"]);
        assert_eq!(nearest("readme", paths.into_iter()), ["README.md"]);
        assert!(nearest("quorum.go", paths.into_iter()).is_empty());
    }
}
