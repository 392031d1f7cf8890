//! Positions as a few bytes.
//!
//! A search starts by assuming that most kinds never change and most fields are never looked at, and
//! starts again with a wider layout when a turn proves that wrong. So things that the rules cannot
//! tell apart pack alike, and nothing that they can is ever lost.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::problem::Problem;
use crate::rules::traits::{CONTROLLED, PUSHABLE};
use crate::rules::{Engine, Event, INDEX, SELECTION};
use crate::world::{Cell, Cover, Fields, Tag, Tags, ThingId, World};

/// About what one variant takes in all the tables that hold it.
const VARIANT_BYTES: usize = 500;

/// What positions are assumed to differ in.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The kinds whose things change.
    pub kinds: Tags,
    /// The names that the rules read or write: fields, variables, `INDEX` and `SELECTION`.
    pub names: BTreeSet<Arc<str>>,
}

impl Layout {
    pub fn first_guess(engine: &Engine) -> Self {
        let world = engine.world();
        let movers = world.tagged(CONTROLLED).chain(world.tagged(PUSHABLE));
        Self {
            kinds: movers.fold(Tag::LEVEL.into(), |kinds, id| kinds | world[id].kind),
            names: BTreeSet::new(),
        }
    }

    pub fn reads_selection(&self) -> bool {
        self.names.contains(SELECTION)
    }
}

/// Things that can stand in for one another: one kind, and either all selectable or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Class {
    kind: Tag,
    selectable: bool,
    /// The one thing of the class, when the rules read `index`.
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
    /// Whether every field counts, since even a swap of like things would set off `after` hooks.
    all_fields: bool,
    /// The fields of interchangeable things, and those that they are packed with.
    aliases: FxHashMap<(Tag, Fields), Fields>,
    /// By thing of the level's start: its class.
    classes: Vec<Class>,
    /// By thing: its kind and fields when it was last packed, and their variant.
    memo: Vec<Option<(Tag, Fields, u32)>>,
    /// By variant: its pool and its fields.
    known: Vec<(usize, Fields)>,
    /// The things of each class, on the board or not, and how many `unpack` has used.
    pools: Vec<(Class, Vec<ThingId>, usize)>,
    entries: Vec<u64>,
}

impl<'a> Packer<'a> {
    pub fn new(engine: &Engine, layout: &'a Layout, variants: &'a Variants) -> Result<Self, Problem> {
        let world = engine.world();
        let class = |id: ThingId| Class {
            kind: world[id].kind,
            selectable: engine.pieces().binary_search(&id).is_ok(),
            only: (layout.names.contains(INDEX) && engine.is_original(id)).then_some(id),
        };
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
            all_fields: !engine.book().hooks.of(Event::After).is_empty(),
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
        for group in engine.interchangeable()? {
            let aliases = group
                .iter()
                .map(|&id| ((world[id].kind, world[id].fields.clone()), world[group[0]].fields.clone()));
            packer.aliases.extend(aliases);
        }
        Ok(packer)
    }

    /// Appends a position: the sorted variants and cells of its things, as differences of 7 bits a byte.
    pub fn pack(&mut self, world: &World, out: &mut Vec<u8>) {
        self.entries.clear();
        for kind in self.layout.kinds.iter() {
            for &id in world.members(kind) {
                let entry = u64::from(self.variant(id, world)) * world.grid.size() as u64;
                self.entries.extend(world[id].cell.map(|cell| entry + u64::from(cell.0)));
            }
        }
        self.entries.sort_unstable();
        let mut last = 0;
        for &entry in &self.entries {
            let mut gap = entry - std::mem::replace(&mut last, entry);
            while gap >= 0x80 {
                out.push(gap as u8 | 0x80);
                gap >>= 7;
            }
            out.push(gap as u8);
        }
    }

    /// Makes the world that of a packed position, with nothing left to undo.
    pub fn unpack(&mut self, position: &[u8], world: &mut World) {
        world.revoke_grants();
        let (size, mut entry) = (world.grid.size() as u64, 0);
        for gap in position.split_inclusive(|byte| byte & 0x80 == 0) {
            entry += gap.iter().rev().fold(0, |gap, byte| gap << 7 | u64::from(byte & 0x7f));
            self.set_out((entry / size) as u32, Cell((entry % size) as u32), world);
        }
        for (_, things, used) in &mut self.pools {
            things[std::mem::take(used)..].iter().for_each(|&id| world.place(id, None));
        }
        world.forget();
    }

    fn set_out(&mut self, variant: u32, cell: Cell, world: &mut World) {
        while self.known.len() <= variant as usize {
            let (class, fields) = self.variants.lock().examples[self.known.len()].clone();
            let pool = self.pool(class);
            self.known.push((pool, fields));
        }
        let pool = self.known[variant as usize].0;
        let (class, things, used) = &mut self.pools[pool];
        *used += 1;
        match things.get(*used - 1).copied() {
            None => things.push(world.spawn(class.kind, cell, self.known[variant as usize].1.clone())),
            Some(id) => {
                if self.variant(id, world) != variant {
                    world.set_fields(id, self.known[variant as usize].1.clone());
                }
                world.place(id, Some(cell));
            }
        }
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
            || self.layout.names.contains(name)
            || world.vocabulary.trait_named(name).is_some()
            || self.covers.iter().any(matched)
    }
}
