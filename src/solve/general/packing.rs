//! Positions as a few bytes.
//!
//! A search starts by assuming that most kinds never change and that the mods look at nothing but kinds and
//! places, and starts again with a wider layout when a turn proves that wrong. So things that the rules
//! cannot tell apart pack alike, and nothing that they can is ever lost.

use std::sync::{Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::problem::Problem;
use crate::rules::traits::{CONTROLLED, PUSHABLE};
use crate::rules::{Engine, HookKind, Observed};
use crate::world::{Cell, Cover, Fields, Tag, Tags, ThingId, World};

/// About what one variant takes in all the tables that hold it.
const VARIANT_BYTES: usize = 500;

/// What positions are assumed to differ in.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The kinds whose things change.
    pub kinds: Tags,
    pub observed: Observed,
}

impl Layout {
    pub fn first_guess(engine: &Engine) -> Self {
        let world = engine.world();
        let movers = world.tagged(CONTROLLED).chain(world.tagged(PUSHABLE));
        Self {
            kinds: movers.fold(Tag::LEVEL.into(), |kinds, id| kinds | world[id].kind),
            observed: Observed::default(),
        }
    }
}

/// Things that can stand in for one another: one kind, and either all selectable or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Class {
    kind: Tag,
    selectable: bool,
    /// The one thing of the class, when the rules know it by its index, its age or its handle.
    only: Option<ThingId>,
}

/// Every sort of thing that any thread has met, by number, with the fields of one such thing.
#[derive(Debug, Default)]
pub struct Variants(Mutex<Numbered>);

#[derive(Debug, Default)]
struct Numbered {
    numbers: FxHashMap<(Class, Fields), u32>,
    examples: Vec<(Class, Fields)>,
}

impl Variants {
    pub fn bytes(&self) -> usize {
        self.lock().examples.len() * VARIANT_BYTES
    }

    fn lock(&self) -> MutexGuard<'_, Numbered> {
        self.0.lock().expect("a search thread panicked")
    }
}

/// Packs and unpacks the positions of one thread's world.
pub struct Packer<'a> {
    layout: &'a Layout,
    variants: &'a Variants,
    /// The covers that match a field, each with its targets if those never change.
    covers: Vec<(Cover, Option<Vec<ThingId>>)>,
    /// Whether every field counts, since it matters whether a swap of like things changes anything.
    all_fields: bool,
    /// The fields of interchangeable things, and those that they are packed with.
    aliases: FxHashMap<(Tag, Fields), Fields>,
    /// By thing that there is when the search starts: its class.
    classes: Vec<Class>,
    /// The things that change, and whose fields the mods can read even when they are off the board.
    remembered: Vec<ThingId>,
    /// Whether a mod's `interchangeable` makes things alike that might not be.
    pub takes_on_trust: bool,
    /// By thing: its kind and fields when it was last packed, and their variant.
    memo: Vec<Option<(Tag, Fields, u32)>>,
    /// By variant: its pool and its fields.
    known: Vec<(usize, Fields)>,
    /// Those first things by class, on the board or not, and how many `unpack` has used.
    pools: Vec<(Class, Vec<ThingId>, usize)>,
    entries: Vec<u64>,
}

