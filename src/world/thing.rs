//! One thing on the board.

use super::{Cell, Fields, GOLDEN_RATIO, Tag, Tags, Vocabulary, bodies, scramble};

/// A thing's identity. It outlives the thing's removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(pub u32);

impl ThingId {
    /// The hidden thing whose fields are the level's variables.
    pub const LEVEL: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A box, a goal, a wall: whatever has a cell. Only the [`super::World`] changes it.
#[derive(Clone, Debug)]
pub struct Thing {
    pub kind: Tag,
    /// The thing's cell. `None` once it has been removed.
    pub cell: Option<Cell>,
    /// Its kind and all the traits that it has now.
    pub tags: Tags,
    pub fields: Fields,
    /// The oldest part of its body, unless it is alone.
    pub body: Option<ThingId>,
    pub(super) granted: Tags,
    /// The hash of its kind and fields.
    pub(super) digest: u64,
    /// The next thing in its cell.
    pub(super) next: Option<ThingId>,
    /// Its place in the list of its kind.
    pub(super) slot: u32,
    /// Where the journal last noted a move of it.
    pub(super) last_entry: u32,
    /// Whether the journal knows how it was at the start.
    pub(super) touched: bool,
}

impl Thing {
    pub(super) fn new(kind: Tag, fields: Fields, vocabulary: &Vocabulary) -> Self {
        Self {
            kind,
            cell: None,
            tags: vocabulary.tags_of(kind, &fields),
            digest: digest(kind, &fields),
            body: bodies::of(&fields),
            fields,
            granted: Tags::NONE,
            next: None,
            slot: 0,
            last_entry: u32::MAX,
            touched: false,
        }
    }

    /// The hash of its kind and fields.
    #[inline]
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// What it adds to the world's hash while it is in a cell.
    pub(super) fn hash_in(&self, cell: Cell) -> u64 {
        scramble(self.digest.wrapping_add(u64::from(cell.0).wrapping_mul(GOLDEN_RATIO)))
    }
}

pub(super) fn digest(kind: Tag, fields: &Fields) -> u64 {
    scramble(fields.digest() ^ kind.index() as u64)
}
