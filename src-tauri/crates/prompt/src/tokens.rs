//! Counting in o200k.
//!
//! The tokenizer first splits text into pieces by a pattern and counts each alone. So counts add up exactly across a
//! *seam*: a place where a piece ends whatever stands on either side. Two kinds of seam are used in this crate: after a
//! line break that is followed by neither white space nor `/`, and before a space that follows a visible character.

use bpe_openai::o200k_base;

/// The o200k count. Strings such as `<|endoftext|>` are ordinary text.
pub fn count(text: &str) -> usize {
    o200k_base().count(text)
}

/// The text up to its first seam at a line break, or all of it.
pub(crate) fn head(text: &str) -> &str {
    let seam = text
        .match_indices('\n')
        .map(|(at, _)| at + 1)
        .find(|&at| text[at..].chars().next().is_some_and(|next| !next.is_whitespace() && next != '/'));
    &text[..seam.unwrap_or(text.len())]
}

/// The start of `text` that holds about `limit` tokens, and about how many it holds. Only that start is counted.
pub(crate) fn start_within(text: &str, limit: usize) -> (&str, usize) {
    let tokenizer = o200k_base();
    let (mut end, mut used) = (0, 0);
    for piece in tokenizer.split(text) {
        let cost = tokenizer.bpe.count(piece.as_bytes());
        if used + cost > limit {
            // One piece can be huge (a run of one letter), so take its share.
            let share = piece.floor_char_boundary(piece.len() * (limit - used) / cost);
            return (&text[..end + share], limit);
        }
        end += piece.len();
        used += cost;
    }
    (text, used)
}
