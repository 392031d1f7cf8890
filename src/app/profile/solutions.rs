//! The player's solutions as Sokoban text, in and out.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::key::{Home, file_key};
use super::{Store, puzzle_key};
use crate::app::ports::records::Best;
use crate::files::{self, Entry, unwritable};
use crate::game::{Game, won_by};
use crate::level::moves::{self, Input};
use crate::level::{self, Level, Pack, Record};
use crate::problem::Problem;
use crate::rules::ModFiles;
use crate::solve::outline;

/// What an import did, in records.
#[derive(Debug, Default)]
pub struct Imported {
    pub better: usize,
    pub no_better: usize,
    /// Those that are called solutions, and do not win.
    pub faults: Vec<Problem>,
}

/// Takes the wins in a pack as the player's own: on its boards, and on every board like one of them,
/// however it is turned, in a collection that has been opened.
pub fn import(store: &mut Store, pack: &Pack) -> Imported {
    let (mods, mut imported, mut known) =
        (ModFiles::bundled_only(), Imported::default(), HashMap::<_, Vec<_>>::new());
    let outline = |level: &Level| outline(&Game::new(level, &mods).ok()?);
    let sizes: BTreeSet<_> = pack.levels.iter().map(box_count).collect();
    for level in known_levels(store).into_iter().filter(|level| sizes.contains(&box_count(level))) {
        outline(&level)
            .into_iter()
            .for_each(|(shape, turn)| known.entry(shape).or_default().push((level.clone(), turn)));
    }
    for level in pack.levels.iter().filter(|level| !level.records.is_empty()) {
        let Some((shape, turn)) = outline(level) else { continue };
        let twins =
            known.get(&shape).into_iter().flatten().filter(|(twin, _)| puzzle_key(twin) != puzzle_key(level));
        let twins: Vec<_> = twins.map(|(twin, turn)| (twin, *turn)).chain([(level, turn)]).collect();
        for record in &level.records {
            let Some(won) = won_by(level, &mods, &record.moves) else {
                imported.faults.extend(record.must_win.then(|| {
                    level.origin.source.problem(record.line, "this solution does not win, and is left out")
                }));
                continue;
            };
            let mut is_better = false;
            for &(twin, twins_turn) in &twins {
                let turned = |input| {
                    if let Input::Go(dir) = input {
                        Input::Go(twins_turn.undone().dir(turn.dir(dir)))
                    } else {
                        input
                    }
                };
                let text = moves::write(won.attempt().iter().map(|step| (turned(step.input), false)));
                is_better |=
                    won_by(twin, &mods, &text).is_some_and(|game| store.offer_win(&game, false, &mods));
            }
            *(if is_better { &mut imported.better } else { &mut imported.no_better }) += 1;
        }
    }
    // From now on it is a collection that has been opened.
    let levels: Vec<_> = pack.levels.iter().cloned().map(Rc::new).collect();
    let keys = store.keys(&file_key(&*store.files, &levels[0].origin.source.path, &Home::Disk), &levels);
    if store.bookmarks().iter().all(|bookmark| bookmark.key.file != keys[0].file) {
        store.keep_bookmark(&keys[0], &levels[0]);
    }
    imported
}

/// Writes every classic board that the player has won, with their shortest wins. It gives how many boards that
/// is, and where the file that it replaced is kept, since that may have been someone's only copy.
pub fn export(store: &mut Store, path: &Path) -> Result<(usize, Option<PathBuf>), Problem> {
    let (disk, (text, count)) = (store.files.clone(), as_text(store)?);
    let old = match disk.entry(path) {
        Ok(Entry::File { size, .. }) => {
            Some(disk.read(path, size).map_err(|error| unwritable(path, &error))?)
        }
        _ => None,
    };
    let backup =
        old.filter(|old| old != text.as_bytes()).map(|old| files::back_up(&*disk, path, "before", &old));
    let backup = backup.transpose()?.flatten();
    files::create(&*disk, path, text.as_bytes())?;
    Ok((count, backup))
}

fn as_text(store: &mut Store) -> Result<(String, usize), Problem> {
    let (mods, mut levels, mut shapes) = (ModFiles::bundled_only(), Vec::new(), BTreeSet::new());
    for mut level in known_levels(store) {
        let all = store.wins(&level, &mods);
        let Some(by_moves) = all.iter().min_by_key(|win| (win.moves, win.pushes)) else { continue };
        let by_pushes = all.iter().min_by_key(|win| (win.pushes, win.moves)).filter(|&win| win != by_moves);
        let wins: Vec<_> = [by_moves].into_iter().chain(by_pushes).cloned().collect();
        let lengths: Vec<_> = wins.iter().map(|win| (win.moves, win.pushes)).collect();
        let record =
            |win: Best| Record { label: String::new(), moves: win.solution, must_win: true, line: 0 };
        level.records = wins.into_iter().map(record).collect();
        if shapes.insert((
            Game::new(&level, &mods).ok().as_ref().and_then(outline).map(|(shape, _)| shape),
            lengths,
        )) {
            levels.push(level);
        }
    }
    let count = Some(levels.len())
        .filter(|&count| count > 0)
        .ok_or_else(|| Problem::new("no classic level has been solved yet"))?;
    Ok((level::write(&Pack { levels, ..Pack::default() }, Path::new("solutions.sok"))?.0, count))
}

/// The classic levels of every collection that has been opened, even if its file is gone.
fn known_levels(store: &mut Store) -> Vec<Level> {
    let (files, mut puzzles) = (
        store.bookmarks().into_iter().map(|bookmark| bookmark.key.file).collect::<BTreeSet<_>>(),
        BTreeSet::new(),
    );
    let listed = files
        .iter()
        .flat_map(|file| store.read(|tables| tables.roster(file)).unwrap_or_default())
        .map(|listed| listed.identity);
    let level = |identity: crate::app::ports::records::Identity| {
        let mut level =
            Pack::parse(Path::new("board.xsb"), identity.board.as_bytes()).ok()?.levels.into_iter().next()?;
        level.description.title = identity.title;
        (puzzle_key(&level) == identity.puzzle).then_some(level)
    };
    listed.filter(|identity| puzzles.insert(identity.puzzle.clone())).filter_map(level).collect()
}

fn box_count(level: &Level) -> usize {
    level.puzzle.rows.iter().map(|row| row.glyphs.matches(['$', '*']).count()).sum()
}
