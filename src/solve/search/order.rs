//! The orders in which a best-first search can expand positions.

use super::estimate::Estimator;
use super::overlaps::OverlapModel;
use super::pushing::PushModel;
use crate::problem::Problem;
use crate::rules::Engine;
use crate::solve::Metric;
use crate::solve::space::{Cost, Space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The lowest cost first, plus an estimate that never overshoots.
    Cheapest(Metric),
    /// By how near to a win a position looks, and by how novel it is.
    Greedy,
    /// The same, with all walking before a turn as part of that turn. It may miss a win.
    GreedyWithWalks,
}

impl Order {
    /// What the first win found has the fewest of.
    pub fn metric(self) -> Option<Metric> {
        match self {
            Self::Cheapest(metric) => Some(metric),
            Self::Greedy | Self::GreedyWithWalks => None,
        }
    }

    pub fn cost(self, cost: Cost) -> u32 {
        match self {
            Self::Cheapest(Metric::Moves) => cost.is_move.into(),
            Self::Cheapest(Metric::Pushes) => cost.is_push.into(),
            Self::Greedy | Self::GreedyWithWalks => 1,
        }
    }
}

/// How far a position is from a win.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rank {
    /// A lower bound in a search for the cheapest win, and else a guess.
    pub remaining: u32,
    /// How many parts of the objectives are not met.
    pub unmet: u32,
    /// A guess at the pushes, if the level looks like pushing things onto targets.
    pub pushes: Option<u32>,
    /// Whether a thing could never be pushed to a target.
    pub looks_stuck: bool,
    /// Whether it does not look stuck, and the position before did.
    pub has_escaped: bool,
}

pub struct Ranker {
    order: Order,
    estimator: Estimator,
    overlaps: OverlapModel,
    pushes: Option<PushModel>,
    /// The fewest moves that an open position is from a win: none, if an input can be free.
    min_moves: u32,
    is_parent_stuck: bool,
}

impl Ranker {
    pub fn new(order: Order, Space { engine, layout, .. }: &Space) -> Self {
        let changing = layout.changing_kinds(engine);
        let pushes = if order.metric().is_none() { PushModel::new(engine, &changing) } else { None };
        let min_moves =
            engine.book().all_hooks().all(|(_, hook)| !hook.input.is_free || hook.input.is_note).into();
        let (estimator, overlaps) =
            (Estimator::new(engine, &layout.kinds), OverlapModel::new(engine, &changing));
        Self { order, estimator, overlaps, pushes, min_moves, is_parent_stuck: false }
    }

    /// Notes the position whose successors are to be ranked.
    pub fn set_parent(&mut self, engine: &Engine) {
        self.is_parent_stuck = self.pushes.as_ref().is_some_and(|model| model.looks_stuck(&engine.world()));
    }

    /// The rank of the engine's position. `None` if it cannot be won.
    pub fn rank(&mut self, engine: &mut Engine) -> Result<Option<Rank>, Problem> {
        let Some(at_least) = self.estimator.at_least(&engine.world()) else { return Ok(None) };
        if engine.is_hopeless()? {
            return Ok(None);
        }
        let exact = |remaining| Ok(Some(Rank { remaining, ..Rank::default() }));
        match self.order {
            Order::Cheapest(Metric::Pushes) => exact(0),
            Order::Cheapest(Metric::Moves) => exact(at_least.max(engine.estimate()?).max(self.min_moves)),
            Order::Greedy | Order::GreedyWithWalks => {
                let (estimate, world) = (engine.estimate()?, engine.world());
                let (covers, overlaps) = (self.estimator.guess(&world), self.overlaps.guess(&world));
                let looks_stuck = self.pushes.as_ref().is_some_and(|model| model.looks_stuck(&world));
                Ok(Some(Rank {
                    remaining: estimate.max(covers.0 + overlaps.0),
                    unmet: covers.1 + overlaps.1,
                    pushes: self.pushes.as_mut().filter(|_| !looks_stuck).map(|model| model.guess(&world)),
                    looks_stuck,
                    has_escaped: self.is_parent_stuck && !looks_stuck,
                }))
            }
        }
    }
}
