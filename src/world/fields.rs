//! The fields of a thing, or the variables of a level.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::name::Name;
use super::{GOLDEN_RATIO, Value, scramble};

/// Named values, in the order of their names. Copies share one list of names until a field is added or cleared.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Fields {
    /// `None` when there are no fields.
    names: Option<Arc<Vec<Name>>>,
    values: Vec<Value>,
}

impl Fields {
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    /// Sets a field, or clears it with `None`.
    pub fn set(&mut self, name: &str, value: Option<Value>) {
        match (self.names().binary_search_by(|key| key.text().cmp(name)), value) {
            (Ok(at), Some(value)) => self.values[at] = value,
            (Ok(_), None) if self.values.len() == 1 => *self = Self::default(),
            (Ok(at), None) => {
                self.names_mut().remove(at);
                self.values.remove(at);
            }
            (Err(at), Some(value)) => {
                self.names_mut().insert(at, Name::new(name));
                self.values.reserve_exact(1);
                self.values.insert(at, value);
            }
            (Err(_), None) => {}
        }
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.entries().map(|(name, value)| (name.text(), value))
    }

    /// The fields without the engine's hidden ones, whose names Lua may not use.
    pub fn visible(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.iter().filter(|(name, _)| !name.starts_with('\0'))
    }

    #[inline]
    pub(super) fn entries(&self) -> impl ExactSizeIterator<Item = (&Name, &Value)> {
        self.names().iter().zip(&self.values)
    }

    #[inline]
    pub(super) fn digest(&self) -> u64 {
        self.entries().fold(GOLDEN_RATIO, |sum, (name, value)| {
            let mut digest = Digest(name.hash());
            value.hash(&mut digest);
            sum.wrapping_add(digest.finish())
        })
    }

    #[inline]
    fn names(&self) -> &[Name] {
        self.names.as_deref().map_or(&[], Vec::as_slice)
    }

    fn names_mut(&mut self) -> &mut Vec<Name> {
        Arc::make_mut(self.names.get_or_insert_default())
    }
}

impl Hash for Fields {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.values.len());
        for (name, value) in self.entries() {
            hasher.write_u64(name.hash());
            value.hash(hasher);
        }
    }
}

impl Ord for Fields {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other.iter())
    }
}

impl PartialOrd for Fields {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Fields {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

impl<S: AsRef<str>> FromIterator<(S, Value)> for Fields {
    fn from_iter<I: IntoIterator<Item = (S, Value)>>(pairs: I) -> Self {
        let mut fields = Self::default();
        for (name, value) in pairs {
            fields.set(name.as_ref(), Some(value));
        }
        fields
    }
}

/// A hasher that mixes every word fully, since the position's hash stands for the position.
struct Digest(u64);

impl Hasher for Digest {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
        self.write_usize(bytes.len());
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = scramble(self.0 ^ word).wrapping_add(GOLDEN_RATIO);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
