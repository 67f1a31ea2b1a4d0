use std::hash::Hash;

use foldhash::fast::RandomState;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};

/// The bytes that an entry is taken to cost beside those of its key and value.
const OVERHEAD: usize = 64;

/// A cache in memory that is bounded in bytes. Threads may share it.
pub type Memo<K, V> = Cache<K, V, EntrySize<K, V>, RandomState>;

/// `size` gives an entry's bytes.
pub fn memo<K: Clone + Eq + Hash, V: Clone>(most_bytes: u64, size: fn(&K, &V) -> usize) -> Memo<K, V> {
    // With one shard, a single entry may take nearly all of the room.
    let options = OptionsBuilder::new().shards(1).estimated_items_capacity(1024).weight_capacity(most_bytes).build();
    let options = options.expect("both capacities are set");
    Cache::with_options(options, EntrySize(size), RandomState::default(), DefaultLifecycle::default())
}

#[derive(Clone)]
pub struct EntrySize<K, V>(fn(&K, &V) -> usize);

impl<K, V> Weighter<K, V> for EntrySize<K, V> {
    fn weight(&self, key: &K, value: &V) -> u64 {
        (self.0(key, value) + OVERHEAD) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_large_entries_and_never_outgrows_its_room() {
        let memo = memo(1000, |_: &u8, bytes: &usize| *bytes);
        let held = || memo.iter().map(|(_, bytes)| bytes).sum::<usize>();
        memo.insert(0, 800);
        assert_eq!(held(), 800);
        for (key, bytes) in [(1, 400), (2, 400), (3, 2000), (4, 400)] {
            memo.insert(key, bytes);
            assert!((400..=1000).contains(&held()));
        }
    }
}