impl<'a> Packer<'a> {
    pub fn new(engine: &Engine, layout: &'a Layout, variants: &'a Variants) -> Result<Self, Problem> {
        let (groups, remembered) = (engine.interchangeable()?, engine.remembered()?);
        let (world, observed) = (engine.world(), &layout.observed);
        let mut is_grouped = vec![false; world.population()];
        groups.iter().filter(|group| group.len() > 1).flatten().for_each(|id| is_grouped[id.index()] = true);
        let class = |id: ThingId| {
            let is_known = remembered.binary_search(&id).is_ok()
                || observed.index && world.number(id).is_some()
                || observed.ordered.has(world[id].kind) && !is_grouped[id.index()];
            let selectable = engine.pieces().binary_search(&id).is_ok();
            Class { kind: world[id].kind, selectable, only: is_known.then_some(id) }
        };
        let has = |event| !engine.book().hooks.of(event).is_empty();
        let fixed_targets = |cover: &Cover| {
            let targets: Vec<_> = world.tagged(cover.target).collect();
            let fixed = engine.is_plain() && targets.iter().all(|&id| !layout.kinds.has(world[id].kind));
            fixed.then_some(targets)
        };
        let covers =
            engine.covers().into_iter().map(|(cover, _)| cover).filter(|cover| cover.matching.is_some());
        let mut packer = Self {
            layout,
            variants,
            covers: covers.map(|cover| (cover.clone(), fixed_targets(cover))).collect(),
            all_fields: has(HookKind::After)
                || has(HookKind::Rest)
                || observed.notes
                || engine.is_waiting() && !engine.is_plain(),
            remembered: remembered.iter().copied().filter(|&id| layout.kinds.has(world[id].kind)).collect(),
            takes_on_trust: false,
            aliases: FxHashMap::default(),
            classes: (0..world.population() as u32).map(|id| class(ThingId(id))).collect(),
            memo: Vec::new(),
            known: Vec::new(),
            pools: Vec::new(),
            entries: Vec::new(),
        };
        for id in (0..world.population() as u32).map(ThingId).filter(|&id| layout.kinds.has(world[id].kind)) {
            let pool = packer.pool(packer.classes[id.index()]);
            packer.pools[pool].1.push(id);
        }
        for group in groups.iter().filter(|group| layout.kinds.has(world[group[0]].kind)) {
            let first = &world[group[0]];
            for &id in &group[1..] {
                packer.takes_on_trust |= observed.ordered.has(first.kind) || world[id].fields != first.fields;
                packer.aliases.insert((first.kind, world[id].fields.clone()), first.fields.clone());
            }
        }
        Ok(packer)
    }

    /// Appends a position: an entry for each thing's variant and cell. New things whose age matters come
    /// first, counted and oldest first. The rest are sorted, and written as differences.
    pub fn pack(&mut self, world: &World, out: &mut Vec<u8>) {
        let (first_new, ordered) = (self.classes.len(), self.layout.observed.ordered);
        let is_aged = |id: ThingId| id.index() >= first_new && ordered.has(world[id].kind);
        if ordered != Tags::NONE {
            let new = (first_new as u32..world.population() as u32).map(ThingId);
            let aged = new.filter(|&id| is_aged(id) && world[id].cell.is_some());
            write_number(aged.clone().count() as u64, out);
            aged.for_each(|id| write_number(self.entry(id, world), out));
        }
        self.entries.clear();
        for kind in self.layout.kinds.iter() {
            for &id in world.members(kind).iter().filter(|&&id| !is_aged(id)) {
                let entry = self.entry(id, world);
                self.entries.push(entry);
            }
        }
        for at in 0..self.remembered.len() {
            if world[self.remembered[at]].cell.is_none() {
                let entry = self.entry(self.remembered[at], world);
                self.entries.push(entry);
            }
        }
        self.entries.sort_unstable();
        let mut last = 0;
        for &entry in &self.entries {
            write_number(entry - std::mem::replace(&mut last, entry), out);
        }
    }

    /// Makes the world that of a packed position, with nothing left to undo.
    pub fn unpack(&mut self, position: &[u8], world: &mut World) {
        world.revoke_grants();
        world.truncate(self.classes.len());
        let mut numbers = read_numbers(position);
        if self.layout.observed.ordered != Tags::NONE {
            let aged = numbers.next().unwrap_or(0);
            numbers.by_ref().take(aged as usize).for_each(|entry| self.set_out(entry, true, world));
        }
        let mut entry = 0;
        for gap in numbers {
            entry += gap;
            self.set_out(entry, false, world);
        }
        for (_, things, used) in &mut self.pools {
            things[std::mem::take(used)..].iter().for_each(|&id| world.place(id, None));
        }
        world.forget();
    }

