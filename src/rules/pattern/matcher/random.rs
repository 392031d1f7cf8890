//! The random choices of rules.

use super::client::Client;
use crate::world::scramble;

/// A stream of numbers that takes its seed from the level's, when the first is wanted.
#[derive(Debug, Default)]
pub struct Random(Option<u64>);

impl Random {
    pub fn below(&mut self, bound: usize, client: &impl Client) -> usize {
        let state = self.0.get_or_insert_with(|| client.world().borrow_mut().random());
        *state = state.wrapping_add(1);
        (scramble(*state) % bound as u64) as usize
    }
}
