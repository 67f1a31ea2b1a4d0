//! Cleans a page of embedded pictures and control codes.

use lectern_document::Syntax;
use regex::{Captures, regex};

/// In bytes, without its pictures. A longer page is generated, or a whole book.
pub const LONGEST: usize = 1 << 20;

/// Without the bytes of pasted pictures, a web page's scripts, and control codes. Every line keeps its number.
pub fn words(path: &str, text: &str) -> String {
    let text = regex!(r";base64,[A-Za-z0-9+/=]+").replace_all(text, ";base64,");
    if Syntax::of(path) != Some(Syntax::Html) {
        return without_controls(&text);
    }
    let code = regex!(r#"(?is)<script\b.*?</script>|<style\b.*?</style>|"data:[^"]*""#);
    without_controls(&code.replace_all(&text, |found: &Captures<'_>| {
        let breaks = "\n".repeat(found[0].matches('\n').count());
        if found[0].starts_with('"') { format!("\"data:{breaks}\"") } else { breaks }
    }))
}

/// Line breaks and tabs stay. A terminal's colour code goes as a whole.
pub fn without_controls(text: &str) -> String {
    regex!(r"\x1b\[[0-9;?]*[A-Za-z]|[\p{Cc}--[\n\t]]").replace_all(text, "").into_owned()
}
