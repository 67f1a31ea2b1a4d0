//! Exact o200k counts, equal to `tiktoken-rs`'s.
//!
//! The libraries that count spend a tenth of a second or more, and tens of megabytes, on their tables in every process.
//! These are made when the crate is built. Strings such as `<|endoftext|>` are ordinary text.

mod layout;
mod merge;
mod split;
mod vocabulary;

use std::cell::{Cell, RefCell};

use crate::merge::Merger;

thread_local! {
    static MERGER: RefCell<Merger> = RefCell::default();
    static COUNTED: Cell<usize> = const { Cell::new(0) };
}

pub fn count(text: &str) -> usize {
    pieces(text).map(|(_, tokens)| tokens).sum()
}

/// The pieces that o200k splits a text into, each with its count. No token spans two.
pub fn pieces(mut text: &str) -> impl Iterator<Item = (&str, usize)> {
    std::iter::from_fn(move || {
        let (piece, rest) = text.split_at(split::first_piece(text)?);
        text = rest;
        COUNTED.set(COUNTED.get().wrapping_add(piece.len()));
        let is_token = piece.len() == 1 || vocabulary::rank(piece.as_bytes()).is_some();
        Some((piece, if is_token { 1 } else { MERGER.with_borrow_mut(|merger| merger.count(piece.as_bytes())) }))
    })
}

/// How many bytes this thread has counted, by which a test or a benchmark sees that work was spared.
pub fn bytes_counted() -> usize {
    COUNTED.get()
}
