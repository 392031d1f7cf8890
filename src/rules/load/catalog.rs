//! What the available mods say about themselves.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::loader::Loader;
use crate::level::{Level, Rule};
use crate::problem::{Problem, Source};
use crate::rules::host::Host;
use crate::rules::lua::{Interpreter, without_shebang};
use crate::rules::mod_files::{ModFiles, is_bundled, is_path};
use crate::rules::model::{Declaration, Mod, ModOption};

/// One mod, as far as it loads.
#[derive(Debug, Default)]
pub struct Listing {
    /// What a level's `rules` call it.
    pub name: String,
    /// The mod's file. `None` for a bundled mod.
    pub path: Option<PathBuf>,
    /// The comment at the top of its file, on one line.
    pub about: String,
    pub needs: Vec<String>,
    /// Each glyph with the kinds that it stands for.
    pub glyphs: Vec<(char, Vec<String>)>,
    pub options: Vec<ModOption>,
    /// Why it does not load.
    pub fault: Option<Problem>,
}

impl Listing {
    /// Every mod that a level file could name, in name order.
    pub fn all(files: &ModFiles, level_file: &Path) -> Vec<Self> {
        let listed = |name: String| {
            Self::of(&name, files, level_file).unwrap_or_else(|fault| Self {
                path: Some(format!("{name}.lua").into()),
                name,
                fault: Some(fault),
                ..Self::default()
            })
        };
        files.names(level_file).into_iter().map(listed).collect()
    }

    /// The mod of a name or at a path. Only one that cannot be found or read is an `Err`.
    pub fn of(name: &str, files: &ModFiles, level_file: &Path) -> Result<Self, Problem> {
        let source = source(name, files, level_file)?;
        let path = (!is_bundled(&source.path)).then(|| source.path.clone());
        let mut listing = Self { name: name.into(), path, about: header(&source.text), ..Self::default() };
        match load(name, files, level_file) {
            Ok(mods) => listing.extend(mods.into_iter().find(|loaded| loaded.source.path == source.path)),
            Err(fault) => listing.fault = Some(fault),
        }
        Ok(listing)
    }

    /// What a mod says of itself, for a player: without what is in brackets, and without sentences that quote code.
    pub fn rule_of(name: &str, files: &ModFiles, level_file: &Path) -> Option<String> {
        Some(Self::rule_in(
            &files.find(name, level_file).or_else(|_| source(name, files, level_file)).ok()?.text,
        ))
    }

    /// Extracts the description for players from a mod's source text.
    pub fn rule_in(text: &str) -> String {
        let about = header(text);
        let about: String = about.split_inclusive(". ").filter(|sentence| !sentence.contains('`')).collect();
        let mut parts = about.trim_end().split(" (");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |text, part| text + part.split_once(')').map_or(part, |(_, rest)| rest))
    }

    fn extend(&mut self, loaded: Option<Mod>) {
        let Some(Mod { needs, options, declarations, .. }) = loaded else { return };
        (self.needs, self.options) = (needs, options);
        for (_, declaration) in declarations {
            if let Declaration::Glyph(glyph, things) = declaration {
                self.glyphs.push((glyph, things.into_iter().map(|(kind, _)| kind).collect()));
            }
        }
    }
}

fn source(name: &str, files: &ModFiles, level_file: &Path) -> Result<Arc<Source>, Problem> {
    if is_path(name) { files.open(Path::new(name)) } else { files.find(name, level_file) }
}

/// Runs a mod and those that it needs, for a level with no board.
fn load(name: &str, files: &ModFiles, level_file: &Path) -> Result<Vec<Mod>, Problem> {
    let rules = vec![Rule { name: name.into(), line: None }];
    let level = Arc::new(Level::new(Source::new(level_file, ""), 0, rules));
    let host = Rc::new(Host::new(1));
    Loader { host: &host, lua: &Interpreter::new(&host, &level, files)?, level: &level, files }.load()
}

/// The words of the comment that a file begins with, without annotations for editors.
fn header(text: &str) -> String {
    let text = without_shebang(text).trim_start();
    let lines: Vec<_> = match text.strip_prefix("--[[").and_then(|rest| rest.split_once("]]")) {
        Some((block, _)) => vec![block.trim_end().trim_end_matches('-')],
        None => {
            text.lines().map_while(|line| Some(line.strip_prefix("--")?.trim_start_matches('-'))).collect()
        }
    };
    let words = lines.into_iter().filter(|line| !line.starts_with('@')).flat_map(str::split_whitespace);
    words.collect::<Vec<_>>().join(" ")
}
