//! Counting a piece that is not one token: its bytes are merged in pairs, lowest rank first, and leftmost on a tie.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::layout::hash;
use crate::vocabulary::rank;

/// A longer piece is merged this much at a time, so that a file that is one run of a letter takes little memory.
const WINDOW: usize = 4096;
const REMEMBERED: usize = 8192;
const LONGEST_REMEMBERED: usize = 30;

/// A piece's length, its count, and its bytes.
type Known = [u8; 2 + LONGEST_REMEMBERED];

#[derive(Default)]
pub(crate) struct Merger {
    /// A direct-mapped cache of short pieces' counts, since identifiers recur.
    known: Vec<Known>,
    /// For each byte that starts a token, where the next token starts and where the one before does. Zero in `next`
    /// marks a byte inside a token.
    next: Vec<usize>,
    before: Vec<usize>,
    /// The rank, start and end of each pair that could merge, and of some that no longer can.
    pairs: BinaryHeap<Reverse<(u32, usize, usize)>>,
}

impl Merger {
    pub fn count(&mut self, piece: &[u8]) -> usize {
        if piece.len() > LONGEST_REMEMBERED {
            return self.count_long(piece, WINDOW);
        }
        if self.known.is_empty() {
            self.known = vec![Known::default(); REMEMBERED];
        }
        let at = hash(piece) as usize % REMEMBERED;
        let [length, _, bytes @ ..] = &self.known[at];
        if bytes[..usize::from(*length)] != *piece {
            let tokens = self.ends(piece).count();
            let [length, count, bytes @ ..] = &mut self.known[at];
            (*length, *count) = (piece.len() as u8, tokens as u8);
            bytes[..piece.len()].copy_from_slice(piece);
        }
        self.known[at][1].into()
    }

    /// Merges a long piece in windows. A tokenisation is right exactly if every two neighbouring tokens, merged alone,
    /// come out unchanged. That holds within a window, so only the joints are checked, and a failed one doubles the
    /// window.
    fn count_long(&mut self, piece: &[u8], window: usize) -> usize {
        if piece.len() <= window {
            return self.ends(piece).count();
        }
        let mut tokens = 0;
        let mut start = 0;
        let mut last_token = 0;
        while start < piece.len() {
            let end = piece.len().min(start + window);
            let mut ends: Vec<usize> = self.ends(&piece[start..end]).map(|end| start + end).collect();
            if end < piece.len() {
                // The tokens near a window's end are likely to be others once more text follows.
                ends.truncate(ends.partition_point(|&at| at <= end - window / 8).max(1));
            }
            let joint = [start - last_token, ends[0] - last_token];
            if start > 0 && !self.ends(&piece[last_token..ends[0]]).eq(joint) {
                return self.count_long(piece, 2 * window);
            }
            tokens += ends.len();
            (last_token, start) = (ends.iter().rev().nth(1).copied().unwrap_or(start), ends[ends.len() - 1]);
        }
        tokens
    }

    /// Where each token ends.
    fn ends(&mut self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        let Self { next, before, pairs, .. } = self;
        let pair = |start: usize, end: usize| Some(Reverse((rank(&bytes[start..end])?, start, end)));
        next.clear();
        next.extend(1..=bytes.len());
        before.clear();
        before.extend((0..bytes.len()).map(|at| at.saturating_sub(1)));
        pairs.extend((2..=bytes.len()).filter_map(|end| pair(end - 2, end)));
        while let Some(Reverse((_, start, end))) = pairs.pop() {
            let middle = next[start];
            if middle == 0 || next.get(middle) != Some(&end) {
                continue;
            }
            (next[start], next[middle]) = (end, 0);
            if start > 0 {
                pairs.extend(pair(before[start], end));
            }
            if end < bytes.len() {
                before[end] = start;
                pairs.extend(pair(start, next[end]));
            }
        }
        std::iter::successors(next.first().copied(), |&end| next.get(end).copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_too_narrow_for_their_tokens_still_give_the_count() {
        let mut merger = Merger::default();
        for piece in ["internationalization".repeat(40), " ".repeat(999), "=-".repeat(300), "日本語の".repeat(50)] {
            let whole = merger.ends(piece.as_bytes()).count();
            for window in [1, 2, 3, 5, 8, 21, 64] {
                assert_eq!(merger.count_long(piece.as_bytes(), window), whole, "{window} bytes of {piece}");
            }
        }
    }
}
