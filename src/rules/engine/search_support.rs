//! What a search needs to know of the rules, beyond playing them.

use std::cell::RefMut;

use super::Engine;
use crate::level::ModPart;
use crate::problem::Problem;
use crate::rules::host::{Observer, Quotas};
use crate::rules::model::traits::{CONTROLLED, SLIDES};
use crate::rules::model::{Condition, Kind};
use crate::world::{Cover, Tag, Tags, ThingId, Value, World};

impl Engine {
    /// The world, to set out another position in.
    pub fn world_mut(&mut self) -> RefMut<'_, World> {
        self.host.world.borrow_mut()
    }

    /// Puts another world in the place of this one.
    pub fn set_world(&mut self, world: World) {
        self.host.world.replace(world);
        self.host.derivation.forget();
        self.looks.take();
        self.buffers.patterns.forget_world();
    }

    /// The variants of pattern rules that only decorate. There are none unless patterns say all that happens.
    pub fn decorative_variants(&self) -> Vec<usize> {
        let (book, world) = (self.book(), self.world());
        if !book.patterns.style.is_puzzlescript || book.runs_lua || book.selection.is_some() {
            return Vec::new();
        }
        let mut needed = Tags::from(CONTROLLED) | SLIDES;
        for objective in &book.objectives {
            let Condition::Overlap(overlap) = &objective.condition else { return Vec::new() };
            for contents in overlap.on.iter().chain([&overlap.subject]) {
                needed |= &contents.tags;
            }
        }
        if world.things().any(|id| {
            book.patterns.program.layer(world[id].kind).is_none() || world[id].fields.iter().len() > 0
        }) {
            return Vec::new();
        }
        let is_needed = |(&kind, own): (&Tag, &Kind)| {
            Some(kind).filter(|_| world.vocabulary.tags_of(kind, &own.fields).meets(&needed))
        };
        book.patterns.program.decorative_variants(book.kinds.iter().filter_map(is_needed))
    }

    /// Switches some variants of pattern rules off, and all others on.
    pub fn disable_variants(&mut self, variants: &[usize]) {
        self.buffers.patterns.disable(variants);
    }

    /// Whether each thing moves by itself and meets every solid, as the solver's short cuts assume.
    pub fn is_flat(&self) -> bool {
        let world = self.world();
        world.bodies().next().is_none() && world.vocabulary.height_field.is_none() && !self.book().has_chains
    }

    /// The cover objectives, each with how many targets it needs covered.
    pub fn covers(&self) -> Vec<(&Cover, usize)> {
        let quotas = self.host.quotas.borrow();
        let objectives = self.book().objectives.iter().enumerate();
        objectives
            .filter_map(|(index, objective)| match &objective.condition {
                Condition::Cover { cover, .. } => Some((cover, quotas.needed(index)?)),
                _ => None,
            })
            .collect()
    }

    /// The rules and hooks of the author's own mods, and their kinds that are on the board.
    pub fn own_parts(&self) -> Vec<ModPart> {
        self.loaded.own_parts(&self.host)
    }

    pub fn observer(&self) -> &Observer {
        &self.host.observer
    }

    /// The things that the mods hold in Lua variables, in order. A search must not exchange them for equal ones.
    pub fn remembered(&self) -> Result<&[ThingId], Problem> {
        self.prepare_for_lua()?;
        Ok(self.host.remembered())
    }

    /// Whether the level started solved, and waits for something to move.
    pub fn is_waiting(&self) -> bool {
        Quotas::is_waiting(&self.world())
    }

    /// The highest lower bound that a mod gives for the moves still needed.
    pub fn estimate(&self) -> Result<u32, Problem> {
        self.book().estimates.iter().try_fold(0, |most, estimate| {
            self.prepare_for_lua()?;
            self.host.budget.refill();
            let moves = self.host.ask(estimate, |function| function.number())?;
            Ok(most.max(moves.unwrap_or(0.0).ceil() as u32))
        })
    }

    /// Whether a mod says that the position can no longer be won.
    pub fn is_hopeless(&self) -> Result<bool, Problem> {
        for test in &self.book().hopeless {
            self.prepare_for_lua()?;
            self.host.budget.refill();
            if self.host.ask(test, |function| function.test(&[]))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The groups of things on the board that mods declare interchangeable.
    pub fn interchangeable(&self) -> Result<Vec<Vec<ThingId>>, Problem> {
        self.prepare_for_lua()?;
        let (world, mut groups) = (self.world(), std::collections::BTreeMap::<_, Vec<_>>::new());
        self.host.budget.refill();
        for (index, (tags, key)) in self.book().interchangeable.iter().enumerate() {
            for id in world.things().filter(|&id| world[id].tags.meets(tags)) {
                let answer = self.host.ask(key, |function| function.value(id))?;
                if let Some(answer) = answer.filter(|answer| *answer != Value::Bool(false)) {
                    groups.entry((index, world[id].kind, answer)).or_default().push(id);
                }
            }
        }
        Ok(groups.into_values().collect())
    }
}
