//! Private keys, however they are quoted, indented or commented out.

use std::ops::Range;

use regex::regex;

use super::Secret;

/// The most that may lie between two lines of a key: headers, quotes, indentation, a page's footer.
const GAP: usize = 300;
/// Every line of a key but the last is at least this long.
const FULL_LINE: usize = 32;

/// Whether a file is a private key, rather than a text that holds one.
pub fn is_key_file(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or("");
    (first.starts_with("-----BEGIN ") && first.contains(" PRIVATE KEY")) || first.starts_with("PuTTY-User-Key-File-")
}

pub fn find(text: &str) -> Vec<Secret> {
    let opening_line = regex!(r"BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)? ?[-–—]+|Private-Lines: [0-9]+");
    let openings: Vec<_> = opening_line.find_iter(text).collect();
    let limits = openings.iter().skip(1).map(|next| next.start()).chain([text.len()]);
    let bodies = openings.iter().zip(limits).filter_map(|(opening, limit)| body(&text[..limit], opening.end()));
    bodies.map(|place| Secret { place, kind: "private key" }).collect()
}

/// The base64 after an opening line. Code that only names that line has none; a key that was cut has no closing line.
fn body(text: &str, opening: usize) -> Option<Range<usize>> {
    // What ends a key, an escaped space or line break, or a run of base64 with the escapes that JSON allows in it.
    let pieces =
        regex!(r"([-–—] ?(?:END|BEGIN) |Private-MAC)|\\+[nrt]|((?:[A-Za-z0-9+/=]|\\+/|\\+u00(?:2[bBfF]|3[dD]))+)");
    let mut start = None;
    let mut end = opening;
    let mut short_line_end = opening;
    for piece in pieces.captures_iter(&text[opening..]) {
        let whole = piece.get_match();
        let place = opening + whole.start()..opening + whole.end();
        if place.start > end + GAP {
            break;
        } else if let Some(closing) = piece.get(1) {
            if !closing.as_str().contains("BEGIN") {
                end = end.max(short_line_end);
            }
            break;
        } else if piece.get(2).is_none() {
            continue;
        }
        if whole.len() >= FULL_LINE && is_base64(whole.as_str(), start.is_none()) {
            start.get_or_insert(place.start);
            end = place.end;
        } else if whole.len() > 1 && whole.as_str() != "//" {
            short_line_end = place.end;
        }
    }
    Some(start?..end)
}

/// Names and paths have few capitals, and hashes have letters of one case. Once a key has begun, less will do.
fn is_base64(run: &str, is_first: bool) -> bool {
    let count = |test: fn(&u8) -> bool| run.bytes().filter(test).count();
    let capitals = count(u8::is_ascii_uppercase) * 100 / run.len();
    if is_first { capitals >= 25 && count(u8::is_ascii_lowercase) > 0 } else { capitals >= 10 }
}
