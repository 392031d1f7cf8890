//! Which levels of a game are open, given those that are solved.

use std::collections::BTreeSet;

use super::{Manifest, Terms};
use crate::level::Standing;

/// A level's place in a game.
#[derive(Clone, Copy, Debug)]
pub struct Stop<'a> {
    /// The index of its pack.
    pub pack: usize,
    pub id: Option<&'a str>,
}

impl Manifest {
    /// How each level stands. Both lists are in the order of the game.
    pub fn standings(&self, stops: &[Stop], solved: &[bool]) -> Vec<Standing> {
        let ids: BTreeSet<_> =
            stops.iter().zip(solved).filter(|(_, solved)| **solved).filter_map(|(stop, _)| stop.id).collect();
        let is_met = |terms: &Terms| {
            terms.needs.iter().filter(|id| ids.contains(&*id.text)).count()
                >= terms.needed.unwrap_or(terms.needs.len())
        };
        let (mut unsolved, mut last_pack) = (0, None);
        let standing = |(stop, &is_solved): (&Stop, &bool)| {
            let pack = &self.packs[stop.pack];
            if last_pack.replace(stop.pack) != Some(stop.pack) && pack.starts_afresh {
                unsolved = 0;
            }
            // A hub is never won, so it waits for no other level and holds none back.
            let skips = if stop.id.is_some_and(|id| self.is_hub(id)) { None } else { pack.skips };
            let is_open = skips.is_none_or(|skips| unsolved <= skips)
                && is_met(&pack.terms)
                && self.terms_of(stop.id).is_none_or(is_met);
            unsolved += usize::from(skips.is_some() && !is_solved);
            match (is_solved, is_open) {
                (true, _) => Standing::Solved,
                (false, true) => Standing::Open,
                (false, false) => Standing::Locked,
            }
        };
        stops.iter().zip(solved).map(standing).collect()
    }

    /// The indices of the levels that stay locked, whatever else is solved.
    pub fn unreachable(&self, stops: &[Stop]) -> Vec<usize> {
        let mut solved = vec![false; stops.len()];
        loop {
            let standings = self.standings(stops, &solved);
            let is_won = |(stop, standing): (&Stop, &Standing)| {
                *standing != Standing::Locked && !stop.id.is_some_and(|id| self.is_hub(id))
            };
            let next: Vec<_> = stops.iter().zip(&standings).map(is_won).collect();
            if next == solved {
                return (0..stops.len()).filter(|&index| standings[index] == Standing::Locked).collect();
            }
            solved = next;
        }
    }
}
