//! The searches that work under any rules. Each is a user of [`super::space`].

mod analysis;
mod best_first;
mod estimate;
pub mod generate;
pub mod health;
pub mod intent;
pub mod nearest;
pub mod needless;
pub(super) mod notes;
pub mod optimize;
mod order;
mod overlaps;
mod pushing;
mod queues;
pub mod rejoin;
pub mod unused;
mod vicinity;

use super::space::Layout;
use super::{Assumption, Budget, Found, Limits, Metric, Start, classic};
use crate::game::{Game, Status, Step};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::Outcome;
use order::Order;

/// How many positions a search for any solution spends on the shortest: before it has a win, and after.
const SHORTEST_BEFORE: usize = 1_000;
const SHORTEST_AFTER: usize = 150_000;
/// One in how many parts of the time go to the classic search, where the rules would be classic but for their hooks.
const CLASSIC_SHARE: u32 = 4;

/// A search's result, and what any proof in it assumes.
type Answer = (Found, Vec<Assumption>);

/// Searches for a win from the position of `game`, which is that of `start`.
pub(super) fn find_win(
    start: &Start,
    game: &mut Game,
    optimal: Option<Metric>,
    budget: &Budget,
) -> Result<Answer, Problem> {
    let mut searches = Searches::new(start, game, budget);
    let answer = match optimal {
        Some(metric) => searches.run(Order::Cheapest(metric), usize::MAX)?,
        None => searches.find_any()?,
    };
    Ok(answer.unwrap_or((Found::GaveUp, Vec::new())))
}

#[cfg(test)]
pub(super) fn find_greedily(
    start: &Start,
    game: &mut Game,
    budget: &Budget,
) -> Result<Option<Answer>, Problem> {
    Searches::new(start, game, budget).find_greedily()
}

/// Searches from one position, each with what the earlier ones have found out about the layout.
struct Searches<'a> {
    start: &'a Start,
    game: &'a mut Game,
    budget: &'a Budget<'a>,
    layout: Layout,
    decoration: Vec<usize>,
}

impl<'a> Searches<'a> {
    fn new(start: &'a Start, game: &'a mut Game, budget: &'a Budget) -> Self {
        let (mut layout, decoration) = (Layout::default(), game.engine().decorative_variants());
        layout.include(game.engine());
        Self { start, game, budget, layout, decoration }
    }

    fn find_any(&mut self) -> Result<Option<Answer>, Problem> {
        let shortest = Order::Cheapest(Metric::Moves);
        if let Some(proof) = self.run(shortest, SHORTEST_BEFORE)? {
            return Ok(Some(proof));
        }
        let any = self.find_greedily()?;
        if matches!(any, Some((Found::Impossible, _))) {
            return Ok(any);
        }
        Ok(self.run(shortest, SHORTEST_AFTER)?.or(any))
    }

    fn find_greedily(&mut self) -> Result<Option<Answer>, Problem> {
        match self.find_unproved()? {
            Some(inputs) => Ok(Some((Found::Path(inputs, None), Vec::new()))),
            None => self.run(Order::Greedy, usize::MAX),
        }
    }

    /// Tries the searches that simplify the rules, and so may miss a win or find a false one. Returns a true one.
    fn find_unproved(&mut self) -> Result<Option<Vec<Input>>, Problem> {
        let time = self.budget.time_left();
        let limits = Limits { threads: 1, ..*self.budget.limits };
        let share = self.budget.with_limits(&limits).reserving(time - time / CLASSIC_SHARE);
        if let Some(inputs) = classic::search_without_hooks(self.game, &share)
            && wins(self.game, &inputs)?
        {
            return Ok(Some(inputs));
        }
        Ok(match self.run(Order::GreedyWithWalks, usize::MAX)? {
            Some((Found::Path(inputs, _), _)) if self.decoration.is_empty() || wins(self.game, &inputs)? => {
                Some(inputs)
            }
            _ => None,
        })
    }

    /// `None` if the search runs out of time, memory or positions.
    fn run(&mut self, order: Order, max_positions: usize) -> Result<Option<Answer>, Problem> {
        let Self { start, game, budget, layout, decoration } = self;
        if budget.is_spent() {
            return Ok(None);
        }
        // `again` goes on for as long as anything changes, decoration too, so a proof must then run all rules.
        let has_again = game.engine().book().patterns.program.commands().any(|commands| commands.again);
        layout.decoration =
            if has_again && order != Order::GreedyWithWalks { Vec::new() } else { decoration.clone() };
        layout.retry(|layout| best_first::search(start, game, layout, order, max_positions, budget))
    }
}

/// Whether some inputs, which select nothing, win at their end and no sooner.
fn wins(game: &mut Game, inputs: &[Input]) -> Result<bool, Problem> {
    game.explore(|engine| {
        for (&input, number) in inputs.iter().zip(1..) {
            match engine.turn(input)? {
                Outcome::Moved { status: Status::Playing, .. } => {}
                Outcome::Moved { status: Status::Won(_), .. } => return Ok(number == inputs.len()),
                _ => break,
            }
        }
        Ok(false)
    })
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
