//! Where the platform keeps a user's files for Gridmoon.

use std::path::PathBuf;

use directories::ProjectDirs;

/// The folder of their progress, mods, levels and backups.
pub fn data() -> Option<PathBuf> {
    of_user().map(|dirs| dirs.data_dir().into())
}

pub fn keys_file() -> Option<PathBuf> {
    of_user().map(|dirs| dirs.config_dir().join("keys.toml"))
}

/// `None` for a user without a home folder.
fn of_user() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "gridmoon")
}
