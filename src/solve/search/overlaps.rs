//! How far a position looks from the objectives "all", "some" and "no A on B". It only orders a search, and proves nothing.

use std::collections::VecDeque;

use super::estimate::closed_cells;
use crate::rules::traits::CONTROLLED;
use crate::rules::{Condition, Engine, Overlap, Quantifier};
use crate::world::{Cell, Dir, Tags, World};

/// What an unmet part of an objective counts for, beside any distance.
const UNMET: u32 = 4;
/// What is added to the straight distance where no way is known.
const DETOUR: u16 = 16;
/// How many distances between cells are worth keeping, and how many pairs of things are worth matching.
const MAX_MAP_CELLS: usize = 4 << 20;
const MAX_PAIRS: usize = 1024;

pub struct OverlapModel {
    overlaps: Vec<Overlap>,
    distances: Distances,
    /// Buffers: the cells of each side, and the distances between them with their indexes.
    subjects: Vec<Cell>,
    others: Vec<Cell>,
    pairs: Vec<(u32, usize, usize)>,
}

impl OverlapModel {
    /// `changing` are the kinds whose things may move or go.
    pub fn new(engine: &Engine, changing: &Tags) -> Self {
        let objectives = engine.book().objectives.iter();
        let overlaps = objectives.filter_map(|it| {
            if let Condition::Overlap(overlap) = &it.condition { Some(overlap.clone()) } else { None }
        });
        let is_closed = closed_cells(engine, &CONTROLLED.into(), changing);
        let distances = Distances { maps: vec![Vec::new(); is_closed.len()], is_closed };
        let (subjects, others, pairs) = Default::default();
        Self { overlaps: overlaps.collect(), distances, subjects, others, pairs }
    }

    /// A guess at the work that is left, and how many parts of the objectives are not met.
    pub fn guess(&mut self, world: &World) -> (u32, u32) {
        let (mut distance, mut unmet) = (0, 0);
        for index in 0..self.overlaps.len() {
            let Overlap { quantifier, subject, on } = &self.overlaps[index];
            let is_on = |cell: &Cell| on.as_ref().is_none_or(|on| on.are_in(*cell, world));
            self.subjects.clear();
            self.subjects
                .extend(subject.cells(world).filter(|cell| is_on(cell) == (*quantifier == Quantifier::No)));
            self.others.clear();
            match quantifier {
                Quantifier::Some if self.overlaps[index].holds(world) => continue,
                Quantifier::No => {
                    self.others.extend(world.tagged(CONTROLLED).filter_map(|id| world[id].cell))
                }
                _ => self.others.extend(
                    on.iter().flat_map(|on| on.cells(world)).filter(|&cell| !subject.are_in(cell, world)),
                ),
            }
            let quantifier = *quantifier;
            let count = if quantifier == Quantifier::Some { 1 } else { self.subjects.len() };
            unmet += count as u32;
            distance += match quantifier {
                Quantifier::All => self.pair_up(count, world),
                Quantifier::Some => self.pair_up(1, world),
                // The player is likely to be what removes them, but that matters less than their number.
                Quantifier::No => self.pair_up(count.min(1), world).min(2 * UNMET) / 2,
            };
        }
        (distance + UNMET * unmet, unmet)
    }

    /// The sum of the distances if the nearest subjects and others are paired first, up to a number of pairs.
    fn pair_up(&mut self, count: usize, world: &World) -> u32 {
        // The order of a kind's things depends on how the position came about.
        self.subjects.sort_unstable();
        self.others.sort_unstable();
        self.pairs.clear();
        if self.subjects.len() * self.others.len() > MAX_PAIRS
            || self.subjects.len().max(self.others.len()) > 128
        {
            return u32::from(DETOUR) * count as u32;
        }
        for (subject, &from) in self.subjects.iter().enumerate() {
            for (other, &to) in self.others.iter().enumerate() {
                self.pairs.push((self.distances.between(from, to, world), subject, other));
            }
        }
        self.pairs.sort_unstable();
        let (mut total, mut left, mut subjects, mut others) = (0, count as u32, 0_u128, 0_u128);
        for &(distance, subject, other) in &self.pairs {
            if left > 0 && (subjects >> subject | others >> other) & 1 == 0 {
                (subjects, others) = (subjects | 1 << subject, others | 1 << other);
                (total, left) = (total + distance, left - 1);
            }
        }
        total + u32::from(DETOUR) * left
    }
}

/// The steps between cells, round what never moves.
struct Distances {
    is_closed: Vec<bool>,
    /// By cell: the distance to every cell, once that has been asked for.
    maps: Vec<Vec<u16>>,
}

impl Distances {
    #[inline]
    fn between(&mut self, from: Cell, to: Cell, world: &World) -> u32 {
        if self.is_closed.len().saturating_pow(2) > MAX_MAP_CELLS {
            return straight(from, to, world).into();
        }
        if self.maps[from.index()].is_empty() {
            self.maps[from.index()] = self.map(from, world);
        }
        self.maps[from.index()][to.index()].into()
    }

    fn map(&self, from: Cell, world: &World) -> Vec<u16> {
        let (mut steps, mut queue) = (vec![None; self.is_closed.len()], VecDeque::from([(from, 0)]));
        steps[from.index()] = Some(0);
        while let Some((cell, distance)) = queue.pop_front() {
            for next in Dir::ALL.into_iter().filter_map(|dir| world.grid.step(cell, dir)) {
                if steps[next.index()].is_none() {
                    steps[next.index()] = Some(distance + 1);
                    queue.extend(Some((next, distance + 1)).filter(|_| !self.is_closed[next.index()]));
                }
            }
        }
        let or_detour =
            |(steps, to): (Option<u16>, u32)| steps.unwrap_or(straight(from, Cell(to), world) + DETOUR);
        steps.into_iter().zip(0..).map(or_detour).collect()
    }
}

fn straight(from: Cell, to: Cell, world: &World) -> u16 {
    let (from, to) = (world.grid.pos(from), world.grid.pos(to));
    (from.x.abs_diff(to.x) + from.y.abs_diff(to.y)) as u16
}
