//! Packs all the things that can change, with their bodies and ages.
//!
//! A position is the count of its bodies, each body's length and entries, and then the entries of the things that are
//! alone. Entries are sorted and written as differences, and bodies are sorted too, so that those of one shape are alike.

use std::mem::replace;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::numbers::{entry, read_numbers, split, sums, write_differences, write_number};
use crate::solve::space::layout::Layout;
use crate::solve::space::variants::{Class, Classifier};
use crate::world::{Fields, Savepoint, Tags, ThingId, World, bodies};

/// Packs and unpacks the positions of one thread's world.
pub struct WholePacker<'a> {
    layout: &'a Layout,
    classifier: Classifier<'a>,
    /// The things that change, and whose fields the mods can read even when they are off the board.
    remembered: Vec<ThingId>,
    /// By variant: its pool and its fields.
    known: Vec<(usize, Fields)>,
    /// The things that there are when the search starts, by class, and how many of each `unpack` has used.
    pools: Vec<(Class, Vec<ThingId>, usize)>,
    /// By class: its place in `pools`.
    pool_numbers: FxHashMap<Class, usize>,
    /// The kinds of which it matters which thing is the older.
    by_age: Tags,
    /// The new things on the board whose age matters, oldest first.
    aged: Vec<ThingId>,
    entries: Vec<u64>,
    /// Each body's part of `entries`.
    bodies: Vec<Range<usize>>,
    /// By entry: the thing that `unpack` has placed for it.
    placed: Vec<ThingId>,
    /// The position that was last unpacked, unless the world has been replaced since.
    last: Option<Unpacked>,
}

/// A position whose things are those of `placed`.
struct Unpacked {
    /// Rewinding to this mark goes back to it.
    mark: Savepoint,
    entries: Vec<u64>,
    bodies: Vec<Range<usize>>,
}

impl<'a> WholePacker<'a> {
    pub fn new(
        layout: &'a Layout,
        classifier: Classifier<'a>,
        remembered: Vec<ThingId>,
        world: &World,
    ) -> Self {
        let changes = |id: &ThingId| layout.kinds.has(world[*id].kind);
        let by_age = layout.observed.ordered.clone() | &layout.referenced;
        let (known, pools, pool_numbers, aged, entries, bodies, placed) = Default::default();
        let mut packer = Self {
            layout,
            classifier,
            remembered,
            known,
            pools,
            pool_numbers,
            by_age,
            aged,
            entries,
            bodies,
            placed,
            last: None,
        };
        for id in (0..world.population() as u32).map(ThingId).filter(changes) {
            let pool = packer.pool(packer.classifier.classes[id.index()]);
            packer.pools[pool].1.push(id);
        }
        packer
    }

    /// Appends a position.
    pub fn pack(&mut self, world: &World, out: &mut Vec<u8>) {
        let new = (self.first_new() as u32..world.population() as u32).map(ThingId);
        self.aged.clear();
        self.aged.extend(new.filter(|&id| self.by_age.has(world[id].kind) && world[id].cell.is_some()));
        self.entries.clear();
        self.bodies.clear();
        for parts in world.bodies() {
            let start = self.entries.len();
            for &id in parts.iter() {
                self.add_entry(id, world);
            }
            self.entries[start..].sort_unstable();
            self.bodies.push(start..self.entries.len());
        }
        let alone = self.entries.len();
        for kind in self.layout.kinds.iter() {
            for &id in world.members(kind).iter().filter(|&&id| world[id].body.is_none()) {
                self.add_entry(id, world);
            }
        }
        for at in 0..self.remembered.len() {
            if world[self.remembered[at]].cell.is_none() {
                self.add_entry(self.remembered[at], world);
            }
        }
        self.entries[alone..].sort_unstable();
        let entries = &self.entries;
        self.bodies.sort_unstable_by_key(|body| (body.len(), &entries[body.clone()]));
        write_number(self.bodies.len() as u64, out);
        for body in &self.bodies {
            write_number(body.len() as u64, out);
            write_differences(&entries[body.clone()], out);
        }
        write_differences(&entries[alone..], out);
    }

    /// Makes the world that of a packed position, with nothing left to undo.
    pub fn unpack(&mut self, position: &[u8], world: &mut World) {
        self.read(position);
        let last = self.last.take();
        match last.as_ref().filter(|last| self.has_same_things(last, world)) {
            Some(last) => self.move_things(last, world),
            None => self.place_things(world),
        }
        for body in self.bodies.iter() {
            bodies::unite(world, &self.placed[body.clone()]);
        }
        let alone = self.bodies.last().map_or(0, |body| body.end);
        for thing in self.placed[alone..].chunks(1) {
            bodies::unite(world, thing);
        }
        world.forget();
        let (entries, bodies) = last.map(|last| (last.entries, last.bodies)).unwrap_or_default();
        let (entries, bodies) = (replace(&mut self.entries, entries), replace(&mut self.bodies, bodies));
        self.last = Some(Unpacked { mark: world.mark(), entries, bodies });
    }

