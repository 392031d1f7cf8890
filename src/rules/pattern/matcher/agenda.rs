//! Which variants are worth looking for.
//!
//! A variant that had no match can get one only when a plane that it tests changes. One that needs a plane which is empty
//! waits for that plane alone. So a rule that cannot match costs nothing.

use std::ops::Range;

use super::planes::{Event, Planes};
use crate::rules::pattern::program::{PlaneId, Program};

#[derive(Debug, Default)]
pub struct Agenda {
    /// For each 64 variants: those that may have a match, and those that wait for an empty plane.
    words: Vec<(u64, u64)>,
    /// By event: the variants to which it may give a match, as bits of the word with an index.
    watchers: Vec<Vec<(u32, u64)>>,
    /// By event: the variants that wait for it.
    waiting: Vec<Vec<u32>>,
}

impl Agenda {
    /// An agenda on which every variant is due.
    pub fn new(program: &Program) -> Self {
        let mut watchers = vec![Vec::<(u32, u64)>::new(); 2 * program.planes.len()];
        for (index, variant) in program.variants.iter().enumerate() {
            let (word, bit) = (index as u32 / 64, 1 << (index % 64));
            for (plane, is_gain) in variant.watched() {
                let event = if is_gain { Event::gain(plane) } else { Event::loss(plane) };
                match watchers[event.index()].last_mut() {
                    Some((last, bits)) if *last == word => *bits |= bit,
                    _ => watchers[event.index()].push((word, bit)),
                }
            }
        }
        let words = vec![(u64::MAX, 0); program.variants.len().div_ceil(64)];
        Self { words, waiting: vec![Vec::new(); watchers.len()], watchers }
    }

    /// The first of some variants that may have a match.
    #[inline]
    pub fn next(&mut self, planes: &mut Planes, variants: Range<usize>) -> Option<usize> {
        self.take_events(planes);
        let mut at = variants.start;
        while at < variants.end {
            let (due, waiting) = self.words[at / 64];
            match (due & !waiting) >> (at % 64) {
                0 => at = (at | 63) + 1,
                bits => return Some(at + bits.trailing_zeros() as usize).filter(|&next| next < variants.end),
            }
        }
        None
    }

    /// Whether one of some variants may have a match. They are given as bits of the word with an index.
    #[inline]
    pub fn has_any(&mut self, planes: &mut Planes, variants: &[(usize, u64)]) -> bool {
        self.take_events(planes);
        variants.iter().any(|&(word, bits)| self.words[word].0 & !self.words[word].1 & bits != 0)
    }

    #[inline]
    fn take_events(&mut self, planes: &mut Planes) {
        while let Some(event) = planes.next_event() {
            for &(word, bits) in &self.watchers[event.index()] {
                self.words[word as usize].0 |= bits;
            }
            while let Some(variant) = self.waiting[event.index()].pop() {
                self.words[variant as usize / 64].1 &= !(1 << (variant % 64));
            }
        }
    }

    /// Records that a variant has no match, or none that it would change.
    #[inline]
    pub fn dismiss(&mut self, variant: usize) {
        self.words[variant / 64].0 &= !(1 << (variant % 64));
    }

    /// Sets a variant aside for good.
    pub fn disable(&mut self, variant: usize) {
        self.words[variant / 64].1 |= 1 << (variant % 64);
    }

    /// Sets a variant aside until an empty plane gains a cell.
    #[inline]
    pub fn postpone(&mut self, variant: usize, plane: PlaneId) {
        self.words[variant / 64].1 |= 1 << (variant % 64);
        self.waiting[Event::gain(plane).index()].push(variant as u32);
    }
}
