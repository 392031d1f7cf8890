//! Kinds and traits, and sets of them.
//!
//! The first tags of a level have a bit each, so most levels need only bit operations. The later ones share the
//! remaining bits, and a set lists those that it has.

use std::borrow::Borrow;
use std::ops::{BitOr, BitOrAssign};
use std::sync::Arc;

/// How many tags have a bit of their own in a [`TagMask`].
const OWN_BITS: u16 = 48;
/// How many bits the other tags share.
const SHARED_BITS: u16 = u64::BITS as u16 - OWN_BITS;

/// One kind or trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(u16);

impl Tag {
    /// The kind of the one hidden thing whose fields are the level's variables.
    pub const LEVEL: Self = Self(0);
    /// Held by the cells that are not on the map.
    pub const OUTSIDE: Self = Self(1);
    /// Held by the cells that are.
    pub const FLOOR: Self = Self(2);
    /// Held by what nothing can move into.
    pub const SOLID: Self = Self(3);

    /// The tag that a [`super::Vocabulary`] gives its `index`th name.
    pub const fn nth(index: u16) -> Self {
        Self(index)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    fn has_own_bit(self) -> bool {
        self.0 < OWN_BITS
    }
}

/// A summary of a set of tags in one word. Sets that share a tag have masks that overlap, but so may others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TagMask(u64);

impl TagMask {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    const OWN: u64 = (1 << OWN_BITS) - 1;

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// Whether the sets behind two masks share a tag. `compare` is asked only if the masks cannot tell.
    #[inline]
    pub(super) fn meets(self, other: Self, compare: impl FnOnce() -> bool) -> bool {
        self.overlaps(other) && (self.0 & other.0 & Self::OWN != 0 || compare())
    }
}

impl From<Tag> for TagMask {
    #[inline]
    fn from(tag: Tag) -> Self {
        Self(1 << if tag.has_own_bit() { tag.0 } else { OWN_BITS + tag.0 % SHARED_BITS })
    }
}

impl BitOr for TagMask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A set of kinds and traits. Cloning one allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags {
    mask: TagMask,
    listed: Listed,
}

/// The tags of a set that have no bit of their own, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Listed {
    #[default]
    None,
    One(Tag),
    /// At least two.
    Many(Arc<Vec<Tag>>),
}

impl Listed {
    #[inline]
    fn as_slice(&self) -> &[Tag] {
        match self {
            Self::None => &[],
            Self::One(tag) => std::slice::from_ref(tag),
            Self::Many(tags) => tags,
        }
    }

    #[inline]
    fn has(&self, tag: Tag) -> bool {
        self.as_slice().binary_search(&tag).is_ok()
    }

    fn meets(&self, other: &Self) -> bool {
        let (few, many) =
            if self.as_slice().len() < other.as_slice().len() { (self, other) } else { (other, self) };
        few.as_slice().iter().any(|&tag| many.has(tag))
    }

    fn insert(&mut self, tag: Tag) {
        let Err(at) = self.as_slice().binary_search(&tag) else { return };
        match self {
            Self::None => *self = Self::One(tag),
            Self::One(other) => *self = Self::Many(Arc::new(vec![tag.min(*other), tag.max(*other)])),
            Self::Many(tags) => Arc::make_mut(tags).insert(at, tag),
        }
    }

    fn extend(&mut self, other: &Self) {
        if matches!(self, Self::None) {
            *self = other.clone();
            return;
        }
        for &tag in other.as_slice() {
            self.insert(tag);
        }
    }
}

impl Tags {
    pub const NONE: Self = Self { mask: TagMask::NONE, listed: Listed::None };

    #[inline]
    pub fn mask(&self) -> TagMask {
        self.mask
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.mask == TagMask::NONE
    }

    #[inline]
    pub fn has(&self, tag: Tag) -> bool {
        self.mask.meets(tag.into(), || self.listed.has(tag))
    }

    /// Whether the two sets share a tag.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.mask.meets(other.mask, || self.listed.meets(&other.listed))
    }

    pub fn without(&self, other: &Self) -> Self {
        let own = Self { mask: TagMask(self.mask.0 & !other.mask.0 & TagMask::OWN), listed: Listed::None };
        self.listed.as_slice().iter().filter(|&&tag| !other.has(tag)).fold(own, |kept, &tag| kept | tag)
    }

    /// The tags in order.
    #[inline]
    pub fn iter(&self) -> TagIter<&Self> {
        TagIter::new(self)
    }
}

/// Iterates over a set, which it borrows or owns.
pub struct TagIter<T> {
    tags: T,
    /// The tags with a bit of their own that are still to come.
    bits: u64,
    /// How many of the listed tags have come.
    done: usize,
}

impl<T: Borrow<Tags>> TagIter<T> {
    #[inline]
    fn new(tags: T) -> Self {
        Self { bits: tags.borrow().mask.0 & TagMask::OWN, done: 0, tags }
    }
}

impl<T: Borrow<Tags>> Iterator for TagIter<T> {
    type Item = Tag;

    #[inline]
    fn next(&mut self) -> Option<Tag> {
        if self.bits == 0 {
            self.done += 1;
            return self.tags.borrow().listed.as_slice().get(self.done - 1).copied();
        }
        let lowest = Tag(self.bits.trailing_zeros() as u16);
        self.bits &= self.bits - 1;
        Some(lowest)
    }
}

impl IntoIterator for Tags {
    type Item = Tag;
    type IntoIter = TagIter<Self>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        TagIter::new(self)
    }
}

impl From<Tag> for Tags {
    #[inline]
    fn from(tag: Tag) -> Self {
        Self { mask: tag.into(), listed: if tag.has_own_bit() { Listed::None } else { Listed::One(tag) } }
    }
}

impl From<&Self> for Tags {
    #[inline]
    fn from(tags: &Self) -> Self {
        tags.clone()
    }
}

impl BitOrAssign<Tag> for Tags {
    #[inline]
    fn bitor_assign(&mut self, tag: Tag) {
        self.mask = self.mask | tag.into();
        if !tag.has_own_bit() {
            self.listed.insert(tag);
        }
    }
}

impl BitOrAssign<&Self> for Tags {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.mask = self.mask | other.mask;
        if !matches!(other.listed, Listed::None) {
            self.listed.extend(&other.listed);
        }
    }
}

impl<T> BitOr<T> for Tags
where
    Self: BitOrAssign<T>,
{
    type Output = Self;

    #[inline]
    fn bitor(mut self, other: T) -> Self {
        self |= other;
        self
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;

    fn set_of<'a>(indexes: impl Iterator<Item = &'a u16>) -> Tags {
        indexes.fold(Tags::NONE, |tags, &index| tags | Tag(index))
    }

    fn indexes() -> impl Strategy<Value = BTreeSet<u16>> {
        btree_set(prop_oneof![40_u16..90, 4080_u16..4097], 0..8)
    }

    proptest! {
        #[test]
        fn sets_agree_with_the_standard_ones(a in indexes(), b in indexes()) {
            let (one, other) = (set_of(a.iter().rev()), set_of(b.iter()));
            prop_assert_eq!(one.clone() | &other, set_of(a.union(&b)));
            prop_assert_eq!(one.without(&other), set_of(a.difference(&b)));
            prop_assert_eq!(one.meets(&other), !a.is_disjoint(&b));
            prop_assert!(one.iter().map(|tag| tag.0).eq(a.iter().copied()));
            prop_assert!(b.iter().all(|&index| one.has(Tag(index)) == a.contains(&index)));
        }
    }
}
