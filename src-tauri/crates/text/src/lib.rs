//! Turns a file's bytes into the text that a model gets. No I/O.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use lectern_types::{Format, Unsendable};

/// Raise this when [`file_text`] changes for any input: cached counts are keyed by it.
pub const VERSION: u32 = 1;

/// How many bytes are looked at to tell text from binary.
const SAMPLE: usize = 8192;

/// A file as UTF-8 with LF line ends and, unless it is empty, a final line break.
pub fn file_text(_format: Format, bytes: &[u8]) -> Result<String, Unsendable> {
    if bytes.starts_with(b"%PDF-") {
        return Err(Unsendable::Binary);
    }
    let mut text = decode(bytes).ok_or(Unsendable::Binary)?;
    if text.len() < 1024 && text.starts_with("version https://git-lfs.github.com/spec/") {
        return Err(Unsendable::LfsPointer);
    }
    let first_line = text.trim_start().lines().next().unwrap_or("");
    if first_line.starts_with("-----BEGIN ") && first_line.contains(" PRIVATE KEY") {
        return Err(Unsendable::PrivateKey);
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

/// Text in any common encoding, with LF line ends. `None` if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = match Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None if bytes.contains(&0) => return None,
        None => decode_unmarked(bytes),
    };
    if is_noise(&text) {
        return None;
    }
    // Python's csv module writes two carriage returns on Windows.
    Some(if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    })
}

fn decode_unmarked(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    // A UTF-8 file with a stray byte must not be read as a legacy one, which would garble all its other letters.
    let (valid, invalid) = bytes.utf8_chunks().fold((0, 0), |(valid, invalid), chunk| {
        (valid + chunk.valid().chars().filter(|c| !c.is_ascii()).count(), invalid + chunk.invalid().len().min(1))
    });
    if valid > 2 * invalid {
        return String::from_utf8_lossy(bytes);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny).decode_without_bom_handling(bytes).0
}

/// UTF-16 with no byte-order mark shows as a zero beside nearly every Latin letter.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let pairs = bytes[..bytes.len().min(SAMPLE)].chunks_exact(2);
    let mostly_latin = |letter: usize| {
        let latin = |pair: &&[u8]| pair[1 - letter] == 0 && matches!(pair[letter], b'\t' | b'\n' | b'\r' | b' '..=b'~');
        pairs.len() >= 4 && pairs.clone().filter(latin).count() * 10 >= pairs.len() * 7
    };
    [(UTF_16LE, 0), (UTF_16BE, 1)].into_iter().find(|&(_, letter)| mostly_latin(letter)).map(|(found, _)| (found, 0))
}

fn is_noise(text: &str) -> bool {
    let (mut all, mut odd) = (0, 0);
    for c in text.chars().take(SAMPLE) {
        all += 1;
        // Escape and backspace appear in saved terminal output.
        odd += usize::from(c.is_control() && !c.is_whitespace() && !matches!(c, '\x1b' | '\x08'));
    }
    odd > 2 && odd * 25 > all
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

    use super::*;

    const NORWEGIAN: &str = "Løsningen må være ferdig før påske.\nØv på å gå gjennom den.\n";

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let marked = format!("\u{feff}{NORWEGIAN}");
        for bytes in [
            NORWEGIAN.into(),
            marked.clone().into_bytes(),
            NORWEGIAN.replace('\n', "\r\n").into_bytes(),
            NORWEGIAN.replace('\n', "\r").into_bytes(),
            NORWEGIAN.replace('\n', "\r\r\n").into_bytes(),
            NORWEGIAN.trim_end().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(NORWEGIAN, u16::to_le_bytes),
            utf16(NORWEGIAN, u16::to_be_bytes),
            WINDOWS_1252.encode(NORWEGIAN).0.into_owned(),
        ] {
            assert_eq!(file_text(Format::Plain, &bytes).as_deref(), Ok(NORWEGIAN), "{bytes:?}");
        }
    }

    #[test]
    fn shift_jis_is_recognised() {
        let text = "// 締め切りまでに課題を提出してください。\n".repeat(3);
        assert_eq!(file_text(Format::Plain, &SHIFT_JIS.encode(&text).0), Ok(text));
    }

    #[test]
    fn a_stray_byte_does_not_garble_the_rest() {
        assert_eq!(
            file_text(Format::Plain, &[NORWEGIAN.as_bytes(), b"\xff\n"].concat()),
            Ok(format!("{NORWEGIAN}\u{fffd}\n"))
        );
    }

    #[test]
    fn an_empty_file_stays_empty() {
        assert_eq!(file_text(Format::Plain, b"").as_deref(), Ok(""));
    }

    #[test]
    fn binaries_pointers_and_keys_are_not_sent() {
        let without_zeros: Vec<u8> = (1..=255).collect();
        for bytes in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"%PDF-1.4\n1 0 obj\n", &without_zeros] {
            assert_eq!(file_text(Format::Plain, bytes), Err(Unsendable::Binary));
        }
        assert_eq!(file_text(Format::Plain, &[&[b'a'; 9000][..], b"\0"].concat()), Err(Unsendable::Binary));
        assert_eq!(
            file_text(Format::Plain, b"\n-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n"),
            Err(Unsendable::PrivateKey)
        );
        let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n";
        assert_eq!(file_text(Format::Plain, pointer), Err(Unsendable::LfsPointer));
    }
}
