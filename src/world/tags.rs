//! Kinds and traits, as bits.

use std::ops::{BitOr, BitOrAssign};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Fields, Height, Value};

/// How many kinds and traits one level's rules can have between them.
pub const MAX_TAGS: usize = u128::BITS as usize;

/// One kind or trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(u8);

impl Tag {
    /// The kind of the one hidden thing whose fields are the level's variables.
    pub const LEVEL: Self = Self(0);
    /// Held by the cells that are not on the map.
    pub const OUTSIDE: Self = Self(1);
    /// Held by the cells that are.
    pub const FLOOR: Self = Self(2);
    /// Held by what nothing can move into.
    pub const SOLID: Self = Self(3);

    /// The tag that a [`Vocabulary`] gives its `index`th name.
    pub const fn nth(index: u8) -> Self {
        Self(index)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of kinds and traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags(u128);

impl Tags {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    pub fn has(self, tag: Tag) -> bool {
        self.meets(tag.into())
    }

    /// Whether the two sets share a tag.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Tag> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| Tag(rest.trailing_zeros() as u8));
            rest &= rest.wrapping_sub(1);
            lowest
        })
    }
}

impl From<Tag> for Tags {
    fn from(tag: Tag) -> Self {
        Self(1 << tag.0)
    }
}

impl<T: Into<Tags>> BitOr<T> for Tags {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Tags>> BitOrAssign<T> for Tags {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

/// The names of the tags, and the traits that each kind starts with.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// By tag: its name and, for a kind, all its tags.
    entries: Vec<(Arc<str>, Option<Tags>)>,
    by_name: FxHashMap<Arc<str>, Tag>,
    /// The field that gives a thing its height, where the rules have heights.
    pub height_field: Option<Arc<str>>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        let mut vocabulary =
            Self { entries: vec![("".into(), None)], by_name: FxHashMap::default(), height_field: None };
        vocabulary.add("outside");
        vocabulary.add("floor");
        vocabulary.add("solid");
        vocabulary
    }
}

impl Vocabulary {
    /// The tag of a name, new if need be. `None` when there is no room for it.
    pub fn add(&mut self, name: &str) -> Option<Tag> {
        if self.tag(name).is_none() && self.entries.len() < MAX_TAGS {
            self.by_name.insert(name.into(), Tag(self.entries.len() as u8));
            self.entries.push((name.into(), None));
        }
        self.tag(name)
    }

    /// Makes a tag a kind, whose things have these traits.
    pub fn define_kind(&mut self, kind: Tag, traits: Tags) {
        self.entries[kind.index()].1 = Some(traits | kind);
    }

    pub fn tag(&self, name: &str) -> Option<Tag> {
        self.by_name.get(name).copied()
    }

    pub fn name(&self, tag: Tag) -> &str {
        &self.entries[tag.index()].0
    }

    /// Every tag that has a name.
    pub fn tags(&self) -> impl Iterator<Item = Tag> + use<> {
        (1..self.entries.len()).map(|index| Tag(index as u8))
    }

    pub fn is_kind(&self, tag: Tag) -> bool {
        self.entries[tag.index()].1.is_some()
    }

    /// The tag of a name that is a trait, not a kind.
    pub fn trait_named(&self, name: &str) -> Option<Tag> {
        self.tag(name).filter(|&tag| !self.is_kind(tag))
    }

    #[inline]
    pub fn height_of(&self, fields: &Fields) -> Height {
        match self.height_field.as_ref().and_then(|name| fields.get(name)) {
            Some(&Value::Int(height)) => Height(Some(height as i32)),
            _ => Height(None),
        }
    }

    /// The tags of a thing: its kind's, but where a field named after a trait says otherwise.
    pub fn tags_of(&self, kind: Tag, fields: &Fields) -> Tags {
        let Some(tags) = self.entries[kind.index()].1 else { return kind.into() };
        fields.iter().fold(tags, |tags, (name, value)| match (self.trait_named(name), value) {
            (Some(tag), Value::Bool(false)) => tags.without(tag.into()),
            (Some(tag), _) => tags | tag,
            (None, _) => tags,
        })
    }
}
