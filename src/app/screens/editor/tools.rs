//! What the mouse, a finger and the cursor do on the board.

use std::collections::BTreeSet;

use super::brush;
use super::clip::Clip;
use super::draft::Draft;
use super::palette::Palette;
use super::selection::Selection;
use crate::controls::Tool;
use crate::level::drawing::{Region, line};
use crate::render::BoardPoint;
use crate::world::{Dir, Pos, ThinWall};

#[derive(Default)]
pub struct Tools {
    pub tool: Tool,
    pub palette: Palette,
    pub cursor: Pos,
    pub selection: Option<Selection>,
    pub clip: Clip,
    /// The cells that suggestions leave as they are.
    pub locked: BTreeSet<Pos>,
    stroke: Option<Stroke>,
}

/// A press that has not been let go.
#[derive(Clone, Copy)]
struct Stroke {
    kind: StrokeKind,
    from: Pos,
    /// It takes away, where the tool adds.
    erases: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StrokeKind {
    Of(Tool),
    /// Moves the selection, whose corner began here.
    Carry(Pos),
    /// Draws thin walls along one line of the grid, from this one.
    Fence(ThinWall),
}

impl Tools {
    pub fn has_open_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    /// The selection, or else the cell of the cursor.
    pub fn region(&self) -> Region {
        self.selection
            .as_ref()
            .map_or(Region::between(self.cursor, self.cursor), |selection| selection.region)
    }

    /// Drops what a smaller board has no room for.
    pub fn keep_within(&mut self, bounds: Region) {
        self.cursor = bounds.nearest(self.cursor);
        self.selection.take_if(|selection| !bounds.contains(selection.region.last()));
        self.locked.retain(|&pos| bounds.contains(pos));
    }

    /// Begins a stroke. With `erases`, which is the right button, it takes away.
    pub fn press(&mut self, at: BoardPoint, erases: bool, draft: &mut Draft) {
        let from = draft.drawing.bounds().nearest(cell_at(at));
        let wall = ThinWall { pos: from, side: nearest_side(at) };
        let held =
            self.selection.as_ref().map(|selection| selection.region).filter(|region| region.contains(from));
        let (kind, erases) = match (self.tool, held) {
            (Tool::ThinWall, _) => (StrokeKind::Fence(wall), erases || draft.drawing.has_thin_wall(wall)),
            (Tool::Lock, _) => (StrokeKind::Of(Tool::Lock), erases || self.locked.contains(&from)),
            (Tool::Select | Tool::Pick | Tool::Cell, _) if erases => (StrokeKind::Of(Tool::Erase), true),
            (Tool::Select, Some(region)) => (StrokeKind::Carry(region.corner), false),
            (tool, _) => (StrokeKind::Of(tool), erases || tool == Tool::Erase),
        };
        (self.stroke, self.cursor) = (Some(Stroke { kind, from, erases }), from);
        if kind == StrokeKind::Of(Tool::Fill) {
            let (cells, pile) = (draft.drawing.flood(from), if erases { &[] } else { self.palette.pile() });
            brush::paint(draft, cells.into_iter().chain([from]), pile);
        }
        self.stroke_to(from, draft);
    }

    /// Takes a stroke on, and says whether it has reached another cell.
    pub fn drag(&mut self, at: BoardPoint, draft: &mut Draft) -> bool {
        let to = draft.drawing.bounds().nearest(cell_at(at));
        let is_new = self.stroke.is_some() && to != self.cursor;
        if is_new {
            self.stroke_to(to, draft);
        }
        is_new
    }

