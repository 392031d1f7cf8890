//! Menus of collections, of files, and of the levels that are open.

use std::path::Path;

use super::Choices;
use crate::app::command::{Command, EditCommand, LevelSource, MenuId, SolutionCommand};
use crate::app::model::Model;
use crate::controls::{Action, Extra};
use crate::files::Entry;
use crate::language::t;
use crate::level::is_level_file;

/// The most levels that a search lists.
const MOST_FOUND: usize = 100;

pub fn library(model: &Model) -> Choices {
    let (mut menu, library) =
        (Choices::new(Action::Extra(Extra::Library).label(), []), model.playlist.library());
    for recent in model.profile.store.recent_collections() {
        if library.disk().entry(recent.path.as_ref()).is_ok() {
            let progress = format!("{}/{}", recent.solved, recent.count);
            menu.add_with_value(recent.name, progress, LevelSource::Path(recent.path.into()));
        }
    }
    menu.add(t!("built-in-levels"), LevelSource::BuiltIn);
    menu.add(t!("library-browse"), nearest_folder(false, model));
    if !library.is_on_disk() && !library.is_game() {
        menu.add(t!("library-keep"), EditCommand::Copy(model.playlist.current_id()));
    }
    menu
}

/// The menu of the latest collection's folder, or else of the working one.
pub fn nearest_folder(imports: bool, model: &Model) -> MenuId {
    let (disk, latest) =
        (model.playlist.library().disk(), model.profile.store.recent_collections().into_iter().next());
    let near = latest.and_then(|recent| disk.real_path(Path::new(&recent.path).parent()?).ok());
    MenuId::Files { folder: near.or_else(|| disk.real_path(".".as_ref()).ok()).unwrap_or_default(), imports }
}

pub fn files(folder: &Path, imports: bool, model: &Model) -> Choices {
    let heading = if imports { t!("solutions-import") } else { t!("library-browse") };
    let (mut menu, disk) =
        (Choices::new(heading, [folder.display().to_string()]), model.playlist.library().disk());
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let mut paths = disk.list(folder).unwrap_or_default();
    paths.sort_by_cached_key(|path| name(path).to_lowercase());
    let (folders, mut files): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| disk.entry(path).ok() == Some(Entry::Folder));
    files.retain(|path| is_level_file(path));
    if let Some(above) = folder.parent() {
        menu.add("..".into(), MenuId::Files { folder: above.into(), imports });
    }
    if !imports && !files.is_empty() {
        menu.add(t!("files-open-folder"), LevelSource::Path(folder.into()));
    }
    for folder in folders.into_iter().filter(|path| !name(path).starts_with('.')) {
        menu.add(name(&folder) + "/", MenuId::Files { folder, imports });
    }
    for file in files {
        match imports {
            true => {
                menu.add(name(&file), Command::Solution(SolutionCommand::Import(file)).then(Command::Resume))
            }
            false => menu.add(name(&file), LevelSource::Path(file)),
        }
    }
    menu
}

/// The levels with a number in their pack, the open pack's first, or with some words in their title.
pub fn find_level(wanted: &str, model: &Model) -> Choices {
    let (mut menu, playlist) =
        (Choices::new(Action::Extra(Extra::Find).label(), [t!("find-how")]), &model.playlist);
    if wanted.is_empty() {
        menu.add(Action::Extra(Extra::NextUnsolved).label(), Command::NextUnsolved);
        return menu;
    }
    let (words, mut found) = (wanted.to_lowercase(), Vec::new());
    for (pack, levels) in playlist.library().packs() {
        for (number, index) in
            (1_usize..).zip(levels.clone()).filter(|&(_, index)| !playlist.is_locked(index))
        {
            let title = playlist.library().words(playlist.levels()[index].title());
            let has_number = wanted.parse() == Ok(number);
            if has_number || title.to_lowercase().contains(&words) {
                let rank = (!has_number, !levels.contains(&playlist.current()));
                found.push((rank, index, format!("{number}  {title}"), pack.clone()));
            }
        }
    }
    found.sort();
    for (_, index, label, pack) in found.into_iter().take(MOST_FOUND) {
        menu.add_with_value(label, pack.chars().take(14).collect(), Command::Enter(index));
    }
    menu
}
