//! One thread's part of a search: it plays every input on some positions.

use super::choices::{self, Choice};
use super::estimate::Estimator;
use super::layout::Layout;
use super::packing::Packer;
use super::pushing::PushModel;
use super::{Order, Run, table};
use crate::game::{Game, Status};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::{Engine, Outcome};
use crate::solve::{Assumption, Found, Metric, unfaithful};
use crate::world::Savepoint;

/// How much more a greedy search cares for the way ahead than for the way behind.
const GREED: u32 = 4;
/// How many steps a search by pushing would walk to save one push.
const STEPS_PER_PUSH: u32 = 16;
/// How many inputs are played between two looks at the clock. Under a slow mod, each takes long.
const CLOCK_INTERVAL: usize = 4;
/// So many turns are audited one by one, and then one in so many. It is prime, since state that a mod
/// hides may come round to where it was after every few turns.
const AUDIT_INTERVAL: usize = 1021;

/// Why a run stops early.
pub enum Halt {
    /// Positions differ in more than was assumed.
    Outgrown(Box<Layout>),
    Failed(Problem),
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

/// A position that may be new.
pub struct Child {
    pub parent: u32,
    pub cost: u32,
    pub rank: u32,
    pub hash: u64,
    end: usize,
}

/// What some positions lead to.
#[derive(Default)]
pub struct Successors {
    children: Vec<Child>,
    positions: Vec<u8>,
    /// The cost of the cheapest win, and the node that it is one move from.
    pub win: Option<(u32, u32)>,
    /// Time ran out before all were tried.
    pub unfinished: bool,
}

impl Successors {
    pub fn children(&self) -> impl Iterator<Item = (&Child, &[u8])> {
        let starts = std::iter::once(0).chain(self.children.iter().map(|child| child.end));
        self.children.iter().zip(starts).map(|(child, start)| (child, &self.positions[start..child.end]))
    }
}

pub struct Expander<'a> {
    run: &'a Run<'a>,
    engine: Engine,
    /// The selection in the position that the search starts from.
    selected: Option<u32>,
    packer: Packer<'a>,
    estimator: Estimator,
    pushes: Option<PushModel>,
    position: Vec<u8>,
    played: usize,
    /// The fewest moves that an open position is from a win: none, if an input can be free.
    least: u32,
}

impl<'a> Expander<'a> {
    pub fn new(run: &'a Run) -> Result<Self, Halt> {
        let (engine, selected) = run.start.game().map(Game::into_engine)?;
        let (packer, estimator) =
            (Packer::new(&engine, run.layout, &run.variants)?, Estimator::new(&engine, run.layout.kinds));
        let pushes =
            (run.order == Order::Pushing).then(|| PushModel::new(&engine, run.layout.kinds)).flatten();
        engine.observer().start();
        let least = engine.book().all_hooks().all(|(_, hook)| !hook.is_free).into();
        Ok(Self { least, run, engine, selected, packer, estimator, pushes, position: Vec::new(), played: 0 })
    }

    /// The present position, packed.
    pub fn position(&mut self) -> &[u8] {
        self.position.clear();
        self.packer.pack(&self.engine.world(), &mut self.position);
        &self.position
    }

    /// What a result takes on trust. An estimate only orders the search, so it bears on "fewest" alone.
    pub fn assumes(&self, found: &Found) -> Vec<Assumption> {
        let is_proof = matches!(found, Found::Impossible | Found::Path(_, Some(_)));
        let is_estimated =
            matches!(found, Found::Path(_, Some(Metric::Moves))) && !self.engine.book().estimates.is_empty();
        let estimate = is_estimated.then_some(Assumption::Estimate);
        let alike = (is_proof && self.packer.takes_on_trust()).then_some(Assumption::Interchangeable);
        estimate.into_iter().chain(alike).collect()
    }

    pub fn expand(&mut self, batch: &[u32]) -> Result<Successors, Halt> {
        let result = self.play_all(batch);
        // Under too narrow a layout even an error may come from a position that play never reaches.
        let mut layout = match &result {
            Err(Halt::Outgrown(wider)) => Layout::clone(wider),
            _ => self.run.layout.clone(),
        };
        if layout.observed.absorb(&self.engine.observer().observed()) {
            return Err(Halt::Outgrown(Box::new(layout)));
        }
        result
    }

