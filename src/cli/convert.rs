//! `gridmoon convert`: writes a file's levels in another format.

use std::path::PathBuf;
use std::process::ExitCode;

use super::args::{RuleArgs, chosen, load};
use super::output::{counted, say, write_whole};
use crate::game::{Game, verify};
use crate::level::{Level, Pack, Record, write};
use crate::problem::Problem;
use crate::rules::ModFiles;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level file
    file: PathBuf,
    /// The file to write: .toml, or .sok or .xsb for classic Sokoban
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Only this level, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(Args { file, output, level, rules }: Args) -> Result<ExitCode, Problem> {
    let (pack, files, overrides) = (load(&file)?, ModFiles::on_disk(), rules.overrides());
    if output.canonicalize().is_ok_and(|output| file.canonicalize().is_ok_and(|file| file == output)) {
        return Err(Problem::in_file(&output, "this is the file being converted: choose another name"));
    }
    let mut levels = Vec::new();
    for (_, level) in chosen(&pack, level, &file)? {
        let mut level = overrides.apply(level);
        Game::new(&level, &files)?;
        mark_solutions(&mut level, &files);
        levels.push(level);
    }
    let pack = Pack { levels, ..pack };
    let (text, written) = write(&pack, &output)?;
    // Mods are looked for from the new file's folder.
    for (level, twin) in pack.levels.iter().zip(&written.levels) {
        Game::new(twin, &files).map_err(|problem| {
            let message =
                format!("this level would not play from {}: {}", output.display(), problem.message());
            level.source.problem(level.line, message).advise("write the new file beside its mods")
        })?;
    }
    write_whole(&output, text.as_bytes())
        .map_err(|error| Problem::in_file(&output, format!("cannot be written: {}", error.kind())))?;
    say(format!("wrote {} to {}", counted(pack.levels.len(), "level", "levels"), output.display()))?;
    Ok(ExitCode::SUCCESS)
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
