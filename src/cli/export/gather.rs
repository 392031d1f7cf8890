//! Gathers the files that some levels use, without their comments, under names that tell nothing of the author's machine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use toml_edit::Value;

use super::comments::{strip_game_file, strip_level_file, strip_mod_file};
use crate::app::Library;
use crate::app::carry_over::pack_id;
use crate::files::normal;
use crate::level::archive::{Archive, ROOT};
use crate::level::manifest::FILE_NAME;
use crate::level::{self, Pack, puzzle_key};
use crate::problem::Problem;
use crate::rules::ModFiles;

/// `mods` has read the rules of the levels.
pub fn archive(library: &Library, only: Option<usize>, mods: &ModFiles) -> Result<Archive, Problem> {
    let (levels, campaign) = (library.levels(), library.campaign());
    let (first, is_whole_game) = (&levels[only.unwrap_or(0)], library.is_game() && only.is_none());
    let anchor = if is_whole_game { &campaign.manifest.source.path } else { &first.origin.source.path };
    let homes = homes(anchor, mods);

    let mut packs = Vec::new();
    if only.is_none() {
        for file in levels.chunk_by(|a, b| a.origin.source.path == b.origin.source.path) {
            let source = &file[0].origin.source;
            packs.push((source.path.clone(), strip_level_file(source)));
        }
    } else {
        let (path, pack) = (
            anchor.with_file_name("level.toml"),
            Pack { levels: vec![(**first).clone()], ..Pack::default() },
        );
        packs.push((path.clone(), level::write(&pack, &path)?.0.into_bytes()));
    }
    let mut files = BTreeMap::new();
    if let Some(source) = first.puzzle.embedded_mod.as_ref().filter(|_| only.is_some()) {
        let name = source.path.file_name().unwrap_or_default().display();
        files.insert(format!("{ROOT}/{name}"), strip_mod_file(&source.path, source.text.as_bytes(), false));
    }
    if is_whole_game && campaign.manifest.is_embedded {
        files.insert(format!("{ROOT}/{FILE_NAME}"), campaign.manifest.source.text.clone().into_bytes());
    }
    if !is_whole_game {
        // A level file of that name would be taken for the manifest.
        for (path, _) in packs.iter_mut().filter(|(path, _)| path.ends_with(FILE_NAME)) {
            path.set_file_name("game-levels.toml");
        }
        let own_title = only.map(|_| first.description.title.clone()).filter(|title| !title.is_empty());
        let exported = only.map_or(&levels[..], |index| &levels[index..=index]);
        let puzzles: String = exported.iter().map(|level| puzzle_key(level)).collect();
        let manifest = manifest(&own_title.unwrap_or_else(|| library.name()), &puzzles, &packs);
        files.insert(format!("{ROOT}/{FILE_NAME}"), manifest.into_bytes());
    }
    let rules: BTreeSet<_> = levels
        .iter()
        .flat_map(|level| level.puzzle.rules.iter().map(|rule| (&rule.name, &level.origin.source.path)))
        .collect();
    let loaded = mods.loaded();
    let named: Vec<_> = rules.into_iter().filter_map(|(name, file)| mods.find(name, file).ok()).collect();
    let mod_files = loaded.into_iter().map(|(path, bytes)| {
        let bytes = strip_mod_file(&path, &bytes, named.iter().any(|source| source.path == path));
        (path, bytes)
    });
    let assets = if is_whole_game { campaign.files.loaded() } else { Vec::new() };
    let game_files = assets.into_iter().map(|(path, bytes)| {
        let bytes = strip_game_file(&path, &bytes, &campaign.manifest);
        (path, bytes)
    });
    for (path, bytes) in mod_files.chain(game_files).chain(packs) {
        files.insert(name_in_archive(&path, &homes)?, bytes);
    }
    Ok(Archive(files))
}

/// For levels that are in no game. The id is a digest of their title, their files' names and their puzzles.
fn manifest(title: &str, puzzles: &str, packs: &[(PathBuf, Vec<u8>)]) -> String {
    let pack = |(path, _): &(PathBuf, _)| {
        format!(
            "[[pack]]\nfile = {}\n",
            Value::from(&*path.file_name().unwrap_or_default().to_string_lossy())
        )
    };
    let rest = format!("title = {}\n{}", Value::from(title), packs.iter().map(pack).collect::<String>());
    format!("id = \"{}\"\n{rest}", pack_id(&format!("{rest}{puzzles}")))
}

/// The folders that files can come from, each with its name in the archive.
fn homes(anchor: &Path, mods: &ModFiles) -> Vec<(PathBuf, &'static str)> {
    let folder = full(anchor).with_file_name("");
    let scripts = folder.with_file_name("scripts");
    [(folder, ROOT), (scripts, "scripts")]
        .into_iter()
        .chain(mods.mod_folder().map(|own| (full(&own), "user/mods")))
        .collect()
}

fn name_in_archive(path: &Path, homes: &[(PathBuf, &str)]) -> Result<String, Problem> {
    let whole = full(path);
    let inside = homes.iter().find_map(|(home, name)| Some((whole.strip_prefix(home).ok()?, name)));
    let (rest, home) = inside.ok_or_else(|| {
        Problem::in_file(path, "this is outside the game's folder, and so cannot be packed")
    })?;
    Ok(rest
        .components()
        .map(Component::as_os_str)
        .fold((*home).to_owned(), |name, part| format!("{name}/{}", part.display())))
}

fn full(path: &Path) -> PathBuf {
    normal(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}
