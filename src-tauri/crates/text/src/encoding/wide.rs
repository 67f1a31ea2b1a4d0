//! UTF-16 and UTF-32, with or without a byte-order mark.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{SAMPLE, is_odd};

pub fn marked(bytes: &[u8]) -> Option<String> {
    match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => Some(utf16(rest, UTF_16LE)),
        [0xfe, 0xff, rest @ ..] => Some(utf16(rest, UTF_16BE)),
        _ => None,
    }
}

/// Nearly any bytes decode as UTF-16, so a reading counts only if it looks like writing.
pub fn unmarked(bytes: &[u8]) -> Option<String> {
    let as_utf32 = [u32::from_le_bytes, u32::from_be_bytes].into_iter().filter_map(|unit| utf32(bytes, unit));
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let as_utf16 = [UTF_16BE, UTF_16LE]
        .into_iter()
        .map(|encoding| (encoding, utf16(sample, encoding)))
        .filter(|(_, text)| bytes.len().is_multiple_of(2) && is_writing(text.trim_end_matches('\u{fffd}')))
        .max_by_key(|(_, text)| (text.matches([' ', '\n', '\r']).count(), text.chars().filter(char::is_ascii).count()));
    { as_utf32 }.find(|text| is_writing(text)).or_else(|| as_utf16.map(|(encoding, _)| utf16(bytes, encoding)))
}

/// PowerShell's `>>` adds UTF-16 lines to a file in any encoding. `None` if that does not explain every zero.
pub fn appended_lines_as_utf8(mut bytes: &[u8]) -> Option<Vec<u8>> {
    let mut mended = Vec::new();
    while let Some(zero) = bytes.iter().position(|&byte| byte == 0) {
        let (before, rest) = bytes.split_at(zero.checked_sub(1)?);
        let units = rest.as_chunks().0.iter().position(|unit| unit == b"\n\0")? + 1;
        let line = utf16(&rest[..2 * units], UTF_16LE);
        if !(line.ends_with("\r\n") && line.chars().all(is_written)) {
            return None;
        }
        mended.extend(before.strip_suffix(b"\xff\xfe").unwrap_or(before));
        mended.extend(line.as_bytes());
        bytes = &rest[2 * units..];
    }
    mended.extend(bytes);
    Some(mended)
}

fn utf16(bytes: &[u8], encoding: &'static Encoding) -> String {
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    units.iter().map(|&bytes| char::from_u32(unit(bytes)).filter(|&c| c != '\0')).collect()
}

fn is_writing(text: &str) -> bool {
    let sample: Vec<char> = text.chars().take(SAMPLE).collect();
    let share = |test: &dyn Fn(char) -> bool| sample.iter().filter(|&&c| test(c)).count() * 100 / sample.len();
    if sample.len() < 2 || sample.iter().any(|&c| is_odd(c)) {
        return false;
    }
    let has_spacing = text.contains([' ', '\n', '\r']);
    let is_one_alphabet = || sample.len() > 2 && share(&|c| c.is_ascii() || ('\u{c0}'..'\u{1000}').contains(&c)) == 100;
    // ASCII read two bytes at a time comes out as Chinese.
    let is_paired_ascii = |c: char| u16::try_from(c).is_ok_and(|unit| unit.to_le_bytes().iter().all(is_typed));
    let paired = share(&is_paired_ascii);
    let is_misread = paired > 30 && paired + share(&|c| c.is_ascii()) > 95;
    (has_spacing || is_one_alphabet()) && share(&is_written) >= 98 && !is_misread
}

fn is_typed(byte: &u8) -> bool {
    byte.is_ascii_graphic() || byte.is_ascii_whitespace()
}

/// Whether a character is in one of the blocks that everyday text is drawn from.
fn is_written(c: char) -> bool {
    !is_odd(c)
        && matches!(c,
            ..'\u{1400}' | '\u{1780}'..'\u{1800}' | '\u{1e00}'..'\u{2c00}' | '\u{3000}'..'\u{3300}'
            | '\u{4e00}'..'\u{a000}' | '\u{ac00}'..'\u{d7a4}' | '\u{fe00}'..'\u{fff0}' | '\u{1d400}'..'\u{1fb00}')
}
