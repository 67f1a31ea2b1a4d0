use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;

use foldhash::fast::RandomState;

/// What an entry is taken to cost beside its own bytes.
const OVERHEAD: usize = 64;

/// Results that are kept in memory to spare making them again. When they outgrow their room, it starts over.
pub struct Memo<K, V> {
    kept: HashMap<K, V, RandomState>,
    bytes: usize,
    /// In bytes.
    pub room: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new(room: usize) -> Self {
        Self { kept: HashMap::default(), bytes: 0, room }
    }

    pub fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.kept.get(key).cloned()
    }

    /// One that would take half of the room or more is not kept.
    pub fn keep(&mut self, key: K, value: V, bytes: usize) {
        if bytes >= self.room / 2 {
            return;
        }
        if self.bytes + bytes + OVERHEAD > self.room {
            *self = Self::new(self.room);
        }
        if self.kept.insert(key, value).is_none() {
            self.bytes += bytes + OVERHEAD;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_never_outgrows_its_room() {
        let mut memo = Memo::new(1000);
        let held = |memo: &Memo<u8, ()>| (0..4).filter(|key| memo.get(key).is_some()).collect::<Vec<_>>();
        [(0, 400), (1, 400), (2, 500)].into_iter().for_each(|(key, bytes)| memo.keep(key, (), bytes));
        assert_eq!(held(&memo), [0, 1]);
        memo.keep(3, (), 400);
        assert_eq!(held(&memo), [3]);
    }
}
