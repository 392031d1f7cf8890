//! A board that can be drawn on: the editor and the generator both change levels through it.

mod glyph_table;
mod relocation;
mod shapes;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use glyph_table::{GlyphTable, KindInfo, Pile, is_same_pile, redirected, spare_glyphs};
pub use relocation::Relocation;
pub use shapes::{Region, Transform, line};

use super::{Level, MAX_SIDE, Row, ThingSpec, is_floor};
use crate::world::{Dir, Pos, ThinWall};

/// The kind that every level has.
pub const WALL: &str = "wall";

/// A rectangle of glyphs, with its thin walls.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// All of one length. `None` is past the end of a short row.
    rows: Vec<Vec<Option<char>>>,
    /// At twice the resolution, as [`ThinWall::edge`] gives them.
    edges: BTreeSet<Pos>,
    /// The floor glyph that the level mostly uses.
    floor: char,
    glyph_table: Arc<GlyphTable>,
}

impl Drawing {
    /// A level's rows and thin walls. Things that it places by coordinates are left out.
    pub fn new(level: &Level, glyph_table: Arc<GlyphTable>) -> Self {
        let (width, rows) = (level.width().max(1), &level.puzzle.rows);
        let padded =
            |row: &Row| row.glyphs.chars().map(Some).chain(std::iter::repeat(None)).take(width).collect();
        let count = |floor: &char| rows.iter().map(|row| row.glyphs.matches(*floor).count()).sum::<usize>();
        let mut floors = Vec::from_iter(glyph_table.find(&[]));
        if glyph_table.background.is_none() {
            floors = vec!['_', '-', ' '];
        }
        Self {
            rows: if rows.is_empty() { vec![vec![None]] } else { rows.iter().map(padded).collect() },
            edges: level.puzzle.thin_walls.iter().map(|wall| wall.edge()).collect(),
            floor: floors.into_iter().max_by_key(count).unwrap_or(' '),
            glyph_table,
        }
    }

    /// Returns a copy of `level` with this board, and with the new glyphs added to its legend.
    pub fn put_into(&self, level: &Level) -> Level {
        let mut level = level.clone();
        let rows = self.row_texts().into_iter().zip(level.origin.line..);
        level.puzzle.rows = rows.map(|(glyphs, line)| Row { glyphs, line }).collect();
        level.puzzle.thin_walls = self.thin_walls().collect();
        let invented =
            self.rows.iter().flatten().flatten().filter(|glyph| self.glyph_table.invented.contains(glyph));
        for &glyph in invented.collect::<BTreeSet<_>>() {
            Arc::make_mut(&mut level.puzzle.legend).insert(glyph, self.glyph_table.legend_entry(glyph));
        }
        level
    }

    /// The rows as a file would give them back: it drops spaces at their ends, and those that all begin with.
    pub fn row_texts(&self) -> Vec<String> {
        let mut rows = self.rows.clone();
        let last = rows.len() - 1;
        for (y, row) in rows.iter_mut().enumerate() {
            // A maze is a rectangle, and a map neither begins nor ends with an empty row.
            let least = if self.edges.is_empty() { usize::from(y == 0 || y == last) } else { row.len() };
            row.truncate(row.iter().rposition(Option::is_some).map_or(0, |x| x + 1).max(least));
            if let Some(end @ (None | Some(' '))) = row.last_mut() {
                *end = Some('-');
            }
        }
        if rows.iter().all(|row| row.first().is_none_or(|first| matches!(first, None | Some(' ')))) {
            rows[0][0] = Some('-');
        }
        rows.iter().map(|row| row.iter().map(|glyph| glyph.unwrap_or(self.floor)).collect()).collect()
    }

