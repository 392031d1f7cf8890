//! Where the platform keeps a user's files for Gridmoon.

use directories::ProjectDirs;

/// `None` for a user without a home folder.
pub fn of_user() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "gridmoon")
}
