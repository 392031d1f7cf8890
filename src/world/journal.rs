//! Every change to the world, and how to take it back.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Fields, Tag, Thing, ThingId, Value, World};

/// The name under which the random state sits among the variables. Lua cannot spell it.
const RANDOM_STATE: &str = "\0random";

/// A point in the journal to go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Savepoint(u32);

#[derive(Clone, Copy, Debug)]
enum Change {
    /// The thing moved from this cell, or left the board.
    Left(ThingId, Cell),
    /// The thing came back to the board.
    Returned(ThingId),
    /// The last thing was created.
    Spawned,
    /// Its fields were those on top of `old_fields`.
    Edited(ThingId),
}

/// What has changed since the level's start.
#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    changes: Vec<Change>,
    old_fields: Vec<Fields>,
    /// Where the current turn begins. A thing's moves within a turn need only one entry.
    turn_start: usize,
    /// The things that have ever changed, as they were at the start.
    originals: Vec<(ThingId, Option<Cell>, Fields)>,
    /// How many things there were at the start.
    first_spawned: usize,
    /// Whether random numbers were drawn before the start.
    began_at_random: bool,
}

impl Journal {
    #[cold]
    fn keep_original(&mut self, id: ThingId, thing: &mut Thing) {
        thing.touched = true;
        self.originals.push((id, thing.cell, thing.fields.clone()));
    }
}

impl World {
    /// Makes the present the level's start, which nothing can be undone past.
    pub fn begin(&mut self) {
        let began_at_random = self.has_drawn_random();
        self.journal = Journal { first_spawned: self.things.len(), began_at_random, ..Journal::default() };
        for thing in &mut self.things {
            thing.touched = false;
        }
    }

    /// Whether the level's start depends on the seed.
    pub fn began_at_random(&self) -> bool {
        self.journal.began_at_random
    }

    /// Whether a random number was drawn on the way to the present position.
    pub fn has_drawn_random(&self) -> bool {
        self[ThingId::LEVEL].fields.get(RANDOM_STATE).is_some()
    }

    /// Drops what could be rewound, and keeps the present as it is.
    pub fn forget(&mut self) {
        self.journal.changes.clear();
        self.journal.old_fields.clear();
    }

    /// Drops the newest things as if they had never been. What was done with them must then be forgotten.
    pub fn truncate(&mut self, population: usize) {
        while self.things.len() > population {
            self.relocate(ThingId(self.things.len() as u32 - 1), None);
            self.things.pop();
        }
    }

    /// Opens a turn, or a part of one, and returns the savepoint to rewind to.
    pub fn mark(&mut self) -> Savepoint {
        self.journal.turn_start = self.journal.changes.len();
        Savepoint(self.journal.turn_start as u32)
    }

    /// Takes back everything since a mark. The grants stay as they are until they are derived again.
    pub fn rewind(&mut self, mark: Savepoint) {
        while self.journal.changes.len() > mark.0 as usize {
            match self.journal.changes.pop() {
                Some(Change::Left(id, cell)) => self.relocate(id, Some(cell)),
                Some(Change::Returned(id)) => self.relocate(id, None),
                Some(Change::Edited(id)) => {
                    let fields = self.journal.old_fields.pop().unwrap_or_default();
                    self.swap_fields(id, fields);
                }
                Some(Change::Spawned) | None => self.truncate(self.things.len() - 1),
            }
        }
        self.mark();
    }

    /// Changes everything back to how it was at the start. This too can be rewound.
    pub fn restart(&mut self) {
        for index in self.journal.first_spawned..self.things.len() {
            self.place(ThingId(index as u32), None);
        }
        for index in 0..self.journal.originals.len() {
            let (id, cell, fields) = self.journal.originals[index].clone();
            self.place(id, cell);
            self.set_fields(id, fields);
        }
    }

    pub fn spawn(&mut self, kind: Tag, cell: Cell, fields: Fields) -> ThingId {
        let id = ThingId(self.things.len() as u32);
        self.things.push(Thing::new(kind, fields, &self.vocabulary));
        self.relocate(id, Some(cell));
        self.journal.changes.push(Change::Spawned);
        id
    }

