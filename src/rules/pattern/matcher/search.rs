//! Finds where a bracket matches.

use std::ops::Range;

use super::board::Board;
use crate::rules::pattern::parser::MAX_ELLIPSES;
use crate::rules::pattern::program::{ON_MAP, Segment, Spot, Test};
use crate::world::{Cell, Dir};

/// The work after which a search across ellipses gives up, before its matches fill the memory.
const MAX_WORK: usize = 1 << 24;
/// What such a search is charged, which is more than any turn's budget.
const OVERSPENT: usize = 1 << 30;

/// The first cell of each segment of a bracket.
pub type Match = [Cell; MAX_ELLIPSES + 1];

/// Looks at a board along one direction.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    board: &'a Board,
    dir: Dir,
    stride: isize,
}

/// The cell of a spot, given the match of each bracket.
#[inline]
pub fn locate(spot: Spot, matches: &[Match], stride: isize) -> Cell {
    Cell((matches[spot.bracket][spot.segment].0 as isize + spot.offset as isize * stride) as u32)
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(board: &'a Board, dir: Dir) -> Self {
        Self { board, dir, stride: board.grid.stride(dir) }
    }

    /// Appends a bracket's matches: row by row if it is read sideways, and else column by column. Only those that touch
    /// `within` need be found. Returns the work that it took.
    #[inline]
    pub fn find(self, bracket: &[Segment], within: Option<Range<isize>>, found: &mut Vec<Match>) -> usize {
        let first = found.len();
        let mut work = self.find_segment(&bracket[0], within, found);
        if found.len() > first + 1 && matches!(self.dir, Dir::Up | Dir::Down) {
            let row = self.stride.unsigned_abs() as u32;
            found[first..]
                .sort_unstable_by_key(|cells| u64::from(cells[0].0 % row) << 32 | u64::from(cells[0].0));
        }
        if bracket.len() > 1 {
            let starts = first..found.len();
            for at in starts.clone() {
                work += self.extend(bracket, found[at], 1, found);
                if work > MAX_WORK {
                    return OVERSPENT;
                }
            }
            found.drain(starts);
        }
        work + found.len() - first
    }

    /// Tests 64 places at once, and only where the rarest of the segment's planes has cells.
    #[inline]
    fn find_segment(self, segment: &Segment, within: Option<Range<isize>>, found: &mut Vec<Match>) -> usize {
        let planes = &self.board.planes;
        let Some(&rarest) = segment.present.iter().min_by_key(|test| planes.count(test.plane)) else {
            return 0;
        };
        let mut words = planes.occupied_words(rarest.plane);
        if let Some(cells) = within {
            let reach = (segment.length as isize - 1) * self.stride.abs();
            words =
                words.start.max((cells.start - reach) >> 6)..words.end.min(((cells.end + reach) >> 6) + 1);
        }
        for word in words.clone() {
            let mut bits = planes.word(rarest.plane, word);
            let start = 64 * word - rarest.offset as isize * self.stride;
            let window = |test: &Test| planes.window(test.plane, start + test.offset as isize * self.stride);
            for test in &segment.present {
                if bits == 0 {
                    break;
                }
                bits &= window(test);
            }
            for test in &segment.absent {
                if bits == 0 {
                    break;
                }
                bits &= !window(test);
            }
            while bits != 0 {
                let cell = Cell((start + bits.trailing_zeros() as isize) as u32);
                if !self.board.has_barriers || self.last_cell(segment, cell).is_some() {
                    found.push([cell; _]);
                }
                bits &= bits - 1;
            }
        }
        words.len()
    }

    /// Appends each way to match the segments from `next` on, the shortest gaps first. Returns the work that it took.
    fn extend(self, bracket: &[Segment], mut cells: Match, next: usize, found: &mut Vec<Match>) -> usize {
        let Some(segment) = bracket.get(next) else {
            found.push(cells);
            return 0;
        };
        let step = |cell| self.board.grid.step(cell, self.dir);
        let (mut candidate, mut work) =
            (self.last_cell(&bracket[next - 1], cells[next - 1]).and_then(step), 0);
        while let Some(cell) = candidate {
            if self.passes(segment, cell) && self.last_cell(segment, cell).is_some() {
                cells[next] = cell;
                work += self.extend(bracket, cells, next + 1, found);
            }
            candidate = step(cell).filter(|_| self.board.planes.has(ON_MAP, cell.0 as isize));
            work += 1;
        }
        work
    }

    /// The last cell of a segment, unless a thin wall or the grid's edge is in the way.
    fn last_cell(self, segment: &Segment, first: Cell) -> Option<Cell> {
        (1..segment.length).try_fold(first, |cell, _| self.board.grid.step(cell, self.dir))
    }

    #[inline]
    fn passes(self, segment: &Segment, first: Cell) -> bool {
        let has = |test: &Test| {
            self.board.planes.has(test.plane, first.0 as isize + test.offset as isize * self.stride)
        };
        segment.present.iter().all(has) && !segment.absent.iter().any(has)
    }

    /// Whether what has been found still matches.
    #[inline]
    pub fn holds(self, brackets: &[Vec<Segment>], matches: &[Match]) -> bool {
        let mut pairs = brackets.iter().zip(matches);
        pairs.all(|(segments, cells)| {
            segments.iter().zip(cells).all(|(segment, &cell)| self.passes(segment, cell))
        })
    }
}
