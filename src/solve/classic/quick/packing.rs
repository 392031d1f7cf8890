//! An order in which to fill the targets, found by emptying them.

use super::parking;
use crate::solve::classic::board::{Board, Mode, Square, WALL};
use crate::solve::classic::carry::Floor;
use crate::solve::classic::position::Position;
use crate::solve::limits::Budget;

pub enum Packing {
    /// The targets in layers: no box in one layer is in the way of those of the next.
    Layers(Vec<Vec<Square>>),
    /// Sets of squares, each of which is the one before with a box added or moved. The newest square is first.
    Stages(Vec<Vec<Square>>),
}

/// How far a packing has got with one box lifted: without that box, and with it on some squares.
#[derive(Default)]
pub struct Packed {
    without: usize,
    with: Vec<(Square, usize)>,
}

impl Packed {
    pub fn with(&self, square: Square) -> usize {
        self.with.iter().find(|(gap, _)| *gap == square).map_or(self.without, |&(_, packed)| packed)
    }
}

impl Packing {
    /// Plans an order that works on an otherwise empty board, parking boxes if need be. `None` if the budget runs out.
    pub fn staged(board: &Board, mode: Mode, leaving: parking::Leaving, budget: &Budget) -> Option<Self> {
        parking::stages(board, mode, leaving, budget).map(Self::Stages)
    }

    /// Sorts the targets into layers that can be filled one after another. `None` if the budget runs out.
    pub fn layered(board: &Board, mode: Mode, budget: &Budget) -> Option<Self> {
        let (sources, targets) = board.ends(mode);
        let (mut is_source, anywhere) = (board.mask(sources), vec![true; board.size()]);
        for &target in targets.iter() {
            is_source[target] = false;
        }
        let mut left = Position::new(board, targets.to_vec(), WALL);
        let (mut floor, mut layers) = (Floor::default(), Vec::new());
        while !left.boxes.is_empty() {
            // Best are the boxes that can go all the way back, then those that can move at all.
            let mut freedom = Vec::new();
            for &target in &left.boxes {
                left.blocked[target] = false;
                floor.survey(board, &left.blocked);
                left.blocked[target] = true;
                floor.carry(board, mode.reversed(), &[target], |_| true, &anywhere);
                let grades = floor.destinations.iter().map(|dest| (is_source[dest.square], dest.pushes > 0));
                freedom.push((grades.max().unwrap_or_default(), target));
                if budget.is_spent() {
                    return None;
                }
            }
            let best = freedom.iter().max()?.0;
            let layer: Vec<_> = freedom.iter().filter(|entry| entry.0 == best).map(|entry| entry.1).collect();
            for &target in layer.iter() {
                left.blocked[target] = false;
            }
            left.boxes.retain(|&target| left.blocked[target]);
            layers.push(layer);
        }
        layers.reverse();
        Some(Self::Layers(layers))
    }

    /// The most that can be packed.
    pub fn length(&self) -> usize {
        match self {
            Self::Layers(layers) => layers.iter().map(Vec::len).sum(),
            Self::Stages(stages) => stages.len(),
        }
    }

    pub fn measure(&self, has_box: &[bool], packed: &mut Packed) {
        packed.with.clear();
        packed.without = 0;
        match self {
            Self::Layers(layers) => {
                let gaps = |layer: &'_ Vec<Square>| layer.iter().filter(|&&target| !has_box[target]).count();
                let filled = |layers: &[Vec<Square>]| {
                    let open =
                        layers.iter().position(|layer| gaps(layer) > 0).map_or(layers.len(), |at| at + 1);
                    (open, layers[..open].iter().map(|layer| layer.len() - gaps(layer)).sum::<usize>())
                };
                let (open, without) = filled(layers);
                let Some(layer) = layers[..open].last() else { return };
                let with = without + 1 + if gaps(layer) == 1 { filled(&layers[open..]).1 } else { 0 };
                packed
                    .with
                    .extend(layer.iter().filter(|&&target| !has_box[target]).map(|&target| (target, with)));
                packed.without = without;
            }
            Self::Stages(stages) => {
                for (index, stage) in stages.iter().enumerate().rev() {
                    let mut gaps = stage.iter().filter(|&&square| !has_box[square]);
                    match (gaps.next(), gaps.next()) {
                        (None, _) => return packed.without = index + 1,
                        (Some(&gap), None) => packed.with.push((gap, index + 1)),
                        _ => {}
                    }
                }
            }
        }
    }

    /// By square: whether a box parked there can still reach the last targets once all the others are filled.
    pub fn parking_squares(&self, board: &Board, mode: Mode) -> Vec<bool> {
        let targets = board.ends(mode).1;
        let last = match self {
            Self::Layers(layers) => layers.last().cloned().unwrap_or_default(),
            Self::Stages(stages) => {
                stages.iter().rev().take(2).filter_map(|stage| stage.first().copied()).collect()
            }
        };
        let mut fixed = board.mask(targets);
        for &square in last.iter() {
            fixed[square] = false;
        }
        board.range(mode.reversed(), &last, &fixed)
    }
}
