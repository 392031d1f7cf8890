//! All the state of a game: the grid, its things and variables, and the journal that undoes them.
//!
//! Nothing here knows any particular game, and no change costs more than the cells that it touches.

pub mod bodies;
mod cell_tags;
mod changes;
mod cover;
mod fields;
mod geometry;
mod grants;
mod grid;
mod journal;
mod name;
mod orientation;
mod tags;
mod thing;
mod value;
mod vocabulary;

use std::hash::BuildHasher;
use std::ops::Index;

use rustc_hash::FxBuildHasher;

pub use cell_tags::CellTags;
pub use changes::Reader;
pub use cover::Cover;
pub use fields::Fields;
pub use geometry::{Dir, Height, Pos, ThinWall};
pub use grid::{Cell, Grid};
pub use journal::Savepoint;
pub use orientation::Orientation;
pub use tags::{Tag, TagMask, Tags};
pub use thing::{Thing, ThingId};
pub use value::{Float, Value};
pub use vocabulary::{MAX_TAGS, Vocabulary};

/// 2^64 divided by the golden ratio: multiples of it are spread evenly.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The finaliser of SplitMix64.
pub fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A board and everything on it.
#[derive(Clone, Debug)]
pub struct World {
    pub grid: Grid,
    pub vocabulary: Vocabulary,
    /// The things by id, removed ones too.
    things: Vec<Thing>,
    /// By cell: the head of its list of things, which is ordered by kind and id.
    first: Vec<Option<ThingId>>,
    /// By cell: its own tags.
    ground: Vec<Tags>,
    /// By cell: the mask of its own tags and those of its things.
    present: Vec<TagMask>,
    /// By kind: its things on the board, in no order.
    members: Vec<Vec<ThingId>>,
    /// By tag: the things on the board that have it.
    holders: Vec<Holders>,
    /// How many tags things have ever had.
    tags_seen: usize,
    /// How many things are on the board, the hidden one included.
    on_board: usize,
    covers: Vec<(Cover, usize)>,
    /// The tags that matter to `covers`.
    tracked: TagMask,
    bodies: bodies::Bodies,
    grants: grants::Grants,
    journal: journal::Journal,
    /// By thing of the level's map: its number among those of its kind.
    numbers: Vec<u32>,
    /// The seed of the random numbers.
    seed: u64,
    hash: u64,
    version: u64,
    changed: changes::ChangedCells,
}

/// A summary of the things on the board that have one tag.
#[derive(Clone, Debug, Default)]
struct Holders {
    count: usize,
    /// The exclusive or of their ids, which is the id itself while there is one.
    ids: u32,
    /// The kinds of all the things that have ever had the tag.
    kinds: Tags,
}

impl Default for World {
    fn default() -> Self {
        Self::new(Grid::new(0, 0, &[]), Vocabulary::default(), [], 0)
    }
}

impl World {
    /// An empty world, in which every cell but those of `map` is outside.
    pub fn new(grid: Grid, vocabulary: Vocabulary, map: impl IntoIterator<Item = Cell>, seed: u64) -> Self {
        let mut ground = vec![Tags::from(Tag::OUTSIDE); grid.size()];
        for cell in map {
            ground[cell.index()] = Tag::FLOOR.into();
        }
        let mut world = Self {
            first: vec![None; grid.size()],
            present: ground.iter().map(Tags::mask).collect(),
            ground,
            grid,
            things: Vec::new(),
            members: vec![Vec::new(); vocabulary.size()],
            holders: vec![Holders::default(); vocabulary.size()],
            vocabulary,
            tags_seen: 0,
            on_board: 0,
            covers: Vec::new(),
            tracked: TagMask::NONE,
            bodies: bodies::Bodies::default(),
            grants: grants::Grants::default(),
            journal: journal::Journal::default(),
            numbers: Vec::new(),
            seed,
            hash: 0,
            version: 0,
            changed: changes::ChangedCells::default(),
        };
        // The variables sit in a corner of the ring, where no step leads.
        world.spawn(Tag::LEVEL, Cell(0), Fields::default());
        world
    }

    /// Gives each thing that there is now its number among those of its kind.
    pub fn number_things(&mut self) {
        let mut counts = vec![0; self.vocabulary.size()];
        for thing in &self.things {
            self.numbers.push(counts[thing.kind.index()]);
            counts[thing.kind.index()] += 1;
        }
    }

