//! A drag that is played while it goes on, as one undo step.

use super::game_input::GameInput;
use crate::level::moves::Input;
use crate::render::BoardPoint;
use crate::world::{Dir, Pos};

/// How far the pointer leads a piece before the piece follows, in cells. Past a half, a tremor moves nothing.
const LEAD: f32 = 0.6;

pub struct Drag {
    kind: Kind,
    /// It has been far enough to ask for a step.
    has_travelled: bool,
    /// It has an undo step, which its further moves join.
    has_played: bool,
    /// A mod has failed, or the piece has got away.
    is_over: bool,
}

enum Kind {
    /// The pointer crosses cells, for the rules' `drag` hooks, and was last here.
    Line(BoardPoint),
    /// The selected piece is held by a point this far from its cell, and was last asked to go to `aim`.
    Piece { grip: BoardPoint, aim: Pos },
    /// The keyboard's cursor crosses cells.
    Cursor,
}

impl Drag {
    pub fn line(from: BoardPoint) -> Self {
        Self::new(Kind::Line(from))
    }

    /// Of the selected piece, which is in a cell and held at a point.
    pub fn piece(cell: Pos, (x, y): BoardPoint) -> Self {
        Self::new(Kind::Piece { grip: (x - cell.x as f32, y - cell.y as f32), aim: cell })
    }

    /// The keyboard's drag that is under way, or else a new one.
    pub fn of_cursor(earlier: Option<Self>) -> Self {
        earlier.filter(Self::is_by_cursor).unwrap_or(Self::new(Kind::Cursor))
    }

    fn new(kind: Kind) -> Self {
        Self { kind, has_travelled: false, has_played: false, is_over: false }
    }

    pub fn is_by_cursor(&self) -> bool {
        matches!(self.kind, Kind::Cursor)
    }

    pub fn holds_piece(&self) -> bool {
        matches!(self.kind, Kind::Piece { .. })
    }

    pub fn has_travelled(&self) -> bool {
        self.has_travelled
    }

    /// Catches up with the pointer, and says whether it asked for any step.
    pub fn follow(&mut self, to: BoardPoint, to_game: &mut GameInput) -> bool {
        match &mut self.kind {
            Kind::Line(last) => {
                let steps = crossings(std::mem::replace(last, to), to);
                steps.iter().for_each(|&(from, dir)| self.step(from, dir, to_game));
                !steps.is_empty()
            }
            Kind::Piece { grip, aim } => {
                let near = |aim: i32, led: f32| {
                    if (led - aim as f32).abs() > LEAD { led.round() as i32 } else { aim }
                };
                let new = Pos::new(near(aim.x, to.0 - grip.0), near(aim.y, to.1 - grip.1));
                let is_new = std::mem::replace(aim, new) != new;
                if is_new {
                    self.lead(new, to_game);
                }
                is_new
            }
            Kind::Cursor => false,
        }
    }

    /// Drags from a cell into the one beside it.
    pub fn step(&mut self, from: Pos, dir: Dir, to_game: &mut GameInput) {
        if let (Ok(x), Ok(y)) = (from.x.try_into(), from.y.try_into()) {
            self.play(Input::Drag { x, y, dir }, to_game);
        }
    }

    /// Moves the piece towards a cell for as long as a step brings it nearer, the longer way first.
    fn lead(&mut self, aim: Pos, to_game: &mut GameInput) {
        let place = |to_game: &GameInput| to_game.session.game()?.pieces().focus();
        while let Some(from) = place(to_game) {
            let gain = |dir: &Dir| dir.delta().0 * (aim.x - from.x) + dir.delta().1 * (aim.y - from.y);
            let mut ways: Vec<_> = Dir::ALL.into_iter().filter(|dir| gain(dir) > 0).collect();
            ways.sort_by_key(|dir| -gain(dir));
            let Some(dir) = ways.into_iter().find(|&dir| self.play(Input::Go(dir), to_game)) else { return };
            // One that slid or fell would otherwise swing to and fro about the pointer.
            self.is_over |= place(to_game) != Some(from.next(dir));
        }
    }

    fn play(&mut self, input: Input, to_game: &mut GameInput) -> bool {
        if self.is_over {
            return false;
        }
        let changed = if self.has_played { to_game.play_joined(input) } else { to_game.play(input) };
        self.has_travelled = true;
        self.has_played |= changed;
        self.is_over = to_game.session.play().has_turn_failed() || to_game.session.is_won();
        changed
    }
}

/// The steps from cell to cell along a straight line.
fn crossings(from: BoardPoint, to: BoardPoint) -> Vec<(Pos, Dir)> {
    let [mut cell, last] = [from, to].map(|(x, y)| Pos::new(x.floor() as i32, y.floor() as i32));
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
