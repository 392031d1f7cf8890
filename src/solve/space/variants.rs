//! Sorts things into variants: those of one variant can stand in for one another.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::layout::Layout;
use crate::problem::Problem;
use crate::rules::{Engine, HookKind};
use crate::world::bodies::BODY;
use crate::world::{Cover, Fields, Tag, ThingId, World};

/// About what one variant takes in all the tables that hold it.
const VARIANT_BYTES: usize = 500;
/// How many classes and fields a thread keeps the variants of.
const MAX_RECENT: usize = 1024;

/// Things that differ at most in their fields: one kind, and either all selectable or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    pub kind: Tag,
    selectable: bool,
    /// The things are from the level's map, where that matters: to replace such a thing by its like is a change.
    is_original: bool,
    /// The one thing of the class, when the rules know it by its index, its age or its handle.
    pub only: Option<ThingId>,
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

    pub fn example(&self, variant: usize) -> (Class, Fields) {
        self.lock().examples[variant].clone()
    }

    fn lock(&self) -> MutexGuard<'_, Numbered> {
        self.0.lock().expect("a search thread panicked")
    }
}

/// Finds the variants of the things of one thread's world.
pub struct Classifier<'a> {
    layout: &'a Layout,
    pub variants: &'a Variants,
    /// The covers that match a field, each with its targets if those never change.
    covers: Vec<(Cover, Option<Vec<ThingId>>)>,
    /// Whether every field counts, since it matters whether replacing a thing by its like changes anything.
    all_fields: bool,
    /// The fields of interchangeable things, and those that they are packed with.
    aliases: FxHashMap<(Tag, Fields), Fields>,
    /// By thing that there is when the search starts: its class.
    pub classes: Vec<Class>,
    /// Whether a mod's `interchangeable` makes things alike that might not be.
    pub trusts_interchangeable: bool,
    /// The classes and fields that this thread has lately met, each with its variant.
    recent: Vec<(Class, Fields, u32)>,
    /// The places in `recent`, by the hash of class and fields.
    recent_by_hash: HashTable<usize>,
    /// By thing: its place in `recent` when it was last sorted.
    memo: Vec<usize>,
    /// By kind: the same for the last of its things to be looked up. It serves new things, whose numbers are reused.
    memo_by_kind: Vec<usize>,
}

impl<'a> Classifier<'a> {
    pub fn new(engine: &Engine, layout: &'a Layout, variants: &'a Variants) -> Result<Self, Problem> {
        let (groups, remembered) = (engine.interchangeable()?, engine.remembered()?);
        let (world, observed) = (engine.world(), &layout.observed);
        let grouped: FxHashSet<_> = groups.iter().filter(|group| group.len() > 1).flatten().collect();
        let pieces: FxHashSet<_> = engine.pieces().iter().collect();
        let (hooks, patterns) = (&engine.book().hooks, &engine.book().patterns);
        let all_fields = hooks.has(HookKind::After)
            || hooks.has(HookKind::Rest)
            || patterns.are_used()
            || observed.notes
            || engine.is_waiting() && !engine.book().is_plain();
        let class = |id: ThingId| {
            let is_known = remembered.binary_search(&id).is_ok()
                || layout.referenced.has(world[id].kind)
                || observed.index && world.number(id).is_some()
                || observed.ordered.has(world[id].kind) && !grouped.contains(&id);
            Class {
                kind: world[id].kind,
                selectable: pieces.contains(&id),
                is_original: all_fields && !patterns.ignores_identity && world.number(id).is_some(),
                only: is_known.then_some(id),
            }
        };
        let fixed_targets = |cover: &Cover| {
            let targets: Vec<_> = world.tagged(&cover.target).collect();
            let fixed =
                engine.book().is_plain() && targets.iter().all(|&id| !layout.kinds.has(world[id].kind));
            fixed.then_some(targets)
        };
        let covers =
            engine.covers().into_iter().map(|(cover, _)| cover).filter(|cover| cover.matching.is_some());
        let mut classifier = Self {
            layout,
            variants,
            covers: covers.map(|cover| (cover.clone(), fixed_targets(cover))).collect(),
            all_fields,
            aliases: FxHashMap::default(),
            classes: (0..world.population() as u32).map(|id| class(ThingId(id))).collect(),
            trusts_interchangeable: false,
            memo: Vec::new(),
            memo_by_kind: vec![0; world.vocabulary.size()],
            recent: Vec::new(),
            recent_by_hash: HashTable::new(),
        };
        for group in groups.iter().filter(|group| layout.kinds.has(world[group[0]].kind)) {
            let (kind, first) = (world[group[0]].kind, without_body(&world[group[0]].fields));
            for fields in group[1..].iter().map(|&id| without_body(&world[id].fields)) {
                classifier.trusts_interchangeable |= observed.ordered.has(kind) || fields != first;
                classifier.aliases.insert((kind, fields), first.clone());
            }
        }
        Ok(classifier)
    }

