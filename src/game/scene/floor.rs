//! Which cells are drawn as floor. A walled-off region with nothing in it, such as the margin of a map, is not.

use std::sync::Arc;

use crate::rules::traits::WALL;
use crate::world::{Cell, Dir, Tag, World};

#[derive(Debug)]
pub struct Floor {
    /// Row by row.
    pub shown: Arc<[bool]>,
    /// By cell: what is there, and the number of its region. Closed cells have region 0.
    cells: Vec<(Content, u32)>,
    /// By region: how many of its cells have a thing, and whether it is margin.
    regions: Vec<(u32, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Outside,
    Wall,
    Empty,
    Occupied,
}

impl Content {
    fn of(world: &World, cell: Cell) -> Self {
        if world.ground(cell).has(Tag::OUTSIDE) {
            Self::Outside
        } else if world.tags_at(cell).has(WALL) {
            Self::Wall
        } else if world.things_at(cell).any(|id| world[id].kind != WALL) {
            Self::Occupied
        } else {
            Self::Empty
        }
    }

    fn is_open(self) -> bool {
        matches!(self, Self::Empty | Self::Occupied)
    }
}

impl Floor {
    pub fn of(world: &World, hides_margin: bool) -> Self {
        let (grid, mut regions, mut open) = (&world.grid, vec![(0, false)], Vec::new());
        let mut cells = vec![(Content::Outside, 0); grid.size()];
        for cell in grid.cells() {
            cells[cell.index()].0 = Content::of(world, cell);
        }
        let strides = Dir::ALL.map(Dir::delta).map(|(x, y)| x + y * (grid.width() as i32 + 2));
        if hides_margin {
            for first in grid.cells() {
                let (mut size, mut occupied) = (0, 0);
                open.push(first.0);
                while let Some(cell) = open.pop() {
                    let (content, region) = &mut cells[cell as usize];
                    if content.is_open() && *region == 0 {
                        *region = regions.len() as u32;
                        (size, occupied) = (size + 1, occupied + u32::from(*content == Content::Occupied));
                        open.extend(strides.map(|stride| cell.wrapping_add_signed(stride)));
                    }
                }
                if size > 0 {
                    regions.push((occupied, occupied == 0));
                }
            }
        }
        let is_shown =
            |(content, region): (Content, u32)| content != Content::Outside && !regions[region as usize].1;
        Self { shown: grid.cells().map(|cell| is_shown(cells[cell.index()])).collect(), cells, regions }
    }

    pub fn is_margin(&self, cell: Cell) -> bool {
        self.regions[self.cells[cell.index()].1 as usize].1
    }

    /// Updates the floor for changes in `rows`. Returns false if it must be rebuilt instead.
    pub fn follow(&mut self, world: &World, rows: &[usize]) -> bool {
        let mut touched = Vec::new();
        for cell in rows.iter().flat_map(|&y| world.grid.row(y)) {
            let (now, (kept, region)) = (Content::of(world, cell), &mut self.cells[cell.index()]);
            let before = std::mem::replace(kept, now);
            if before != now && !(before.is_open() && now.is_open()) {
                return false;
            }
            if before != now && *region > 0 {
                let count = &mut self.regions[*region as usize].0;
                *count = if now == Content::Occupied { *count + 1 } else { *count - 1 };
                touched.push(*region as usize);
            }
        }
        touched.into_iter().all(|region| (self.regions[region].0 == 0) == self.regions[region].1)
    }
}
