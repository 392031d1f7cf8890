//! A cache of stamps with a limit on its memory.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::stamp::Stamp;

/// What an entry is reckoned to cost beside its pixels, in bytes.
const ENTRY_BYTES: usize = 128;

/// Stamps by key. Once they pass `LIMIT` bytes all are dropped, and those still in use are soon drawn again.
pub struct Cache<K, const LIMIT: usize> {
    stamps: FxHashMap<K, Stamp>,
    bytes: usize,
}

impl<K, const LIMIT: usize> Default for Cache<K, LIMIT> {
    fn default() -> Self {
        Self { stamps: FxHashMap::default(), bytes: 0 }
    }
}

impl<K: Hash + Eq, const LIMIT: usize> Cache<K, LIMIT> {
    /// The stamp for a key, drawn if it is not at hand.
    pub fn get(&mut self, key: K, draw: impl FnOnce() -> Stamp) -> &Stamp {
        if self.bytes > LIMIT {
            *self = Self::default();
        }
        self.stamps.entry(key).or_insert_with(|| {
            let stamp = draw();
            self.bytes += ENTRY_BYTES + stamp.bytes();
            stamp
        })
    }
}
