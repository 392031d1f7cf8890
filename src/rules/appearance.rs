//! Works out the looks of the things and cells of a position.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::book::Appearance;
use super::host::{Host, Phase};
use super::look::Look;
use super::lua::looks::{look_weight, read_look};
use super::lua::{Handle, warn_at};
use super::traits::{HIDDEN, WALL};
use crate::problem::Problem;
use crate::world::{Cell, Tag, Tags, ThingId, World};

/// The layer of the looks that cells have by their traits: above the ground, below what is solid.
const CELL_LAYER: i32 = 5;
/// The layer of the floor's own look: below everything.
const FLOOR_LAYER: i32 = -100;

/// How much of a counter or caption is kept, in characters.
const MAX_READOUT: usize = 500;

/// A look in a cell.
#[derive(Clone, Debug)]
pub struct Shown {
    pub thing: Option<ThingId>,
    pub cell: Cell,
    pub layer: i32,
    pub look: Arc<Look>,
}

/// Reads each look once, and shares equal ones.
#[derive(Default)]
struct Wardrobe {
    /// By the address of its table, which is kept so that no other table can take the address.
    by_table: FxHashMap<usize, (mlua::Value, Arc<Look>)>,
    known: FxHashSet<Arc<Look>>,
}

/// The looks of the last position, so that the mods are asked only about what may have changed.
#[derive(Debug, Default)]
pub struct LastLooks {
    /// Cell by cell.
    shown: Vec<Shown>,
    /// By cell: the digest of its contents, if its looks went by nothing else.
    digests: Vec<Option<u64>>,
}

impl Host {
    /// Everything that there is to see, bottom layer first.
    pub fn looks(&self, last: &mut LastLooks) -> Result<Vec<Shown>, Problem> {
        self.budget.refill();
        self.derive()?;
        let (world, LastLooks { shown: old, mut digests }) = (self.world.borrow(), std::mem::take(last));
        let (mut wardrobe, mut shown) = (Wardrobe::default(), Vec::with_capacity(old.len()));
        let mut old = old.into_iter().peekable();
        digests.resize(world.grid.size(), None);
        for cell in world.grid.cells() {
            let digest = Some(world.digest_at(cell));
            let before = std::iter::from_fn(|| old.next_if(|shown| shown.cell == cell));
            if digests[cell.index()] == digest {
                shown.extend(before);
                continue;
            }
            before.for_each(drop);
            self.gaze.set(Some(cell));
            self.dress(cell, &world, &mut wardrobe, &mut shown)?;
            digests[cell.index()] = self.gaze.take().and(digest);
        }
        *last = LastLooks { shown: shown.clone(), digests };
        shown.sort_by_key(|shown| shown.layer);
        Ok(shown)
    }

    /// Notes that a mod has read a cell or a thing in it, or with `None` anything else of the game.
    #[inline]
    pub fn glance(&self, at: Option<Cell>) {
        self.gaze.set(self.gaze.get().filter(|&cell| Some(cell) == at));
    }

    /// Adds the looks of one cell and of the things in it.
    fn dress(
        &self,
        cell: Cell,
        world: &World,
        wardrobe: &mut Wardrobe,
        shown: &mut Vec<Shown>,
    ) -> Result<(), Problem> {
        let mut show = |appearance, thing: Option<ThingId>, layer| {
            let look = self.wear(appearance, thing.map_or(Handle::Cell(cell), Handle::Thing), wardrobe)?;
            shown.extend((!look.0.is_empty()).then_some(Shown { thing, cell, layer, look }));
            Ok::<_, Problem>(())
        };
        // The floor's look would show past the rounded corners of a wall.
        let is_seen = |tags: &Tags| !(tags.has(Tag::FLOOR) && world.tags_at(cell).has(WALL));
        for (tags, look) in self.decorations(world.ground(cell)).filter(|(tags, _)| is_seen(tags)) {
            show(look, None, if tags.has(Tag::FLOOR) { FLOOR_LAYER } else { CELL_LAYER })?;
        }
        for id in world.things_at(cell).filter(|&id| !world[id].tags.has(HIDDEN)) {
            let kind = &self.book().kinds[&world[id].kind];
            show(&kind.appearance, Some(id), kind.layer)?;
            for (_, look) in self.decorations(world[id].tags) {
                show(look, Some(id), kind.layer)?;
            }
        }
        Ok(())
    }

    /// What the mods have to say in the panel just now, with the labels of the counters.
    pub fn readouts(&self) -> Result<Vec<(Option<String>, String)>, Problem> {
        let mut readouts = Vec::new();
        for (label, callback) in &self.book().readouts {
            let text = match self.call(callback, Phase::Asking, ())? {
                mlua::Value::Nil | mlua::Value::Boolean(false) => continue,
                mlua::Value::String(text) => text.to_string_lossy().chars().take(MAX_READOUT).collect(),
                mlua::Value::Integer(number) => number.to_string(),
                mlua::Value::Number(number) => number.to_string(),
                _ => return Err(self.problem(callback.place, "the panel takes text, a number or nothing")),
            };
            readouts.push((label.clone(), text));
        }
        Ok(readouts)
    }

    fn decorations(&self, tags: Tags) -> impl Iterator<Item = &(Tags, Appearance)> {
        self.book().decorations.iter().filter(move |(wanted, _)| wanted.meets(tags))
    }

    fn wear(
        &self,
        appearance: &Appearance,
        wearer: Handle,
        wardrobe: &mut Wardrobe,
    ) -> Result<Arc<Look>, Problem> {
        let callback = match appearance {
            Appearance::Fixed(look) => return Ok(look.clone()),
            Appearance::Computed(callback) => callback,
        };
        let table: mlua::Value = self.call(callback, Phase::Asking, wearer)?;
        let address = table.to_pointer().addr();
        if let Some((_, look)) = wardrobe.by_table.get(&address).filter(|_| table.is_table()) {
            return Ok(look.clone());
        }
        let look = read_look(&table, &|why| warn_at(self, callback.place, why))
            .map_err(|error| self.sources.borrow().explain(&error, callback.place))?;
        let look = wardrobe.known.get(&look).cloned().unwrap_or_else(|| Arc::new(look));
        if wardrobe.known.insert(look.clone()) {
            self.spend(look_weight(&look))?;
            wardrobe.by_table.insert(address, (table, look.clone()));
        }
        Ok(look)
    }
}
