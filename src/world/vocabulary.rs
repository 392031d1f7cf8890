//! The names of a level's kinds and traits.

use std::sync::Arc;

use hashbrown::HashTable;

use super::name::Name;
use super::{Fields, Height, Tag, Tags, Value};

/// How many kinds and traits one level's rules can have between them.
pub const MAX_TAGS: usize = 4096;

/// The names of the tags, and the traits that each kind starts with.
///
/// A kind and a trait can have the same name. Where either could be meant, the name means the kind.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// By tag: its name and, for a kind, all its tags.
    entries: Vec<(Name, Option<Tags>)>,
    /// What each name means.
    by_name: HashTable<Tag>,
    /// The traits by their names.
    traits: HashTable<Tag>,
    /// The field that gives a thing its height, where the rules have heights.
    pub height_field: Option<Arc<str>>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        let (by_name, traits, height_field) = Default::default();
        let mut vocabulary = Self { entries: vec![(Name::new(""), None)], by_name, traits, height_field };
        for name in ["outside", "floor", "solid"] {
            vocabulary.add_trait(name);
        }
        vocabulary
    }
}

impl PartialEq for Vocabulary {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries && self.height_field == other.height_field
    }
}

impl Vocabulary {
    /// The tag of a trait, new if need be. `None` when there is no room for it.
    pub fn add_trait(&mut self, name: &str) -> Option<Tag> {
        self.trait_named(name).or_else(|| self.add(name, false))
    }

    /// The tag of a kind, new if need be. `None` when there is no room for it.
    pub fn add_kind(&mut self, name: &str) -> Option<Tag> {
        self.tag(name).filter(|&tag| self.is_kind(tag)).or_else(|| self.add(name, true))
    }

    fn add(&mut self, text: &str, is_kind: bool) -> Option<Tag> {
        if self.entries.len() > MAX_TAGS {
            return None;
        }
        let (name, tag) = (Name::new(text), Tag::nth(self.entries.len() as u16));
        let (hash, Self { entries, by_name, traits, .. }) = (name.hash(), self);
        entries.push((name, is_kind.then(|| tag.into())));
        let name_of = |tag: &Tag| &entries[tag.index()].0;
        let meaning = by_name.entry(hash, |known| name_of(known).text() == text, |tag| name_of(tag).hash());
        if is_kind {
            meaning.insert(tag);
        } else {
            meaning.or_insert(tag);
            traits.insert_unique(hash, tag, |tag| name_of(tag).hash());
        }
        Some(tag)
    }

    /// Says which traits the things of a kind have.
    pub fn define_kind(&mut self, kind: Tag, traits: Tags) {
        self.entries[kind.index()].1 = Some(traits | kind);
    }

    /// The kind of a name, or else its trait.
    #[inline]
    pub fn tag(&self, name: &str) -> Option<Tag> {
        self.find(&self.by_name, Name::hash_of(name), name)
    }

    /// The trait of a name, even if a kind has that name too.
    #[inline]
    pub fn trait_named(&self, name: &str) -> Option<Tag> {
        self.find(&self.traits, Name::hash_of(name), name)
    }

    #[inline]
    fn find(&self, table: &HashTable<Tag>, hash: u64, name: &str) -> Option<Tag> {
        table.find(hash, |&tag| self.name(tag) == name).copied()
    }

    #[inline]
    pub fn name(&self, tag: Tag) -> &str {
        self.entries[tag.index()].0.text()
    }

    /// A number greater than the index of every tag.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// Every tag that has a name.
    pub fn tags(&self) -> impl Iterator<Item = Tag> + use<> {
        (1..self.entries.len() as u16).map(Tag::nth)
    }

    pub fn is_kind(&self, tag: Tag) -> bool {
        self.entries[tag.index()].1.is_some()
    }

    #[inline]
    pub fn height_of(&self, fields: &Fields) -> Height {
        match self.height_field.as_ref().and_then(|name| fields.get(name)) {
            Some(&Value::Int(height)) => Height(Some(height as i32)),
            _ => Height(None),
        }
    }

    /// The tags of a thing: its kind's, but where a field named after a trait says otherwise.
    #[inline]
    pub fn tags_of(&self, kind: Tag, fields: &Fields) -> Tags {
        let Some(mut tags) = self.entries[kind.index()].1.clone() else { return kind.into() };
        for (name, value) in fields.entries() {
            match (self.find(&self.traits, name.hash(), name.text()), value) {
                (Some(tag), Value::Bool(false)) => tags = tags.without(&tag.into()),
                (Some(tag), _) => tags |= tag,
                (None, _) => {}
            }
        }
        tags
    }
}
