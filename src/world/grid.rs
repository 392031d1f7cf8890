//! The shape of the board: its cells and the thin walls between them.

use super::{Dir, Pos, ThinWall};

/// A cell of the board or of the ring just outside it. Cells are ordered as one reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

impl Cell {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A rectangle of cells, with a ring of one cell round it for things to leave by.
#[derive(Clone, Debug)]
pub struct Grid {
    width: u32,
    height: u32,
    /// By cell: one bit for each direction that cannot be stepped in.
    barred: Vec<u8>,
    /// By direction: what a step adds to a cell.
    strides: [i32; 4],
}

impl Grid {
    pub fn new(width: usize, height: usize, thin_walls: &[ThinWall]) -> Self {
        let (width, height) = (width as u32, height as u32);
        let row = width as i32 + 2;
        let barred = vec![0; row as usize * (height as usize + 2)];
        let mut grid = Self { width, height, barred, strides: [-row, 1, row, -1] };
        for x in -1..=width as i32 {
            grid.bar(Pos::new(x, -1), Dir::Up);
            grid.bar(Pos::new(x, height as i32), Dir::Down);
        }
        for y in -1..=height as i32 {
            grid.bar(Pos::new(-1, y), Dir::Left);
            grid.bar(Pos::new(width as i32, y), Dir::Right);
        }
        for wall in thin_walls {
            grid.bar(wall.pos, wall.side);
            grid.bar(wall.pos.next(wall.side), wall.side.back());
        }
        grid
    }

    pub fn width(&self) -> usize {
        self.width as usize
    }

    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// The number of cells, the ring included.
    pub fn size(&self) -> usize {
        self.barred.len()
    }

    /// The cell at a place on the board or its ring.
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        let (column, row) =
            (u32::try_from(pos.x.checked_add(1)?).ok()?, u32::try_from(pos.y.checked_add(1)?).ok()?);
        (column < self.width + 2 && row < self.height + 2).then(|| Cell(row * (self.width + 2) + column))
    }

    pub fn pos(&self, cell: Cell) -> Pos {
        Pos::new((cell.0 % (self.width + 2)) as i32 - 1, (cell.0 / (self.width + 2)) as i32 - 1)
    }

    /// Whether a cell is in the rectangle, and not in the ring.
    pub fn is_on_board(&self, cell: Cell) -> bool {
        let Pos { x, y } = self.pos(cell);
        (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y)
    }

    /// The cells of one of its rows.
    pub fn row(&self, y: usize) -> impl Iterator<Item = Cell> + use<> {
        let start = (y as u32 + 1) * (self.width + 2) + 1;
        (start..start + self.width).map(Cell)
    }

    /// The cells of the rectangle, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.width, self.height);
        (1..=height).flat_map(move |row| (1..=width).map(move |column| Cell(row * (width + 2) + column)))
    }

    /// What a step in a direction adds to a cell's number.
    #[inline]
    pub fn stride(&self, dir: Dir) -> isize {
        self.strides[dir as usize] as isize
    }

    /// The next cell, unless a thin wall or the end of the ring is in the way.
    #[inline]
    pub fn step(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        let open = self.barred[cell.index()] & (1 << dir as u8) == 0;
        open.then(|| Cell(cell.0.wrapping_add_signed(self.strides[dir as usize])))
    }

    fn bar(&mut self, pos: Pos, dir: Dir) {
        if let Some(cell) = self.cell(pos) {
            self.barred[cell.index()] |= 1 << dir as u8;
        }
    }
}