    /// A thing's number among those of its kind. A thing that was spawned later has none.
    pub fn number(&self, id: ThingId) -> Option<u32> {
        self.numbers.get(id.index()).copied()
    }

    /// A thing in words, such as `box (3,1)`.
    pub fn name(&self, id: ThingId) -> String {
        let place = self[id].cell.map_or("(removed)".to_owned(), |cell| self.grid.pos(cell).to_string());
        format!("{} {place}", self.vocabulary.name(self[id].kind))
    }

    /// A value in words, with the names of the things in it.
    pub fn describe(&self, value: &Value) -> String {
        match value {
            Value::Thing(id) if self.is_present(*id) => self.name(*id),
            Value::Thing(_) => "(removed)".to_owned(),
            Value::List(items) => {
                format!("{{{}}}", items.iter().map(|item| self.describe(item)).collect::<Vec<_>>().join(", "))
            }
            plain => plain.to_string(),
        }
    }

    /// The position's hash, which is the same whichever of two like things is where.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The position's hash without the variables.
    pub fn hash_of_things(&self) -> u64 {
        self.hash_without(ThingId::LEVEL)
    }

    /// The position's hash without one thing.
    #[inline]
    pub fn hash_without(&self, id: ThingId) -> u64 {
        self.hash.wrapping_sub(self[id].cell.map_or(0, |cell| self[id].hash_in(cell)))
    }

    /// A number that differs after any change.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// How many things there have been, removed ones too.
    pub fn population(&self) -> usize {
        self.things.len()
    }

    /// How many things are on the board.
    pub fn count_all(&self) -> usize {
        self.on_board - 1
    }

    /// The things on the board, oldest first.
    pub fn things(&self) -> impl Iterator<Item = ThingId> {
        (1..self.things.len() as u32).map(ThingId).filter(|&id| self[id].cell.is_some())
    }

