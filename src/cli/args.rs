//! The arguments that several commands share.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;

use super::output::report_all;
use crate::desktop::Disk;
use crate::game::Game;
use crate::level::manifest::Manifest;
use crate::level::moves::{self, Input};
use crate::level::{Level, OptionValue, Overrides, Pack, Setting};
use crate::problem::{Problem, Source};
use crate::rules::ModFiles;

/// The largest file of moves, in bytes.
const MAX_MOVES_FILE: u64 = 256 << 20;

/// What `--encoding` has named. It holds for every level file of the command.
pub static ENCODING: OnceLock<&'static Encoding> = OnceLock::new();

pub fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "write a label of the WHATWG Encoding Standard, such as windows-1252, shift_jis, gbk or cp1251",
    )
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Add a mod, by its name or as FILE.lua (repeatable)
    #[arg(long = "mod", value_name = "NAME")]
    mods: Vec<String>,
    /// Set a mod's option (repeatable)
    #[arg(long = "option", value_name = "MOD.KEY=VALUE", value_parser = parse_setting)]
    options: Vec<Setting>,
    /// Fix the randomness
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl RuleArgs {
    pub fn overrides(&self) -> Overrides {
        Overrides { mods: self.mods.clone(), options: self.options.clone(), seed: self.seed, standings: None }
    }
}

fn parse_setting(text: &str) -> Result<Setting, &'static str> {
    let parts = text.split_once('=').and_then(|(name, value)| Some((name.rsplit_once('.')?, value)));
    let ((mod_name, key), value) = parts.ok_or("write it as MOD.KEY=VALUE, such as ice.everywhere=true")?;
    Ok(Setting {
        mod_name: mod_name.into(),
        key: key.into(),
        value: OptionValue::One(value.into()),
        line: None,
    })
}

// One level, and moves to play on it.
#[derive(Debug, clap::Args)]
pub struct PositionArgs {
    /// A level file
    pub file: PathBuf,
    /// Which level, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub level: usize,
    /// Moves to play: u d l r, run lengths as in 3r2(ul), z undo, y redo, ! restart
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Read the moves from a file
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl PositionArgs {
    /// The files that the arguments name.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.file].into_iter().chain(&self.moves_file)
    }

    /// The file, and the level at its start.
    pub fn open(&self, mods: &ModFiles) -> Result<(Pack, Game), Problem> {
        let pack = load(&self.file)?;
        let level = self.rules.overrides().apply(pick(&pack, self.level, &self.file)?);
        let game = Game::new(&level, mods)?;
        report_all("warning", &game.warnings());
        Ok((pack, game))
    }

    pub fn inputs(&self) -> Result<Vec<Input>, Problem> {
        let moves = self.moves_text()?;
        self.inputs_of(&moves).map(Iterator::collect)
    }

    /// The inputs that [`Self::moves_text`] stands for.
    pub fn inputs_of(&self, moves: &Source) -> Result<impl Iterator<Item = Input>, Problem> {
        moves::stream(&moves.text).map_err(|problem| match &self.moves_file {
            Some(path) => Problem::in_file(path, problem.message()).advise_as(&problem),
            None => problem,
        })
    }

    pub fn moves_text(&self) -> Result<Arc<Source>, Problem> {
        let Some(path) = &self.moves_file else {
            return Ok(Source::new("", self.moves.as_deref().unwrap_or_default()));
        };
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_MOVES_FILE + 1).read_to_end(&mut bytes));
        if read.map_err(|error| Problem::in_file(path, error.to_string()))? as u64 > MAX_MOVES_FILE {
            return Err(Problem::in_file(
                path,
                format!("a file of moves is limited to {} MiB", MAX_MOVES_FILE >> 20),
            ));
        }
        Ok(Source::decode(path, &bytes).0)
    }
}

/// Reads a level file, and prints its warnings.
pub fn load(file: &Path) -> Result<Pack, Problem> {
    if Manifest::find(&Disk, file).is_some() {
        return Err(Problem::in_file(file, "this is a whole game: name one of its packs"));
    }
    let pack = Pack::read(&Disk, file, ENCODING.get().copied())?;
    report_all("warning", &pack.warnings);
    Ok(pack)
}

/// Picks the level with a number, or else all levels. Each comes with its number.
pub fn chosen<'a>(
    pack: &'a Pack,
    number: Option<usize>,
    file: &Path,
) -> Result<Vec<(usize, &'a Level)>, Problem> {
    match number {
        Some(number) => Ok(vec![(number, pick(pack, number, file)?)]),
        None => Ok((1..).zip(&pack.levels).collect()),
    }
}

pub fn pick<'a>(pack: &'a Pack, number: usize, file: &Path) -> Result<&'a Level, Problem> {
    number.checked_sub(1).and_then(|index| pack.levels.get(index)).ok_or_else(|| {
        let advice = format!("its levels are numbered from 1 to {}", pack.levels.len());
        Problem::in_file(file, format!("there is no level {number}")).advise(advice)
    })
}
