//! A part of a mod that can be switched off, to find out whether a level needs it.

use std::path::PathBuf;

/// All that one line declares under one name.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct ModPart {
    #[serde(rename = "part")]
    pub sort: PartSort,
    /// A rule's text, a hook's event or a kind's name.
    pub name: String,
    #[serde(serialize_with = "as_text")]
    pub file: PathBuf,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PartSort {
    Rule,
    Hook,
    Kind,
}

impl ModPart {
    /// As `FILE:LINE`, without the folder.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.file_name().unwrap_or_default().display(), self.line)
    }
}

fn as_text<S: serde::Serializer>(path: &std::path::Path, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&path.display())
}
