//! `gridmoon list`: the levels of a file.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use serde::Serialize;

use super::args::{RuleArgs, chosen, load};
use super::output::{print_json, print_line, report};
use crate::game::Game;
use crate::problem::Problem;
use crate::rules::{EngineCache, ModFiles};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level file
    file: PathBuf,
    /// Only this level, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    level: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    title: &'a str,
    author: &'a str,
    width: usize,
    height: usize,
    rules: Vec<&'a str>,
    error: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode, Problem> {
    let (pack, overrides) = (load(&args.file)?, args.rules.overrides());
    let (mut engines, mut any_usable) = (EngineCache::new(&ModFiles::on_disk()), false);
    for (number, level) in chosen(&pack, args.level, &args.file)? {
        let level = Arc::new(overrides.apply(level));
        let fault = Game::with_cached(&mut engines, &level, |_| Ok(())).err();
        any_usable |= fault.is_none();
        let answer = Answer {
            level: number,
            id: level.id(),
            title: &level.description.title,
            author: &level.description.author,
            width: level.width(),
            height: level.height(),
            rules: level.puzzle.rules.iter().map(|rule| rule.name.as_str()).collect(),
            error: fault.as_ref().map(Problem::headline),
        };
        if args.json { print_json(&answer) } else { print_line(format_line(&answer)) }?;
        fault.inspect(|fault| report("error", fault));
    }
    Ok(if any_usable { ExitCode::SUCCESS } else { ExitCode::from(super::UNUSABLE) })
}

fn format_line(answer: &Answer) -> String {
    let Answer { level, title, author, width, height, rules, error, .. } = answer;
    let size = format!("{width}×{height}");
    let by = if author.is_empty() { String::new() } else { format!(" by {author}") };
    let state = if error.is_some() { "  (cannot be played)" } else { "" };
    let title = if title.is_empty() { "(untitled)" } else { title };
    format!("{level:>4}  {size:>9}  {title}{by}  [{}]{state}", rules.join(", ")).replace('\n', " ")
}
