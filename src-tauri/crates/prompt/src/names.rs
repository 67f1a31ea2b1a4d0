//! Comparing names as a student would, and guessing which one was meant.

use std::borrow::Cow;

use lectern_types::file_name;
use unicode_normalization::UnicodeNormalization;

/// macOS stores `å` as two code points and keyboards type it as one.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// A form that is equal for names that differ only in letter case or Unicode normal form.
pub fn fold(text: &str) -> String {
    composed(text).to_lowercase()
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
    fn the_nearest_name_survives_typos_and_a_missing_folder() {
        let paths = ["README.md", "src/main.py", "old/main.py", "src/app.js"];
        assert_eq!(nearest("src/mian.py", paths.into_iter()), ["src/main.py", "old/main.py"]);
        assert_eq!(nearest("app.js", paths.into_iter()), ["src/app.js"]);
        assert_eq!(nearest("readme", paths.into_iter()), ["README.md"]);
        assert!(nearest("quorum.go", paths.into_iter()).is_empty());
    }
}
