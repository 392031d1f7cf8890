//! `gridmoon new`: writes a mod, a pack and editor set-up to start from.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::output::print_line;
use crate::files::{normal, unwritable};
use crate::problem::Problem;

/// Each file's path in the new folder, and its text.
const FILES: [(&str, &str); 6] = [
    ("spring.lua", include_str!("../../template/spring.lua")),
    ("levels.toml", include_str!("../../template/levels.toml")),
    (".luarc.json", include_str!("../../template/luarc.json")),
    (".gridmoon/gridmoon.lua", include_str!("../../scripts/types/gridmoon.lua")),
    (".gridmoon/basic.lua", include_str!("../../scripts/types/basic.lua")),
    (".gridmoon/level.schema.json", include_str!("../../template/level.schema.json")),
];

/// What a game has besides.
const GAME_FILES: [(&str, &str); 3] = [
    ("game.toml", include_str!("../../template/game.toml")),
    ("map.toml", include_str!("../../template/map.toml")),
    (".gridmoon/game.schema.json", include_str!("../../template/game.schema.json")),
];

const NEXT_IN_GAME: &str = "
  game.toml     the title, the story, the theme, and what unlocks each level
  map.toml      a hub, from which the levels are entered
  levels.toml   two levels, with solutions and a test
  spring.lua    the small mod that they use
  .luarc.json   completion for editors, with the types and the schemas in .gridmoon/

Next, in that folder:
  gridmoon .                       play, then edit any file: each save shows at once
  gridmoon check .                 find missing files, unknown ids and levels out of reach
  gridmoon export . -o game.html   make one page that anyone can play";

const NEXT: &str = "
  spring.lua    a small mod, with comments
  levels.toml   two levels that use it, with solutions and a test
  .luarc.json   completion for editors, with the types and the schema in .gridmoon/

Next, in that folder:
  gridmoon levels.toml         play, then edit either file: each save shows at once
  gridmoon check levels.toml   replay the solutions and tests
  gridmoon mods                see which other rules you can add";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to write into. It is made if need be, and no file in it is overwritten
    dir: PathBuf,
    /// Start a whole game, with a manifest, a story and a hub
    #[arg(long)]
    game: bool,
}

pub fn run(Args { dir, game }: Args) -> Result<ExitCode, Problem> {
    let [(name, template), rest @ ..] = GAME_FILES;
    let manifest = named(template, &dir);
    let mut files = FILES.to_vec();
    if game {
        files.push((name, &manifest));
        files.extend(rest);
    }
    create_all(&dir, &files)?;
    print_line(format!("wrote into {}:{}", dir.display(), if game { NEXT_IN_GAME } else { NEXT }))?;
    Ok(ExitCode::SUCCESS)
}

/// Returns a manifest with the folder's name as its title, and an id that no other game is likely to have.
fn named(manifest: &str, dir: &Path) -> String {
    let folder = normal(&std::path::absolute(dir).unwrap_or_default());
    let title = folder.file_name().unwrap_or("game".as_ref()).to_string_lossy();
    let plain: String = title
        .to_lowercase()
        .chars()
        .map(|sign| if sign.is_alphanumeric() { sign } else { '-' })
        .take(40)
        .collect();
    let id = format!("{plain}-{:06x}", RandomState::new().hash_one(()) >> 40);
    manifest.replacen("NEW-ID", &id, 1).replacen(
        "\"NEW-TITLE\"",
        &toml_edit::Value::from(&*title).to_string(),
        1,
    )
}

/// Writes files that do not exist yet into a folder: all of them, or none.
pub fn create_all(dir: &Path, files: &[(&str, &str)]) -> Result<(), Problem> {
    let paths: Vec<_> = files.iter().map(|(name, _)| dir.join(name)).collect();
    let is_taken = |path: &Path| path.symlink_metadata().is_ok();
    for path in &paths {
        if is_taken(path) {
            let advice = "move it away, or choose another folder";
            return Err(Problem::in_file(path, "this exists already, so nothing was written").advise(advice));
        }
        if let Some(file) = path.ancestors().find(|folder| is_taken(folder) && !folder.is_dir()) {
            return Err(Problem::in_file(file, "this is not a folder, so nothing was written"));
        }
    }
    let mut created = Vec::new();
    for (path, (_, text)) in paths.iter().zip(files) {
        let written = create(path).and_then(|mut file| {
            created.push(path);
            file.write_all(text.as_bytes())
        });
        if let Err(error) = written {
            // Left behind, they would be in the way of the next try.
            for path in created {
                fs::remove_file(path).ok();
            }
            return Err(unwritable(path, &error));
        }
    }
    Ok(())
}

fn create(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)
}
