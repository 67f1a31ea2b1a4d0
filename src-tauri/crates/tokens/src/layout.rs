//! The form of the tables, which `build.rs` writes and the crate reads.

use std::ops::Range;

/// The bits of a character's class. Letters without case, and marks, are both upper and lower.
pub const UPPER: u8 = 1;
pub const LOWER: u8 = 2;
pub const LETTER: u8 = 4;
pub const MARK: u8 = 8;
pub const NUMBER: u8 = 16;
pub const SPACE: u8 = 32;

/// The vocabulary is a hash table with linear probing, two fifths full.
pub const SLOTS: usize = 1 << 19;

/// From the highest bits: 17 of a token's hash, 8 of its length, 21 of where its bytes start, 18 of its rank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot(pub u64);

impl Slot {
    pub const EMPTY: Self = Self(0);

    pub fn new(rank: u32, start: usize, length: usize, hash: u64) -> Self {
        Self(hash >> 47 << 47 | (length as u64) << 39 | (start as u64) << 18 | u64::from(rank))
    }

    pub fn may_be(self, length: usize, hash: u64) -> bool {
        length < 256 && self.0 >> 39 == Self::new(0, 0, length, hash).0 >> 39
    }

    pub fn spelling(self) -> Range<usize> {
        let start = (self.0 >> 18) as usize % (1 << 21);
        start..start + usize::from((self.0 >> 39) as u8)
    }

    pub fn rank(self) -> u32 {
        self.0 as u32 % (1 << 18)
    }
}

/// The slots that may hold a token with this hash, in the order to try them.
pub fn probes(hash: u64) -> impl Iterator<Item = usize> {
    (0..SLOTS).map(move |step| (hash as u32 as usize).wrapping_add(step) % SLOTS)
}

/// The same on every machine, since one may build for another.
pub fn hash(bytes: &[u8]) -> u64 {
    let mix = |sum: u64, word: u64| {
        let product = u128::from(sum ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let seed = (bytes.len() as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
    if let Some(&last) = bytes.last_chunk() {
        bytes.as_chunks().0.iter().chain([&last]).fold(seed, |sum, &word| mix(sum, u64::from_le_bytes(word)))
    } else if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        mix(seed, u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last)))
    } else {
        mix(seed, bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }
}
