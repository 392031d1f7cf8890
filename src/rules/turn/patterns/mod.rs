//! The pattern rules' part in a turn: move requests become wishes, the rules run, and wishes become moves.

pub mod checkpoint;
mod client;

use super::beat::{Beat, call_blocked_hook, call_moved_hook};
use super::input::obeying;
use super::plan::Plan;
use super::settle::next_beat;
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::model::trace::{Happening, Note};
use crate::rules::model::traits::{PUSHABLE, SLIDES};
use crate::rules::model::{Cause, HookKind, Move, MoveRequest};
use crate::rules::pattern::{Commands, Matcher, Program, Stage, Wish};
use crate::world::{Dir, TagMask, ThingId, World};
use client::HostClient;

/// How many times a stage is played again without a rigid group that has failed. It is PuzzleScript's number.
const MAX_RIGID_TRIES: usize = 50;

/// What the pattern rules keep from one turn to the next.
#[derive(Debug, Default)]
pub struct PatternState {
    /// It is made when it is first needed.
    matcher: Option<Matcher>,
    /// The variants that a search has switched off.
    disabled: Vec<usize>,
    /// The move requests from before the rules ran.
    requests: Vec<MoveRequest>,
    /// The things whose moves a rigid group has asked for, with that group.
    rigid_moves: Vec<(ThingId, u32)>,
}

impl PatternState {
    /// Drops what follows from a world that has been replaced.
    pub fn forget_world(&mut self) {
        self.matcher = None;
    }

    pub fn disable(&mut self, variants: &[usize]) {
        if self.disabled != variants {
            (self.disabled, self.matcher) = (variants.to_vec(), None);
        }
    }

    /// Whether it is sure that no rule matches in a turn in which one thing goes, and at most pushes what is ahead.
    #[inline]
    pub fn are_idle(&mut self, host: &Host, world: &World, walker: ThingId, dir: Dir) -> bool {
        let (mover, program) = (&world[walker], &host.book().patterns.program);
        let ahead = mover.cell.and_then(|cell| world.grid.step(cell, dir)).map(|cell| world.tags_at(cell));
        let pushed = ahead.filter(|tags| tags.has(PUSHABLE)).map_or(TagMask::NONE, |tags| tags.mask());
        let moved = mover.tags.mask() | pushed;
        self.matcher.as_mut().is_some_and(|matcher| matcher.is_idle(program, world, mover, dir, moved))
    }
}

/// Runs the stages of the pattern rules.
pub struct Stages<'a> {
    host: &'a Host,
    client: HostClient<'a>,
    program: &'a Program,
    matcher: &'a mut Matcher,
    requests: &'a mut Vec<MoveRequest>,
    rigid_moves: &'a mut Vec<(ThingId, u32)>,
}

impl<'a> Stages<'a> {
    #[inline]
    pub fn new(host: &'a Host, state: &'a mut PatternState) -> Self {
        let (client, program) = (HostClient::new(host), &host.book().patterns.program);
        let PatternState { matcher, disabled, requests, rigid_moves } = state;
        let matcher = matcher.get_or_insert_with(|| Matcher::new(program, disabled, &client));
        Self { host, client, program, matcher, requests, rigid_moves }
    }

    /// Runs the ordinary rules on the waiting move requests. In PuzzleScript's order it makes the moves too, and then returns
    /// true if the world has not been told, as no hook is to look at it before the late rules.
    #[inline]
    pub fn run_ordinary(&mut self, is_action: bool, plan: &mut Plan) -> Result<bool, Problem> {
        let host = self.host;
        host.derive()?;
        self.begin_beat()?;
        let (mark, notes) = (host.world.borrow_mut().mark(), host.recorder.position());
        self.requests.clear();
        std::mem::swap(self.requests, &mut host.pending.borrow_mut().requests);
        self.matcher.banned.clear();
        let events = host.pending.borrow().avoided_events;
        for tries in 1.. {
            self.matcher.commands = Commands::default();
            self.make_wishes(is_action);
            self.matcher.run(Stage::Ordinary, self.program, &self.client)?;
            if self.settle_wishes(plan)? || tries == MAX_RIGID_TRIES {
                break;
            }
            host.world.borrow_mut().rewind(mark);
            host.recorder.rewind(notes);
            host.pending.borrow_mut().requests.clear();
            host.pending.borrow_mut().avoided_events = events;
            host.derive()?;
        }
        if !host.book().patterns.style.is_puzzlescript {
            return Ok(false);
        }
        let hooks = &host.book().hooks;
        let is_watched =
            [HookKind::Moved, HookKind::Blocked, HookKind::Derive, HookKind::Rest].map(|it| hooks.has(it));
        if is_watched.contains(&true)
            || !host.pending.borrow().requests.is_empty()
            || host.world.borrow().count(SLIDES) > 0
        {
            return self.commit_moves().map(|()| false);
        }
        Ok(true)
    }

    /// Runs the late rules, and tells the world. The wishes that they leave become move requests.
    #[inline]
    pub fn run_late(&mut self, is_world_behind: bool) -> Result<(), Problem> {
        if !is_world_behind {
            if !self.program.has_stage(Stage::Late) {
                return Ok(());
            }
            self.begin_beat()?;
            self.matcher.refresh(self.program, &self.client);
        } else if self.host.recorder.is_on() {
            self.client.untold_steps = self.matcher.uncommitted_steps();
        }
        self.matcher.banned.clear();
        self.matcher.run(Stage::Late, self.program, &self.client)?;
        if !self.matcher.commands.cancel {
            self.request_wishes();
        }
        Ok(())
    }

