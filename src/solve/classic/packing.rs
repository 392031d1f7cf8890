//! An order in which to fill the targets, found by emptying them.

use super::board::{Board, Square, WALL, Way};
use super::carry::Floor;
use super::position::Position;
use crate::solve::limits::Watch;

/// The targets in layers: no box in one layer is in the way of those of the next.
pub struct Packing(Vec<Vec<Square>>);

impl Packing {
    /// `None` if the search is over first.
    pub fn new(board: &Board, way: Way, watch: &Watch) -> Option<Self> {
        let (sources, targets) = board.ends(way);
        let (mut is_source, anywhere) = (board.mask(sources), vec![true; board.size()]);
        targets.iter().for_each(|&target| is_source[target] = false);
        let mut left = Position::new(board, targets.to_vec(), WALL);
        let (mut floor, mut layers) = (Floor::default(), Vec::new());
        while !left.boxes.is_empty() {
            // Best are the boxes that can go all the way back, then those that can move at all.
            let mut freedom = Vec::new();
            for &target in &left.boxes {
                left.blocked[target] = false;
                floor.survey(board, &left.blocked);
                left.blocked[target] = true;
                floor.carry(board, way.reversed(), target, |_| true, &anywhere);
                let grades = floor.stops.iter().map(|stop| (is_source[stop.square], stop.pushes > 0));
                freedom.push((grades.max().unwrap_or_default(), target));
                if watch.is_over() {
                    return None;
                }
            }
            let best = freedom.iter().max()?.0;
            let layer: Vec<_> = freedom.iter().filter(|entry| entry.0 == best).map(|entry| entry.1).collect();
            layer.iter().for_each(|&target| left.blocked[target] = false);
            left.boxes.retain(|&target| left.blocked[target]);
            layers.push(layer);
        }
        layers.reverse();
        Some(Self(layers))
    }

    /// How many targets are filled in their turn.
    pub fn packed(&self, has_box: impl Fn(Square) -> bool) -> usize {
        let mut packed = 0;
        for layer in &self.0 {
            let filled = layer.iter().filter(|&&target| has_box(target)).count();
            packed += filled;
            if filled < layer.len() {
                break;
            }
        }
        packed
    }
}
