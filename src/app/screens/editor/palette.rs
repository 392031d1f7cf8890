//! All that can be painted under a level's rules, each with its real look.

use std::collections::BTreeSet;

use super::draft::Draft;
use crate::game::{Scene, Sprite};
use crate::language::t;
use crate::level::drawing::{Drawing, Pile, WALL, is_same_pile};
use crate::level::{Level, MAX_SIDE, Row, ThingSpec};
use crate::render::Swatch;
use crate::rules::look::Rim;
use crate::world::Pos;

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
            (draft.level().puzzle.legend.contains_key(glyph), pile.len(), pile.last().map(|it| &it.kind))
        });
        let drawn: BTreeSet<_> = glyph_table.glyphs.values().flatten().map(|thing| &thing.kind).collect();
        let bare = glyph_table
            .kinds
            .keys()
            .filter(|kind| !drawn.contains(kind))
            .map(|kind| vec![glyph_table.thing(kind)]);
        self.piles = vec![vec![glyph_table.thing(WALL)], Vec::new()];
        for pile in known.into_iter().map(|(_, pile)| pile.clone()).chain(bare).take(MAX_SIDE / 2 - 3) {
            if self.index_of(&pile).is_none() {
                self.piles.push(pile);
            }
        }
        let scene = samples(&self.piles, draft);
        let swatch = |(pile, x): (&Pile, i32)| Swatch {
            glyph: glyph_table.find(pile).next(),
            name: name(pile, draft),
            scene: cell_of(&scene, Pos::new(2 * x, 0)),
        };
        self.swatches = self.piles.iter().zip(0..).map(swatch).collect();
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

/// The piles in a row, with walls between them so that none joins or shines on another.
fn samples(piles: &[Pile], draft: &Draft) -> Scene {
    let mut row = Level::default();
    row.puzzle.rows = vec![Row { glyphs: "#".repeat(2 * piles.len()), line: 0 }];
    let mut drawing = Drawing::new(&row, draft.sketch.glyph_table.clone());
    for (pile, x) in piles.iter().zip(0..) {
        drawing.set_pile(Pos::new(2 * x, 0), pile);
    }
    draft.sketch_of(&drawing).scene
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
    if pile.is_empty() { t!("editor-floor") } else { pile.iter().map(name).collect::<Vec<_>>().join(" + ") }
}