    /// Plays one beat of move requests by collision layers, and says whether anything moved.
    pub fn move_by_layers(&mut self, requests: &[MoveRequest]) -> Result<bool, Problem> {
        self.begin_beat()?;
        self.matcher.refresh(self.program, &self.client);
        for request in requests {
            self.wish_for(request);
        }
        let before = self.host.world.borrow().version();
        self.host.spend(self.matcher.move_by_layers(&self.client).unwrap_or(0))?;
        self.commit_moves()?;
        Ok(self.host.world.borrow().version() != before)
    }

    pub fn is_cancelled(&self) -> bool {
        self.matcher.commands.cancel
    }

    #[inline]
    pub fn take_commands(&mut self) -> Commands {
        std::mem::take(&mut self.matcher.commands)
    }

    #[inline]
    fn begin_beat(&self) -> Result<(), Problem> {
        if self.host.recorder.is_on() { next_beat(self.host) } else { Ok(()) }
    }

    /// Turns the move requests into wishes. Slides, and those that no rule can see, stay requests.
    #[inline]
    fn make_wishes(&mut self, is_action: bool) {
        self.matcher.refresh(self.program, &self.client);
        for index in 0..self.requests.len() {
            let request = self.requests[index];
            if request.cause != Cause::Go || !self.wish_for(&request) {
                self.host.pending.borrow_mut().requests.push(request);
            }
        }
        if is_action {
            let world = self.host.world.borrow();
            for thing in obeying(self.host, &world) {
                if let Some(cell) = world[thing].cell {
                    self.matcher.wish(thing, cell, Wish::Action);
                }
            }
        }
    }

    #[inline]
    fn wish_for(&mut self, request: &MoveRequest) -> bool {
        let cell = self.host.world.borrow()[request.thing].cell.filter(|_| request.jump.is_none());
        cell.is_some_and(|cell| self.matcher.wish(request.thing, cell, Wish::Go(request.dir)))
    }

    /// Makes moves or move requests of the wishes. Returns false if it has banned a rigid group whose move would fail.
    #[inline]
    fn settle_wishes(&mut self, plan: &mut Plan) -> Result<bool, Problem> {
        let host = self.host;
        if host.recorder.is_on() {
            for thing in self.matcher.acting() {
                let text = format!("{} acts", host.world.borrow().name(thing));
                host.recorder.note(|| Note { what: Happening::Acted { thing }, text, origin: None });
            }
        }
        if host.book().patterns.style.is_puzzlescript {
            let work = self.matcher.move_by_layers(&self.client);
            return host.spend(work.unwrap_or(0)).map(|()| work.is_some());
        }
        self.request_wishes();
        if self.rigid_moves.is_empty() {
            return Ok(true);
        }
        host.derive()?;
        let requests = host.pending.borrow().requests.clone();
        Beat { host, plan }.foresee(&requests)?;
        let banned = self.matcher.banned.len();
        for &(thing, group) in self.rigid_moves.iter() {
            if plan.succeeded().all(|step| step.thing != thing) && !self.matcher.banned.contains(&group) {
                self.matcher.banned.push(group);
            }
        }
        Ok(self.matcher.banned.len() == banned)
    }

    /// Tells the world of the rules' changes, and turns the wishes into move requests.
    #[inline]
    fn request_wishes(&mut self) {
        self.matcher.commit(&self.client);
        let requests = &mut self.host.pending.borrow_mut().requests;
        self.rigid_moves.clear();
        self.matcher.take_wishes(|thing, dir, rigid_group| {
            requests.push(MoveRequest::new(thing, dir, Cause::Go));
            self.rigid_moves.extend(rigid_group.map(|group| (thing, group)));
        });
    }

    /// Tells the world of the moves by collision layers, and calls the hooks for them.
    fn commit_moves(&mut self) -> Result<(), Problem> {
        let host = self.host;
        self.matcher.commit(&self.client);
        let mut moves = std::mem::take(&mut host.pending.borrow_mut().layer_moves);
        moves.sort_by_key(|(_, step)| (step.from, host.world.borrow()[step.thing].kind));
        host.derive()?;
        let of = |event| moves.iter().filter(move |(own, _)| *own == event).map(|&(_, step)| step);
        for hook in host.book().hooks.of(HookKind::Moved) {
            for step in of(HookKind::Moved) {
                call_moved_hook(host, hook, step)?;
            }
        }
        for hook in host.book().hooks.of(HookKind::Blocked) {
            for step in of(HookKind::Blocked) {
                call_blocked_hook(host, hook, step, self.on_same_layer(&step))?;
            }
        }
        Ok(())
    }

    /// The thing that is on a move's collision layer in the cell that it leads to.
    fn on_same_layer(&self, step: &Move) -> Option<ThingId> {
        let world = self.host.world.borrow();
        let layer = |id: ThingId| self.program.layer(world[id].kind);
        world.things_at(step.to?).find(|&id| layer(id).is_some() && layer(id) == layer(step.thing))
    }
}
