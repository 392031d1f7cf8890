//! The state space of a level under any rules: packed positions, and the steps that lead from one to another.

mod graph;
mod layout;
mod packing;
mod steps;
mod table;
mod variants;
mod walks;

use super::Budget;
use crate::game::Step;
use crate::problem::Problem;
use crate::rules::{Engine, Outcome, Status};
use crate::world::{Savepoint, World};
pub use graph::{Graph, LOST, WON};
pub use layout::Layout;
use packing::Packer;
pub use table::{Frontier, Table, hash};
pub use variants::Variants;
pub use walks::{Knowledge, Lessons, Walks, fill_in_walks};

/// How many turns are played between two looks at the clock. Under a slow mod, each takes long.
const CLOCK_INTERVAL: usize = 4;
/// How many turns are all audited at first, and then the gap between audits. It is prime, since state that a mod hides may
/// repeat every few turns.
const AUDIT_INTERVAL: usize = 1021;

/// Why a search ends without a result.
pub enum Interrupt {
    /// Positions differ in more than the layout allows for. The search must start again with this one.
    Widen(Box<Layout>),
    OverBudget,
    Failed(Problem),
}

impl From<Problem> for Interrupt {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

/// What a turn adds to the length of a solution.
#[derive(Clone, Copy)]
pub struct Cost {
    pub is_move: bool,
    pub is_push: bool,
}

/// A step that has been played and has changed the position.
pub struct Turn {
    pub step: Step,
    /// Rewinding to this mark takes the turn back.
    pub mark: Savepoint,
    /// How many things there had been before it.
    pub population: usize,
    pub cost: Cost,
    pub status: Status,
}

/// Moves one engine from position to position. Spaces that share a layout and variants pack positions alike.
pub struct Space<'a> {
    pub engine: &'a mut Engine,
    pub layout: &'a Layout,
    pub budget: &'a Budget<'a>,
    pub packer: Packer<'a>,
    /// Whether to check now and then that the mods keep no state in Lua.
    pub audits: bool,
    /// The world and the selection that the search starts from.
    start: World,
    selected: Option<u32>,
    turns_tried: usize,
    /// Buffers for [`Self::pack`] and [`Self::expand`].
    packed: Vec<u8>,
    steps: Vec<Step>,
}

impl<'a> Space<'a> {
    /// The space that starts at the engine's current position.
    pub fn new(
        engine: &'a mut Engine,
        selected: Option<u32>,
        layout: &'a Layout,
        variants: &'a Variants,
        budget: &'a Budget,
    ) -> Result<Self, Problem> {
        let (packer, start) = (Packer::new(engine, layout, variants)?, engine.world().clone());
        engine.observer().start();
        engine.disable_variants(&layout.decoration);
        let (audits, turns_tried, packed, steps) = Default::default();
        Ok(Self { engine, layout, budget, packer, audits, start, selected, turns_tried, packed, steps })
    }

    /// The current position, packed.
    pub fn pack(&mut self) -> &[u8] {
        self.packed.clear();
        self.packer.pack(&self.engine.world(), &mut self.packed);
        &self.packed
    }

    pub fn go_to(&mut self, position: &[u8]) {
        self.packer.unpack(position, &mut self.engine.world_mut());
    }

    /// Goes to the start, with each thing where it really was. [`Self::go_to`] may exchange things that are alike.
    pub fn restart(&mut self) {
        self.engine.set_world(self.start.clone());
        self.packer.restart(&mut self.engine.world_mut());
    }

    /// Plays a step from the current position, and returns the turn that it made. `None` if it changes nothing.
    pub fn play(&mut self, step: Step) -> Result<Option<Turn>, Interrupt> {
        let population = self.engine.world().population();
        self.engine.select(step.selected);
        let Outcome::Moved { mark, is_free, pushed, status } = self.engine.turn(step.input)? else {
            return Ok(None);
        };
        if let Some(wider) = self.layout.widened(&self.engine.world(), mark, population) {
            return Err(Interrupt::Widen(Box::new(wider)));
        }
        Ok(Some(Turn { step, mark, population, cost: Cost { is_move: !is_free, is_push: pushed }, status }))
    }

