//! Where o200k's pattern ends a piece. Of these it takes the first that matches:
//!
//! 1. an optional sign or space, any capitals, some small letters, and an optional ending such as `'ll`
//! 2. the same with some capitals and no small letter
//! 3. one to three digits
//! 4. an optional space, some signs, and any line breaks and slashes
//! 5. white space up to its last line break
//! 6. white space, less its last character if more text follows and there is another before it

use crate::layout::{LETTER, LOWER, MARK, NUMBER, SPACE, UPPER};

static CLASSES: &[u8; char::MAX as usize + 1] = include_bytes!(concat!(env!("OUT_DIR"), "/classes"));

/// The length of the first piece, in bytes. An empty text has none.
pub(crate) fn first_piece(text: &str) -> Option<usize> {
    let (class, after) = character(text, 0)?;
    let first = text.as_bytes()[0];
    if class & NUMBER != 0 {
        return Some(text.chars().take(3).take_while(|&c| CLASSES[c as usize] & NUMBER != 0).map(char::len_utf8).sum());
    }
    if !is_line_break(first) {
        let start = if class & LETTER == 0 { after } else { 0 };
        let (small, capitals) = word(text, start);
        // A mark that leads no small letter is one itself.
        if let Some(end) = small.or((class & MARK != 0).then_some(after)).or(capitals) {
            return Some(end + ending(&text.as_bytes()[end..]));
        }
    }
    let start = usize::from(first == b' ');
    let signs = run(text, start, |class| class & (SPACE | LETTER | NUMBER) == 0);
    if signs > start {
        let trailing = text.as_bytes()[signs..].iter().take_while(|&&byte| is_line_break(byte) || byte == b'/');
        return Some(signs + trailing.count());
    }
    let end = run(text, 0, |class| class & SPACE != 0);
    Some(match text.as_bytes()[..end].iter().rposition(|&byte| is_line_break(byte)) {
        Some(line_break) => line_break + 1,
        None if end == text.len() => end,
        None => text.floor_char_boundary(end - 1).max(after),
    })
}

/// Where a word from `start` ends if it must end in a small letter, and where its capitals end if it has any.
fn word(text: &str, start: usize) -> (Option<usize>, Option<usize>) {
    let mut end = start;
    let mut caseless = None;
    while let Some((class, after)) = character(text, end).filter(|(class, _)| class & UPPER != 0) {
        end = after;
        caseless = if class & LOWER != 0 { Some(after) } else { caseless };
    }
    let small = run(text, end, |class| class & LOWER != 0);
    (if small > end { Some(small) } else { caseless }, (end > start).then_some(end))
}

fn ending(rest: &[u8]) -> usize {
    match rest {
        [b'\'', b's' | b'S' | b't' | b'T' | b'm' | b'M' | b'd' | b'D', ..] => 2,
        [b'\'', b'r' | b'R' | b'v' | b'V', b'e' | b'E', ..] | [b'\'', b'l' | b'L', b'l' | b'L', ..] => 3,
        // The long s, which Unicode takes for another case of s.
        [b'\'', 0xc5, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// Where the characters from `at` that pass a test end.
fn run(text: &str, mut at: usize, test: impl Fn(u8) -> bool) -> usize {
    while let Some((_, after)) = character(text, at).filter(|&(class, _)| test(class)) {
        at = after;
    }
    at
}

/// The class of the character at a byte, and where the next begins.
#[inline(always)]
fn character(text: &str, at: usize) -> Option<(u8, usize)> {
    let byte = *text.as_bytes().get(at)?;
    let c = if byte.is_ascii() { char::from(byte) } else { text[at..].chars().next()? };
    Some((CLASSES[c as usize], at + c.len_utf8()))
}

fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}
