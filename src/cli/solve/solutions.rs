//! `gridmoon solutions`: the player's own solutions, from and to other Sokoban programs.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use crate::app::profile::{Store, solutions};
use crate::cli::NEGATIVE;
use crate::cli::args::load;
use crate::cli::output::{counted, report, say};
use crate::desktop::{self, Disk};
use crate::problem::Problem;

#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// Take the solutions in some files as your own, where they beat yours
    Import {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Write all your solutions of classic levels, with their boards
    Export {
        /// The .sok file to write
        #[arg(short, long, value_name = "OUT.sok")]
        output: PathBuf,
    },
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let (mut store, mut status) = (Store::new(desktop::storage(), Arc::new(Disk)), 0);
    match args {
        Args::Import { files } => {
            for file in files {
                let imported = solutions::import(&mut store, &load(&file)?);
                imported.faults.iter().for_each(|fault| report("warning", fault));
                let (better, faults) =
                    (counted(imported.better, "solution", "solutions"), imported.faults.len());
                say(format!(
                    "{}: took {better}; {} no better than yours, {faults} left out",
                    file.display(),
                    imported.no_better
                ))?;
                status = status.max(if faults > 0 { NEGATIVE } else { 0 });
            }
        }
        Args::Export { output } => {
            let (count, backup) = solutions::export(&mut store, &output)?;
            say(format!("wrote {} to {}", counted(count, "level", "levels"), output.display()))?;
            if let Some(backup) = backup {
                say(format!("the file that was there is kept as {}", backup.display()))?;
            }
        }
    }
    store.take_trouble().map_or(Ok(ExitCode::from(status)), |trouble| Err(Problem::new(trouble.into_words())))
}
