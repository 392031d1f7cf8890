//! `gridmoon solutions`: the player's own solutions, from and to other Sokoban programs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use crate::app::ports::storage::StorageNotice;
use crate::app::profile::{Store, solutions};
use crate::cli::NEGATIVE;
use crate::cli::args::load;
use crate::cli::output::{OutputFile, counted, print_line, report, report_all};
use crate::desktop::{self, Disk};
use crate::files::Files;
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
    match args {
        Args::Import { files } => import(&files),
        Args::Export { output } => export(&output),
    }
}

fn import(files: &[PathBuf]) -> Result<ExitCode, Problem> {
    let packs = files.iter().map(|file| load(file)).collect::<Result<Vec<_>, _>>()?;
    let (results, mut status) = (with_store(|store| solutions::import(store, &packs))?, 0);
    for (file, imported) in files.iter().zip(results) {
        report_all("warning", &imported.faults);
        let (better, faults) = (counted(imported.better, "solution", "solutions"), imported.faults.len());
        print_line(format!(
            "{}: took {better}; {} no better than yours, {faults} left out",
            file.display(),
            imported.no_better
        ))?;
        if faults > 0 {
            status = NEGATIVE;
        }
    }
    Ok(ExitCode::from(status))
}

fn export(output: &Path) -> Result<ExitCode, Problem> {
    let target = OutputFile::with_new_folders(output)?;
    let exported = with_store(|store| {
        target.add_inputs(database_files())?;
        solutions::export_text(store)
    })?;
    report_all("warning", &exported.left_out);
    target.save(exported.text.as_bytes())?;
    print_line(format!("wrote {} to {}", counted(exported.count, "level", "levels"), output.display()))?;
    Ok(ExitCode::from(if exported.left_out.is_empty() { 0 } else { NEGATIVE }))
}

/// Does some work on the saved progress. It fails if the work was done on a substitute in memory.
fn with_store<T>(work: impl FnOnce(&mut Store) -> Result<T, Problem>) -> Result<T, Problem> {
    let mut store = Store::new(desktop::storage(), Arc::new(Disk));
    let result = work(&mut store);
    match store.take_notice() {
        Some(notice @ StorageNotice::SetAside(_)) => report("warning", &Problem::new(notice.message())),
        Some(notice) => return Err(Problem::new(notice.message())),
        None => {}
    }
    result
}

/// The progress database, with its log and its index.
fn database_files() -> Vec<PathBuf> {
    let mut files = Disk.user_folder().and_then(|folder| Disk.list(&folder).ok()).unwrap_or_default();
    files
        .retain(|file| file.extension().is_some_and(|ending| ending.to_string_lossy().starts_with("sqlite")));
    files
}