    /// The variant of a thing, were it to have some fields. A new thing whose age matters gives its `rank`.
    #[inline]
    pub fn variant(&mut self, id: ThingId, rank: Option<ThingId>, fields: &Fields, world: &World) -> u32 {
        let new = Class { kind: world[id].kind, selectable: false, is_original: false, only: rank };
        let class = self.classes.get(id.index()).copied().unwrap_or(new);
        for memo in [self.memo.get(id.index()), self.memo_by_kind.get(class.kind.index())] {
            if let Some((known, same, variant)) = memo.and_then(|&at| self.recent.get(at))
                && *known == class
                && same == fields
            {
                return *variant;
            }
        }
        self.look_up(id, class, fields, world)
    }

    fn look_up(&mut self, id: ThingId, class: Class, fields: &Fields, world: &World) -> u32 {
        if self.recent.len() == MAX_RECENT {
            self.recent.clear();
            self.recent_by_hash.clear();
        }
        let hash = FxBuildHasher.hash_one((class, fields));
        let is_same = |&at: &usize| self.recent[at].0 == class && self.recent[at].1 == *fields;
        let at = self.recent_by_hash.find(hash, is_same).copied().unwrap_or(self.recent.len());
        if at == self.recent.len() {
            self.recent.push((class, fields.clone(), self.shared_variant(id, class, fields, world)));
            let hash_at = |&at: &usize| FxBuildHasher.hash_one((self.recent[at].0, &self.recent[at].1));
            self.recent_by_hash.insert_unique(hash, at, hash_at);
        }
        self.memo.resize(self.memo.len().max(id.index() + 1), 0);
        (self.memo[id.index()], self.memo_by_kind[class.kind.index()]) = (at, at);
        self.recent[at].2
    }

    /// The number that all threads give a variant.
    fn shared_variant(&self, id: ThingId, class: Class, fields: &Fields, world: &World) -> u32 {
        let own = (class.kind, without_body(fields));
        let relevant = self.aliases.get(&own).unwrap_or(&own.1).iter();
        let relevant = relevant
            .filter(|(name, _)| self.affects_play(name, id, world))
            .map(|(name, value)| (name, value.clone()));
        let mut shared = self.variants.lock();
        let Numbered { numbers, examples } = &mut *shared;
        *numbers.entry((class, relevant.collect())).or_insert_with(|| {
            examples.push((class, own.1));
            examples.len() as u32 - 1
        })
    }

    /// Whether the field `name` of a thing can affect play, so that positions which differ in it must be kept apart.
    fn affects_play(&self, name: &str, id: ThingId, world: &World) -> bool {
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
            || world.vocabulary.height_field.as_deref() == Some(name)
            || world.vocabulary.trait_named(name).is_some()
            || self.covers.iter().any(matched)
    }
}

/// The fields without the one that names a thing's body, which is packed separately.
fn without_body(fields: &Fields) -> Fields {
    let mut fields = fields.clone();
    fields.set(BODY, None);
    fields
}
