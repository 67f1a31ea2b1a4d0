//! Bytes to characters, in whatever encoding they were saved.

mod legacy;
mod wide;

use encoding_rs::ISO_2022_JP;

/// How much is looked at to tell text from binary.
const SAMPLE: usize = 8192;

/// Text in any common encoding, with LF line ends. `None` if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = match wide::marked(bytes) {
        Some(text) => Some(text).filter(|text| !is_noise(text)),
        None if bytes.contains(&0) => wide::unmarked(bytes).or_else(|| narrow(&wide::appended_lines_as_utf8(bytes)?)),
        None => narrow(bytes).or_else(|| wide::unmarked(bytes)),
    };
    text.map(without_marks).map(with_line_feeds)
}

pub fn with_line_feeds(text: String) -> String {
    // Python's csv module writes two carriage returns on Windows.
    if text.contains('\r') { text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Text in an encoding that extends ASCII.
fn narrow(bytes: &[u8]) -> Option<String> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let text = match str::from_utf8(bytes) {
        Ok(text) if text.contains("\x1b$B") => ISO_2022_JP
            .decode_without_bom_handling_and_without_replacement(bytes)
            .map_or_else(|| text.to_owned(), String::from),
        Ok(text) => text.to_owned(),
        // Guessing an encoding is slow, and wasted on a binary file.
        Err(_) if is_noise(&String::from_utf8_lossy(&bytes[..bytes.len().min(SAMPLE)])) => return None,
        Err(_) => legacy::decode(bytes),
    };
    Some(text).filter(|text| !is_noise(text))
}

/// Drops DOS's end-of-file mark, and the byte-order marks that joining files or saving them twice leaves behind.
fn without_marks(mut text: String) -> String {
    if text.ends_with('\x1a') {
        text.pop();
    }
    if let Some(rest) = text.strip_prefix("ï»¿") {
        text = rest.to_owned();
    }
    if text.contains('\u{feff}') {
        // One that opens a literal belongs to a program that handles such marks.
        let mut previous = '\n';
        text.retain(|c| matches!(std::mem::replace(&mut previous, c), '\'' | '"' | '^') || c != '\u{feff}');
    }
    text
}

fn is_noise(text: &str) -> bool {
    let (mut all, mut odd) = (0, 0);
    for c in text.chars().take(SAMPLE) {
        all += 1;
        odd += usize::from(is_odd(c));
    }
    odd > 2 && odd * 25 > all
}

fn is_odd(c: char) -> bool {
    // Escape and backspace appear in saved terminal output.
    c.is_control() && !c.is_whitespace() && !matches!(c, '\x1b' | '\x08')
}
