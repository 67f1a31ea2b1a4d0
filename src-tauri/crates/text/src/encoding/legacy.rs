//! Files that are not valid UTF-8: in a legacy encoding throughout, or in some of their lines.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, WINDOWS_1252};
use regex::Regex;

use crate::pattern;

/// How many bytes of legacy lines the encoding is guessed from.
const EVIDENCE: usize = 64 * 1024;

/// The letters beyond ASCII of each language that is written in Windows-1252.
const WESTERN_ALPHABETS: [&str; 8] =
    ["æøåéèêóòô", "åäöéü", "äöüßé", "àâçéèêëîïôœùûü", "áéíñóúü", "áâãàçéêíóôõú", "àèéìòù", "àçèéíïòóúü"];
const WESTERN_SIGNS: &str = "€„…‘’“”•–—™\u{a0}¡£§©ª«®°±²³´µ·º»¼½¾¿×÷";

/// As in Python, XML, HTML and CSS.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:coding|charset) ?[:= ] *["']?([A-Za-z0-9_-]+)"#));

pub fn decode(bytes: &[u8]) -> String {
    let lines = || bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let mut evidence = Vec::new();
    for line in lines().filter(|line| str::from_utf8(line).is_err() && !is_utf8_with_strays(line)) {
        evidence.extend(line);
        if evidence.len() > EVIDENCE {
            break;
        }
    }
    let encoding = declared(bytes, &evidence).unwrap_or_else(|| guess(&evidence));
    let mostly_utf8 = is_mostly_utf8(bytes);
    let mut text = String::with_capacity(bytes.len());
    for line in lines() {
        match str::from_utf8(line) {
            Ok(line) if mostly_utf8 || !is_utf8_by_chance(line, encoding) => text += line,
            Err(_) if (mostly_utf8 || encoding == WINDOWS_1252) && is_utf8_with_strays(line) => text += &mended(line),
            _ => text += &encoding.decode_without_bom_handling(line).0,
        }
    }
    text
}

/// The encoding that a file names. Templates name Latin-1 whatever the file holds, so that name says nothing.
fn declared(bytes: &[u8], evidence: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(512)]);
    let label = &DECLARATION.captures(&head)?[1];
    let encoding = Encoding::for_label(label.as_bytes())?;
    let fits = encoding.decode_without_bom_handling_and_without_replacement(evidence).is_some();
    (fits && encoding.is_ascii_compatible() && ![UTF_8, WINDOWS_1252].contains(&encoding)).then_some(encoding)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let read = |encoding: &'static Encoding| encoding.decode_without_bom_handling(bytes).0.chars().collect::<Vec<_>>();
    // The detector has too little to go on in a file with a letter or two beyond ASCII.
    if is_western(&read(WINDOWS_1252)) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    let detected = detector.guess(None, Utf8Detection::Deny);
    // Nor does it know the Mac's old encoding, which is still found in LaTeX sources.
    if detected.is_single_byte() && has_odd_words(&read(detected)) && is_western(&read(MACINTOSH)) {
        return MACINTOSH;
    }
    detected
}

/// Whether the letters all belong to one Western language, and stand in words as they do there.
fn is_western(text: &[char]) -> bool {
    let letters =
        || text.iter().filter(|&&c| !c.is_ascii() && !WESTERN_SIGNS.contains(c)).flat_map(|c| c.to_lowercase());
    !has_odd_words(text)
        && !text.windows(3).any(|three| three.iter().all(|c| !c.is_ascii()))
        && WESTERN_ALPHABETS.iter().any(|alphabet| letters().all(|letter| alphabet.contains(letter)))
}

/// Whether a capital or a sign beyond ASCII stands inside a word.
fn has_odd_words(text: &[char]) -> bool {
    text.windows(3).any(|three| match *three {
        [before, c, after] if !c.is_ascii() && before.is_alphabetic() => {
            let is_sign = !c.is_alphabetic() && !"’´–—…·\u{a0}\u{ad}".contains(c);
            // Polish ż and ł, read as Windows-1252.
            let is_odd_ending = c == '¿' || (c == '³' && "aeioy".contains(before));
            is_odd_ending || (c.is_uppercase() && before.is_lowercase()) || (is_sign && after.is_alphabetic())
        }
        _ => false,
    })
}

fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let strays = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    utf8_beyond_ascii(bytes).count() > 2 * strays
}

fn is_utf8_with_strays(line: &[u8]) -> bool {
    let is_latin = || {
        let mut chars = utf8_beyond_ascii(line).peekable();
        chars.peek().is_some() && chars.all(|c| matches!(c, 'À'..='ÿ' | '–'..='…' | '€'))
    };
    let strays_stand_alone =
        || line.utf8_chunks().skip(1).all(|chunk| chunk.valid().starts_with(|c: char| c.is_ascii()));
    is_mostly_utf8(line) || (is_latin() && strays_stand_alone())
}

/// A few legacy characters can happen to be valid UTF-8, as `ß“` is in Windows-1252.
fn is_utf8_by_chance(line: &str, encoding: &'static Encoding) -> bool {
    let is_latin = encoding.decode_without_bom_handling(b"\xe9\xe1").0.chars().all(|c| c < '\u{250}');
    let unlikely = if is_latin { '\u{500}'..'\u{800}' } else { '\u{80}'..'\u{800}' };
    let chars = || line.chars().filter(|c| !c.is_ascii());
    (1..=3).contains(&chars().count()) && chars().all(|c| unlikely.contains(&c))
}

fn utf8_beyond_ascii(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii())
}

/// A lone stray byte is read as Windows-1252. Longer ones are what is left of a UTF-8 character.
fn mended(line: &[u8]) -> String {
    let mut text = String::new();
    for chunk in line.utf8_chunks() {
        text += chunk.valid();
        match chunk.invalid() {
            stray @ ([] | [_]) => text += &WINDOWS_1252.decode_without_bom_handling(stray).0,
            _ => text.push(char::REPLACEMENT_CHARACTER),
        }
    }
    text
}
