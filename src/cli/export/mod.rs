//! `gridmoon export`: checks a game, a pack or a level, and packs it into one page or one program.

mod comments;
mod fonts;
mod format;
mod gather;
mod page;
pub mod program;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use indicatif::HumanBytes;

use super::NEGATIVE;
use super::args::ENCODING;
use super::output::{OutputFile, counted, print_line, report_all};
use crate::app::Library;
use crate::files::MemoryFiles;
use crate::game::{Game, verify_with};
use crate::level::{Level, Overrides};
use crate::problem::Problem;
use crate::rules::{EngineCache, ModFiles};
use format::Format;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A game, a level file or a folder of them
    path: PathBuf,
    /// Where to write it: NAME.html for a page, NAME.zip for a zipped page, NAME.exe or NAME for a program
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Only this level, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Make the program from this Gridmoon binary, which may be for another platform
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let target = OutputFile::with_new_folders(&args.output)?;
    let library = Library::open(target.files(), &args.path, ENCODING.get().copied())?;
    target.add_inputs(&args.player)?;
    let only = args.level.map(|number| library.index_of(number)).transpose()?;
    let mods = library.mod_files();
    let faults = faults(&library, only, &mods);
    target.check()?;
    let format = Format::of(&args.output)?;
    if format.is_page() && args.player.is_some() {
        return Err(Problem::new("--player is for a program, and a page needs none"));
    }
    if !faults.is_empty() {
        report_all("error", &faults);
        print_line(format!(
            "{}: {}, so nothing was written",
            args.path.display(),
            counted(faults.len(), "fault", "faults")
        ))?;
        return Ok(ExitCode::from(NEGATIVE));
    }
    let mut archive = gather::archive(&library, only, &mods)?;
    if format.is_page() {
        fonts::embed(&mut archive, &library, only, &mods)?;
    }
    // With no disk behind it, a level that needs a file from elsewhere fails here and not for the player.
    let packed = Library::packed(Arc::new(MemoryFiles::default()), archive.clone())?;
    let packed_mods = packed.mod_files();
    levels(&packed, None).try_for_each(|level| Game::new(&level, &packed_mods).map(drop))?;

    let bytes = match format {
        Format::Page => page::of(&packed, &archive)?,
        Format::ZippedPage => page::zipped(&page::of(&packed, &archive)?)
            .map_err(|error| Problem::in_file(&args.output, error.to_string()))?,
        Format::WindowsProgram | Format::Program => program::of(&archive, args.player.as_deref(), format)?,
    };
    target.save_over(&bytes, |old| page::is_page(old) || program::carries_game(old))?;
    #[cfg(unix)]
    if !format.is_page() {
        program::make_runnable(&args.output)?;
    }
    let count = counted(packed.levels().len(), "level", "levels");
    print_line(format!("wrote {}: {count}, {}", args.output.display(), HumanBytes(bytes.len() as u64)))?;
    Ok(ExitCode::SUCCESS)
}

/// What `check` would find. It prints the warnings.
fn faults(library: &Library, only: Option<usize>, mods: &ModFiles) -> Vec<Problem> {
    let (mut faults, mut last_file, mut engines) = (Vec::new(), None, EngineCache::new(mods));
    for level in levels(library, only) {
        if last_file.replace(level.origin.source.path.clone()).as_ref() != Some(&level.origin.source.path) {
            report_all("warning", library.warnings(&level));
        }
        let findings = verify_with(&Arc::new(Level::clone(&level)), &mut engines);
        report_all("warning", &findings.warnings);
        faults.extend(findings.faults);
    }
    if only.is_none() {
        faults.extend(library.audit(mods));
    }
    faults
}

fn levels(library: &Library, only: Option<usize>) -> impl Iterator<Item = Level> {
    let overrides = Overrides { standings: library.all_open(), ..Overrides::default() };
    let chosen = library
        .levels()
        .into_iter()
        .enumerate()
        .filter(move |(index, _)| only.is_none_or(|only| only == *index));
    chosen.map(move |(_, level)| overrides.apply(&level))
}
