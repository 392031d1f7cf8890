//! What the glyphs of a level stand for, and new glyphs for what has none yet.

use std::collections::{BTreeMap, BTreeSet};

use super::{Transform, WALL};
use crate::level::ThingSpec;
use crate::world::{Dir, Fields, Value};

/// Where new glyphs come from, the easiest to type first.
const ALPHABETS: [(char, char); 7] =
    [('a', 'z'), ('A', 'Z'), ('0', '9'), ('À', 'ž'), ('α', 'ω'), ('б', 'я'), ('\u{4e00}', '\u{9fff}')];

/// Every character that a new glyph may be.
pub fn spare_glyphs() -> impl Iterator<Item = char> {
    ALPHABETS.into_iter().flat_map(|(first, last)| first..=last).filter(|glyph| glyph.is_alphanumeric())
}

/// The things in one cell, each with all the fields that it starts with.
pub type Pile = Vec<ThingSpec>;

/// What the rules say of a kind.
#[derive(Clone, Debug, Default)]
pub struct KindInfo {
    pub fields: Fields,
    pub is_solid: bool,
    pub is_controlled: bool,
    /// Equal things of this kind that touch start as one body.
    pub is_joined: bool,
}

/// The kinds and glyphs that a level's rules and legend offer.
#[derive(Clone, Debug, Default)]
pub struct GlyphTable {
    pub kinds: BTreeMap<String, KindInfo>,
    pub glyphs: BTreeMap<char, Pile>,
    /// By glyph: the mod that declares it, also where it clashes or the legend gives it another meaning.
    pub owners: BTreeMap<char, String>,
    /// The glyphs that have been made up, and are in no legend yet.
    pub invented: BTreeSet<char>,
}

impl GlyphTable {
    /// A thing of a kind, as it starts.
    pub fn thing(&self, kind: &str) -> ThingSpec {
        let fields = self.kinds.get(kind).map(|info| info.fields.clone()).unwrap_or_default();
        ThingSpec { kind: kind.into(), fields, line: 0 }
    }

    pub fn is_solid(&self, thing: &ThingSpec) -> bool {
        let usual = || self.kinds.get(&thing.kind).is_some_and(|info| info.is_solid);
        thing.fields.get("solid").map_or_else(usual, |solid| *solid == Value::Bool(true))
    }

    pub fn is_controlled(&self, thing: &ThingSpec) -> bool {
        self.kinds.get(&thing.kind).is_some_and(|info| info.is_controlled)
    }

    /// The glyphs for some things, in any order.
    pub fn find<'a>(&'a self, pile: &'a [ThingSpec]) -> impl Iterator<Item = char> + Clone + use<'a> {
        self.glyphs.iter().filter(|(_, known)| is_same_pile(known, pile)).map(|(&glyph, _)| glyph)
    }

    /// Returns a pile with a thing added. A solid thing replaces a solid one, and any other thing replaces the others.
    pub fn laid_on(&self, pile: &[ThingSpec], thing: &ThingSpec) -> Pile {
        let stays = |other: &&ThingSpec| {
            self.is_solid(other) != self.is_solid(thing) && thing.kind != WALL && other.kind != WALL
        };
        let mut pile: Pile = pile.iter().filter(stays).chain([thing]).cloned().collect();
        pile.sort_by_key(|thing| self.is_solid(thing));
        pile
    }

    /// Mirrors or rotates the things of a cell. Their directions turn, and the things that `/` and `\` stand for change
    /// places if they are of one kind, since every transform turns one diagonal into the other.
    pub fn transformed(&self, pile: &[ThingSpec], transform: Transform) -> Pile {
        let diagonals = ['/', '\\'].map(|glyph| self.glyphs.get(&glyph).map(Vec::as_slice));
        let turn = |thing: &ThingSpec| match diagonals {
            [Some([a]), Some([b])] if a.kind == b.kind && thing.is_like(a) => b.clone(),
            [Some([a]), Some([b])] if a.kind == b.kind && thing.is_like(b) => a.clone(),
            _ => redirected(thing, |dir| transform.dir(dir)),
        };
        pile.iter().map(turn).collect()
    }

    /// Makes up a glyph for some things, if possible the initial of the last.
    pub fn invent(&mut self, pile: &[ThingSpec], is_taken: impl Fn(char) -> bool) -> Option<char> {
        let initial = pile.last()?.kind.chars().next().filter(char::is_ascii_alphabetic);
        let initials = initial.into_iter().flat_map(|it| [it.to_ascii_lowercase(), it.to_ascii_uppercase()]);
        let is_free = |glyph: &char| {
            !self.glyphs.contains_key(glyph) && !self.owners.contains_key(glyph) && !is_taken(*glyph)
        };
        let glyph = initials.chain(spare_glyphs()).find(is_free)?;
        self.glyphs.insert(glyph, pile.to_vec());
        self.invented.insert(glyph);
        Some(glyph)
    }

    /// Makes up a glyph for each pile, without looking for one that it has. Empty piles get floor.
    pub fn invent_each(&mut self, piles: &[Pile]) -> Vec<char> {
        let is_free = |glyph: &char| !self.glyphs.contains_key(glyph) && !self.owners.contains_key(glyph);
        let mut glyphs: Vec<_> = spare_glyphs().filter(is_free).take(piles.len()).collect();
        for (glyph, pile) in glyphs.iter_mut().zip(piles) {
            if pile.is_empty() {
                *glyph = '-';
            } else {
                self.glyphs.insert(*glyph, pile.clone());
                self.invented.insert(*glyph);
            }
        }
        glyphs
    }

    /// A thing as a legend has it: without the fields that its kind gives it anyway.
    pub fn written(&self, thing: &ThingSpec) -> ThingSpec {
        let usual = self.thing(&thing.kind).fields;
        let own = thing.fields.iter().filter(|&(name, value)| usual.get(name) != Some(value));
        let plain =
            |value: &Value| if let Value::Dir(dir) = value { dir.name().into() } else { value.clone() };
        ThingSpec { fields: own.map(|(name, value)| (name, plain(value))).collect(), ..thing.clone() }
    }
}

/// Whether two piles hold the same things, in any order.
pub fn is_same_pile(a: &[ThingSpec], b: &[ThingSpec]) -> bool {
    let count =
        |pile: &[ThingSpec], thing: &ThingSpec| pile.iter().filter(|other| other.is_like(thing)).count();
    a.len() == b.len() && a.iter().all(|thing| count(a, thing) == count(b, thing))
}

/// A copy of a thing with each of its directions changed.
pub fn redirected(thing: &ThingSpec, change: impl Fn(Dir) -> Dir) -> ThingSpec {
    let changed =
        |value: &Value| if let Value::Dir(dir) = value { Value::Dir(change(*dir)) } else { value.clone() };
    let fields = thing.fields.iter().map(|(name, value)| (name, changed(value))).collect();
    ThingSpec { fields, ..thing.clone() }
}
