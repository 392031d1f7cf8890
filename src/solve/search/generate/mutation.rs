//! Small changes to a board, at random.

use std::collections::BTreeSet;

use super::GenerateRequest;
use crate::level::ThingSpec;
use crate::level::drawing::{Drawing, Region, WALL, redirected};
use crate::problem::Problem;
use crate::world::{Dir, Pos, ThinWall, Value, scramble};

/// How often a change is tried that may turn out to be none.
const TRIES: usize = 50;

/// A seeded stream of random numbers.
pub struct Rng(pub u64);

impl Rng {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }

    /// A random number from 0 up to, but not including, `end`.
    pub fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    /// A random number above 0 and at most 1.
    pub fn fraction(&mut self) -> f64 {
        ((self.next() >> 11) + 1) as f64 / (1_u64 << 53) as f64
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        if items.is_empty() { None } else { Some(&items[self.below(items.len())]) }
    }
}

/// Knows what may change on the author's board.
pub struct Mutator {
    pub original: Drawing,
    /// In order.
    pub free: Vec<Pos>,
    /// The things of the mods that have none on the board. Any number of them may come and go.
    extras: Vec<ThingSpec>,
    /// Its walls are thin ones.
    is_maze: bool,
}

impl Mutator {
    pub fn new(original: Drawing, request: &GenerateRequest) -> Result<Self, Problem> {
        let (bounds, outside, glyph_table) =
            (original.bounds(), original.outside(), original.glyph_table().clone());
        let is_out = |pos: Pos| !bounds.contains(pos) || outside.contains(&pos);
        // A wall round the board stays, and so does the blank beyond it.
        let is_frame =
            |pos: Pos| is_out(pos) || original.is_wall(pos) && Region::around(pos).cells().any(is_out);
        let free: BTreeSet<_> =
            bounds.cells().filter(|&pos| !is_frame(pos) && !request.locked.contains(&pos)).collect();
        if free.is_empty() {
            return Err(Problem::new("every cell is locked, so there is nothing to change"));
        }
        let kinds: BTreeSet<_> =
            bounds.cells().flat_map(|pos| original.pile(pos)).map(|thing| &thing.kind).collect();
        let singles = || {
            let owned = glyph_table
                .owners
                .iter()
                .filter_map(|(glyph, owner)| Some((owner, glyph_table.glyphs.get(glyph)?)));
            owned
                .filter_map(|(owner, pile)| if let [thing] = &pile[..] { Some((owner, thing)) } else { None })
        };
        let present: BTreeSet<_> =
            singles().filter(|(_, thing)| kinds.contains(&thing.kind)).map(|(owner, _)| owner).collect();
        let extras = singles().filter(|(owner, thing)| !present.contains(owner) && thing.kind != WALL);
        let (extras, is_maze) =
            (extras.map(|(_, thing)| thing.clone()).collect(), original.thin_walls().next().is_some());
        Ok(Self { free: free.into_iter().collect(), extras, is_maze, original })
    }

    /// Makes one change, unless there is hardly any to make.
    pub fn mutate(&self, drawing: &mut Drawing, rng: &mut Rng) {
        for _ in 0..TRIES {
            let changed = match rng.below(10) {
                0..4 if self.is_maze => self.toggle_thin_wall(drawing, rng),
                0..4 => self.toggle_wall(drawing, rng),
                4..8 => self.move_thing(drawing, rng),
                8 => self.turn_thing(drawing, rng),
                _ => self.toggle_extra(drawing, rng),
            };
            if changed.is_some() {
                return;
            }
        }
    }

    fn is_free(&self, pos: Pos) -> bool {
        self.free.binary_search(&pos).is_ok()
    }

    fn toggle_wall(&self, drawing: &mut Drawing, rng: &mut Rng) -> Option<()> {
        let (pos, wall) = (*rng.pick(&self.free)?, drawing.glyph_table().wall()?);
        match drawing.pile(pos) {
            [] => drawing.set_pile(pos, &[wall]),
            _ if drawing.is_wall(pos) => drawing.set_pile(pos, &[]),
            _ => return None,
        }
        Some(())
    }

    fn toggle_thin_wall(&self, drawing: &mut Drawing, rng: &mut Rng) -> Option<()> {
        let wall = ThinWall { pos: *rng.pick(&self.free)?, side: *rng.pick(&Dir::ALL)? };
        if !self.is_free(wall.pos.next(wall.side)) {
            return None;
        }
        drawing.set_thin_wall(wall, !drawing.has_thin_wall(wall));
        Some(())
    }