    /// Calls `visit` in each successor of the current position, and returns to that position.
    pub fn expand(
        &mut self,
        mut visit: impl FnMut(&mut Self, &Turn) -> Result<(), Problem>,
    ) -> Result<(), Interrupt> {
        for index in 0..self.list_steps() {
            if let Some(turn) = self.try_step(self.steps[index])? {
                visit(self, &turn)?;
                self.engine.rewind(turn.mark);
            }
        }
        Ok(())
    }

    /// Plays a step, and now and then looks at the clock and audits the mods.
    #[inline]
    fn try_step(&mut self, step: Step) -> Result<Option<Turn>, Interrupt> {
        if self.turns_tried.is_multiple_of(CLOCK_INTERVAL) && self.budget.is_spent() {
            return Err(Interrupt::OverBudget);
        }
        self.turns_tried += 1;
        let is_due = self.turns_tried < AUDIT_INTERVAL || self.turns_tried.is_multiple_of(AUDIT_INTERVAL);
        if self.audits && is_due && self.engine.book().runs_lua {
            self.engine.audit()?;
        }
        self.play(step)
    }

    /// Passes on the result of some expansions, unless the mods have read what the layout leaves out.
    /// Under too narrow a layout, even an error may come from a position that play never reaches.
    pub fn validate<T>(&mut self, result: Result<T, Interrupt>) -> Result<T, Interrupt> {
        let result = result.and_then(|value| {
            // Deriving also shows whether the last turn left notes.
            self.engine.derive()?;
            if self.audits && self.engine.book().runs_lua {
                self.engine.audit()?;
            }
            Ok(value)
        });
        let mut layout = match &result {
            Err(Interrupt::Widen(wider)) => Layout::clone(wider),
            _ => self.layout.clone(),
        };
        if layout.observed.absorb(&self.engine.observer().observed()) {
            return Err(Interrupt::Widen(Box::new(layout)));
        }
        result
    }

    /// The steps from the start through the nodes of a path to a win. Each is found again in real play, since
    /// packing may exchange things that are alike. Where several fit, the first with the least `key` is taken;
    /// `key` is also told whether the step changes the selection. `None` if real play leaves the path.
    pub fn trace<K: Ord>(
        &mut self,
        table: &Table,
        path: &[u32],
        key: impl Fn(Cost, bool) -> K,
    ) -> Result<Option<Vec<Step>>, Interrupt> {
        self.trace_through(table, path[1..].iter().map(Some).chain([None]), key)
    }

    /// Like [`Self::trace`], through any nodes after the start. `None` among them stands for a win.
    pub fn trace_through<'n, K: Ord>(
        &mut self,
        table: &Table,
        nodes: impl Iterator<Item = Option<&'n u32>>,
        key: impl Fn(Cost, bool) -> K,
    ) -> Result<Option<Vec<Step>>, Interrupt> {
        self.restart();
        let (mut steps, mut selected) = (Vec::new(), self.selected);
        for next in nodes {
            let mut fitting = Vec::new();
            for index in 0..self.list_steps() {
                let Some(turn) = self.play(self.steps[index])? else { continue };
                let arrives = match next {
                    Some(&node) => turn.status == Status::Playing && self.pack() == table.position(node),
                    None => matches!(turn.status, Status::Won(_)),
                };
                self.engine.rewind(turn.mark);
                if arrives {
                    fitting.push(turn);
                }
            }
            let best = fitting.into_iter().min_by_key(|turn| key(turn.cost, turn.step.selected != selected));
            let Some(Turn { step, .. }) = best else { return Ok(None) };
            self.play(step)?;
            selected = step.selected;
            steps.push(step);
        }
        Ok(Some(steps))
    }

    /// Fills `steps` for the current position, and returns their number.
    fn list_steps(&mut self) -> usize {
        steps::list(self.engine, self.layout.observed.selection, self.selected, &mut self.steps);
        self.steps.len()
    }
}
