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
    /// A cell holds one thing of a collision layer.
    pub collision_layer: Option<u16>,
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
    /// What lies in every cell that has nothing else on its collision layer. It counts as floor, so piles leave it out.
    pub background: Option<ThingSpec>,
}

impl GlyphTable {
    /// Makes the kind that most glyphs have on a collision layer the background.
    pub fn take_background(&mut self, layer: u16) {
        let mut counts = BTreeMap::<_, usize>::new();
        for thing in self.glyphs.values().flatten().filter(|thing| self.layer(thing) == Some(layer)) {
            *counts.entry(&thing.kind).or_default() += 1;
        }
        let Some((kind, _)) = counts.into_iter().max_by_key(|&(_, count)| count) else { return };
        let background = self.thing(kind);
        // The built-in glyph for a wall has no background.
        self.glyphs.retain(|_, pile| !matches!(&pile[..], [thing] if thing.kind == WALL));
        for pile in self.glyphs.values_mut() {
            pile.retain(|thing| !thing.is_like(&background));
        }
        self.background = Some(background);
        if self.find(&[]).next().is_none() {
            self.invent(&[], |_| false);
        }
    }

    /// A wall, unless the rules have a background and nothing that a wall would stop.
    pub fn wall(&self) -> Option<ThingSpec> {
        Some(self.thing(WALL)).filter(|wall| self.background.is_none() || self.layer(wall).is_some())
    }

    fn layer(&self, thing: &ThingSpec) -> Option<u16> {
        self.kinds.get(&thing.kind)?.collision_layer
    }

    /// Whether a thing is on the background's collision layer.
    pub fn is_background(&self, thing: &ThingSpec) -> bool {
        self.background.as_ref().is_some_and(|background| self.layer(background) == self.layer(thing))
    }

    /// Whether painting one of two things replaces the other: by their collision layers, or else by being solid or not.
    pub fn compete(&self, a: &ThingSpec, b: &ThingSpec) -> bool {
        match (self.layer(a), self.layer(b)) {
            (Some(one), Some(other)) => one == other || self.is_solid(a) && self.is_solid(b),
            (None, None) => self.is_solid(a) == self.is_solid(b),
            _ => self.is_solid(a) && self.is_solid(b),
        }
    }

    /// A pile as a cell can hold it: with the last thing of each collision layer, and without the background.
    pub fn settled(&self, pile: &[ThingSpec]) -> Pile {
        let mut settled = Pile::new();
        for thing in pile {
            settled.retain(|other| self.layer(other).is_none() || self.layer(other) != self.layer(thing));
            if !self.background.as_ref().is_some_and(|background| background.is_like(thing)) {
                settled.push(thing.clone());
            }
        }
        settled
    }

    /// What a legend says for a glyph.
    pub fn legend_entry(&self, glyph: char) -> Pile {
        let pile = &self.glyphs[&glyph];
        let background = self.background.iter().filter(|_| !pile.iter().any(|it| self.is_background(it)));
        background.chain(pile).map(|thing| self.written(thing)).collect()
    }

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

    /// Returns a pile with a thing added. It replaces those that it competes with, and a wall stands alone on its background.
    pub fn laid_on(&self, pile: &[ThingSpec], thing: &ThingSpec) -> Pile {
        let stays = |other: &&ThingSpec| {
            let has_wall = thing.kind == WALL || other.kind == WALL;
            !self.compete(thing, other)
                && (!has_wall || self.is_background(thing) || self.is_background(other))
        };
        let mut pile: Pile = pile.iter().filter(stays).chain([thing]).cloned().collect();
        pile.sort_by_key(|thing| (self.is_solid(thing), self.layer(thing)));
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
        let initial =
            pile.last().or(self.background.as_ref())?.kind.chars().next().filter(char::is_ascii_alphabetic);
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
            if pile.is_empty() && self.background.is_none() {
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
