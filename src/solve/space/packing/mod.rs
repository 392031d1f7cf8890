//! Positions as a few bytes.

mod difference;
mod numbers;
mod whole;

use super::layout::Layout;
use super::variants::{Classifier, Variants};
use crate::problem::Problem;
use crate::rules::Engine;
use crate::world::World;
use difference::DifferencePacker;
use whole::WholePacker;

/// Packs and unpacks the positions of one thread's world.
pub struct Packer<'a> {
    method: Method<'a>,
    /// Whether a mod's `interchangeable` makes things alike that might not be.
    pub trusts_interchangeable: bool,
}

enum Method<'a> {
    /// Where each thing can be described by itself.
    Difference(DifferencePacker<'a>),
    /// Where things are joined, refer to one another, or are known by their age or while off the board.
    Whole(WholePacker<'a>),
}

impl<'a> Packer<'a> {
    pub fn new(engine: &mut Engine, layout: &'a Layout, variants: &'a Variants) -> Result<Self, Problem> {
        let (classifier, mut remembered) =
            (Classifier::new(engine, layout, variants)?, engine.remembered()?.to_vec());
        let (trusts_interchangeable, mut world) = (classifier.trusts_interchangeable, engine.world_mut());
        remembered.retain(|&id| layout.kinds.has(world[id].kind));
        let are_related =
            layout.has_bodies || !layout.referenced.is_empty() || !layout.observed.ordered.is_empty();
        let method = match are_related || !remembered.is_empty() {
            true => Method::Whole(WholePacker::new(layout, classifier, remembered, &world)),
            false => Method::Difference(DifferencePacker::new(classifier, &mut world)),
        };
        Ok(Self { method, trusts_interchangeable })
    }

    /// Appends a position.
    #[inline]
    pub fn pack(&mut self, world: &World, out: &mut Vec<u8>) {
        match &mut self.method {
            Method::Difference(packer) => packer.pack(world, out),
            Method::Whole(packer) => packer.pack(world, out),
        }
    }

    /// Makes the world that of a packed position, with nothing left to undo.
    pub fn unpack(&mut self, position: &[u8], world: &mut World) {
        match &mut self.method {
            Method::Difference(packer) => packer.unpack(position, world),
            Method::Whole(packer) => packer.unpack(position, world),
        }
    }

    /// Follows a world that has been replaced by a copy of the one that the packer was made with.
    pub fn restart(&mut self, world: &mut World) {
        match &mut self.method {
            Method::Difference(packer) => packer.restart(world),
            Method::Whole(packer) => packer.restart(),
        }
    }
}
