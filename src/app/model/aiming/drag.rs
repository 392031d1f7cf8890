//! A drag that is played while it goes on, as one undo step.

use crate::render::BoardPoint;
use crate::rules::DragGesture;
use crate::world::{Dir, Pos};

/// How far the pointer leads a piece before the piece follows, in cells. Past a half, a tremor moves nothing.
const LEAD: f32 = 0.6;

pub struct Drag {
    pub kind: DragKind,
    /// It has been far enough to ask for a step.
    pub has_travelled: bool,
    /// It has an undo step, which its further moves join.
    pub has_played: bool,
    /// A mod has failed, the piece has got away, or a flick has made its step.
    pub is_over: bool,
}

pub enum DragKind {
    Line(Line),
    /// The selected piece is held by a point this far from its cell, and was last asked to go to `aim`.
    Piece {
        grip: BoardPoint,
        aim: Pos,
    },
    /// The keyboard's cursor crosses cells.
    Cursor,
}

impl Drag {
    pub fn new(kind: DragKind) -> Self {
        Self { kind, has_travelled: false, has_played: false, is_over: false }
    }

    pub fn holds_piece(&self) -> bool {
        matches!(self.kind, DragKind::Piece { .. })
    }

    /// Takes in where the pointer holds the piece now, and gives the cell to lead it to if that is a new one.
    pub fn aim_at(&mut self, (x, y): BoardPoint) -> Option<Pos> {
        let DragKind::Piece { grip, aim } = &mut self.kind else { return None };
        let near =
            |aim: i32, led: f32| if (led - aim as f32).abs() > LEAD { led.round() as i32 } else { aim };
        let new = Pos::new(near(aim.x, x - grip.0), near(aim.y, y - grip.1));
        (std::mem::replace(aim, new) != new).then_some(new)
    }
}

/// A drag across cells, for the rules' `drag` hooks.
#[derive(Clone, Copy)]
pub struct Line {
    pub gesture: DragGesture,
    /// Where the pointer was last.
    pub last: BoardPoint,
    /// The cell that a trace or a flick goes on from.
    pub head: Pos,
}

impl Line {
    pub fn new(gesture: DragGesture, start: BoardPoint) -> Self {
        Self { gesture, last: start, head: cell_of(start) }
    }

    /// The way that the pointer has mostly gone, once it has left the head's cell on that side.
    pub fn first_direction(&self, to: BoardPoint) -> Option<Dir> {
        let (dx, dy) = (to.0 - self.last.0, to.1 - self.last.1);
        let (across, down) = (cell_of(to).x - self.head.x, cell_of(to).y - self.head.y);
        let step = if dx.abs() >= dy.abs() { (across.signum(), 0) } else { (0, down.signum()) };
        Dir::ALL.into_iter().find(|dir| dir.delta() == step)
    }
}

/// The directions that bring one cell nearer to another, the longer way first.
pub fn directions_towards(from: Pos, to: Pos) -> Vec<Dir> {
    let gain = |dir: &Dir| dir.delta().0 * (to.x - from.x) + dir.delta().1 * (to.y - from.y);
    let mut directions: Vec<_> = Dir::ALL.into_iter().filter(|dir| gain(dir) > 0).collect();
    directions.sort_by_key(|dir| -gain(dir));
    directions
}

pub fn cell_of((x, y): BoardPoint) -> Pos {
    Pos::new(x.floor() as i32, y.floor() as i32)
}

/// The steps from cell to cell along a straight line.
pub fn crossings(from: BoardPoint, to: BoardPoint) -> Vec<(Pos, Dir)> {
    let [mut cell, last] = [from, to].map(cell_of);
    // The share of the line that comes before it leaves a column or a row.
    let share = |at: i32, last: i32, from: f32, to: f32| match at == last {
        true => f32::INFINITY,
        false => ((at + i32::from(last > at)) as f32 - from) / (to - from),
    };
    let mut steps = Vec::new();
    while cell != last {
        let dir = match share(cell.x, last.x, from.0, to.0) <= share(cell.y, last.y, from.1, to.1) {
            true if last.x > cell.x => Dir::Right,
            true => Dir::Left,
            false if last.y > cell.y => Dir::Down,
            false => Dir::Up,
        };
        steps.push((cell, dir));
        cell = cell.next(dir);
    }
    steps
}
