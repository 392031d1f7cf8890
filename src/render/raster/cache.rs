//! A cache of stamps whose memory follows what one frame needs.

use std::hash::Hash;
use std::mem;

use rustc_hash::FxHashMap;

use super::stamp::Stamp;

/// What an entry is reckoned to cost beside its pixels, in bytes.
const ENTRY_BYTES: usize = 128;
/// How many bytes of stamps are kept beyond what the largest frame has needed.
const SPARE_BYTES: usize = 512 << 10;

/// Stamps by key. Within one frame, all are dropped if they pass `LIMIT` bytes.
pub struct Cache<K, const LIMIT: usize> {
    /// Each with the number of the last frame that used it.
    stamps: FxHashMap<K, (Stamp, u64)>,
    bytes: usize,
    frame: u64,
    /// The bytes that this frame has used, and the most that any has.
    used_bytes: usize,
    peak_bytes: usize,
}

impl<K, const LIMIT: usize> Default for Cache<K, LIMIT> {
    fn default() -> Self {
        Self { stamps: FxHashMap::default(), bytes: 0, frame: 0, used_bytes: 0, peak_bytes: 0 }
    }
}

impl<K: Hash + Eq, const LIMIT: usize> Cache<K, LIMIT> {
    /// The stamp for a key, drawn if it is not at hand.
    pub fn get(&mut self, key: K, draw: impl FnOnce() -> Stamp) -> &Stamp {
        if self.bytes > LIMIT {
            *self = Self::default();
        }
        let (stamp, last_used) = self.stamps.entry(key).or_insert_with(|| {
            let stamp = draw();
            self.bytes += cost(&stamp);
            (stamp, u64::MAX)
        });
        if mem::replace(last_used, self.frame) != self.frame {
            self.used_bytes += cost(stamp);
        }
        stamp
    }

    /// Drops the stamps that have gone unused the longest, such as those of another zoom, once there are too many.
    pub fn begin_frame(&mut self) {
        self.peak_bytes = self.peak_bytes.max(mem::take(&mut self.used_bytes));
        self.frame += 1;
        if self.bytes <= 2 * self.peak_bytes + SPARE_BYTES {
            return;
        }
        let mut newest_first: Vec<_> =
            self.stamps.values().map(|(stamp, frame)| (*frame, cost(stamp))).collect();
        newest_first.sort_unstable_by(|a, b| b.cmp(a));
        let mut kept_bytes = 0;
        let first_dropped = newest_first.into_iter().find(|(_, bytes)| {
            kept_bytes += bytes;
            kept_bytes > self.peak_bytes
        });
        if let Some((last_dropped_frame, _)) = first_dropped {
            self.stamps.retain(|_, (_, frame)| *frame > last_dropped_frame);
            self.bytes = self.stamps.values().map(|(stamp, _)| cost(stamp)).sum();
        }
    }
}

fn cost(stamp: &Stamp) -> usize {
    ENTRY_BYTES + stamp.bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamps_in_use_stay_and_the_others_do_not_pile_up() {
        let (mut cache, mut drawn) = (Cache::<u32, { usize::MAX }>::default(), 0);
        for frame in 1..20_000 {
            cache.begin_frame();
            for key in [0, frame] {
                cache.get(key, || {
                    drawn += 1;
                    Stamp::default()
                });
            }
            assert!(cache.bytes <= SPARE_BYTES + 6 * ENTRY_BYTES);
        }
        assert_eq!(drawn, 20_000);
    }
}
