//! Cleans a page of embedded pictures and control codes.

use std::sync::LazyLock;

use regex::Regex;

use crate::pattern;

/// In bytes, without its pictures. A longer page is generated, or a whole book.
pub const LONGEST: usize = 1 << 20;

static PICTURE: LazyLock<Regex> = LazyLock::new(|| pattern(r";base64,[A-Za-z0-9+/=]+"));
static CONTROL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1b\[[0-9;?]*[A-Za-z]|[\p{Cc}--[\n\t]]"));

/// Without the bytes of pasted pictures, and without control codes. Every line keeps its number.
pub fn words(text: &str) -> String {
    without_controls(&PICTURE.replace_all(text, ";base64,"))
}

/// Line breaks and tabs stay. A terminal's colour code goes as a whole.
pub fn without_controls(text: &str) -> String {
    CONTROL.replace_all(text, "").into_owned()
}
