//! From a file's name to its reader.

use std::borrow::Cow;
use std::fmt;

use lectern_types::Format;

use crate::{Data, Tree, data, extracted, html, markdown, markup};

/// How a file's text is written. For a binary file or a notebook, that is the text which `lectern-text` extracts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Syntax {
    Markdown,
    Html,
    Yaml,
    Toml,
    Json,
    Notebook,
    Word,
    Slides,
    Pdf,
    Workbook,
    Rst,
    AsciiDoc,
    Latex,
    Plain,
    Csv,
}

impl Syntax {
    pub fn of(path: &str) -> Option<Self> {
        Some(match Format::of(path) {
            Format::Notebook => Self::Notebook,
            Format::Pdf => Self::Pdf,
            Format::Word => Self::Word,
            Format::Slides => Self::Slides,
            Format::Workbook => Self::Workbook,
            Format::Plain if path.rsplit('/').next()?.eq_ignore_ascii_case("readme") => Self::Plain,
            Format::Plain => match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
                "md" | "markdown" | "mdown" | "qmd" | "rmd" | "mdx" => Self::Markdown,
                "html" | "htm" => Self::Html,
                "yml" | "yaml" => Self::Yaml,
                "toml" => Self::Toml,
                "json" => Self::Json,
                "rst" => Self::Rst,
                "adoc" | "asciidoc" => Self::AsciiDoc,
                "tex" => Self::Latex,
                "txt" => Self::Plain,
                "csv" | "tsv" => Self::Csv,
                _ => return None,
            },
        })
    }
}

/// Why a data file cannot be read. A page is never malformed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    /// Such as "it is not valid YAML".
    pub reason: String,
    pub line: usize,
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (line {})", self.reason, self.line)
    }
}

impl std::error::Error for Malformed {}

/// Gives the site's value for a dotted name, such as `site.data.labs.due`.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn read(syntax: Syntax, text: &str, variables: Variables<'_>) -> Result<Tree, Malformed> {
    let text = &*with_plain_line_ends(text.trim_start_matches('\u{feff}'));
    let of_data = |data: Option<Data>| Tree { data, blocks: Vec::new() };
    Ok(match syntax {
        Syntax::Markdown => markdown::read(text, variables),
        Syntax::Html => html::read(text, variables),
        Syntax::Yaml => of_data(data::yaml::read(text, 1)?),
        Syntax::Toml => of_data(Some(data::toml::read(text)?)),
        Syntax::Json => of_data(data::yaml::read_json(text)?),
        Syntax::Notebook => extracted::notebook(text, variables),
        Syntax::Word | Syntax::Slides => extracted::office(text),
        Syntax::Pdf => extracted::pdf::read(text),
        Syntax::Workbook => extracted::workbook(text),
        Syntax::Rst => markup::rst::read(text),
        Syntax::AsciiDoc => markup::asciidoc::read(text),
        Syntax::Latex => markup::latex::read(text),
        Syntax::Plain => markup::plain::read(text),
        Syntax::Csv => markup::csv::read(text),
    })
}

/// Only `\n` counts as a line's end, as everywhere in Lectern.
fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', " ").into() } else { text.into() }
}
