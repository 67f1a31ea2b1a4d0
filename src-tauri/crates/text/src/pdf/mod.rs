//! PDFs. `hayro` says where each glyph is drawn; words, lines and their order are worked out here.

mod accents;
mod fractions;
mod glyphs;
mod guesses;
mod hyphens;
mod layout;
mod line;
mod rules;
mod strikes;
mod tables;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, String as PdfString};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use lectern_types::{Division, Unsendable};
use unicode_normalization::UnicodeNormalization;

use self::glyphs::{Drawing, Glyph};
use self::hyphens::Vocabulary;
use self::rules::Rules;
use self::tables::OpenTable;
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
    let mut open_table = None;
    let pages: Vec<_> = pdf.pages().iter().map(|page| read(page, &cache, &mut open_table)).collect();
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

fn read<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, open_table: &mut Option<OpenTable>) -> PageText {
    let Drawing { glyphs, bars, shapes, pictured, .. } = Drawing::of(page, cache);
    let unknown = glyphs.iter().filter(|glyph| glyph.text == glyphs::UNKNOWN).count();
    let is_legible = unknown * 2 <= glyphs.len();
    let mut glyphs = if is_legible { accents::attached(glyphs) } else { Vec::new() };
    let angle = main_angle(&glyphs);
    let rules = Rules::of(&shapes, angle);
    strikes::mark_ruled(&mut glyphs, &rules, angle);
    strikes::mark_annotated(&mut glyphs, page);
    let mut text = layout::text(tables::joined(fractions::joined(glyphs, bars), &rules, angle, open_table));
    text.extend(comments(page).map(|comment| placeholder("Comment", &comment) + "\n"));
    let lacks_content = page.raw().contains_key(b"Contents") && page.page_stream().is_none();
    PageText { text: text.nfc().collect(), pictured, is_damaged: lacks_content || !is_legible }
}

/// The direction in which most of a page is written. A wide table may be set sideways.
fn main_angle(glyphs: &[Glyph]) -> i32 {
    let count = |angle: &i32| glyphs.iter().filter(|glyph| glyph.angle == *angle).count();
    if count(&0) * 2 >= glyphs.len() { 0 } else { [180, 90, -90, 0].into_iter().max_by_key(count).unwrap_or(0) }
}

/// The notes that a reader has left on a page, which are not drawn on it.
fn comments(page: &Page<'_>) -> impl Iterator<Item = String> {
    let notes = annotations(page, &["Text", "Highlight", "Underline", "StrikeOut", "Caret"]);
    notes.filter_map(|note| text_entry(&note, b"Contents")).filter(|text| !text.trim().is_empty())
}

fn annotations<'a>(page: &Page<'a>, kinds: &'static [&str]) -> impl Iterator<Item = Dict<'a>> + use<'a> {
    let all: Vec<Dict<'a>> = page.raw().get::<Array<'a>>(b"Annots").iter().flat_map(Array::iter).collect();
    all.into_iter().filter(|it| it.get::<Name<'_>>(b"Subtype").is_some_and(|kind| kinds.contains(&kind.as_str())))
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