    fn stroke_to(&mut self, to: Pos, draft: &mut Draft) {
        let Some(Stroke { kind, from, erases }) = self.stroke else { return };
        let (last, pile) =
            (std::mem::replace(&mut self.cursor, to), if erases { &[] } else { self.palette.pile() });
        if matches!(kind, StrokeKind::Of(Tool::Line | Tool::Rectangle) | StrokeKind::Fence(_)) {
            draft.revert();
        }
        match kind {
            StrokeKind::Of(Tool::Paint | Tool::Erase) => brush::paint(draft, line(last, to), pile),
            StrokeKind::Of(Tool::Line) => brush::paint(draft, line(from, to), pile),
            StrokeKind::Of(Tool::Rectangle) => brush::paint(draft, Region::between(from, to).outline(), pile),
            StrokeKind::Of(Tool::Pick) => self.palette.choose(draft.drawing.pile(to)),
            StrokeKind::Of(Tool::Select) => {
                self.selection = (to != from).then(|| Selection::new(Region::between(from, to)))
            }
            StrokeKind::Of(Tool::Lock) if erases => {
                for pos in line(last, to) {
                    self.locked.remove(&pos);
                }
            }
            StrokeKind::Of(Tool::Lock) => self.locked.extend(line(last, to)),
            StrokeKind::Of(Tool::Fill | Tool::Cell | Tool::ThinWall) => {}
            StrokeKind::Carry(corner) => {
                let corner = Pos::new(corner.x + to.x - from.x, corner.y + to.y - from.y);
                if let Some(selection) = &mut self.selection {
                    selection.move_to(corner, &mut draft.drawing);
                }
            }
            StrokeKind::Fence(ThinWall { side, .. }) => {
                let end = if matches!(side, Dir::Up | Dir::Down) {
                    Pos::new(to.x, from.y)
                } else {
                    Pos::new(from.x, to.y)
                };
                for pos in line(from, end) {
                    draft.drawing.set_thin_wall(ThinWall { pos, side }, !erases);
                }
            }
        }
    }

    /// Ends a stroke, and says with which tool it was made.
    pub fn release(&mut self) -> Option<Tool> {
        let StrokeKind::Of(tool) = self.stroke.take()?.kind else { return None };
        if tool == Tool::Pick {
            self.tool = Tool::Paint;
        }
        Some(tool)
    }

    /// Takes a stroke back, and says whether there was one.
    pub fn cancel(&mut self, draft: &mut Draft) -> bool {
        let stroke = self.stroke.take();
        if let (Some(Stroke { kind: StrokeKind::Carry(corner), .. }), Some(selection)) =
            (stroke, &mut self.selection)
        {
            selection.region.corner = corner;
        }
        draft.revert();
        stroke.is_some()
    }

    /// Moves the cursor, and with it any stroke.
    pub fn go(&mut self, dir: Dir, draft: &mut Draft) {
        let to = draft.drawing.bounds().nearest(self.cursor.next(dir));
        self.stroke_to(to, draft);
        self.cursor = to;
    }

    /// Stretches the selection by a step of the cursor, or with that tool sets a thin wall beside it.
    pub fn extend(&mut self, dir: Dir, draft: &mut Draft) {
        if self.tool == Tool::ThinWall {
            let wall = ThinWall { pos: self.cursor, side: dir };
            return draft.drawing.set_thin_wall(wall, !draft.drawing.has_thin_wall(wall));
        }
        let (first, last) = (self.region().corner, self.region().last());
        let far = |at, first, last| if at == first { last } else { first };
        let anchor = Pos::new(far(self.cursor.x, first.x, last.x), far(self.cursor.y, first.y, last.y));
        self.go(dir, draft);
        self.selection = Some(Selection::new(Region::between(anchor, self.cursor)));
    }
}

fn cell_at((x, y): BoardPoint) -> Pos {
    Pos::new(x.floor() as i32, y.floor() as i32)
}

fn nearest_side((x, y): BoardPoint) -> Dir {
    let (across, down) = (x.rem_euclid(1.0) - 0.5, y.rem_euclid(1.0) - 0.5);
    match (across.abs() >= down.abs(), across >= 0.0, down >= 0.0) {
        (true, true, _) => Dir::Right,
        (true, false, _) => Dir::Left,
        (false, _, true) => Dir::Down,
        (false, _, false) => Dir::Up,
    }
}
