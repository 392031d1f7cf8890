//! Lists of collections, of files, and of the levels that are open.

use std::path::Path;

use super::{Rows, Subject, tell};
use crate::app::profile::{shelf, solutions};
use crate::app::screens::Transition;
use crate::app::session::{Revision, Session};
use crate::controls::{Action, Extra};
use crate::files::Entry;
use crate::language::t;
use crate::level::{Pack, is_level_file};
use crate::problem::Problem;

/// The most levels that a search lists.
const MOST_FOUND: usize = 100;

pub fn library(session: &mut Session) -> Rows {
    session.shelve();
    let (mut rows, library) =
        (Rows::new(Action::Extra(Extra::Library).label(), String::new()), session.playlist.library());
    for recent in shelf::recent(&mut session.profile.store)
        .into_iter()
        .filter(|recent| library.disk().entry(recent.path.as_ref()).is_ok())
    {
        rows.add(recent.name, format!("{}/{}", recent.solved, recent.count), move |_| {
            Transition::OpenPath(recent.path.clone().into())
        });
    }
    rows.add(t!("built-in-levels"), String::new(), |_| Transition::BuiltInLevels);
    rows.add(t!("library-browse"), String::new(), |session| browse(false, session));
    if !library.is_on_disk() && !library.is_game() {
        rows.add(t!("library-keep"), String::new(), |session| {
            Transition::revise(Revision::Copy(session.playlist.current_id()))
        });
    }
    rows
}

/// To the folder of the latest collection, or else the working one.
pub fn browse(imports: bool, session: &mut Session) -> Transition {
    let (disk, latest) =
        (session.playlist.library().disk(), shelf::recent(&mut session.profile.store).into_iter().next());
    let near = latest.and_then(|recent| disk.real_path(Path::new(&recent.path).parent()?).ok());
    Transition::List(Subject::Files {
        folder: near.or_else(|| disk.real_path(".".as_ref()).ok()).unwrap_or_default(),
        imports,
    })
}

pub fn files(folder: &Path, imports: bool, session: &Session) -> Rows {
    let (mut rows, disk) = (
        Rows::new(
            if imports { t!("solutions-import") } else { t!("library-browse") },
            folder.display().to_string(),
        ),
        session.playlist.library().disk(),
    );
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let mut paths: Vec<_> = disk
        .list(folder)
        .unwrap_or_default()
        .into_iter()
        .map(|path| (disk.entry(&path).ok() != Some(Entry::Folder), path))
        .collect();
    paths.retain(|(is_file, path)| if *is_file { is_level_file(path) } else { !name(path).starts_with('.') });
    paths.sort_by_cached_key(|(is_file, path)| (*is_file, name(path).to_lowercase()));
    if let Some(above) = folder.parent().map(Path::to_owned) {
        rows.add("..".into(), String::new(), move |_| {
            Transition::List(Subject::Files { folder: above.clone(), imports })
        });
    }
    if !imports && paths.iter().any(|(is_file, _)| *is_file) {
        let folder = folder.to_owned();
        rows.add(t!("files-open-folder"), String::new(), move |_| Transition::OpenPath(folder.clone()));
    }
    for (is_file, path) in paths {
        rows.add(name(&path) + if is_file { "" } else { "/" }, String::new(), move |session| {
            match (is_file, imports) {
                (false, _) => Transition::List(Subject::Files { folder: path.clone(), imports }),
                (true, false) => Transition::OpenPath(path.clone()),
                (true, true) => import(&path, session),
            }
        });
    }
    rows
}

fn import(path: &Path, session: &mut Session) -> Transition {
    let imported = Pack::read(&*session.playlist.library().disk(), path, None)
        .and_then(|pack| Ok(solutions::import(&mut session.profile.store, &[pack])?.remove(0)));
    session.playlist.load_bests(&mut session.profile);
    let notice = imported.map(|it| {
        let counts =
            t!("solutions-imported", better = it.better, same = it.no_better, faults = it.faults.len());
        let first =
            it.faults.first().and_then(Problem::line).map(|line| t!("solutions-first-fault", line = line));
        [counts].into_iter().chain(first).collect::<Vec<_>>().join(". ")
    });
    tell(notice.unwrap_or_else(|problem| problem.headline()), session)
}

/// Those with a number in their pack, the open pack's first, or with some words in their title.
pub fn levels(wanted: &str, session: &Session) -> Rows {
    let (mut rows, playlist, words) = (
        Rows::new(Action::Extra(Extra::Find).label(), t!("find-how")),
        &session.playlist,
        wanted.to_lowercase(),
    );
    if wanted.is_empty() {
        rows.add(Action::Extra(Extra::NextUnsolved).label(), String::new(), next_unsolved);
        return rows;
    }
    let mut found = Vec::new();
    for (pack, levels) in playlist.library().packs() {
        for (number, index) in
            (1_usize..).zip(levels.clone()).filter(|&(_, index)| !playlist.is_locked(index))
        {
            let (title, is_it) = (
                playlist.library().words(&playlist.levels()[index].description.title),
                wanted.parse() == Ok(number),
            );
            if is_it || title.to_lowercase().contains(&words) {
                found.push((
                    (!is_it, !levels.contains(&playlist.current()), index),
                    format!("{number}  {title}"),
                    pack.clone(),
                ));
            }
        }
    }
    found.sort();
    for ((.., index), label, pack) in found.into_iter().take(MOST_FOUND) {
        rows.add(label, pack.chars().take(14).collect(), move |_| Transition::Enter(index));
    }
    rows
}

pub fn next_unsolved(session: &mut Session) -> Transition {
    let (playlist, store) = (&session.playlist, &mut session.profile.store);
    let (current, levels) = (playlist.current(), playlist.levels());
    let is_unsolved = |&index: &usize| {
        !playlist.is_locked(index)
            && !playlist.journey().is_hub(index)
            && !shelf::has_win(store, &levels[index])
    };
    match (current + 1..levels.len()).chain(0..current).find(is_unsolved) {
        Some(index) => Transition::Enter(index),
        None => tell(t!("all-solved"), session),
    }
}
