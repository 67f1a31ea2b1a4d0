//! Cleans a page of embedded pictures and control codes.

use lectern_document::Syntax;
use regex::{Captures, regex};

/// In bytes, without its pictures. A longer page is generated, or a whole book.
pub const LONGEST: usize = 1 << 20;

/// Without the bytes of pasted pictures, a web page's scripts, and control codes. Every line keeps its number.
pub fn words(path: &str, text: &str) -> String {
    // A picture may be wrapped over many lines. Each keeps a letter, since a blank one would end its block.
    let picture = regex!(r";base64,[A-Za-z0-9+/=]+(?:\\?\n *[A-Za-z0-9+/=]{60,})*");
    let text = picture.replace_all(text, |found: &Captures<'_>| {
        let indents = found[0].lines().skip(1).map(|line| &line[..line.len() - line.trim_start().len()]);
        indents.fold(";base64,".to_owned(), |kept, indent| kept + "\n" + indent + "A")
    });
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
