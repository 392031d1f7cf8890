//! Reads the files that a manifest names, and gathers what is wrong with them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::language::{Translation, read_interface};
use crate::level::manifest::{Manifest, Name, TranslationSpec, translation};
use crate::level::{Level, Pack};
use crate::problem::{Problem, Source};
use crate::render::{FontFile, is_font};
use crate::rules::look::Bitmap;
use crate::rules::trace::Clip;
use crate::rules::{MAX_SOUND_SECONDS, MediaBudget, ModFiles, decode_sound, read_png};

/// The longest side of a picture, in pixels.
const LARGEST_PICTURE: usize = 4096;

/// Each picture and sound is decoded once, however many packs have it.
pub struct Assets<'a> {
    pub manifest: &'a Manifest,
    files: &'a ModFiles,
    pub pictures: HashMap<String, Option<Arc<Bitmap>>>,
    clips: HashMap<String, Option<Arc<Clip>>>,
    /// Those that can be used, each with the first place that names it.
    pub fonts: Vec<(Name, FontFile)>,
    pub budget: MediaBudget,
    pub faults: Vec<Problem>,
}

impl<'a> Assets<'a> {
    pub fn new(manifest: &'a Manifest, files: &'a ModFiles) -> Self {
        let (pictures, clips, fonts, budget, faults) = Default::default();
        Self { manifest, files, pictures, clips, fonts, budget, faults }
    }

    pub fn picture(&mut self, name: &Name) -> Option<Arc<Bitmap>> {
        if !self.pictures.contains_key(&name.text) {
            let picture =
                self.read(name, "a PNG picture", |bytes, budget| read_png(&bytes, LARGEST_PICTURE, budget));
            self.pictures.insert(name.text.clone(), picture.map(Arc::new));
        }
        self.pictures[&name.text].clone()
    }

    pub fn clip(&mut self, name: &Name) -> Option<Arc<Clip>> {
        if !self.clips.contains_key(&name.text) {
            let samples = self.read(name, "a sound", |bytes, budget| {
                Ok(decode_sound(&bytes, MAX_SOUND_SECONDS, budget)?.samples)
            });
            let clip = samples.map(|samples| Arc::new(Clip { file: name.text.as_str().into(), samples }));
            self.clips.insert(name.text.clone(), clip);
        }
        self.clips[&name.text].clone()
    }

    pub fn font(&mut self, name: &Name) -> Option<FontFile> {
        if let Some((_, font)) = self.fonts.iter().find(|(known, _)| known.text == name.text) {
            return Some(font.clone());
        }
        let font = self.read(name, "a font", |bytes, _| {
            if is_font(&bytes) { Ok(bytes) } else { Err("it is no TrueType or OpenType file".into()) }
        })?;
        self.fonts.push((name.clone(), font.clone()));
        Some(font)
    }

    pub fn translation(&mut self, spec: &TranslationSpec) -> Translation {
        let (mut texts, mut interface) = (HashMap::new(), None);
        if let Some(source) = spec.texts.as_ref().and_then(|name| self.source(name)) {
            texts = translation(&source).map_err(|fault| self.note(fault)).unwrap_or_default();
        }
        if let Some(source) = spec.interface.as_ref().and_then(|name| self.source(name)) {
            let (messages, faults) = read_interface(&source, spec.language);
            interface = messages;
            self.faults.extend(faults);
        }
        Translation { language: spec.language, name: spec.name.clone(), texts, interface }
    }

    fn source(&mut self, name: &Name) -> Option<Arc<Source>> {
        let bytes = self.read(name, "texts", |bytes, _| Ok(bytes))?;
        text_source(&self.manifest.folder().join(&name.text), &bytes).map_err(|fault| self.note(fault)).ok()
    }

    /// The first level of a file.
    pub fn level(&mut self, name: &Name) -> Option<Level> {
        let bytes = self.read(name, "a level", |bytes, _| Ok(bytes))?;
        Pack::parse(&self.manifest.folder().join(&name.text), &bytes)
            .map_err(|fault| self.note(fault))
            .ok()?
            .levels
            .into_iter()
            .next()
    }

    /// `decode` gives the reason why the bytes are not what is `wanted`.
    pub fn read<T>(
        &mut self,
        name: &Name,
        wanted: &str,
        decode: impl FnOnce(Arc<[u8]>, &mut MediaBudget) -> Result<T, String>,
    ) -> Option<T> {
        let (manifest, file) = (self.manifest, &name.text);
        let read = check_name(manifest, name).and_then(|()| {
            let bytes = self
                .files
                .inside(manifest.folder(), file)
                .map_err(|why| manifest.problem(name, why.message()))?;
            let bytes = bytes.ok_or_else(|| missing(manifest, name))?;
            decode(bytes, &mut self.budget)
                .map_err(|why| manifest.problem(name, format!("cannot use `{file}` as {wanted}: {why}")))
        });
        read.map_err(|fault| self.note(fault)).ok()
    }

    pub fn note(&mut self, fault: Problem) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}

/// The text of a manifest or of a file of texts. Bytes that are not UTF-8 are an error at their line.
pub fn text_source(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Problem> {
    let (source, has_replacements) = Source::decode(path, bytes);
    if has_replacements {
        let line = source.line_of(source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(source.problem(line, "the file is not UTF-8").advise("save it again as UTF-8"));
    }
    Ok(source)
}

pub fn missing(manifest: &Manifest, name: &Name) -> Problem {
    manifest.problem(name, format!("there is no file `{}` in the game's folder", name.text))
}

/// A name must mean the same on every machine.
pub fn check_name(manifest: &Manifest, name: &Name) -> Result<(), Problem> {
    if name.text.contains(['\\', ':']) || name.text.split('/').any(|part| ["", ".."].contains(&part)) {
        let message = format!("`{}` is not a path down from the game's folder", name.text);
        return Err(manifest
            .problem(name, message)
            .advise("put the file in that folder, and name it as in \"art/logo.png\""));
    }
    Ok(())
}
