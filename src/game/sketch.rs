//! A level as its map has it, whether or not it can be played.

use std::sync::Arc;

use super::{Scene, SceneCache};
use crate::level::drawing::{Drawing, GlyphTable};
use crate::level::{Level, Puzzle, is_floor};
use crate::problem::{Problem, Source};
use crate::rules::{Engine, ModFiles};

/// What there is to know of a level without playing it.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// As much as can be drawn. Each thing is in the cell that the map gives it.
    pub scene: Scene,
    /// Empty if the rules do not load.
    pub glyph_table: Arc<GlyphTable>,
    /// Why it cannot be played.
    pub fault: Option<Problem>,
    pub warnings: Vec<Arc<str>>,
}

impl Sketch {
    pub fn new(level: &Level, files: &ModFiles) -> Self {
        Sketcher::default().sketch(level, files)
    }
}

/// Sketches one version of a level after another. A PuzzleScript game's rules, which may be many, are loaded once.
#[derive(Default)]
pub struct Sketcher {
    /// An embedded mod, and an engine that has loaded nothing else and played nothing.
    loaded: Option<(Arc<Source>, Engine)>,
}

impl Sketcher {
    pub fn sketch(&mut self, level: &Level, files: &ModFiles) -> Sketch {
        let level = Arc::new(level.clone());
        let sketch = self.of_valid_map(&level, files).unwrap_or_else(|fault| {
            let drawn = without_map_errors(&level, files)
                .and_then(|level| self.of_valid_map(&Arc::new(level), files).ok());
            let (width, height) = (level.width(), level.height());
            let bare =
                || Scene { width, height, floor: vec![true; width * height].into(), ..Scene::default() };
            Sketch {
                fault: Some(fault),
                ..drawn.unwrap_or_else(|| Sketch { scene: bare(), ..Sketch::default() })
            }
        });
        Sketch { fault: level.origin.fault.clone().or(sketch.fault), ..sketch }
    }

    /// Sketches a level, or fails if its things cannot be placed.
    fn of_valid_map(&mut self, level: &Arc<Level>, files: &ModFiles) -> Result<Sketch, Problem> {
        let Puzzle { embedded_mod, rules, .. } = &level.puzzle;
        if let (Some(source), [rule]) = (embedded_mod, &rules[..])
            && level.puzzle.embedded_mod_named(&rule.name).is_some()
        {
            let engine = match self.loaded.take().filter(|(loaded, _)| loaded.text == source.text) {
                Some((_, mut engine)) => engine.reset_to(level).map(|()| engine)?,
                None => Engine::load(level, files)?,
            };
            // It has no hooks, and what its rules do at the start is not part of the map.
            let (_, engine) = self.loaded.insert((source.clone(), engine));
            return Ok(of_engine(engine, level));
        }
        let places = |engine: &Engine| {
            let world = engine.world();
            world.things().map(|id| (id, world[id].cell)).collect::<Vec<_>>()
        };
        let mut engine = Engine::load(level, files)?;
        let before = places(&engine);
        let (fault, warnings) = (engine.begin(level).err(), engine.warnings());
        // `start` hooks may give things their looks, but may also drop or shuffle them.
        if !places(&engine).starts_with(&before) {
            engine = Engine::load(level, files)?;
        }
        Ok(Sketch { fault, warnings, ..of_engine(&engine, level) })
    }
}

/// The sketch of an engine's present position.
fn of_engine(engine: &Engine, level: &Arc<Level>) -> Sketch {
    let scene = SceneCache::default().scene(engine, level, engine.working_looks(), false, Default::default());
    Sketch { scene, glyph_table: Arc::new(engine.glyph_table()), fault: None, warnings: engine.warnings() }
}

/// The level with floor where it has an unknown glyph or several solids. `None` if its rules do not load.
fn without_map_errors(level: &Level, files: &ModFiles) -> Option<Level> {
    let with_floor = |is_sound: &dyn Fn(char) -> bool| {
        let mut drawing = Drawing::new(level, Arc::default());
        for pos in drawing.bounds().cells() {
            if drawing.glyph(pos).is_some_and(|glyph| !is_floor(glyph) && !is_sound(glyph)) {
                drawing.set_glyph(pos, '-');
            }
        }
        drawing.put_into(level)
    };
    let glyph_table = Engine::load(&Arc::new(with_floor(&|_| false)), files).ok()?.glyph_table();
    let solids =
        |glyph| Some(glyph_table.glyphs.get(&glyph)?.iter().filter(|it| glyph_table.is_solid(it)).count());
    Some(with_floor(&|glyph| solids(glyph).is_some_and(|count| count < 2)))
}
