//! Every read of the world by a mod, and the one place where reads are recorded.
//!
//! Three caches depend on that record: of the traits that `derive` hooks grant, of each cell's looks, and of
//! which things a search may treat alike.

mod step;

use std::cell::{Ref, RefMut};

pub use step::{arrive, is_open, step};

use super::host::{Host, Subject};
use super::model::{Filter, Move, Rulebook};
use crate::problem::Problem;
use crate::world::{Cell, Dir, Fields, Grid, Tag, TagMask, Tags, Thing, ThingId, Value, Vocabulary, World};

/// A mod's view of a level. Each method records what its answer depends on.
#[derive(Clone, Copy)]
pub struct Query<'a>(&'a Host);

impl<'a> Query<'a> {
    pub fn new(host: &'a Host) -> Self {
        Self(host)
    }

    fn world(self) -> Ref<'a, World> {
        self.0.world.borrow()
    }

    /// Records a read of the things with some tags in one cell, or with `None` anywhere.
    #[inline]
    fn record(self, cell: Option<Cell>, tags: TagMask) {
        if self.0.look_scope.get() != cell {
            self.0.look_scope.set(None);
        }
        self.0.derivation.record_read(cell, tags);
    }

    /// The whole host. It counts as a read of the whole board, so a narrower method caches better.
    pub fn host(self) -> &'a Host {
        self.record(None, TagMask::ALL);
        self.0
    }

    pub fn grid(self) -> Ref<'a, Grid> {
        Ref::map(self.world(), |world| &world.grid)
    }

    pub fn vocabulary(self) -> Ref<'a, Vocabulary> {
        Ref::map(self.world(), |world| &world.vocabulary)
    }

    pub fn book(self) -> &'a Rulebook {
        self.0.book()
    }

    /// The move behind a handle.
    pub fn subject(self, serial: u32) -> Result<Subject, Problem> {
        self.0.calls.subject(serial)
    }

    pub fn is_on_map(self, cell: Cell) -> bool {
        !self.world().tags_at(cell).has(Tag::OUTSIDE)
    }

    /// Where a step leads, and which way it faces there.
    pub fn step(self, from: Cell, dir: Dir) -> Result<Option<(Cell, Dir)>, Problem> {
        step(self.0, from, dir)
    }

    #[inline]
    pub fn has(self, cell: Cell, tags: &Tags) -> bool {
        self.record(Some(cell), tags.mask());
        self.world().tags_at(cell).meets(tags)
    }

    /// The first thing in a cell that has one of some tags.
    pub fn first_at(self, cell: Cell, tags: &Tags) -> Option<ThingId> {
        let world = self.world();
        self.record(Some(cell), tags.mask());
        self.0.observer.list(&world, world.things_at(cell).filter(|&id| world[id].tags.meets(tags)).take(2));
        world.find(cell, tags)
    }

    /// The things in a cell that a filter admits.
    pub fn all_at(self, cell: Cell, filter: &Filter) -> RefMut<'a, Vec<ThingId>> {
        let (world, mut things) = (self.world(), self.0.found.borrow_mut());
        things.clear();
        things.extend(world.things_at(cell).filter(|&id| filter.admits(&world[id].tags)));
        self.record(Some(cell), filter.0.as_ref().map_or(TagMask::ALL, Tags::mask));
        self.0.observer.list(&world, things.iter().copied());
        things
    }

    pub fn count(self, tag: Tag) -> usize {
        self.record(None, tag.into());
        self.world().count(tag)
    }

    /// The things that have one of some tags, row by row.
    pub fn all(self, tags: &Tags) -> RefMut<'a, Vec<ThingId>> {
        let mut things = self.all_unsorted(tags);
        self.sort(&mut things);
        things
    }

    /// The things that have one of some tags, with those furthest in the direction `front` first.
    pub fn all_from(self, tags: &Tags, front: Dir) -> RefMut<'a, Vec<ThingId>> {
        let (world, mut things, (dx, dy)) = (self.world(), self.all(tags), front.delta());
        let lead = |cell| world.grid.pos(cell).x * dx + world.grid.pos(cell).y * dy;
        things.sort_by_key(|&id| -world[id].cell.map_or(0, lead));
        things
    }

    fn all_unsorted(self, tags: &Tags) -> RefMut<'a, Vec<ThingId>> {
        let mut things = self.0.found.borrow_mut();
        things.clear();
        things.extend(self.world().tagged(tags));
        self.record(None, tags.mask());
        things
    }

    /// Sorts things by position, so that their order never depends on how the position came about.
    fn sort(self, things: &mut [ThingId]) {
        let world = self.world();
        things.sort_unstable_by_key(|&id| (world[id].cell, world[id].kind, id));
        self.0.observer.list(&world, things.iter().copied());
    }

    /// The parts of a thing's body, row by row.
    pub fn parts(self, id: ThingId) -> Vec<ThingId> {
        let mut parts: Vec<_> = self.host().world.borrow().parts(id).collect();
        self.sort(&mut parts);
        parts
    }

    /// The selected thing, or the first part of its body.
    pub fn selected(self) -> Option<ThingId> {
        self.0.observer.note(|observed| observed.selection = true);
        let id = self.host().selected.get()?;
        if self.world().is_present(id) { Some(self.parts(id)[0]) } else { None }
    }

    /// The solid thing in a move's way. A body is not in its own way.
    pub fn obstacle(self, step: &Move) -> Option<ThingId> {
        let (world, to) = (self.world(), step.to?);
        let is_other = |&id: &ThingId| id == step.thing || !world.are_one(id, step.thing);
        let solids = || world.solids_at(to, step.height).filter(is_other);
        self.0.observer.list(&world, solids().take(2));
        solids().next()
    }

    /// A thing, for its kind, cell and tags. Its fields are read through [`Self::field`].
    #[inline]
    pub fn thing(self, id: ThingId) -> Ref<'a, Thing> {
        let thing = Ref::map(self.world(), |world| &world[id]);
        self.record(thing.cell, thing.kind.into());
        thing
    }

    /// A thing's number among those of its kind on the map.
    pub fn number(self, id: ThingId) -> Option<u32> {
        self.thing(id);
        self.0.observer.note(|observed| observed.index = true);
        self.world().number(id)
    }

    /// Hands a thing's field, or a variable, to `convert`, with the world that its cells and things are in.
    #[inline]
    pub fn field<R>(self, id: ThingId, name: &str, convert: impl FnOnce(Option<&Value>, &World) -> R) -> R {
        if id == ThingId::LEVEL {
            self.record(None, Tag::LEVEL.into());
        } else {
            self.thing(id);
            self.0.observer.field(name);
        }
        let world = self.world();
        let value = world[id].fields.get(name);
        if value.is_some_and(|value| value.things().next().is_some()) {
            self.record(None, TagMask::ALL);
        }
        convert(value, &world)
    }

    /// Whether a thing of [`Self::all`] has some fields or traits.
    pub fn has_fields(self, id: ThingId, wanted: &Fields) -> bool {
        let world = self.world();
        wanted.iter().all(|(name, value)| {
            self.0.observer.field(name);
            match world.vocabulary.trait_named(name) {
                Some(tag) => world[id].tags.has(tag) == (*value != Value::Bool(false)),
                None => world[id].fields.get(name) == Some(value),
            }
        })
    }

    pub fn grant_cell(self, cell: Cell, granted: Tag) {
        self.0.world.borrow_mut().grant_cell(cell, granted);
    }

    /// Grants a trait to a thing. It does not become solid where something else is.
    pub fn grant(self, id: ThingId, granted: Tag) {
        let (cell, world) = (self.thing(id).cell, self.world());
        if granted == Tag::SOLID
            && let Some(cell) = cell
        {
            self.record(Some(cell), granted.into());
            if world.ground(cell).has(granted) || world.solids_at(cell, world.height(id)).next().is_some() {
                return;
            }
        }
        drop(world);
        self.0.world.borrow_mut().grant(id, granted);
    }

    /// Grants a trait to the things that have one of some tags, and returns how many those are.
    pub fn grant_all(self, tags: &Tags, granted: Tag) -> usize {
        // Order matters only for `solid`, which only the first thing of a pile can get.
        let things = if granted == Tag::SOLID { self.all(tags) } else { self.all_unsorted(tags) };
        for &id in things.iter() {
            self.grant(id, granted);
        }
        things.len()
    }
}
