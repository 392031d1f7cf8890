//! The file formats, one folder each, and how a file's format is recognised.

pub mod comments;
mod gravedad;
pub mod slc;
pub mod sokoban;
mod strings;
pub mod toml;
pub mod write;

use std::path::Path;
use std::sync::Arc;

use super::Pack;
use crate::problem::{Problem, Source};

/// A kind of level file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Toml,
    Slc,
    Sokoban,
    Gravedad,
}

impl Format {
    /// By the file's extension, else by its content.
    pub fn of(source: &Arc<Source>) -> Self {
        Self::by_extension(&source.path).unwrap_or_else(|| Self::by_content(source))
    }

    pub fn by_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "slc" => Some(Self::Slc),
            "xsb" | "sok" | "sokomaze" => Some(Self::Sokoban),
            _ => None,
        }
    }

    fn by_content(source: &Arc<Source>) -> Self {
        let text = &source.text;
        let has_board = || sokoban::read(source).map_or(true, |pack| !pack.levels.is_empty());
        let is_toml = |line: &str| {
            let assigned = line.split_once('=').map(|(key, value)| (key.trim(), value.trim().chars().next()));
            line.trim().starts_with("[[level]]")
                || matches!(
                    assigned,
                    Some(("map" | "maze", Some('"' | '\'')) | ("level" | "rules", Some('[')))
                )
        };
        if text.trim_start().starts_with('<') && text.contains("<SokobanLevels") {
            Self::Slc
        } else if text.lines().any(is_toml) {
            Self::Toml
        } else if gravedad::recognises(text, has_board) {
            Self::Gravedad
        } else {
            Self::Sokoban
        }
    }

    pub fn read(self, source: &Arc<Source>) -> Result<Pack, Problem> {
        match self {
            Self::Toml => toml::read(source),
            Self::Slc => slc::read(source),
            Self::Sokoban => sokoban::read(source),
            Self::Gravedad => gravedad::read(source),
        }
    }
}