    fn pick_thing(&self, drawing: &Drawing, rng: &mut Rng) -> Option<(Pos, ThingSpec)> {
        let things =
            self.free.iter().flat_map(|&pos| drawing.pile(pos).iter().map(move |thing| (pos, thing)));
        let is_movable =
            |thing: &ThingSpec| thing.kind != WALL && !drawing.glyph_table().is_background(thing);
        let things: Vec<_> = things.filter(|(_, thing)| is_movable(thing)).collect();
        rng.pick(&things).map(|&(pos, thing)| (pos, thing.clone()))
    }

    /// Moves a thing and its body to the next cell or to any, swapping it with what is in its way.
    fn move_thing(&self, drawing: &mut Drawing, rng: &mut Rng) -> Option<()> {
        let (from, thing) = self.pick_thing(drawing, rng)?;
        let to = if rng.below(2) == 0 { from.next(*rng.pick(&Dir::ALL)?) } else { *rng.pick(&self.free)? };
        let (glyph_table, body) = (drawing.glyph_table().clone(), body(drawing, from, &thing));
        let shifted = |pos: &Pos| Pos::new(pos.x + to.x - from.x, pos.y + to.y - from.y);
        let obstacle = |pos: Pos| {
            let mut obstacles = drawing.pile(pos).iter().filter(|other| glyph_table.compete(other, &thing));
            if body.contains(&pos) { None } else { obstacles.next_back().cloned() }
        };
        let is_open = |pos: Pos| {
            self.is_free(pos) && !drawing.is_wall(pos) && (body.len() == 1 || obstacle(pos).is_none())
        };
        let (obstacle, is_joined) = (obstacle(to), |it: &ThingSpec| {
            glyph_table.kinds.get(&it.kind).is_some_and(|kind| kind.is_joined)
        });
        let can_move = from != to && body.iter().all(|pos| self.is_free(*pos) && is_open(shifted(pos)));
        if !can_move
            || obstacle.as_ref().is_some_and(|obstacle| obstacle.is_like(&thing) || is_joined(obstacle))
        {
            return None;
        }
        for &pos in body.iter() {
            drawing.remove(pos, &thing);
        }
        for pos in body.iter() {
            drawing.lay(shifted(pos), &thing);
        }
        if let Some(obstacle) = &obstacle {
            drawing.lay(from, obstacle);
        }
        Some(())
    }

    fn turn_thing(&self, drawing: &mut Drawing, rng: &mut Rng) -> Option<()> {
        let ((pos, thing), quarters) = (self.pick_thing(drawing, rng)?, 1 + rng.below(3));
        thing.fields.iter().find(|(_, value)| matches!(value, Value::Dir(_)))?;
        drawing.lay(pos, &redirected(&thing, |dir| dir.turned(quarters)));
        Some(())
    }

    /// Adds or removes an extra thing, and now and then two at once, since some only work in pairs.
    fn toggle_extra(&self, drawing: &mut Drawing, rng: &mut Rng) -> Option<()> {
        let extra = rng.pick(&self.extras)?;
        let is_extra = |thing: &&ThingSpec| self.extras.iter().any(|extra| extra.kind == thing.kind);
        for _ in 0..1 + usize::from(rng.below(4) == 0) {
            let pos = *rng.pick(&self.free)?;
            match drawing.pile(pos).iter().find(is_extra).cloned() {
                Some(old) => drawing.remove(pos, &old),
                None if drawing.pile(pos).is_empty() => drawing.lay(pos, extra),
                None => {}
            }
        }
        Some(())
    }
}

/// The cells of a thing and of those that it is joined to.
fn body(drawing: &Drawing, pos: Pos, thing: &ThingSpec) -> Vec<Pos> {
    let (mut cells, mut done) = (vec![pos], 0);
    let is_joined = drawing.glyph_table().kinds.get(&thing.kind).is_some_and(|kind| kind.is_joined);
    while is_joined && let Some(&pos) = cells.get(done) {
        for next in Dir::ALL.map(|dir| pos.next(dir)) {
            if !cells.contains(&next) && drawing.pile(next).iter().any(|other| other.is_like(thing)) {
                cells.push(next);
            }
        }
        done += 1;
    }
    cells
}
