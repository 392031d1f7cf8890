//! `gridmoon texts`: prints the texts that a game can translate besides its own.

use std::process::ExitCode;

use toml_edit::Value;

use super::output::print_line;
use crate::language::{Language, bundled};
use crate::problem::Problem;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print what the bundled mods say, as TOML, in place of the interface's messages in Fluent
    #[arg(long)]
    mods: bool,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    if args.mods {
        // The mods are in English, and every other bundled language has all their texts as its keys.
        let mut texts: Vec<_> =
            bundled::languages().into_iter().flat_map(|it| bundled::mod_texts(it).into_keys()).collect();
        texts.sort_unstable();
        texts.dedup();
        for text in texts {
            print_line(format!("{} = {}", toml_edit::Key::new(&text), Value::from(&text)))?;
        }
    } else {
        print_line(bundled::interface(Language::english()).trim_end())?;
    }
    Ok(ExitCode::SUCCESS)
}
