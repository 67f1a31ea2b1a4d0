//! Cleans a page of embedded pictures and control codes.

use regex::regex;

/// In bytes, without its pictures. A longer page is generated, or a whole book.
pub const LONGEST: usize = 1 << 20;

/// Without the bytes of pasted pictures, and without control codes. Every line keeps its number.
pub fn words(text: &str) -> String {
    without_controls(&regex!(r";base64,[A-Za-z0-9+/=]+").replace_all(text, ";base64,"))
}

/// Line breaks and tabs stay. A terminal's colour code goes as a whole.
pub fn without_controls(text: &str) -> String {
    regex!(r"\x1b\[[0-9;?]*[A-Za-z]|[\p{Cc}--[\n\t]]").replace_all(text, "").into_owned()
}
