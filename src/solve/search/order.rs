//! The orders in which a best-first search can expand positions.

use super::estimate::Estimator;
use super::pushing::PushModel;
use crate::problem::Problem;
use crate::rules::Engine;
use crate::solve::Metric;
use crate::solve::space::{Cost, Space};

/// How much more a greedy search weighs the estimate than the cost so far.
const GREEDY_WEIGHT: u32 = 4;
/// How many steps a search by pushing would walk to save one push.
const STEPS_PER_PUSH: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The lowest cost first, plus an estimate that never overshoots.
    Cheapest(Metric),
    /// Mostly by how near to a win a position looks.
    Greedy,
    /// Mostly by how near to a win a position looks if things only move by being pushed.
    Pushing,
}

impl Order {
    /// What the first win found has the fewest of.
    pub fn metric(self) -> Option<Metric> {
        match self {
            Self::Cheapest(metric) => Some(metric),
            Self::Greedy | Self::Pushing => None,
        }
    }

    pub fn cost(self, cost: Cost) -> u32 {
        match self {
            Self::Cheapest(Metric::Moves) => cost.is_move.into(),
            Self::Cheapest(Metric::Pushes) => cost.is_push.into(),
            Self::Greedy | Self::Pushing => 1,
        }
    }
}

/// Gives positions their ranks in an order. The lowest rank is expanded first.
pub struct Ranker {
    order: Order,
    estimator: Estimator,
    pushes: Option<PushModel>,
    /// The fewest moves that an open position is from a win: none, if an input can be free.
    min_moves: u32,
}

impl Ranker {
    pub fn new(order: Order, Space { engine, layout, .. }: &Space) -> Self {
        let pushes = if order == Order::Pushing { PushModel::new(engine, &layout.kinds) } else { None };
        let min_moves =
            engine.book().all_hooks().all(|(_, hook)| !hook.input.is_free || hook.input.is_note).into();
        Self { order, estimator: Estimator::new(engine, &layout.kinds), pushes, min_moves }
    }

    /// The rank of the engine's position, reached at a cost. `None` if it cannot be won.
    pub fn rank(&mut self, engine: &mut Engine, cost: u32) -> Result<Option<u32>, Problem> {
        let Some(at_least) = self.estimator.at_least(&engine.world()) else { return Ok(None) };
        if engine.is_hopeless()? {
            return Ok(None);
        }
        let remaining = match (self.order, &mut self.pushes) {
            (_, Some(pushes)) => STEPS_PER_PUSH * pushes.guess(&engine.world()),
            (Order::Cheapest(Metric::Pushes), _) => 0,
            (Order::Cheapest(Metric::Moves), _) => at_least.max(engine.estimate()?).max(self.min_moves),
            (Order::Greedy | Order::Pushing, _) => {
                let guess = self.estimator.guess(&engine.world());
                GREEDY_WEIGHT.saturating_mul(guess.max(engine.estimate()?))
            }
        };
        Ok(Some(cost.saturating_add(remaining)))
    }
}
