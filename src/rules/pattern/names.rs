//! What the names in rules stand for.

use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::world::{Tag, Vocabulary};

/// A name for several kinds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Alias {
    /// Any one of them. A rule tries them in this order.
    Any(Members),
    /// All of them, in one cell.
    All(Members),
}

/// The kinds of an alias, with its name: a rule tells apart two aliases of the same kinds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Members {
    pub name: Arc<str>,
    pub kinds: Arc<[Tag]>,
}

impl Deref for Members {
    type Target = [Tag];

    fn deref(&self) -> &[Tag] {
        &self.kinds
    }
}

/// What a name in a rule means.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Kind(Tag),
    Trait(Tag),
    Alias(Alias),
}

/// What rules know of kinds beyond the vocabulary: their aliases and collision layers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    pub aliases: FxHashMap<String, Alias>,
    /// The collision layer of each kind that has one. A cell holds one thing of a layer.
    pub layers: FxHashMap<Tag, u16>,
}

impl Names {
    /// The meaning of a name as it is spelt, or else in small letters.
    pub(super) fn meaning(&self, name: &str, vocabulary: &Vocabulary) -> Option<Meaning> {
        let exact = |name: &str| match self.aliases.get(name) {
            Some(Alias::Any(kinds) | Alias::All(kinds)) if kinds.len() == 1 => Some(Meaning::Kind(kinds[0])),
            Some(alias) => Some(Meaning::Alias(alias.clone())),
            None => {
                let tag = vocabulary.tag(name)?;
                Some(if vocabulary.is_kind(tag) { Meaning::Kind(tag) } else { Meaning::Trait(tag) })
            }
        };
        exact(name).or_else(|| exact(&name.to_lowercase()))
    }

    /// The collision layer that all of some kinds are on.
    pub(super) fn common_layer(&self, kinds: &[Tag]) -> Option<u16> {
        let layer = self.layers.get(kinds.first()?)?;
        kinds.iter().all(|kind| self.layers.get(kind) == Some(layer)).then_some(*layer)
    }
}
