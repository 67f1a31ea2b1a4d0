//! PDFs. `hayro` says where each glyph is drawn; words, lines and their order are worked out here.

mod accents;
mod fractions;
mod glyphs;
mod guesses;
mod hyphens;
mod layout;
mod line;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, String as PdfString};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use lectern_types::{Division, Unsendable};
use unicode_normalization::UnicodeNormalization;

use self::glyphs::Drawing;
use self::hyphens::Vocabulary;
use crate::parts::{numbered, placeholder};

/// The most letters in a scanner's stamp, such as "Scanned with …".
const STAMP: usize = 40;

struct PageText {
    text: String,
    /// The share of the page that its largest picture covers.
    pictured: f64,
    is_damaged: bool,
}

pub fn text(bytes: &[u8]) -> Result<String, Unsendable> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unsendable::Encrypted,
        // Where it has had to mend the file's index, `hayro` does not say what stopped it.
        LoadPdfError::Invalid if bytes.windows(9).any(|word| word == b"/Encrypt ") => Unsendable::Encrypted,
        LoadPdfError::Invalid => Unsendable::Broken,
    })?;
    let cache = InterpreterCache::new();
    let pages: Vec<_> = pdf.pages().iter().map(|page| read(page, &cache)).collect();
    if pages.iter().all(|page| page.text.is_empty()) {
        let is_broken = pages.is_empty() || pages.iter().any(|page| page.is_damaged);
        return Err(if is_broken { Unsendable::Broken } else { Unsendable::Scanned });
    }
    if is_stamped_scan(&pages) {
        return Err(Unsendable::Scanned);
    }
    let vocabulary = Vocabulary::of(pages.iter().map(|page| page.text.as_str()));
    let body = |page: &PageText| match page.text.as_str() {
        "" if page.is_damaged => "[This page could not be read]".to_owned(),
        "" if page.pictured > 0.0 => placeholder("Image", ""),
        text => vocabulary.rejoin(text),
    };
    Ok(numbered(Division::Page, pages.iter().map(|page| (None, body(page)))))
}

fn read<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> PageText {
    let Drawing { glyphs, rules, pictured, .. } = Drawing::of(page, cache);
    let unknown = glyphs.iter().filter(|glyph| glyph.text == glyphs::UNKNOWN).count();
    let is_legible = unknown * 2 <= glyphs.len();
    let mut text =
        if is_legible { layout::text(fractions::joined(accents::attached(glyphs), rules)) } else { String::new() };
    text.extend(comments(page).map(|comment| placeholder("Comment", &comment) + "\n"));
    let lacks_content = page.raw().contains_key(b"Contents") && page.page_stream().is_none();
    PageText { text: text.nfc().collect(), pictured, is_damaged: lacks_content || !is_legible }
}

/// The notes that a reader has left on a page, which are not drawn on it.
fn comments(page: &Page<'_>) -> impl Iterator<Item = String> {
    let is_note = |annotation: &Dict<'_>| {
        let kind = annotation.get::<Name<'_>>(b"Subtype");
        kind.is_some_and(|kind| matches!(kind.as_str(), "Text" | "Highlight" | "Underline" | "StrikeOut" | "Caret"))
    };
    let annotations: Vec<Dict<'_>> = page.raw().get::<Array<'_>>(b"Annots").iter().flat_map(Array::iter).collect();
    let texts = annotations.into_iter().filter(is_note).filter_map(|note| text_entry(&note, b"Contents"));
    texts.filter(|text| !text.trim().is_empty())
}

fn text_entry(dictionary: &Dict<'_>, key: &[u8]) -> Option<String> {
    // A byte-order mark, where there is one, overrides the encoding.
    Some(encoding_rs::WINDOWS_1252.decode(dictionary.get::<PdfString<'_>>(key)?.as_bytes()).0.into_owned())
}

/// Whether the pages are pictures, and all that is written on them is the same few words and a number.
fn is_stamped_scan(pages: &[PageText]) -> bool {
    let letters = |page: &PageText| page.text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let stamp = pages.first().map(letters).unwrap_or_default();
    (pages.len() > 1 || stamp.is_empty())
        && stamp.len() <= STAMP
        && pages.iter().all(|page| page.pictured > 0.6 && letters(page) == stamp)
}
