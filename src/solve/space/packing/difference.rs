//! Packs a position as its difference from the search's start, so that the work and the bytes follow what has changed.
//!
//! A position is a sorted list of terms. A term is an entry that the position has and the start lacks, or the other way round.

use rustc_hash::FxHashMap;

use super::numbers::{entry, read_numbers, split, sums, write_differences};
use crate::solve::space::variants::{Class, Classifier};
use crate::world::{Fields, Savepoint, ThingId, World};

/// The term for an entry that has come. Its opposite, for one that has gone, differs in the lowest bit.
fn added(entry: u64) -> u64 {
    entry << 1 | 1
}

fn removed(entry: u64) -> u64 {
    entry << 1
}

/// It keeps a base position, which is the start or the last one unpacked, and reads what has changed since from the journal.
pub struct DifferencePacker<'a> {
    classifier: Classifier<'a>,
    /// The journal's position at the base.
    mark: Savepoint,
    /// The base, packed.
    base: Vec<u64>,
    /// By thing: its entry at the base, if it is on the board.
    entries: Vec<Option<u64>>,
    /// By class: the things that are off the board at the base.
    spares: Vec<Vec<ThingId>>,
    class_numbers: FxHashMap<Class, usize>,
    /// By variant: its class with that one's number, and its fields.
    known: Vec<(Class, usize, Fields)>,
    /// Buffers.
    changed: Vec<ThingId>,
    terms: Vec<u64>,
    total: Vec<u64>,
    lifted: Vec<ThingId>,
}

impl<'a> DifferencePacker<'a> {
    pub fn new(classifier: Classifier<'a>, world: &mut World) -> Self {
        let (base, entries, spares, class_numbers, known, changed, terms, total, lifted) = Default::default();
        let mark = world.mark();
        let mut packer = Self {
            classifier,
            mark,
            base,
            entries,
            spares,
            class_numbers,
            known,
            changed,
            terms,
            total,
            lifted,
        };
        packer.restart(world);
        packer
    }

    /// Makes the world, which is at the search's start, the base.
    pub fn restart(&mut self, world: &mut World) {
        self.mark = world.mark();
        self.base.clear();
        self.entries.clear();
        self.spares.iter_mut().for_each(Vec::clear);
        for id in (0..world.population() as u32).map(ThingId) {
            let entry = self.entry_of(id, world);
            self.entries.push(entry);
            if entry.is_none() {
                let class = self.class_number(self.classifier.classes[id.index()]);
                self.spares[class].push(id);
            }
        }
    }

    #[inline]
    pub fn pack(&mut self, world: &World, out: &mut Vec<u8>) {
        self.changed.clear();
        self.changed.extend(world.changed_since(self.mark));
        self.changed.extend((self.entries.len() as u32..world.population() as u32).map(ThingId));
        self.changed.sort_unstable();
        self.changed.dedup();
        self.terms.clear();
        for at in 0..self.changed.len() {
            let id = self.changed[at];
            let (old, new) = (self.entries.get(id.index()).copied().flatten(), self.entry_of(id, world));
            if old != new {
                self.terms.extend(old.map(removed));
                self.terms.extend(new.map(added));
            }
        }
        self.terms.sort_unstable();
        add(&self.base, &self.terms, &mut self.total);
        write_differences(&self.total, out);
    }

    pub fn unpack(&mut self, position: &[u8], world: &mut World) {
        world.rewind(self.mark);
        self.total.clear();
        self.total.extend(sums(read_numbers(position)));
        // The opposite of the base is still sorted, since it has no entry both ways.
        self.base.iter_mut().for_each(|term| *term ^= 1);
        add(&self.base, &self.total, &mut self.terms);
        std::mem::swap(&mut self.base, &mut self.total);
        for at in 0..self.terms.len() {
            if self.terms[at] & 1 == 0 {
                self.lift(self.terms[at] >> 1, world);
            }
        }
        for at in 0..self.terms.len() {
            if self.terms[at] & 1 == 1 {
                self.put(self.terms[at] >> 1, world);
            }
        }
        for id in self.lifted.drain(..).filter(|id| self.entries[id.index()].is_none()) {
            world.place(id, None);
        }
        world.forget();
        self.mark = world.mark();
    }

    #[inline]
    fn entry_of(&mut self, id: ThingId, world: &World) -> Option<u64> {
        let cell = world[id].cell?;
        Some(entry(self.classifier.variant(id, None, &world[id].fields, world), Some(cell), world))
    }

    /// Makes the thing of an entry a spare. It stays on the board for now, as it is likely to be needed elsewhere.
    fn lift(&mut self, entry: u64, world: &World) {
        let (variant, cell) = split(entry, world);
        let mut candidates = cell.into_iter().flat_map(|cell| world.things_at(cell)).chain([ThingId::LEVEL]);
        let id =
            candidates.find(|id| self.entries[id.index()] == Some(entry)).expect("the base has this entry");
        self.entries[id.index()] = None;
        let class = self.learn(variant);
        self.spares[class].push(id);
        self.lifted.push(id);
    }

    /// Puts a spare thing, or a new one, where an entry says.
    fn put(&mut self, entry: u64, world: &mut World) {
        let (variant, cell) = split(entry, world);
        let spare = self.learn(variant);
        let (class, _, fields) = &self.known[variant as usize];
        let Some(id) = self.spares[spare].pop() else {
            world.spawn(class.kind, cell.expect("only things on the board are packed"), fields.clone());
            return self.entries.push(Some(entry));
        };
        if self.classifier.variant(id, None, &world[id].fields, world) != variant {
            world.set_fields(id, fields.clone());
        }
        world.place(id, cell);
        self.entries[id.index()] = Some(entry);
    }

    /// Looks up the variants up to one, and returns the number of its class.
    fn learn(&mut self, variant: u32) -> usize {
        while self.known.len() <= variant as usize {
            let (class, fields) = self.classifier.variants.example(self.known.len());
            let number = self.class_number(class);
            self.known.push((class, number, fields));
        }
        self.known[variant as usize].1
    }

    fn class_number(&mut self, class: Class) -> usize {
        *self.class_numbers.entry(class).or_insert_with(|| {
            self.spares.push(Vec::new());
            self.spares.len() - 1
        })
    }
}

/// Merges two sorted lists of terms, in which opposite terms cancel.
#[inline]
fn add(one: &[u64], other: &[u64], sum: &mut Vec<u64>) {
    sum.clear();
    let (mut left, mut right) = (0, 0);
    while left < one.len() || right < other.len() {
        let is_left = right == other.len() || left < one.len() && one[left] < other[right];
        let term = if is_left { one[left] } else { other[right] };
        (left, right) = (left + usize::from(is_left), right + usize::from(!is_left));
        if sum.last() == Some(&(term ^ 1)) {
            sum.pop();
        } else {
            sum.push(term);
        }
    }
}
