//! All that can be painted under a level's rules, each with its real look.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use crate::game::{Scene, Sprite};
use crate::language::t;
use crate::level::drawing::{Drawing, GlyphTable, Pile, WALL, is_same_pile};
use crate::level::{Level, Row, ThingSpec};
use crate::render::Swatch;
use crate::rules::look::Rim;
use crate::world::{Fields, Pos};

/// How many piles are in one row of the map from which their looks are taken.
const SAMPLES_A_ROW: usize = 256;

#[derive(Default)]
pub struct Palette {
    piles: Vec<Pile>,
    /// One for each pile.
    pub swatches: Vec<Swatch>,
    pub chosen: usize,
}

impl Palette {
    /// Lists a draft's things, and keeps the choice if it is still there.
    pub fn follow(&mut self, draft: &Draft) {
        let (chosen, glyph_table) = (self.piles.get(self.chosen).cloned(), &draft.sketch.glyph_table);
        let mut known: Vec<_> = glyph_table.glyphs.iter().collect();
        // The level's own glyphs come after those of its mods, so that new ones shift nothing.
        known.sort_by_key(|&(glyph, pile)| {
            let entry = draft.level().puzzle.legend.get(glyph);
            // A PuzzleScript game's come in its author's order.
            let line =
                entry.filter(|_| glyph_table.background.is_some()).and_then(|it| Some(it.first()?.line));
            (entry.is_some(), line, pile.len(), pile.last().map(|it| &it.kind))
        });
        let drawn: BTreeSet<_> = glyph_table
            .glyphs
            .values()
            .flatten()
            .chain(&glyph_table.background)
            .map(|thing| &thing.kind)
            .collect();
        let bare = glyph_table
            .kinds
            .keys()
            .filter(|kind| !drawn.contains(kind) && *kind != WALL)
            .map(|kind| vec![glyph_table.thing(kind)]);
        let first = glyph_table.wall().map(|wall| vec![wall]).into_iter().chain([Vec::new()]);
        let all = first.chain(known.into_iter().map(|(_, pile)| pile.clone())).chain(bare);
        let mut seen = BTreeSet::new();
        self.piles = all.filter(|pile| seen.insert(contents(pile))).collect();
        let glyphs: BTreeMap<_, _> =
            glyph_table.glyphs.iter().rev().map(|(&glyph, pile)| (contents(pile), glyph)).collect();
        let scene = samples(&self.piles, draft);
        let swatch = |(index, pile): (usize, &Pile)| Swatch {
            glyph: glyphs.get(&contents(pile)).copied(),
            name: name(pile, draft),
            scene: cell_of(
                &scene,
                Pos::new((index % SAMPLES_A_ROW * 2) as i32, (index / SAMPLES_A_ROW * 2) as i32),
            ),
        };
        self.swatches = self.piles.iter().enumerate().map(swatch).collect();
        self.chosen = chosen.and_then(|pile| self.index_of(&pile)).unwrap_or(0);
    }

    pub fn pile(&self) -> &[ThingSpec] {
        &self.piles[self.chosen]
    }

    pub fn choose(&mut self, pile: &[ThingSpec]) {
        self.chosen = self.index_of(pile).unwrap_or(self.chosen);
    }

    pub fn step(&mut self, steps: isize) {
        self.chosen = (self.chosen as isize + steps).rem_euclid(self.piles.len() as isize) as usize;
    }

    fn index_of(&self, pile: &[ThingSpec]) -> Option<usize> {
        self.piles.iter().position(|other| is_same_pile(other, pile))
    }
}

/// A key that is equal for piles that hold the same things.
fn contents(pile: &[ThingSpec]) -> Vec<(String, Fields)> {
    let mut things: Vec<_> = pile.iter().map(|thing| (thing.kind.clone(), thing.fields.clone())).collect();
    things.sort();
    things
}

/// The piles in rows, with walls between them so that none joins or shines on another.
fn samples(piles: &[Pile], draft: &Draft) -> Scene {
    let mut glyph_table = GlyphTable::clone(&draft.sketch.glyph_table);
    let glyphs = glyph_table.invent_each(piles);
    let mut level = Level::default();
    for row in glyphs.chunks(SAMPLES_A_ROW) {
        let samples = row.iter().flat_map(|&glyph| [glyph, '#']).collect();
        level.puzzle.rows.extend([samples, "##".repeat(row.len())].map(|glyphs| Row { glyphs, line: 0 }));
    }
    level.puzzle.rows.pop();
    draft.sketch_of(&Drawing::new(&level, glyph_table.into())).scene
}

fn cell_of(scene: &Scene, pos: Pos) -> Scene {
    let sprites = scene.sprites.at(pos).iter();
    let sprites = sprites.map(|sprite| Sprite { pos: Pos::default(), ..sprite.clone() }).collect();
    let rim = Some(Rim { color: [0; 4], dashed: false });
    Scene {
        width: 1,
        height: 1,
        floor: [true].into(),
        sprites,
        rim,
        features: scene.features,
        ..Scene::default()
    }
}

/// Its kinds, with the fields that are not as usual.
fn name(pile: &[ThingSpec], draft: &Draft) -> String {
    let name = |thing| {
        let thing = draft.sketch.glyph_table.written(thing);
        let fields: Vec<_> = thing.fields.visible().map(|(name, value)| format!("{name} {value}")).collect();
        if fields.is_empty() { thing.kind } else { format!("{} ({})", thing.kind, fields.join(", ")) }
    };
    let pile = if pile.is_empty() { draft.sketch.glyph_table.background.as_slice() } else { pile };
    if pile.is_empty() { t!("editor-floor") } else { pile.iter().map(name).collect::<Vec<_>>().join(" + ") }
}