    /// Whether two have the same glyphs and thin walls, however their floor is written.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Option<char>, &Option<char>)| {
            a == b || a.is_some_and(is_floor) && b.is_some_and(is_floor)
        };
        self.bounds() == other.bounds()
            && self.edges == other.edges
            && self.rows.iter().flatten().zip(other.rows.iter().flatten()).all(is_same)
    }

    pub fn glyph_table(&self) -> &Arc<GlyphTable> {
        &self.glyph_table
    }

    pub fn bounds(&self) -> Region {
        Region { corner: Pos::default(), width: self.rows[0].len() as i32, height: self.rows.len() as i32 }
    }

    /// The glyph in a cell. `None` outside the map.
    pub fn glyph(&self, pos: Pos) -> Option<char> {
        *self.rows.get(pos.y as usize)?.get(pos.x as usize)?
    }

    /// The things in a cell. A glyph that the rules do not know has none.
    pub fn pile(&self, pos: Pos) -> &[ThingSpec] {
        self.glyph(pos).and_then(|glyph| self.glyph_table.glyphs.get(&glyph)).map_or(&[], Vec::as_slice)
    }

    pub fn is_wall(&self, pos: Pos) -> bool {
        let mut things = self.pile(pos).iter().filter(|thing| !self.glyph_table.is_background(thing));
        things.next().is_some_and(|thing| thing.kind == WALL) && things.next().is_none()
    }

    /// Sets the glyph in a cell, unless the cell is off the board.
    pub fn set_glyph(&mut self, pos: Pos, glyph: char) {
        if self.bounds().contains(pos) {
            self.rows[pos.y as usize][pos.x as usize] = Some(glyph);
        }
    }

    /// Replaces the things in a cell, under a new glyph if they need one.
    pub fn set_pile(&mut self, pos: Pos, pile: &[ThingSpec]) {
        let pile = &self.glyph_table.settled(pile);
        let is_there = |glyph| match self.glyph_table.glyphs.get(&glyph) {
            Some(old) => is_same_pile(old, pile),
            None => is_floor(glyph) && pile.is_empty(),
        };
        if !self.glyph(pos).is_some_and(is_there)
            && let Some(glyph) = self.glyph_for(pile)
        {
            self.set_glyph(pos, glyph);
        }
    }

    /// The glyph for some things, which is made up if there is none.
    pub fn glyph_for(&mut self, pile: &[ThingSpec]) -> Option<char> {
        let known = if pile.is_empty() { Some(self.floor) } else { self.known_glyph(pile) };
        let rows = &self.rows;
        let is_used = |glyph| rows.iter().flatten().any(|&cell| cell == Some(glyph));
        known.or_else(|| Arc::make_mut(&mut self.glyph_table).invent(pile, is_used))
    }

    /// The glyph for some things. Of several, it is the one that the board uses already.
    fn known_glyph(&self, pile: &[ThingSpec]) -> Option<char> {
        let mut known = self.glyph_table.find(pile);
        known.clone().find(|&glyph| self.uses(glyph)).or(known.next())
    }

    /// Removes from a cell the things that are like `thing`.
    pub fn remove(&mut self, pos: Pos, thing: &ThingSpec) {
        let rest: Pile = self.pile(pos).iter().filter(|other| !other.is_like(thing)).cloned().collect();
        self.set_pile(pos, &rest);
    }

    /// Replaces the things in a cell, but for a background that the new ones do not replace.
    pub fn cover(&mut self, pos: Pos, pile: &[ThingSpec]) {
        let background = self.pile(pos).iter().filter(|thing| self.glyph_table.is_background(thing));
        self.set_pile(pos, &Pile::from_iter(background.chain(pile).cloned()));
    }

    /// Adds a thing to a cell, in place of those that it competes with.
    pub fn lay(&mut self, pos: Pos, thing: &ThingSpec) {
        self.set_pile(pos, &self.glyph_table.laid_on(self.pile(pos), thing));
    }

    pub fn thin_walls(&self) -> impl Iterator<Item = ThinWall> {
        self.edges.iter().map(|&edge| ThinWall::at_edge(edge))
    }

    fn uses(&self, glyph: char) -> bool {
        self.rows.iter().flatten().any(|&cell| cell == Some(glyph))
    }

    pub fn has_thin_wall(&self, wall: ThinWall) -> bool {
        self.edges.contains(&wall.edge())
    }

    pub fn set_thin_wall(&mut self, wall: ThinWall, is_there: bool) {
        match is_there && self.bounds().contains(wall.pos) {
            true => self.edges.insert(wall.edge()),
            false => self.edges.remove(&wall.edge()),
        };
    }

    /// The cells like one that can be reached from it, side to side and through no thin wall.
    pub fn flood(&self, from: Pos) -> BTreeSet<Pos> {
        let sort = |pos| self.glyph(pos).map(|glyph| if is_floor(glyph) { ' ' } else { glyph });
        let (mut reached, mut open) = (BTreeSet::from([from]), vec![from]);
        while let Some(pos) = open.pop() {
            let sides = Dir::ALL.into_iter().filter(|&side| !self.has_thin_wall(ThinWall { pos, side }));
            let like = sides.map(|side| pos.next(side)).filter(|&next| sort(next) == sort(from));
            open.extend(like.filter(|&next| self.bounds().contains(next) && reached.insert(next)));
        }
        reached
    }

    /// The cells that are off the map, or walled off from all that is not a wall.
    pub fn outside(&self) -> BTreeSet<Pos> {
        let mut outside: BTreeSet<_> = self.bounds().cells().filter(|&pos| !self.is_wall(pos)).collect();
        let mut open: Vec<_> = outside.iter().copied().filter(|&pos| !self.pile(pos).is_empty()).collect();
        while let Some(pos) = open.pop() {
            if self.glyph(pos).is_some() && outside.remove(&pos) {
                open.extend(Dir::ALL.map(|dir| pos.next(dir)));
            }
        }
        outside
    }

    /// A region of the drawing, with the thin walls in and around it.
    pub fn copy(&self, region: Region) -> Self {
        let Region { corner, .. } = region;
        let row = |y| (corner.x..=region.last().x).map(|x| self.glyph(Pos::new(x, y))).collect();
        let edges = self.edges.iter().filter(|&&edge| doubled(region).contains(edge));
        Self {
            rows: (corner.y..=region.last().y).map(row).collect(),
            edges: edges.map(|edge| Pos::new(edge.x - 2 * corner.x, edge.y - 2 * corner.y)).collect(),
            ..self.clone()
        }
    }

    /// The drawing with each row ending before the blank beyond its last wall.
    pub fn without_margin(mut self) -> Self {
        let outside = self.outside();
        for (row, y) in self.rows.iter_mut().zip(0..) {
            let cells = (0..row.len() as i32).rev().zip(row.iter_mut().rev());
            for (_, cell) in cells.take_while(|&(x, _)| outside.contains(&Pos::new(x, y))) {
                *cell = None;
            }
        }
        self
    }

    /// Leaves only floor in a region.
    pub fn clear(&mut self, region: Region) {
        for pos in region.cells() {
            self.set_pile(pos, &[]);
        }
        self.edges.retain(|&edge| !doubled(region).contains(edge));
    }

    /// Lays another drawing over it, which may be of another level. What falls off the board is lost.
    pub fn paste(&mut self, other: &Self, corner: Pos) {
        for from in other.bounds().cells() {
            let to = Pos::new(from.x + corner.x, from.y + corner.y);
            match other.glyph(from).filter(|&glyph| !is_floor(glyph)) {
                Some(glyph)
                    if self.glyph_table.glyphs.get(&glyph) == other.glyph_table.glyphs.get(&glyph) =>
                {
                    self.set_glyph(to, glyph)
                }
                _ if other.glyph(from).is_none() && self.glyph(to).is_none() => {}
                _ => self.set_pile(to, other.pile(from)),
            }
        }
        let (covered, whole) = (doubled(Region { corner, ..other.bounds() }), doubled(self.bounds()));
        self.edges.retain(|edge| Dir::ALL.iter().any(|&dir| !covered.contains(edge.next(dir))));
        let edges = other.edges.iter().map(|edge| Pos::new(edge.x + 2 * corner.x, edge.y + 2 * corner.y));
        self.edges.extend(edges.filter(|&edge| whole.contains(edge)));
    }

    /// The drawing mirrored or rotated, with the directions of its things.
    pub fn transformed(&self, transform: Transform) -> Self {
        let bounds = self.bounds();
        let (width, height) = (bounds.width as usize, bounds.height as usize);
        let (width, height) = if transform == Transform::Rotate { (height, width) } else { (width, height) };
        let edges = self.edges.iter().map(|&edge| transform.place(edge, doubled(bounds).last())).collect();
        let mut turned = Self { rows: vec![vec![None; width]; height], edges, ..self.clone() };
        for (from, glyph) in bounds.cells().filter_map(|pos| Some((pos, self.glyph(pos)?))) {
            let to = transform.place(from, bounds.last());
            turned.set_glyph(to, glyph);
            let pile = self.glyph_table.transformed(self.pile(from), transform);
            if !pile.is_empty() {
                turned.set_pile(to, &pile);
            }
        }
        turned
    }

    /// Adds a line of cells at one side. A wall along that side moves out, and the new line comes inside it.
    /// `None` if the board is at its limit.
    pub fn grow(&mut self, side: Dir) -> Option<Relocation> {
        if self.depth(side) == MAX_SIDE as i32 {
            return None;
        }
        let (edge, inner) = (self.line_at(side, 0), self.line_at(side, 1));
        let is_framed = self.depth(side) > 1
            && edge.iter().all(|&pos| self.is_wall(pos) || self.pile(pos).is_empty())
            && edge.iter().zip(&inner).filter(|&(&a, &b)| self.is_wall(a) && self.is_wall(b)).count() > 1;
        let cell = |(&outer, &inner): (&Pos, &Pos)| match self.glyph(outer) {
            wall if is_framed && self.is_wall(outer) && self.is_wall(inner) => wall,
            None if is_framed => None,
            _ => Some(self.floor),
        };
        let cells: Vec<_> = edge.iter().zip(&inner).map(cell).collect();
        let from_side = usize::from(is_framed);
        let at = if is_top_or_left(side) { from_side } else { self.depth(side) as usize - from_side };
        match side {
            Dir::Up | Dir::Down => self.rows.insert(at, cells),
            _ => {
                for (row, cell) in self.rows.iter_mut().zip(cells) {
                    row.insert(at, cell);
                }
            }
        }
        self.shift_edges(side, |place| {
            Some(if place > 2 * at as i32 - i32::from(is_top_or_left(side)) { place + 2 } else { place })
        });
        Some(Relocation::LineAdded { side, at: at as i32 })
    }

    /// Grows to the right and down until it is as large as a region.
    pub fn make_room(&mut self, size: Region) {
        for _ in self.bounds().width..size.width {
            self.grow(Dir::Right);
        }
        for _ in self.bounds().height..size.height {
            self.grow(Dir::Down);
        }
    }

    /// Takes a line of cells from one side: the one inside a wall that runs all along it, if there is one.
    /// `None` if the board has only one such line.
    pub fn shrink(&mut self, side: Dir) -> Option<Relocation> {
        if self.depth(side) == 1 {
            return None;
        }
        let is_framed = self.depth(side) > 2 && self.line_at(side, 0).iter().all(|&pos| self.is_wall(pos));
        let from_side = usize::from(is_framed);
        let at = if is_top_or_left(side) { from_side } else { self.depth(side) as usize - 1 - from_side };
        match side {
            Dir::Up | Dir::Down => drop(self.rows.remove(at)),
            _ => {
                for row in &mut self.rows {
                    row.remove(at);
                }
            }
        }
        let first = 2 * at as i32 + i32::from(!is_top_or_left(side));
        self.shift_edges(side, |place| {
            (place < first).then_some(place).or((place > first + 1).then_some(place - 2))
        });
        Some(Relocation::LineRemoved { side, at: at as i32 })
    }

    /// How many lines of cells there are from one side to the opposite one.
    fn depth(&self, side: Dir) -> i32 {
        if matches!(side, Dir::Up | Dir::Down) { self.bounds().height } else { self.bounds().width }
    }

    /// The row or column of cells that is `inset` lines in from a side.
    fn line_at(&self, side: Dir, inset: i32) -> Vec<Pos> {
        let (at, last) =
            (if is_top_or_left(side) { inset } else { self.depth(side) - 1 - inset }, self.bounds().last());
        match side {
            Dir::Up | Dir::Down => (0..=last.x).map(|x| Pos::new(x, at)).collect(),
            _ => (0..=last.y).map(|y| Pos::new(at, y)).collect(),
        }
    }

    /// Moves or drops the thin walls, by their place on the axis that runs towards a side.
    fn shift_edges(&mut self, side: Dir, shift: impl Fn(i32) -> Option<i32>) {
        let shifted = |&Pos { x, y }: &Pos| match side {
            Dir::Up | Dir::Down => Some(Pos::new(x, shift(y)?)),
            _ => Some(Pos::new(shift(x)?, y)),
        };
        self.edges = self.edges.iter().filter_map(shifted).collect();
    }
}

/// Whether a side is one at which the counting of cells begins.
fn is_top_or_left(side: Dir) -> bool {
    matches!(side, Dir::Up | Dir::Left)
}

/// A region at the resolution of thin walls, with its frame.
fn doubled(Region { corner, width, height }: Region) -> Region {
    Region { corner: Pos::new(2 * corner.x, 2 * corner.y), width: 2 * width + 1, height: 2 * height + 1 }
}