    /// Follows a world that has been replaced.
    pub fn restart(&mut self) {
        self.last = None;
    }

    /// Whether each entry can be given the thing that it had in the last position.
    fn has_same_things(&mut self, last: &Unpacked, world: &World) -> bool {
        last.bodies == self.bodies
            && last.entries.len() == self.entries.len()
            && last.entries.iter().enumerate().all(|(at, &old)| {
                let (old, new) = (split(old, world).0, split(self.entries[at], world).0);
                old == new || self.pool_of(old) == self.pool_of(new)
            })
    }

    /// Goes from the last position to that of `entries`, and changes only the things that differ.
    fn move_things(&self, last: &Unpacked, world: &mut World) {
        world.rewind(last.mark);
        for ((&old, &new), &id) in last.entries.iter().zip(&self.entries).zip(&self.placed) {
            if old != new {
                let (variant, cell) = split(new, world);
                if variant != split(old, world).0 {
                    world.set_fields(id, self.known[variant as usize].1.clone());
                }
                world.place(id, cell);
            }
        }
    }

    /// Finds a thing for each entry, and takes the rest off the board.
    fn place_things(&mut self, world: &mut World) {
        world.truncate(self.first_new());
        self.placed.clear();
        self.placed.resize(self.entries.len(), ThingId::LEVEL);
        if self.by_age.is_empty() {
            for at in 0..self.entries.len() {
                self.place_entry(at, world);
            }
        } else {
            // The new things whose age matters are made first, so that they get the numbers that they were packed with.
            let mut order: Vec<_> = (0..self.entries.len()).collect();
            order.sort_by_cached_key(|&at| {
                let (variant, _) = split(self.entries[at], world);
                let pool = self.pool_of(variant);
                self.pools[pool].0.only.unwrap_or(ThingId(u32::MAX))
            });
            for at in order {
                self.place_entry(at, world);
            }
        }
        for (_, things, used) in &mut self.pools {
            for &id in things[std::mem::take(used)..].iter() {
                world.place(id, None);
            }
        }
    }

    fn first_new(&self) -> usize {
        self.classifier.classes.len()
    }

    /// Adds a thing's entry.
    #[inline]
    fn add_entry(&mut self, id: ThingId, world: &World) {
        let rank = |id| Some(ThingId((self.first_new() + self.aged.binary_search(&id).ok()?) as u32));
        let own = rank(id);
        // All that are gone read alike.
        let packed = |id| if world.is_present(id) { rank(id).unwrap_or(id) } else { ThingId::LEVEL };
        let mut held = world[id].fields.iter().flat_map(|(_, value)| value.things());
        let variant = if self.layout.referenced.is_empty() || held.all(|id| packed(id) == id) {
            self.classifier.variant(id, own, &world[id].fields, world)
        } else {
            let fields =
                world[id].fields.iter().map(|(name, value)| (name, value.with_things(&packed))).collect();
            self.classifier.variant(id, own, &fields, world)
        };
        self.entries.push(entry(variant, world[id].cell, world));
    }

    /// Fills `entries` and `bodies` from a packed position.
    fn read(&mut self, position: &[u8]) {
        let mut numbers = read_numbers(position);
        self.entries.clear();
        self.bodies.clear();
        for _ in 0..numbers.next().unwrap_or(0) {
            let (start, length) = (self.entries.len(), numbers.next().unwrap_or(0) as usize);
            self.entries.extend(sums(numbers.by_ref().take(length)));
            self.bodies.push(start..start + length);
        }
        self.entries.extend(sums(numbers));
    }

    /// Puts a thing where an entry says: one from its pool, or a new one if they have run out.
    fn place_entry(&mut self, at: usize, world: &mut World) {
        let (variant, cell) = split(self.entries[at], world);
        let pool = self.pool_of(variant);
        let ((class, things, used), fields) = (&mut self.pools[pool], &self.known[variant as usize].1);
        let Some(&id) = things.get(*used) else {
            self.placed[at] = world.spawn(
                class.kind,
                cell.expect("only old things are packed off the board"),
                fields.clone(),
            );
            return;
        };
        *used += 1;
        // The things that its old fields refer to may be gone.
        if !self.layout.referenced.is_empty()
            || self.classifier.variant(id, None, &world[id].fields, world) != variant
        {
            world.set_fields(id, fields.clone());
        }
        world.place(id, cell);
        self.placed[at] = id;
    }

    fn pool_of(&mut self, variant: u32) -> usize {
        while self.known.len() <= variant as usize {
            let (class, fields) = self.classifier.variants.example(self.known.len());
            let pool = self.pool(class);
            self.known.push((pool, fields));
        }
        self.known[variant as usize].0
    }

    fn pool(&mut self, class: Class) -> usize {
        *self.pool_numbers.entry(class).or_insert_with(|| {
            self.pools.push((class, Vec::new(), 0));
            self.pools.len() - 1
        })
    }
}
