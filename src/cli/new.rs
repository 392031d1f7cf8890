//! `gridmoon new`: writes a mod, a pack and editor set-up to start from.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::output::say;
use crate::files::unwritable;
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
}

pub fn run(Args { dir }: Args) -> Result<ExitCode, Problem> {
    create_all(&dir, &FILES)?;
    say(format!("wrote into {}:{NEXT}", dir.display()))?;
    Ok(ExitCode::SUCCESS)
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
            created.into_iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(unwritable(path, &error));
        }
    }
    Ok(())
}

fn create(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)
}
