//! Bytes to characters, and the test for binary files.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// How many bytes are enough to tell text from binary, and to guess an encoding.
const BINARY_SAMPLE: usize = 8 << 10;
const ENCODING_SAMPLE: usize = 64 << 10;

/// Text in any one common encoding, with LF line ends. `None` for a binary file, and for one that mixes encodings.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    if is_noise(&marked.unwrap_or(UTF_8).decode(&bytes[..bytes.len().min(BINARY_SAMPLE)]).0) {
        return None;
    }
    let encoding = match (marked, str::from_utf8(bytes)) {
        (Some(encoding), _) => encoding,
        (_, Ok(_)) => UTF_8,
        _ if is_damaged_utf8(bytes) => return None,
        (_, Err(error)) => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..bytes.len().min(error.valid_up_to() + ENCODING_SAMPLE)], false);
            detector.guess(None, Utf8Detection::Deny)
        }
    };
    let (text, _, is_malformed) = encoding.decode(bytes);
    // DOS ends a file with Ctrl+Z.
    let mut text = with_line_feeds(text.trim_end_matches('\x1a').to_owned());
    // Saving twice or pasting leaves further byte-order marks. After a quote or `^`, one is part of a program.
    if text.contains('\u{feff}') {
        let mut previous = '\n';
        text.retain(|c| matches!(std::mem::replace(&mut previous, c), '\'' | '"' | '^') || c != '\u{feff}');
    }
    (!is_malformed && !text.contains('\0')).then_some(text)
}

pub fn with_line_feeds(text: String) -> String {
    // Python's csv module writes two carriage returns on Windows.
    if text.contains('\r') { text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Whether over 4% are control characters. Escape and backspace do not count: saved terminal output has them.
fn is_noise(sample: &str) -> bool {
    let controls = sample.chars().filter(|&c| c.is_control() && !c.is_whitespace() && !matches!(c, '\x1b' | '\x08'));
    let controls = controls.count();
    controls > 2 && controls * 25 > sample.chars().count()
}

/// Whether a file is UTF-8 but for a few bytes. Reading it in a code page would garble all its other letters.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let valid = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii());
    valid.count() > 2 * bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
}