    /// A thing's variant and cell as one number. The cell after the last stands for none.
    #[inline]
    fn entry(&mut self, id: ThingId, world: &World) -> u64 {
        let size = world.grid.size() as u64;
        u64::from(self.variant(id, world)) * (size + 1) + world[id].cell.map_or(size, |cell| cell.0.into())
    }

    /// Puts a thing where an entry says: one from its pool, unless it is to be new or they have run out.
    fn set_out(&mut self, entry: u64, is_new: bool, world: &mut World) {
        let size = world.grid.size() as u64;
        let (variant, cell) = ((entry / (size + 1)) as u32, entry % (size + 1));
        while self.known.len() <= variant as usize {
            let (class, fields) = self.variants.lock().examples[self.known.len()].clone();
            let pool = self.pool(class);
            self.known.push((pool, fields));
        }
        let (pool, fields) = &self.known[variant as usize];
        let (class, things, used) = &mut self.pools[*pool];
        let Some(&id) = things.get(*used).filter(|_| !is_new) else {
            world.spawn(class.kind, Cell(cell as u32), fields.clone());
            return;
        };
        *used += 1;
        if self.variant(id, world) != variant {
            world.set_fields(id, self.known[variant as usize].1.clone());
        }
        world.place(id, (cell < size).then_some(Cell(cell as u32)));
    }

    fn pool(&mut self, class: Class) -> usize {
        self.pools.iter().position(|(known, ..)| *known == class).unwrap_or_else(|| {
            self.pools.push((class, Vec::new(), 0));
            self.pools.len() - 1
        })
    }

    #[inline]
    fn variant(&mut self, id: ThingId, world: &World) -> u32 {
        match self.memo.get(id.index()) {
            Some(Some((kind, fields, variant))) if *kind == world[id].kind && *fields == world[id].fields => {
                *variant
            }
            _ => self.look_up(id, world),
        }
    }

    fn look_up(&mut self, id: ThingId, world: &World) -> u32 {
        let (kind, own) = (world[id].kind, &world[id].fields);
        let class =
            self.classes.get(id.index()).copied().unwrap_or(Class { kind, selectable: false, only: None });
        let fields = self.aliases.get(&(kind, own.clone())).unwrap_or(own);
        let telling = fields
            .iter()
            .filter(|(name, _)| self.tells(name, id, world))
            .map(|(name, value)| (name, value.clone()));
        let mut shared = self.variants.lock();
        let Numbered { numbers, examples } = &mut *shared;
        let variant = *numbers.entry((class, telling.collect())).or_insert_with(|| {
            examples.push((class, own.clone()));
            examples.len() as u32 - 1
        });
        self.memo.resize(self.memo.len().max(id.index() + 1), None);
        self.memo[id.index()] = Some((kind, own.clone(), variant));
        variant
    }

    /// Whether a field of a thing can make a difference to play.
    fn tells(&self, name: &str, id: ThingId, world: &World) -> bool {
        // A family that no goal has is as good as any other such family, but not as having none.
        let matched = |(cover, targets): &(Cover, Option<Vec<ThingId>>)| {
            let wants = |target: &ThingId| {
                world[*target].fields.get(name).is_none_or(|value| Some(value) == world[id].fields.get(name))
            };
            cover.matching.as_deref() == Some(name)
                && targets.as_ref().is_none_or(|targets| targets.iter().any(wants))
        };
        self.all_fields
            || id == ThingId::LEVEL
            || self.layout.observed.fields.contains(name)
            || world.vocabulary.trait_named(name).is_some()
            || self.covers.iter().any(matched)
    }
}

/// Seven bits a byte, the lowest first.
#[inline]
fn write_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn read_numbers(bytes: &[u8]) -> impl Iterator<Item = u64> {
    let number =
        |bytes: &[u8]| bytes.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f));
    bytes.split_inclusive(|byte| byte & 0x80 == 0).map(number)
}
