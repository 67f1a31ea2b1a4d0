//! Which files are built from others, as `docs/lab1.html` is from `lab1.qmd` and `hw2.pdf` from `hw2.tex`.

use std::collections::HashMap;

use itertools::Itertools;
use lectern_types::file_name;

use crate::paths::{ending, is_front_page, parent, stem};

/// Each may be built from those before it.
const ORDER: [&[&str]; 4] = [
    &["qmd", "rmd", "rnw", "rst", "adoc", "asciidoc"],
    &["md", "markdown", "mdx", "tex", "ipynb", "docx", "pptx"],
    &["html", "htm"],
    &["pdf"],
];
/// The folders that site generators read from and write to.
const ROOTS: [&str; 16] = [
    "docs", "_site", "site", "public", "_book", "_build", "build", "html", "dist", "output", "_output", "content",
    "source", "src", "pdf", "pdfs",
];

/// For each copy among the paths, the file that it is built from.
pub fn sources<'a>(paths: impl Iterator<Item = &'a str>) -> HashMap<&'a str, &'a str> {
    let ranked = paths.filter_map(|path| Some((page(path), (rank(path)?, path))));
    let mut sources = HashMap::new();
    for mut files in ranked.into_group_map().into_values() {
        files.sort_unstable();
        let (first, source) = files[0];
        // Two Markdown pages are two pages, and so are two forms that people write by hand.
        let is_built = |&&(rank, path): &&(usize, &str)| rank > first || (rank >= 2 && path != source);
        sources.extend(files.iter().filter(is_built).map(|&(_, copy)| (copy, source)));
    }
    sources
}

fn rank(path: &str) -> Option<usize> {
    let own = ending(path);
    ORDER.iter().position(|endings| endings.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// What stays of a path when its page is built: `content/lab1.md` and `public/lab1/index.html` are both `lab1`.
fn page(path: &str) -> String {
    let own = if is_front_page(path) { parent(path) } else { stem(path) };
    let name = (!is_front_page(path)).then(|| file_name(own));
    let folders = if name.is_some() { parent(own) } else { own }.split('/').filter(|it| !it.is_empty());
    folders.filter(|folder| !ROOTS.contains(folder)).map(|it| it.trim_start_matches('_')).chain(name).join("/")
}
