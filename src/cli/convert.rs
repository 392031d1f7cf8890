//! `gridmoon convert`: writes a file's levels in another format, or a PuzzleScript game as a folder.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use super::args::{RuleArgs, chosen, load};
use super::output::{OutputFile, counted, print_line, report};
use crate::game::{Game, verify};
use crate::level::{Level, Pack, Record, check_writable, game_folder, write};
use crate::problem::{Problem, Source};
use crate::rules::{Engine, ModFiles};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level file
    file: PathBuf,
    /// The file to write: .toml, or .sok or .xsb for classic Sokoban. Without an extension, the folder for a
    /// PuzzleScript game
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Only this level, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Leave out the levels that cannot be converted, and name them
    #[arg(long)]
    skip: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(Args { file, output, level, skip, rules }: Args) -> Result<ExitCode, Problem> {
    let (pack, overrides) = (load(&file)?, rules.overrides());
    if pack.manifest.is_some() && (output.extension().is_none() || output.is_dir()) {
        if level.is_some() || skip || !overrides.is_empty() {
            let message =
                "a folder gets the whole game as it is, without --level, --skip, --mod, --option or --seed";
            return Err(Problem::new(message).advise("leave the option out, or write a `.toml` file"));
        }
        return write_folder(&pack, &file, &output);
    }
    check_writable(&output)?;
    let target = OutputFile::new(&output)?;
    target.add_inputs([&file])?;
    let files = target.mods();
    let (chosen, mut levels) = (chosen(&pack, level, &file)?, Vec::new());
    for &(number, level) in &chosen {
        let mut level = overrides.apply(level);
        match prepare(&mut level, &output, &files) {
            Ok(()) => levels.push(level),
            Err(problem) if skip => {
                let title = if level.description.title.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", level.description.title)
                };
                report(
                    "warning",
                    &Problem::new(format!("level {number}{title} is left out: {}", problem.headline())),
                );
            }
            Err(problem) if chosen.len() > 1 => {
                let advice = problem.advice().map(|advice| format!("{advice}; or ")).unwrap_or_default();
                return Err(problem.advise(format!("{advice}leave out level {number} with --skip")));
            }
            Err(problem) => return Err(problem),
        }
    }
    if levels.is_empty() {
        return Err(Problem::in_file(&file, "no level can be converted, so nothing was written"));
    }
    let (written, left_out) = (counted(levels.len(), "level", "levels"), chosen.len() - levels.len());
    save(&Pack { levels, ..pack }, &output, &target)?;
    let rest = if left_out == 0 { String::new() } else { format!(", and left out {left_out}") };
    print_line(format!("wrote {written} to {}{rest}", output.display()))?;
    Ok(ExitCode::SUCCESS)
}

/// Writes a PuzzleScript game as a manifest, levels and a mod.
fn write_folder(pack: &Pack, file: &Path, folder: &Path) -> Result<ExitCode, Problem> {
    let first = Arc::new(pack.levels[0].clone());
    Engine::load(&first, &ModFiles::bundled_only())?;
    pack.levels.iter().find_map(|level| level.origin.fault.clone()).map_or(Ok(()), Err)?;
    // No file is written unless all can be.
    let mut outputs = Vec::new();
    for (name, text) in game_folder(&first.origin.source)? {
        let target = OutputFile::with_new_folders(&folder.join(name))?;
        target.add_inputs([file])?;
        outputs.push((target, text));
    }
    for (target, text) in outputs {
        target.save(text.as_bytes())?;
    }
    let count = counted(pack.levels.len(), "level", "levels");
    print_line(format!("wrote a game of {count} to {}", folder.display()))?;
    Ok(ExitCode::SUCCESS)
}

/// Saves levels that have been through [`prepare`]. A mod that they carry is written beside them.
pub fn save(pack: &Pack, output: &Path, target: &OutputFile) -> Result<(), Problem> {
    let (text, _) = write(pack, output)?;
    target.check()?;
    if let Some(rules) = &pack.levels[0].puzzle.embedded_mod {
        target.sibling(&rules.path).save(rules.text.as_bytes())?;
        print_line(format!("wrote the rules to {}", rules.path.display()))?;
    }
    target.save(text.as_bytes())
}

/// Readies a level, and tries it alone in the new file.
pub fn prepare(level: &mut Level, output: &Path, files: &ModFiles) -> Result<(), Problem> {
    Game::new(level, files)?;
    if let Some(rules) = &level.puzzle.embedded_mod {
        let name = format!("{}-rules.lua", output.file_stem().unwrap_or_default().display());
        level.puzzle.embed_mod(Source::new(output.with_file_name(name), &rules.text));
    }
    // A legend that is written down would beat the mods, so it goes if they can do without it.
    if level.puzzle.legend_yields {
        let mut bare = level.clone();
        bare.puzzle.legend = Default::default();
        if Game::new(&bare, files).is_ok() {
            *level = bare;
        }
    }
    mark_solutions(level, files);
    let (_, mut written) = write(&Pack { levels: vec![level.clone()], ..Pack::default() }, output)?;
    written.levels[0].puzzle.embedded_mod.clone_from(&level.puzzle.embedded_mod);
    // Mods are looked for from the new file's folder.
    Game::new(&written.levels[0], files).map(drop).map_err(|problem| {
        let message = format!("this level would not play from {}: {}", output.display(), problem.message());
        level.problem_at_start(message).advise("write the new file beside its mods")
    })
}

/// Makes a solution of each record that wins, whatever its label was.
fn mark_solutions(level: &mut Level, files: &ModFiles) {
    let mut records = std::mem::take(&mut level.records);
    for record in records.iter_mut().filter(|record| !record.must_win) {
        level.records = vec![Record { must_win: true, ..record.clone() }];
        record.must_win = verify(level, files).solutions == 1;
    }
    level.records = records;
}