    /// Puts a thing in a cell, or takes it off the board.
    pub fn place(&mut self, id: ThingId, to: Option<Cell>) {
        let Thing { cell: from, last_entry, .. } = self[id];
        if from == to {
            return;
        }
        let noted = last_entry as usize >= self.journal.turn_start
            && matches!(self.journal.changes.get(last_entry as usize), Some(Change::Left(other, _)) if *other == id);
        if !noted {
            self.things[id.index()].last_entry = self.journal.changes.len() as u32;
            self.note(id, from.map_or(Change::Returned(id), |cell| Change::Left(id, cell)));
        }
        self.relocate(id, to);
    }

    /// Sets a field, or clears it. A trait set to what its kind has anyway is not stored.
    pub fn set(&mut self, id: ThingId, name: &str, value: Option<Value>) {
        let tag = if id == ThingId::LEVEL { None } else { self.vocabulary.trait_named(name) };
        let usual =
            tag.map(|tag| Value::Bool(self.vocabulary.tags_of(self[id].kind, &Fields::default()).has(tag)));
        let value = value.filter(|value| Some(value) != usual.as_ref());
        if self[id].fields.get(name) != value.as_ref() {
            let mut fields = self[id].fields.clone();
            fields.set(name, value);
            self.edit(id, fields);
        }
    }

    pub fn set_fields(&mut self, id: ThingId, fields: Fields) {
        if self[id].fields != fields {
            self.edit(id, fields);
        }
    }

    fn edit(&mut self, id: ThingId, fields: Fields) {
        self.note(id, Change::Edited(id));
        let old = self.swap_fields(id, fields);
        self.journal.old_fields.push(old);
    }

    /// The next number of the level's random stream: SplitMix64.
    pub fn random(&mut self) -> u64 {
        let drawn = match self[ThingId::LEVEL].fields.get(RANDOM_STATE) {
            Some(Value::Int(count)) => count + 1,
            _ => 1,
        };
        self.set(ThingId::LEVEL, RANDOM_STATE, Some(Value::Int(drawn)));
        super::scramble(self.seed.wrapping_add((drawn as u64).wrapping_mul(super::GOLDEN_RATIO)))
    }

    /// The things that have changed since a mark.
    pub fn changed_since(&self, mark: Savepoint) -> impl Iterator<Item = ThingId> {
        self.journal.changes[mark.0 as usize..].iter().filter_map(|change| match *change {
            Change::Left(id, _) | Change::Returned(id) | Change::Edited(id) => Some(id),
            Change::Spawned => None,
        })
    }

    /// The things that were there at a mark, and now have another cell or other fields than they had then.
    pub fn altered_since(&self, mark: Savepoint) -> FxHashSet<ThingId> {
        let (mut then, mut population) = (FxHashMap::default(), self.things.len());
        let mut old_fields = self.journal.old_fields.iter().rev();
        for &change in self.journal.changes[mark.0 as usize..].iter().rev() {
            let now = |id: ThingId| (self[id].cell, Some(&self[id].fields));
            match change {
                Change::Left(id, cell) => then.entry(id).or_insert(now(id)).0 = Some(cell),
                Change::Returned(id) => then.entry(id).or_insert(now(id)).0 = None,
                Change::Edited(id) => then.entry(id).or_insert(now(id)).1 = old_fields.next(),
                Change::Spawned => population -= 1,
            }
        }
        then.retain(|&id, old| id.index() < population && *old != (self[id].cell, Some(&self[id].fields)));
        then.into_keys().collect()
    }

    #[inline(always)]
    fn note(&mut self, id: ThingId, change: Change) {
        let thing = &mut self.things[id.index()];
        if !thing.touched && id.index() < self.journal.first_spawned {
            self.journal.keep_original(id, thing);
        }
        self.journal.changes.push(change);
    }
}