    /// The level's variables, without the engine's hidden ones.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self[ThingId::LEVEL].fields.visible()
    }

    pub fn things_at(&self, cell: Cell) -> impl Iterator<Item = ThingId> {
        std::iter::successors(self.first[cell.index()], |&id| self[id].next)
            .filter(|&id| id != ThingId::LEVEL)
    }

    /// The first thing in a cell that has one of some tags.
    pub fn find(&self, cell: Cell, tags: &Tags) -> Option<ThingId> {
        self.things_at(cell).find(|&id| self[id].tags.meets(tags))
    }

    /// The things on the board that have one of some tags, in no order.
    pub fn tagged(&self, tags: impl Into<Tags>) -> impl Iterator<Item = ThingId> {
        let tags: Tags = tags.into();
        let kinds = tags.iter().fold(Tags::NONE, |kinds, tag| kinds | &self.holders[tag.index()].kinds);
        let of_kinds = kinds.into_iter().flat_map(|kind| &self.members[kind.index()]);
        of_kinds.copied().filter(move |&id| self[id].tags.meets(&tags))
    }

    /// The thing on the board that has a tag, if there is just one.
    #[inline]
    pub fn only(&self, tag: Tag) -> Option<ThingId> {
        let Holders { count, ids, .. } = self.holders[tag.index()];
        (count == 1).then_some(ThingId(ids))
    }

    /// The things on the board of one kind, in no order.
    pub fn members(&self, kind: Tag) -> &[ThingId] {
        &self.members[kind.index()]
    }

    /// Whether a thing that a field refers to is on the board.
    pub fn is_present(&self, id: ThingId) -> bool {
        id != ThingId::LEVEL && self.things.get(id.index()).is_some_and(|thing| thing.cell.is_some())
    }

    /// Where a thing that a field refers to is, if it is on the board.
    pub fn position(&self, id: ThingId) -> Option<Pos> {
        Some(self.grid.pos(self.things.get(id.index())?.cell?))
    }

    /// The parts of a thing's body, oldest first. A thing that is alone is its only part.
    pub fn parts(&self, id: ThingId) -> impl Iterator<Item = ThingId> + Clone {
        let joined = self[id].body.map_or(&[][..], |body| self.bodies.parts(body));
        joined.iter().copied().chain(if joined.is_empty() { Some(id) } else { None })
    }

    /// The parts of each body, in no order of bodies.
    pub fn bodies(&self) -> impl Iterator<Item = &[ThingId]> {
        self.bodies.all()
    }

    /// Whether two things are one, or parts of one body.
    #[inline]
    pub fn are_one(&self, one: ThingId, other: ThingId) -> bool {
        one == other || self[one].body.is_some() && self[one].body == self[other].body
    }

    #[inline]
    pub fn height(&self, id: ThingId) -> Height {
        self.vocabulary.height_of(&self[id].fields)
    }

    /// The solid things in a cell that something at a height would meet.
    pub fn solids_at(&self, cell: Cell, height: Height) -> impl Iterator<Item = ThingId> {
        self.things_at(cell).filter(move |&id| self[id].tags.has(Tag::SOLID) && self.height(id).meets(height))
    }

    /// How many things on the board have a tag.
    pub fn count(&self, tag: Tag) -> usize {
        self.holders[tag.index()].count
    }

    /// Whether a thing on the board has ever had a tag.
    pub fn has_seen(&self, tag: Tag) -> bool {
        !self.holders[tag.index()].kinds.is_empty()
    }

    /// The kinds of all the things on the board that have ever had a tag.
    pub fn kinds_with(&self, tag: Tag) -> &Tags {
        &self.holders[tag.index()].kinds
    }

    /// How many tags things on the board have ever had.
    #[inline]
    pub fn tags_seen(&self) -> usize {
        self.tags_seen
    }

    /// The tags of a cell and of everything in it.
    #[inline]
    pub fn tags_at(&self, cell: Cell) -> CellTags<'_> {
        CellTags { world: self, cell, mask: self.present[cell.index()] }
    }

    /// A number that differs whenever anything about a cell or a thing in it does.
    pub fn digest_at(&self, cell: Cell) -> u64 {
        let mix = |digest: u64, tags: &Tags| scramble(digest ^ FxBuildHasher.hash_one(tags));
        self.things_at(cell).fold(mix(0, self.ground(cell)), |digest, id| {
            mix(scramble(digest ^ u64::from(id.0)) ^ self[id].digest, &self[id].tags)
        })
    }

    /// Starts to count a cover, and returns the number to ask [`World::covered`] for.
    pub fn track(&mut self, cover: Cover) -> usize {
        self.tracked = self.tracked | cover.target.mask() | cover.with.mask();
        let count = (0..self.grid.size()).map(|index| cover.count_in(self, Cell(index as u32))).sum();
        self.covers.push((cover, count));
        self.covers.len() - 1
    }

    /// How many targets of a tracked cover are covered.
    pub fn covered(&self, tracked: usize) -> usize {
        self.covers[tracked].1
    }

    /// Makes a change, to a thing with these tags in this cell, and keeps the counts true.
    #[inline]
    fn recounting(&mut self, cell: Cell, tags: TagMask, change: impl FnOnce(&mut Self)) {
        let counts = tags.overlaps(self.tracked);
        if counts {
            self.update_covers(cell, usize::wrapping_sub);
        }
        change(self);
        self.refresh(cell, tags);
        if counts {
            self.update_covers(cell, usize::wrapping_add);
        }
    }

    fn update_covers(&mut self, cell: Cell, apply: impl Fn(usize, usize) -> usize) {
        for index in 0..self.covers.len() {
            let (cover, count) = &self.covers[index];
            self.covers[index].1 = apply(*count, cover.count_in(self, cell));
        }
    }

    fn relocate(&mut self, id: ThingId, to: Option<Cell>) {
        let (from, tags) = (self[id].cell, self[id].tags.mask());
        self.grants.record_change(tags, from, to);
        match from {
            Some(cell) => self.recounting(cell, tags, |world| world.unlink(id, cell)),
            None => self.add_to_indexes(id),
        }
        self.things[id.index()].cell = to;
        match to {
            Some(cell) => self.recounting(cell, tags, |world| world.link(id, cell)),
            None => self.remove_from_indexes(id),
        }
        self.version += 1;
    }

    /// Gives a thing other fields, and returns those that it had.
    fn swap_fields(&mut self, id: ThingId, mut fields: Fields) -> Fields {
        let thing = &self[id];
        let tags = self.vocabulary.tags_of(thing.kind, &fields) | &thing.granted;
        let (digest, body) = (thing::digest(thing.kind, &fields), bodies::of(&fields));
        let mut change = |thing: &mut Thing| {
            (thing.digest, thing.body) = (digest, body);
            std::mem::swap(&mut thing.fields, &mut fields);
        };
        match thing.cell {
            // The thing can stay in its cell's list and in the indexes.
            Some(cell) if tags == thing.tags && body == thing.body => {
                self.grants.record_change(tags.mask(), Some(cell), None);
                self.recounting(cell, tags.mask(), |world| {
                    let thing = &mut world.things[id.index()];
                    world.hash = world.hash.wrapping_sub(thing.hash_in(cell));
                    change(thing);
                    world.hash = world.hash.wrapping_add(thing.hash_in(cell));
                });
                self.version += 1;
            }
            _ => self.alter(id, tags, change),
        }
        fields
    }

    /// Changes a thing where it stands, by taking it off the board and putting it back.
    fn alter(&mut self, id: ThingId, tags: Tags, change: impl FnOnce(&mut Thing)) {
        let cell = self[id].cell;
        self.relocate(id, None);
        self.things[id.index()].tags = tags;
        change(&mut self.things[id.index()]);
        self.relocate(id, cell);
    }

    #[inline]
    fn link(&mut self, id: ThingId, cell: Cell) {
        let rank = (self[id].kind, id);
        let (mut before, mut after) = (None, self.first[cell.index()]);
        while let Some(other) = after.filter(|&other| (self[other].kind, other) < rank) {
            (before, after) = (Some(other), self[other].next);
        }
        self.things[id.index()].next = after;
        *self.link_after(cell, before) = Some(id);
        self.hash = self.hash.wrapping_add(self[id].hash_in(cell));
    }

    #[inline]
    fn unlink(&mut self, id: ThingId, cell: Cell) {
        let (mut before, mut current) = (None, self.first[cell.index()]);
        while let Some(other) = current.filter(|&other| other != id) {
            (before, current) = (Some(other), self[other].next);
        }
        *self.link_after(cell, before) = self[id].next;
        self.hash = self.hash.wrapping_sub(self[id].hash_in(cell));
    }

    fn link_after(&mut self, cell: Cell, before: Option<ThingId>) -> &mut Option<ThingId> {
        match before {
            Some(id) => &mut self.things[id.index()].next,
            None => &mut self.first[cell.index()],
        }
    }

    /// Follows a change to something with some tags in a cell.
    #[inline]
    fn refresh(&mut self, cell: Cell, changed: TagMask) {
        let tags =
            self.things_at(cell).fold(self.ground(cell).mask(), |tags, id| tags | self[id].tags.mask());
        self.present[cell.index()] = tags;
        self.changed.add(cell, changed, self.present.len());
    }

    fn add_to_indexes(&mut self, id: ThingId) {
        let thing = &mut self.things[id.index()];
        let members = &mut self.members[thing.kind.index()];
        thing.slot = members.len() as u32;
        members.push(id);
        self.on_board += 1;
        if let Some(body) = thing.body {
            self.bodies.add(body, id);
        }
        for tag in thing.tags.iter() {
            let holders = &mut self.holders[tag.index()];
            holders.count += 1;
            holders.ids ^= id.0;
            self.tags_seen += usize::from(holders.kinds.is_empty());
            holders.kinds |= thing.kind;
        }
    }

    fn remove_from_indexes(&mut self, id: ThingId) {
        let Thing { kind, slot, body, .. } = self[id];
        self.on_board -= 1;
        if let Some(body) = body {
            self.bodies.remove(body, id);
        }
        let members = &mut self.members[kind.index()];
        members.swap_remove(slot as usize);
        if let Some(moved) = members.get(slot as usize) {
            self.things[moved.index()].slot = slot;
        }
        for tag in self.things[id.index()].tags.iter() {
            let holders = &mut self.holders[tag.index()];
            holders.count -= 1;
            holders.ids ^= id.0;
        }
    }
}

impl Index<ThingId> for World {
    type Output = Thing;

    fn index(&self, id: ThingId) -> &Thing {
        &self.things[id.index()]
    }
}
