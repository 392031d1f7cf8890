//! Applies a variant's edits to one match.

use super::board::{Board, Entry, Occupant};
use super::client::Client;
use super::profiles::{ProfileId, VACANT};
use super::random::Random;
use super::search::{Match, locate};
use crate::rules::pattern::program::{Edit, Operation, PlaneId, Program, Source, Variant, WishChange};
use crate::rules::pattern::syntax::Wish;
use crate::world::{Cell, Dir, Height, Tag};

/// The buffers of a rewrite, kept from one to the next.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The cell and occupant of each of the variant's bindings.
    pub bound: Vec<(Cell, Occupant)>,
    /// The things that have been taken out of cells, and the new ones that have been put in.
    taken: Vec<Occupant>,
    added: Vec<(Cell, ProfileId)>,
}

pub struct Rewrite<'a, C> {
    pub program: &'a Program,
    pub variant: &'a Variant,
    pub matches: &'a [Match],
    pub board: &'a mut Board,
    pub scratch: &'a mut Scratch,
    pub random: &'a mut Random,
    pub client: &'a C,
}

impl<C: Client> Rewrite<'_, C> {
    /// Looks up what the variant's bindings match.
    #[inline]
    pub fn bind(&mut self) {
        self.scratch.bound.clear();
        for &(spot, plane) in &self.variant.bindings {
            let cell = locate(spot, self.matches, self.board.grid.stride(self.variant.dir));
            let occupant =
                self.pick(cell, plane).map_or(Occupant::NONE, |at| self.board.at(cell)[at].occupant);
            self.scratch.bound.push((cell, occupant));
        }
    }

    /// Makes the edits, after [`Self::bind`], and says whether they changed anything. It makes none if two solid things would
    /// share a cell.
    #[inline]
    pub fn apply(&mut self) -> bool {
        let (variant, stride) = (self.variant, self.board.grid.stride(self.variant.dir));
        let matches = self.matches;
        let cell_of = |edit: &Edit| locate(edit.spot, matches, stride);
        if variant.needs_room && !variant.edits.iter().all(|edit| self.has_room(edit, cell_of(edit))) {
            return false;
        }
        let mut changed = false;
        for edit in &variant.edits {
            changed |= self.edit(edit, cell_of(edit));
        }
        if !self.scratch.taken.is_empty() {
            self.carry_over();
        }
        self.scratch.added.clear();
        changed
    }

    #[inline]
    fn edit(&mut self, edit: &Edit, cell: Cell) -> bool {
        let (mut changed, mut left_wish, taken) = (false, Wish::Stationary, self.scratch.taken.len());
        for operation in &edit.operations {
            match *operation {
                Operation::ClearLayer(layer) => {
                    let at = self.board.layer_entry(cell, layer);
                    changed |= self.replace(cell, at, VACANT)
                        | self.steer(cell, at, WishChange::Set(Wish::Stationary));
                }
                Operation::Take { plane, leaves_wish } => {
                    let Some(at) = self.pick(cell, plane).filter(|&at| self.is_removable(edit, cell, at))
                    else {
                        continue;
                    };
                    if leaves_wish && self.solid_at(&self.board.at(cell)[at]).is_some() {
                        left_wish = self.board.at(cell)[at].wish;
                    }
                    changed |= self.replace(cell, at, VACANT);
                    self.board.set_wish(cell, at, Wish::Stationary);
                }
                Operation::Erase(plane) => {
                    for at in 0..self.board.at(cell).len() {
                        if self.board.is_in(&self.board.at(cell)[at], plane)
                            && self.is_removable(edit, cell, at)
                        {
                            changed |= self.replace(cell, at, VACANT);
                        }
                    }
                }
                Operation::Put(ref source, wish) => changed |= self.put(cell, source, wish, left_wish),
                Operation::SteerLayer(layer, wish) => {
                    let at = self.board.layer_entry(cell, layer);
                    changed |= self.steer(cell, at, wish);
                }
                Operation::Steer(plane, wish) => {
                    let at =
                        self.pick(cell, plane).filter(|&at| self.kind(&self.board.at(cell)[at]).is_some());
                    changed |= at.is_some_and(|at| self.steer(cell, at, wish));
                }
            }
        }
        if self.scratch.taken.len() > taken {
            self.board.tidy(cell);
        }
        changed
    }

    fn put(&mut self, cell: Cell, source: &Source, wish: WishChange, left_wish: Wish) -> bool {
        let kind = match source {
            Source::Kind(kind) => Some(*kind),
            Source::Like(binding) => self.board.profiles[self.scratch.bound[*binding].1.profile].kind,
            Source::Random(kinds) => Some(kinds[self.random.below(kinds.len(), self.client)]),
        };
        let Some(kind) = kind else { return false };
        let profile = self.profile_of(kind);
        let at = match self.board.profiles[profile].layer {
            Some(layer) => self.board.layer_entry(cell, layer),
            None => self.pick_among(cell, |it| self.kind(it) == Some(kind)).unwrap_or_else(|| {
                let at = self.board.add_vacant(cell, None);
                if self.board.profiles[profile].solid_at.is_some() {
                    self.board.set_wish(cell, at, left_wish);
                }
                at
            }),
        };
        let is_new = self.kind(&self.board.at(cell)[at]) != Some(kind);
        (is_new && self.replace(cell, at, profile)) | self.steer(cell, at, wish)
    }

    /// Puts a new thing, or none, in the place of an entry's. Says whether that is a change.
    #[inline]
    fn replace(&mut self, cell: Cell, at: usize, profile: ProfileId) -> bool {
        let old = self.board.replace(cell, at, Occupant::new(profile, None));
        if old.profile != VACANT {
            self.scratch.taken.push(old);
        }
        if profile != VACANT {
            self.scratch.added.push((cell, profile));
        }
        self.board.edited.add(cell);
        old.profile != profile
    }

    #[inline]
    fn steer(&mut self, cell: Cell, at: usize, change: WishChange) -> bool {
        let wish = match change {
            WishChange::Keep => return false,
            WishChange::Drop => return self.board.set_wish(cell, at, Wish::Stationary),
            WishChange::Set(wish) => wish,
            WishChange::RandomDir => Wish::Go(Dir::ALL[self.random.below(4, self.client)]),
        };
        if self.program.rules[self.variant.rule].is_rigid {
            self.board.entries[cell.index()][at].rigid_group.get_or_insert(self.variant.group as u32);
            self.board.marked.add(cell);
        }
        self.board.set_wish(cell, at, wish)
    }

    /// Makes each new thing the one of its kind that the rule has taken from another cell, if there is one.
    fn carry_over(&mut self) {
        let (board, Scratch { taken, added, .. }) = (&mut *self.board, &mut *self.scratch);
        for &(cell, profile) in added.iter() {
            let kind = board.profiles[profile].kind;
            let is_new = |entry: &Entry| entry.occupant.profile == profile && entry.occupant.thing.is_none();
            if let Some(source) = taken.iter().position(|old| board.profiles[old.profile].kind == kind)
                && let Some(at) = board.at(cell).iter().position(is_new)
            {
                board.replace(cell, at, Occupant { step: None, ..taken.remove(source) });
            }
        }
        board.removed.extend(taken.drain(..).filter_map(|old| old.thing));
    }

    /// Whether each solid thing that an edit puts down would be the only one in its cell.
    fn has_room(&mut self, edit: &Edit, cell: Cell) -> bool {
        let mut last: Option<Height> = None;
        for operation in &edit.operations {
            let Operation::Put(source, _) = operation else { continue };
            let height = match source {
                Source::Kind(kind) => self.height_of(*kind),
                Source::Like(binding) => self.board.profiles[self.scratch.bound[*binding].1.profile].solid_at,
                Source::Random(kinds) => kinds.iter().find_map(|&kind| self.height_of(kind)),
            };
            let Some(height) = height else { continue };
            let is_in_the_way = |(at, entry): (usize, &Entry)| {
                self.solid_at(entry).is_some_and(|own| own.meets(height)) && !self.is_removed(edit, cell, at)
            };
            if self.board.at(cell).iter().enumerate().any(is_in_the_way)
                || last.is_some_and(|it| it.meets(height))
            {
                return false;
            }
            last = Some(height);
        }
        true
    }

    /// Whether an edit takes an entry's thing away, or names its kind on the right side in the place of a trait on the left.
    fn is_removed(&self, edit: &Edit, cell: Cell, at: usize) -> bool {
        edit.operations.iter().any(|operation| match *operation {
            Operation::Take { plane, .. } => self.pick(cell, plane) == Some(at),
            Operation::Erase(plane) => self.board.is_in(&self.board.at(cell)[at], plane),
            _ => false,
        }) && self.kind(&self.board.at(cell)[at]).is_some()
    }

    #[inline]
    fn is_removable(&self, edit: &Edit, cell: Cell, at: usize) -> bool {
        self.kind(&self.board.at(cell)[at]).is_some_and(|kind| !edit.spared.contains(&kind))
    }

    /// The entry of a cell that a plane stands for: the one with the lowest kind, and of those the oldest.
    #[inline]
    fn pick(&self, cell: Cell, plane: PlaneId) -> Option<usize> {
        self.pick_among(cell, |entry| self.board.is_in(entry, plane))
    }

    #[inline]
    fn pick_among(&self, cell: Cell, is_wanted: impl Fn(&Entry) -> bool) -> Option<usize> {
        let entries = self.board.at(cell);
        let rank = |entry: &Entry| (self.kind(entry).is_none(), self.kind(entry), entry.occupant.thing);
        let mut best: Option<usize> = None;
        for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| is_wanted(entry)) {
            let rival = best.map(|best| &entries[best]);
            if let Some(rival) = rival.filter(|rival| self.kind(rival) == self.kind(entry))
                && let (Some(one), Some(other)) = (rival.occupant.thing, entry.occupant.thing)
            {
                self.client.report_compared(one, other);
            }
            if rival.is_none_or(|rival| rank(entry) < rank(rival)) {
                best = Some(at);
            }
        }
        best
    }

    #[inline]
    fn kind(&self, entry: &Entry) -> Option<Tag> {
        self.board.profiles[entry.occupant.profile].kind
    }

    fn solid_at(&self, entry: &Entry) -> Option<Height> {
        self.board.profiles[entry.occupant.profile].solid_at
    }

    /// The height of a new thing of a kind, if it is solid.
    fn height_of(&mut self, kind: Tag) -> Option<Height> {
        let profile = self.profile_of(kind);
        self.board.profiles[profile].solid_at
    }

    #[inline]
    fn profile_of(&mut self, kind: Tag) -> ProfileId {
        self.board.profiles.of_kind(kind).unwrap_or_else(|| {
            let vocabulary = &self.client.world().borrow().vocabulary;
            self.board.profiles.learn_kind(kind, self.client.fields_of(kind), self.program, vocabulary)
        })
    }
}
