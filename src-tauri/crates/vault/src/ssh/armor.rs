//! Finds a key between its `BEGIN` and `END` lines. Strict PEM parsers refuse what editors, chats and one-line fields
//! make of a pasted key, so this relies on no line break and no count of dashes.

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use super::Problem;

/// Word processors, and macOS in any text field, turn runs of hyphens into these.
const DASHES: [char; 3] = ['-', '–', '—'];

pub(super) struct PemBlock {
    /// Such as `RSA PRIVATE KEY`.
    pub label: String,
    /// The cipher and its IV, where a PKCS#1 or SEC1 key is encrypted.
    pub dek_info: Option<String>,
    pub bytes: Zeroizing<Vec<u8>>,
}

impl PemBlock {
    /// The first private key in `text`, which may follow a certificate or a curve's parameters.
    pub fn private_key(text: &str) -> Result<Self, Problem> {
        let (label, rest) = markers(text, "BEGIN")
            .find(|marker| marker.label.ends_with("PRIVATE KEY"))
            .map(|marker| (marker.label, marker.after))
            .ok_or_else(|| Problem::with_no_private_key(text))?;
        if label.starts_with("SSH2") {
            return Err(Problem::OTHER_FORMAT);
        }
        let end = markers(rest, "END").next().filter(|end| end.label == label).ok_or(Problem::DAMAGED)?;

        let mut dek_info = None;
        let mut base64 = Zeroizing::new(String::with_capacity(end.before.len()));
        let mut words = words(end.before);
        while let Some(word) = words.next() {
            match word {
                "Proc-Type:" => drop(words.next()),
                "DEK-Info:" => dek_info = words.next().map(str::to_owned),
                _ => base64.push_str(word),
            }
        }
        let bytes = Zeroizing::new(Base64::decode_vec(&base64).map_err(|_| Problem::DAMAGED)?);
        Ok(Self { label, dek_info, bytes })
    }

    /// The block as strict PEM.
    pub fn to_pem(&self) -> Zeroizing<String> {
        let Self { label, dek_info, bytes } = self;
        let headers = dek_info.as_ref().map(|info| format!("Proc-Type: 4,ENCRYPTED\nDEK-Info: {info}\n\n"));
        let begin = format!("-----BEGIN {label}-----\n{}", headers.unwrap_or_default());
        let end = format!("-----END {label}-----\n");

        // Sized first: growing would leave copies behind that are never wiped.
        let mut pem = Zeroizing::new(String::with_capacity(begin.len() + 2 * bytes.len() + 4 + end.len()));
        pem.push_str(&begin);
        for line in bytes.chunks(48) {
            pem.push_str(&Zeroizing::new(Base64::encode_string(line)));
            pem.push('\n');
        }
        pem.push_str(&end);
        pem
    }
}

/// The label of each block that begins in `text`.
pub(super) fn labels(text: &str) -> impl Iterator<Item = String> {
    markers(text, "BEGIN").map(|marker| marker.label)
}

/// A line such as `-----BEGIN label-----`, and the text on either side.
struct Marker<'a> {
    before: &'a str,
    label: String,
    after: &'a str,
}

fn markers<'a>(text: &'a str, keyword: &'static str) -> impl Iterator<Item = Marker<'a>> {
    text.match_indices(keyword).filter_map(move |(at, _)| {
        let before = text[..at].trim_end_matches(' ').strip_suffix(DASHES)?;
        // Base64 can spell the keyword, but not with a space after it.
        let (label, after) = text[at + keyword.len()..].strip_prefix(is_gap)?.split_once(DASHES)?;
        Some(Marker {
            before: before.trim_end_matches(DASHES),
            label: words(label).collect::<Vec<_>>().join(" "),
            after: after.trim_start_matches(DASHES),
        })
    })
}

/// A key copied out of JSON or a `.env` file has its line breaks spelled `\n`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split("\\n").map(|line| line.trim_end_matches("\\r"));
    lines.flat_map(|line| line.split(is_gap)).filter(|word| !word.is_empty())
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}
