//! Looking a token up.

use crate::layout::{self, SLOTS, Slot};

static TABLE: &[u8; SLOTS * 8] = include_bytes!(concat!(env!("OUT_DIR"), "/slots"));
static SPELLINGS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/spellings"));

/// Of two merges, the one whose token has the lower rank goes first.
pub(crate) fn rank(bytes: &[u8]) -> Option<u32> {
    let hash = layout::hash(bytes);
    let slots = layout::probes(hash).map(|at| Slot(u64::from_le_bytes(TABLE.as_chunks().0[at])));
    let mut taken = slots.take_while(|&slot| slot != Slot::EMPTY);
    taken.find(|slot| slot.may_be(bytes.len(), hash) && SPELLINGS[slot.spelling()] == *bytes).map(Slot::rank)
}
