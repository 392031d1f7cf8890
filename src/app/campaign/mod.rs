//! A game as it is played: its manifest, with the pictures, sounds and texts that this names.

mod assets;
mod faults;
mod style;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::files::Files;
use crate::language::Translations;
use crate::level::Level;
use crate::level::manifest::{Manifest, Name};
use crate::problem::{Problem, Source};
use crate::render::FontFile;
use crate::rules::look::Bitmap;
use crate::rules::{MediaBudget, ModFiles};
use assets::Assets;
pub use faults::{level_faults, mod_faults, stops};
pub use style::{Music, Style};

/// One version of a game. A file that it lacks is a fault, and the game runs without it.
#[derive(Clone)]
pub struct Campaign {
    pub manifest: Rc<Manifest>,
    /// The game's own, and each pack's.
    pub style: Rc<Style>,
    pub pack_styles: Vec<Rc<Style>>,
    pub translations: Rc<Translations>,
    /// Those of its themes and translations, each with the first place that names it.
    pub fonts: Vec<(Name, FontFile)>,
    pub showpiece: Option<Rc<Level>>,
    pub faults: Vec<Problem>,
    /// What has been read, the packs aside.
    pub files: ModFiles,
    /// What its pictures and sounds leave for those of mods.
    pub media_budget: MediaBudget,
    pictures: HashMap<String, Option<Arc<Bitmap>>>,
}

impl Campaign {
    /// For levels that are in no game.
    pub fn plain() -> Self {
        Self::of(Manifest::plain(), ModFiles::bundled_only())
    }

    /// Reads the manifest at a path.
    pub fn read(source: &Arc<dyn Files>, path: &Path) -> Result<Self, Problem> {
        let files = ModFiles::new(source.clone());
        Ok(Self::of(manifest(&files, path)?, files))
    }

    /// The game of a level file that carries its manifest.
    pub fn embedded(manifest: &Arc<Source>) -> Self {
        match Manifest::embedded(manifest) {
            Ok(manifest) => Self::of(manifest, ModFiles::bundled_only()),
            Err(problem) => Self { faults: vec![problem], ..Self::plain() },
        }
    }

    /// The version that the files hold now. If its manifest does not load, this one runs on.
    pub fn reread(&self, source: &Arc<dyn Files>) -> Self {
        let files = ModFiles::new(source.clone());
        match manifest(&files, &self.manifest.source.path) {
            Ok(manifest) => Self::of(manifest, files),
            Err(problem) => Self { files, faults: vec![problem], ..self.clone() },
        }
    }

    fn of(manifest: Manifest, files: ModFiles) -> Self {
        let mut assets = Assets::new(&manifest, &files);
        let style = Rc::new(Style::new(&manifest.theme, &mut assets));
        let pack_styles =
            manifest.packs.iter().map(|pack| Rc::new(Style::new(&pack.theme, &mut assets))).collect();
        for name in manifest.pages().filter_map(|page| page.picture.as_ref()).chain(&manifest.logo) {
            assets.picture(name);
        }
        let all = manifest.translations.iter().map(|spec| assets.translation(spec)).collect();
        let translations = Rc::new(Translations { original: manifest.language, all });
        let showpiece = manifest.showpiece.as_ref().and_then(|name| assets.level(name)).map(Rc::new);
        let Assets { pictures, fonts, faults, budget: media_budget, .. } = assets;
        Self {
            manifest: Rc::new(manifest),
            style,
            pack_styles,
            translations,
            fonts,
            showpiece,
            faults,
            files,
            media_budget,
            pictures,
        }
    }

    /// The files of its packs.
    pub fn pack_paths(&self) -> Vec<PathBuf> {
        self.manifest.packs.iter().map(|pack| self.manifest.folder().join(&pack.file.text)).collect()
    }

    pub fn picture(&self, name: Option<&Name>) -> Option<&Arc<Bitmap>> {
        self.pictures.get(&name?.text)?.as_ref()
    }

    pub fn logo(&self) -> Option<&Arc<Bitmap>> {
        self.picture(self.manifest.logo.as_ref())
    }

    /// The faults that show only when its music is decoded, which takes too long for every load.
    pub fn music_faults(&self) -> Vec<Problem> {
        let (mut assets, manifest) = (Assets::new(&self.manifest, &self.files), &self.manifest);
        let mut names: Vec<_> = manifest.themes().flat_map(|theme| &theme.music).collect();
        names.sort_by_key(|name| name.line);
        names.dedup();
        for name in names {
            assets.read(name, "music", |bytes, _| Music(bytes).samples());
        }
        assets.faults.into_iter().filter(|fault| !self.faults.contains(fault)).collect()
    }
}

fn manifest(files: &ModFiles, path: &Path) -> Result<Manifest, Problem> {
    let manifest = Manifest::read(&assets::text_source(path, &files.open_bytes(path)?)?)?;
    for pack in &manifest.packs {
        assets::check_name(&manifest, &pack.file)?;
    }
    Ok(manifest)
}