    fn play_all(&mut self, batch: &[u32]) -> Result<Successors, Halt> {
        let (table, mut successors, mut choices) = (self.run.read(), Successors::default(), Vec::new());
        for &parent in batch {
            self.packer.unpack(table.position(parent), &mut self.engine.world_mut());
            self.list_choices(&mut choices);
            for &choice in &choices {
                self.played += 1;
                if self.played.is_multiple_of(CLOCK_INTERVAL) && self.run.watch.is_over() {
                    return Ok(Successors { unfinished: true, ..successors });
                }
                if self.played < AUDIT_INTERVAL || self.played.is_multiple_of(AUDIT_INTERVAL) {
                    self.engine.audit()?;
                }
                let Some((mark, cost, status)) = self.play(choice)? else { continue };
                let cost = table.cost(parent) + cost;
                if status == Status::Playing {
                    let hash = table::hash(self.position());
                    let reopens = |known| cost < table.cost(known) && self.run.order.metric().is_some();
                    if table.find(&self.position, hash).is_none_or(reopens)
                        && let Some(rank) = self.rank(cost)?
                    {
                        successors.positions.extend_from_slice(&self.position);
                        successors.children.push(Child {
                            parent,
                            cost,
                            rank,
                            hash,
                            end: successors.positions.len(),
                        });
                    }
                } else if matches!(status, Status::Won(_))
                    && successors.win.is_none_or(|(best, _)| cost < best)
                {
                    successors.win = Some((cost, parent));
                }
                self.engine.rewind(mark);
            }
        }
        // This also shows whether the last turn left notes.
        self.engine.derive()?;
        self.engine.audit()?;
        Ok(successors)
    }

    /// The inputs that lead from the start, by way of a node, to a win. Like things may have changed
    /// places in the packed positions, so each step is found again on a game that is really played.
    pub fn retrace(&mut self, last: u32) -> Result<Vec<Input>, Halt> {
        let (table, mut inputs, mut choices) = (self.run.read(), Vec::new(), Vec::new());
        let path = table.path(last);
        for next in path[1..].iter().map(Some).chain([None]) {
            self.list_choices(&mut choices);
            let mut best = None;
            for &choice in &choices {
                let Some((mark, cost, status)) = self.play(choice)? else { continue };
                let arrives = match next {
                    Some(&node) => status == Status::Playing && self.position() == table.position(node),
                    None => matches!(status, Status::Won(_)),
                };
                let effort = (cost, choice.0 != self.selected);
                if arrives && best.is_none_or(|(least, _)| effort < least) {
                    best = Some((effort, choice));
                }
                self.engine.rewind(mark);
            }
            let (_, (selected, input)) = best.ok_or_else(unfaithful)?;
            self.play((selected, input))?;
            if std::mem::replace(&mut self.selected, selected) != selected {
                inputs.push(selected.map_or(Input::Deselect, Input::Select));
            }
            inputs.push(input);
        }
        Ok(inputs)
    }

    /// Plays a choice. If it is a move, returns its mark, its cost and the status after it.
    fn play(&mut self, (selected, input): Choice) -> Result<Option<(Savepoint, u32, Status)>, Halt> {
        let population = self.engine.world().population();
        self.engine.select(selected);
        let Outcome::Moved { mark, pushed, is_free, status } = self.engine.turn(input)? else {
            return Ok(None);
        };
        if let Some(wider) = self.run.layout.widened(&self.engine.world(), mark, population) {
            return Err(Halt::Outgrown(Box::new(wider)));
        }
        let counts = match self.run.order {
            Order::Cheapest(Metric::Moves) => !is_free,
            Order::Cheapest(Metric::Pushes) => pushed,
            Order::Greedy | Order::Pushing => true,
        };
        Ok(Some((mark, counts.into(), status)))
    }

    fn list_choices(&self, choices: &mut Vec<Choice>) {
        choices::list(&self.engine, self.run.layout.observed.selection, self.selected, choices);
    }

    /// Where the present position comes in the order. `None` if it cannot be won.
    fn rank(&mut self, cost: u32) -> Result<Option<u32>, Problem> {
        let Some(at_least) = self.estimator.at_least(&self.engine.world()) else { return Ok(None) };
        if let Some(pushes) = &mut self.pushes {
            return Ok(Some(cost.saturating_add(STEPS_PER_PUSH * pushes.guess(&self.engine.world()))));
        }
        Ok(Some(match self.run.order {
            Order::Cheapest(Metric::Pushes) => cost,
            Order::Cheapest(Metric::Moves) => {
                cost.saturating_add(at_least.max(self.engine.estimate()?).max(self.least))
            }
            Order::Greedy | Order::Pushing => {
                let guess = self.estimator.guess(&self.engine.world());
                cost.saturating_add(GREED.saturating_mul(guess.max(self.engine.estimate()?)))
            }
        }))
    }
}
