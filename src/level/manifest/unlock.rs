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

/// So many more of some levels have to be solved.
#[derive(Debug, PartialEq, Eq)]
pub struct Condition {
    pub count: usize,
    /// Their indices, in order. None is solved yet.
    pub levels: Vec<usize>,
}

impl Manifest {
    /// What keeps a level locked: its pack's `needs`, its own, and the order of the levels.
    pub fn unmet_conditions(&self, stops: &[Stop], solved: &[bool], index: usize) -> Vec<Condition> {
        let (stop, mut conditions) = (stops[index], Vec::new());
        for terms in [&self.packs[stop.pack].terms].into_iter().chain(self.terms_of(stop.id)) {
            let is_named = |&other: &usize| terms.needs.iter().any(|id| stops[other].id == Some(&*id.text));
            let (won, levels): (Vec<_>, _) =
                (0..stops.len()).filter(is_named).partition(|&other| solved[other]);
            let count = terms.needed.unwrap_or(terms.needs.len()).saturating_sub(won.len());
            conditions.push(Condition { count, levels });
        }
        if let Some(skips) = self.skips_of(&stop) {
            let fresh = stops[..=index].iter().rfind(|earlier| self.packs[earlier.pack].starts_afresh);
            let first_pack = fresh.map_or(0, |earlier| earlier.pack);
            let holds_back = |&other: &usize| {
                stops[other].pack >= first_pack && !solved[other] && self.skips_of(&stops[other]).is_some()
            };
            let levels: Vec<_> = (0..index).filter(holds_back).collect();
            conditions.push(Condition { count: levels.len().saturating_sub(skips), levels });
        }
        conditions.retain(|condition| condition.count > 0);
        conditions.dedup();
        conditions
    }

    /// How many earlier levels may be unsolved. A hub is never won, so it waits for no level and holds none back.
    fn skips_of(&self, stop: &Stop) -> Option<usize> {
        if stop.id.is_some_and(|id| self.is_hub(id)) { None } else { self.packs[stop.pack].skips }
    }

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
            let skips = self.skips_of(stop);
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
