//! The searches that work under any rules. Each is a user of [`super::space`].

mod analysis;
mod best_first;
mod estimate;
pub mod generate;
pub mod needless;
pub(super) mod notes;
pub mod optimize;
mod order;
mod pushing;
pub mod rejoin;
pub mod unused;
mod vicinity;

use super::space::Layout;
use super::{Assumption, Budget, Found, Metric, Start};
use crate::game::{Game, Step};
use crate::level::moves::Input;
use crate::problem::Problem;
use order::Order;
use pushing::PushModel;

/// The orders that a search for any solution tries in turn, each with the most positions that it may store.
const ANY_SOLUTION: [(Order, usize); 2] =
    [(Order::Cheapest(Metric::Moves), 150_000), (Order::Greedy, usize::MAX)];
/// The orders that it tries before those, where the rules look like pushing.
const PUSHING_FIRST: [(Order, usize); 2] =
    [(Order::Cheapest(Metric::Moves), 10_000), (Order::Pushing, 400_000)];

/// Searches for a win. Also returns what any proof in the result assumes.
pub(super) fn find_win(
    start: &Start,
    game: &mut Game,
    optimal: Option<Metric>,
    budget: &Budget,
) -> Result<(Found, Vec<Assumption>), Problem> {
    let mut layout = Layout::default();
    layout.include(game.engine());
    let stages = match optimal {
        Some(metric) => vec![(Order::Cheapest(metric), usize::MAX)],
        None if PushModel::new(game.engine(), &layout.kinds).is_some() => {
            [PUSHING_FIRST, ANY_SOLUTION].concat()
        }
        None => ANY_SOLUTION.to_vec(),
    };
    let mut best = (Found::GaveUp, Vec::new());
    for (order, max_positions) in stages {
        if order.metric().is_none() && matches!(best.0, Found::Path(..)) {
            break;
        }
        match layout.retry(|layout| best_first::search(start, game, layout, order, max_positions, budget))? {
            None => {}
            Some(any @ (Found::Path(_, None), _)) => best = any,
            Some(proof) => return Ok(proof),
        }
        if budget.is_spent() {
            break;
        }
    }
    Ok(best)
}

/// The inputs that play some steps, with a selection only where it changes.
fn inputs_of(steps: &[Step], mut selected: Option<u32>) -> Vec<Input> {
    let mut inputs = Vec::new();
    for step in steps {
        inputs.extend(&step.inputs()[usize::from(step.selected == selected)..]);
        selected = step.selected;
    }
    inputs
}
