//! Runs a program on a world.
//!
//! The matcher keeps its own `board`, with `planes` of bits for all that the rules test. `search` finds matches in those, and
//! the `agenda` says which variants can have gained one. `run` applies them with `rewrite`, and `sync` tells the world.

mod agenda;
mod board;
mod client;
mod movement;
mod planes;
mod profiles;
mod random;
mod rewrite;
mod run;
mod search;
mod sync;
mod triggers;

pub use client::{Change, Client, Matched};
pub use run::MAX_PASSES;

use super::program::{Program, Stage};
use super::syntax::{Commands, Wish};
use crate::problem::Problem;
use crate::world::{Cell, Dir, TagMask, Thing, ThingId, World};
use agenda::Agenda;
use board::Board;
use random::Random;
use run::{Memory, Run};
use triggers::Triggers;

/// The state of a level's pattern rules between and during turns. It holds nothing that the world does not.
#[derive(Debug)]
pub struct Matcher {
    board: Board,
    memory: Memory,
    triggers: Triggers,
    /// What the rules have ordered since this was last taken.
    pub commands: Commands,
    /// The groups that the ordinary stage leaves out, because a rigid move of theirs has failed.
    pub banned: Vec<u32>,
}

impl Matcher {
    /// A matcher that never applies the `disabled` variants.
    pub fn new(program: &Program, disabled: &[usize], client: &impl Client) -> Self {
        let mut memory = Memory::default();
        (memory.agenda, memory.unmatched_at) = (Agenda::new(program), vec![None; program.variants.len()]);
        for &variant in disabled {
            memory.agenda.disable(variant);
        }
        let board = sync::load(program, client);
        let triggers = Triggers::new(program, &client.world().borrow());
        Self { board, memory, triggers, commands: Commands::default(), banned: Vec::new() }
    }

    /// Whether it is sure that no rule matches in a turn in which one thing goes, and things with the tags `moved` move.
    #[inline]
    pub fn is_idle(
        &mut self,
        program: &Program,
        world: &World,
        mover: &Thing,
        dir: Dir,
        moved: TagMask,
    ) -> bool {
        if self.triggers.tags_seen != world.tags_seen() {
            self.triggers = Triggers::new(program, world);
        }
        let Triggers { unprompted, watched, .. } = &self.triggers;
        mover.cell.is_some_and(|cell| !self.triggers.may_match(world, mover.tags.mask(), cell, dir))
            && (unprompted.is_empty()
                || !watched.overlaps(moved | world.changed_tags())
                    && self.board.edited.cells.is_empty()
                    && self.board.marked.cells.is_empty()
                    && !self.memory.agenda.has_any(&mut self.board.planes, unprompted))
    }

    /// Follows the world. Wishes, and changes that were not committed, are dropped.
    #[inline]
    pub fn refresh(&mut self, program: &Program, client: &impl Client) {
        self.board.clear_wishes(|_| {});
        sync::refresh(&mut self.board, program, client);
    }

    /// Gives a thing a wish. Returns false if it has one already, or if no rule could tell.
    #[inline]
    pub fn wish(&mut self, thing: ThingId, cell: Cell, wish: Wish) -> bool {
        let is_its =
            |entry: &board::Entry| entry.occupant.thing == Some(thing) && entry.wish == Wish::Stationary;
        let found = self.board.at(cell).iter().position(is_its);
        found.is_some_and(|at| self.board.set_wish(cell, at, wish))
    }

    /// Runs the rules of a stage. The world hears of their changes from [`Self::commit`].
    #[inline]
    pub fn run(&mut self, stage: Stage, program: &Program, client: &impl Client) -> Result<(), Problem> {
        let Self { board, memory, commands, banned, .. } = self;
        let mut run =
            Run { program, client, board, memory, commands, banned, random: Random::default(), last_rule: 0 };
        run.stage(program.variants_of(stage))
    }

    #[inline]
    pub fn commit(&mut self, client: &impl Client) {
        sync::commit(&mut self.board, client);
    }

    /// Ends all wishes, after a commit. `visit` is given each thing that was to go, with the rigid group that said so.
    #[inline]
    pub fn take_wishes(&mut self, mut visit: impl FnMut(ThingId, Dir, Option<u32>)) {
        self.board.clear_wishes(|entry| {
            if let (Some(thing), Wish::Go(dir)) = (entry.occupant.thing, entry.wish) {
                visit(thing, dir, entry.rigid_group);
            }
        });
    }

    /// The things that have the wish `action`.
    pub fn acting(&self) -> impl Iterator<Item = ThingId> {
        let entries = self.board.marked.cells.iter().flat_map(|&cell| self.board.at(cell));
        entries.filter(|entry| entry.wish == Wish::Action).filter_map(|entry| entry.occupant.thing)
    }

    /// Moves things by their collision layers, and ends all wishes. Returns the work that it took, or `None` if it has
    /// banned a group, so that the stage must be played again.
    #[inline]
    pub fn move_by_layers(&mut self, client: &impl Client) -> Option<usize> {
        let (work, banned) = (movement::sweep(&mut self.board), self.banned.len());
        let blocked = |cell| self.board.at(cell).iter().filter(|entry| matches!(entry.wish, Wish::Go(_)));
        for &cell in &self.board.marked.cells {
            let lowest = blocked(cell).filter_map(|entry| Some((entry.layer, entry.rigid_group?))).min();
            if let Some((_, group)) = lowest.filter(|(_, group)| !self.banned.contains(group)) {
                self.banned.push(group);
            }
        }
        if self.banned.len() > banned {
            return None;
        }
        for &at in &self.board.marked.cells {
            for entry in blocked(at) {
                if let (Some(thing), Wish::Go(dir)) = (entry.occupant.thing, entry.wish) {
                    client.report_change(&client.world().borrow(), Change::Blocked { thing, at, dir });
                }
            }
        }
        self.board.clear_wishes(|_| {});
        Some(work)
    }

    /// Each thing that has stepped since the last commit, in order, with the cell that it came to and its direction.
    pub fn uncommitted_steps(&self) -> Vec<(ThingId, Cell, Dir)> {
        let mut steps = Vec::new();
        for &cell in &self.board.edited.cells {
            let occupants = self.board.at(cell).iter().map(|entry| &entry.occupant);
            steps.extend(occupants.filter_map(|occupant| Some((occupant.thing?, cell, occupant.step?))));
        }
        steps.sort_unstable();
        steps
    }
}
