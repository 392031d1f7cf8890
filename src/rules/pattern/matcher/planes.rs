//! Sets of cells as bits, and a record of which sets have gained or lost a cell.

use std::ops::Range;

use crate::rules::pattern::program::PlaneId;
use crate::world::Cell;

/// On a board of more words than this, a search is limited to where cells have changed.
const SMALL_BOARD: usize = 16;
/// How many changed cells are remembered for that.
const LOG_LENGTH: usize = 512;

/// A plane has gained a cell, or lost one.
#[derive(Clone, Copy, Debug)]
pub struct Event(u32);

impl Event {
    pub fn gain(plane: PlaneId) -> Self {
        Self(2 * plane)
    }

    pub fn loss(plane: PlaneId) -> Self {
        Self(2 * plane + 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Extent {
    count: u32,
    /// No word outside `first..=last` has a bit set.
    first: u32,
    last: u32,
}

#[derive(Debug, Default)]
pub struct Planes {
    /// How many words a plane has.
    words: usize,
    bits: Vec<u64>,
    extents: Vec<Extent>,
    events: Vec<Event>,
    /// By event: whether it is in `events`.
    is_queued: Vec<bool>,
    /// The latest cells to change in any plane, on a large board.
    log: Vec<Cell>,
    /// How many changes came before those of `log`.
    log_start: u64,
}

impl Planes {
    pub fn new(planes: usize, cells: usize) -> Self {
        let words = cells.div_ceil(64);
        Self {
            words,
            bits: vec![0; planes * words],
            extents: vec![Extent::default(); planes],
            is_queued: vec![false; 2 * planes],
            ..Self::default()
        }
    }

    #[inline]
    pub fn count(&self, plane: PlaneId) -> u32 {
        self.extents[plane as usize].count
    }

    /// Whether a plane has the cell with this number, which may be off the grid.
    #[inline]
    pub fn has(&self, plane: PlaneId, cell: isize) -> bool {
        self.word(plane, cell >> 6) >> (cell & 63) & 1 == 1
    }

    #[inline]
    pub fn word(&self, plane: PlaneId, index: isize) -> u64 {
        if (index as usize) < self.words {
            self.bits[plane as usize * self.words + index as usize]
        } else {
            0
        }
    }

    /// The 64 bits of a plane from a cell on.
    #[inline]
    pub fn window(&self, plane: PlaneId, cell: isize) -> u64 {
        let (low, high) = (self.word(plane, cell >> 6), self.word(plane, (cell >> 6) + 1));
        ((u128::from(high) << 64 | u128::from(low)) >> (cell & 63)) as u64
    }

    /// The words of a plane that may have bits set.
    #[inline]
    pub fn occupied_words(&self, plane: PlaneId) -> Range<isize> {
        let Extent { first, last, .. } = self.extents[plane as usize];
        first as isize..last as isize + 1
    }

    #[inline]
    pub fn insert(&mut self, plane: PlaneId, cell: Cell) {
        let (index, bit) = (cell.0 >> 6, 1 << (cell.0 & 63));
        let word = &mut self.bits[plane as usize * self.words + index as usize];
        if *word & bit == 0 {
            *word |= bit;
            let Extent { count, first, last } = &mut self.extents[plane as usize];
            (*first, *last) =
                if *count == 0 { (index, index) } else { (index.min(*first), index.max(*last)) };
            *count += 1;
            self.record(Event::gain(plane), cell);
        }
    }

    #[inline]
    pub fn remove(&mut self, plane: PlaneId, cell: Cell) {
        let (word, bit) =
            (&mut self.bits[plane as usize * self.words + (cell.index() >> 6)], 1 << (cell.0 & 63));
        if *word & bit != 0 {
            *word &= !bit;
            self.extents[plane as usize].count -= 1;
            self.record(Event::loss(plane), cell);
        }
    }

    #[inline]
    fn record(&mut self, event: Event, cell: Cell) {
        if !std::mem::replace(&mut self.is_queued[event.index()], true) {
            self.events.push(event);
        }
        if self.words > SMALL_BOARD {
            if self.log.len() == LOG_LENGTH {
                self.log.drain(..LOG_LENGTH / 2);
                self.log_start += LOG_LENGTH as u64 / 2;
            }
            self.log.push(cell);
        }
    }

    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        let event = self.events.pop()?;
        self.is_queued[event.index()] = false;
        Some(event)
    }

    /// A number to ask [`Self::changed_since`] with.
    #[inline]
    pub fn time(&self) -> u64 {
        self.log_start + self.log.len() as u64
    }

    /// The numbers between which all cells lie that have changed since a time, if that is known.
    #[inline]
    pub fn changed_since(&self, time: u64) -> Option<Range<isize>> {
        if self.words <= SMALL_BOARD {
            return None;
        }
        let cells = self.log.get(usize::try_from(time.checked_sub(self.log_start)?).ok()?..)?;
        Some(cells.iter().min()?.0 as isize..cells.iter().max()?.0 as isize + 1)
    }
}
