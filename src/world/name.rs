//! The name of a field, a kind or a trait.

use std::hash::Hasher;
use std::sync::Arc;

use rustc_hash::FxHasher;

/// A shared text that is hashed once, when it is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Name {
    hash: u64,
    text: Arc<str>,
}

impl Name {
    pub fn new(text: &str) -> Self {
        Self { hash: Self::hash_of(text), text: text.into() }
    }

    /// The hash that a name with this text has.
    #[inline]
    pub fn hash_of(text: &str) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write(text.as_bytes());
        hasher.finish()
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }
}
