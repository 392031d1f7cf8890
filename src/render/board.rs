//! Draws a scene: the floor and its edge, the sprites, and the walls between cells.

use super::area::Area;
use super::canvas::Canvas;
use super::grid::Viewport;
use super::palette;
use super::tiles::{LookId, Tiles};
use crate::game::{Scene, Sprite};
use crate::rules::look::Rim;
use crate::world::{Dir, Pos, ThinWall};

/// How far a wall's shadow reaches, in hundredths of a cell.
const SHADOW_DEPTH: i32 = 12;
/// The line round the floor, in hundredths of a cell.
const RIM_WIDTH: i32 = 5;
/// Half of a thin wall, in hundredths of a cell.
const THIN_WALL_REACH: i32 = 6;
/// Below this side in pixels, shadows and chequers are only noise.
const SMALLEST_DETAILED: i32 = 6;

/// Draws as much as the canvas shows, but for the sprites that are left out.
pub fn draw(
    canvas: &mut Canvas,
    tiles: &mut Tiles,
    scene: &Scene,
    grid: Viewport,
    left_out: impl Fn(&Sprite) -> bool,
) {
    let cells =
        grid.cells_in(canvas.seen()).overlap(Area::new(0, 0, scene.width as i32, scene.height as i32));
    let is_shown = |sprite: &&Sprite| cells.contains((sprite.pos.x, sprite.pos.y)) && !left_out(sprite);
    let sprites: Vec<_> = scene.sprites.iter().filter(is_shown).collect();
    let looks = tiles.identify(sprites.iter().map(|sprite| &sprite.look));
    let mut board = Board { scene, grid, cells, walls: vec![None; (cells.width * cells.height) as usize] };
    for (sprite, &id) in sprites.iter().zip(&looks).filter(|(_, id)| id.is_wall) {
        if let Some(index) = board.index(sprite.pos) {
            board.walls[index] = Some(id);
        }
    }
    board.draw_ground(canvas);
    for (sprite, &id) in sprites.iter().zip(&looks) {
        let joins = Dir::ALL.map(|dir| id.is_wall && board.wall(sprite.pos.next(dir)) == Some(id));
        let cell = grid.cell(sprite.pos);
        canvas.stamp(tiles.stamp(id, &sprite.look, joins, grid.tile), cell.x, cell.y);
    }
    board.draw_thin_walls(canvas);
}

/// A scene, placed, with its walls looked up by cell.
struct Board<'a> {
    scene: &'a Scene,
    grid: Viewport,
    /// The columns and rows in sight.
    cells: Area,
    /// Row by row of those, the topmost wall.
    walls: Vec<Option<LookId>>,
}

impl Board<'_> {
    fn index(&self, Pos { x, y }: Pos) -> Option<usize> {
        let cells = self.cells;
        cells.contains((x, y)).then(|| ((y - cells.y) * cells.width + x - cells.x) as usize)
    }

    fn wall(&self, pos: Pos) -> Option<LookId> {
        self.walls[self.index(pos)?]
    }

    fn is_floor(&self, pos: Pos) -> bool {
        self.index(pos).is_some() && self.scene.floor[pos.y as usize * self.scene.width + pos.x as usize]
    }

    fn draw_ground(&self, canvas: &mut Canvas) {
        let rim = self.scene.rim.unwrap_or(Rim { color: palette::EDGE, dashed: false });
        let seen = self.cells;
        let cells = (seen.y..seen.bottom()).flat_map(|y| (seen.x..seen.right()).map(move |x| Pos::new(x, y)));
        let floor = cells.filter(|&pos| self.is_floor(pos));
        let is_edge = |pos: Pos| {
            self.wall(pos).is_none() && Dir::ALL.iter().any(|&side| !self.is_floor(pos.next(side)))
        };
        // On a board with no wall round it, the rim runs on past any block at the edge.
        let is_open = self.scene.rim.is_none() && !self.grid.overflows() && floor.clone().any(is_edge);
        for pos in floor {
            self.draw_floor(canvas, pos, is_open);
            if is_open || self.wall(pos).is_none() {
                for side in Dir::ALL.into_iter().filter(|&side| !self.is_floor(pos.next(side))) {
                    self.draw_rim(canvas, pos, side, rim);
                }
            }
        }
    }

    fn draw_floor(&self, canvas: &mut Canvas, pos: Pos, is_open: bool) {
        let is_detailed = self.grid.tile >= SMALLEST_DETAILED;
        let color = palette::FLOOR[usize::from(is_detailed && (pos.x + pos.y) % 2 == 1)];
        let mut cell = self.grid.cell(pos);
        if !is_open && self.wall(pos).is_some() {
            // The sky, and not floor, shows past the rounded corners of an outer wall.
            for side in Dir::ALL.into_iter().filter(|&side| !self.is_floor(pos.next(side))) {
                cell.cut(side, self.grid.tile / 4);
            }
        }
        canvas.fill(cell, color);
        if is_detailed && self.wall(pos).is_none() && self.wall(pos.next(Dir::Up)).is_some() {
            canvas.fill(
                cell.strip(Dir::Up, self.grid.share(SHADOW_DEPTH)),
                palette::mix(color, palette::SHADE, 0.3),
            );
        }
    }

    /// Draws the rim just outside one side of a cell.
    fn draw_rim(&self, canvas: &mut Canvas, pos: Pos, side: Dir, rim: Rim) {
        let width = self.grid.share(RIM_WIDTH);
        let cell = self.grid.cell(pos);
        let (dx, dy) = side.delta();
        let mut line = Area { x: cell.x + dx * width, y: cell.y + dy * width, ..cell }.strip(side, width);
        let along = side.turned(1);
        if rim.dashed && self.grid.tile >= SMALLEST_DETAILED {
            for end in [along, along.back()] {
                line.cut(end, self.grid.share(10));
                canvas.fill(line.cut(end, self.grid.share(30)), rim.color);
            }
            return;
        }
        canvas.fill(line, rim.color);
        // Each line closes the outer corner at its clockwise end.
        if !self.is_floor(pos.next(along)) && !self.is_floor(pos.next(along).next(side)) {
            canvas.fill(cell.inset(-width, -width).strip(side, width).strip(along, width), rim.color);
        }
    }

    fn draw_thin_walls(&self, canvas: &mut Canvas) {
        let reach = self.grid.share(THIN_WALL_REACH);
        // All the shadows come first, so that none falls on a wall.
        for (drop, color) in
            [(reach / 2, palette::mix(palette::THIN_WALL, palette::SHADE, 0.6)), (0, palette::THIN_WALL)]
        {
            for &ThinWall { pos, side } in &self.scene.thin_walls {
                let bar = self.grid.cell(pos).strip(side, 0).inset(-reach, -reach);
                canvas.fill_rounded(Area { y: bar.y + drop, ..bar }, reach, color);
            }
        }
    }
}
