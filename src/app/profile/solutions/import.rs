//! Takes the solutions in level files as the player's own.
//!
//! The work is linear: the rules are loaded once, each record is replayed once, and only the two best records of
//! an outline are tried on the other boards that have it. Everything is written in one transaction.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::boards::KnownBoard;
use crate::app::ports::records::Best;
use crate::app::profile::{Bests, KeyedLevel, Store, disk_file_key};
use crate::game::{Game, won_with};
use crate::level::moves::{self, Input};
use crate::level::{Level, Pack, puzzle_key};
use crate::problem::Problem;
use crate::rules::{EngineCache, ModFiles};
use crate::solve::{Outline, outline};
use crate::world::Orientation;

/// What an import did with the records of one pack.
#[derive(Debug, Default)]
pub struct Imported {
    pub better: usize,
    pub no_better: usize,
    /// Those that are called solutions, and were left out.
    pub faults: Vec<Problem>,
}

/// Takes the wins in some packs as the player's own: on their boards, and on every board like one of them,
/// however it is turned, in a collection that has been opened. It fails unless they have been stored.
pub fn import(store: &mut Store, packs: &[Pack]) -> Result<Vec<Imported>, Problem> {
    let levels = packs.iter().flat_map(|pack| &pack.levels).filter(|level| level.origin.fault.is_none());
    let mut boards =
        KnownBoard::read_all(store, levels.map(|level| Level { records: Vec::new(), ..level.clone() }))?;
    let places: HashMap<_, _> =
        boards.iter().enumerate().map(|(at, board)| (board.puzzle.clone(), at)).collect();
    let engines = EngineCache::new(&ModFiles::bundled_only());
    let mut importer = Importer { store, engines, outcomes: Vec::new(), shortest: HashMap::new() };
    let mut results: Vec<_> = packs.iter().map(|_| Imported::default()).collect();
    let mut box_counts = HashSet::new();
    for (number, pack) in packs.iter().enumerate() {
        for level in pack.levels.iter().filter(|level| !level.records.is_empty()) {
            let board = places.get(&puzzle_key(level)).map(|&at| &mut boards[at]);
            results[number].faults.extend(importer.take_records(number, level, board));
            box_counts.insert(box_count(level));
        }
    }
    for board in boards.iter_mut().filter(|board| box_counts.contains(&box_count(&board.level))) {
        importer.take_from_equivalents(board);
    }
    for Outcome { pack, is_better } in importer.outcomes {
        if is_better { results[pack].better += 1 } else { results[pack].no_better += 1 }
    }
    for pack in packs {
        record_boards(store, pack);
    }
    store.commit()?;
    Ok(results)
}

struct Importer<'a> {
    store: &'a mut Store,
    engines: EngineCache,
    /// One for each record that wins.
    outcomes: Vec<Outcome>,
    /// The shortest records of each outline, by moves and by pushes.
    shortest: HashMap<Outline, [Rc<Win>; 2]>,
}

struct Outcome {
    /// The index of the record's pack.
    pack: usize,
    /// The record has beaten the player's wins on some board.
    is_better: bool,
}

/// A record that wins.
struct Win {
    best: Best,
    /// How its board is turned to get its outline.
    orientation: Orientation,
    /// Its index among the outcomes.
    outcome: usize,
}

impl Importer<'_> {
    /// Offers a level's records to its board, and gives a fault for each solution that is left out.
    fn take_records(&mut self, pack: usize, level: &Level, board: Option<&mut KnownBoard>) -> Vec<Problem> {
        let fault = |line, why: &str| {
            level.origin.source.problem(line, format!("this solution {why}, and is left out"))
        };
        let shape = board.as_ref().and_then(|board| self.outline(board));
        let is_classic = shape.is_some() || level.puzzle.rules.iter().map(|rule| &*rule.name).eq(["sokoban"]);
        let (Some(board), true) = (board, is_classic) else {
            let solutions = level.records.iter().filter(|record| record.must_win);
            return solutions.map(|record| fault(record.line, "is not of a classic level")).collect();
        };
        let mut faults = Vec::new();
        for record in &level.records {
            let Some(best) = self.replay(board, &record.moves) else {
                if record.must_win {
                    faults.push(fault(record.line, "does not win"));
                }
                continue;
            };
            let (outcome, is_better) = (self.outcomes.len(), self.offer(board, &best));
            self.outcomes.push(Outcome { pack, is_better });
            if let Some((outline, orientation)) = &shape {
                self.update_shortest(outline, Rc::new(Win { best, orientation: *orientation, outcome }));
            }
        }
        faults
    }

    fn update_shortest(&mut self, outline: &Outline, win: Rc<Win>) {
        let [by_moves, by_pushes] =
            self.shortest.entry(outline.clone()).or_insert_with(|| [win.clone(), win.clone()]);
        let Best { moves, pushes, .. } = win.best;
        if (moves, pushes) < (by_moves.best.moves, by_moves.best.pushes) {
            *by_moves = win.clone();
        }
        if (pushes, moves) < (by_pushes.best.pushes, by_pushes.best.moves) {
            *by_pushes = win;
        }
    }

    /// Offers a board the shortest records of its outline.
    fn take_from_equivalents(&mut self, board: &mut KnownBoard) {
        let Some((outline, orientation)) = self.outline(board) else { return };
        for win in self.shortest.get(&outline).cloned().into_iter().flatten() {
            if !self.improves(board, &win.best) {
                continue;
            }
            let turned = |input| match input {
                Input::Go(dir) => (Input::Go(orientation.undone().dir(win.orientation.dir(dir))), false),
                _ => (input, false),
            };
            let text =
                moves::write(moves::parse(&win.best.solution).unwrap_or_default().into_iter().map(turned));
            if let Some(best) = self.replay(board, &text) {
                let is_better = self.offer(board, &best);
                self.outcomes[win.outcome].is_better |= is_better;
            }
        }
    }

    /// Queues a win if it beats the board's, and says whether it does.
    fn offer(&mut self, board: &mut KnownBoard, win: &Best) -> bool {
        let is_better = self.improves(board, win);
        if is_better {
            self.store.queue_win(&board.puzzle, win, &board.wins);
            board.wins.push(win.clone());
        }
        is_better
    }

    fn improves(&mut self, board: &mut KnownBoard, win: &Best) -> bool {
        board.check_wins(&mut self.engines);
        Bests::of(&board.wins).is_none_or(|bests| bests.are_beaten_by(win))
    }

    fn replay(&mut self, board: &KnownBoard, moves: &str) -> Option<Best> {
        won_with(&board.level, &mut self.engines, moves, |game| Best::of(game, false))
    }

    fn outline(&mut self, board: &KnownBoard) -> Option<(Outline, Orientation)> {
        Game::with_cached(&mut self.engines, &board.level, |game| Ok(outline(game))).ok()?
    }
}

/// Stores a pack's boards as if it had been opened, so that they can be exported.
fn record_boards(store: &mut Store, pack: &Pack) {
    let file = disk_file_key(&*store.files, &pack.levels[0].origin.source.path);
    let mut levels: Vec<_> =
        pack.levels.iter().map(|level| KeyedLevel::new(&file, Rc::new(level.clone()), None)).collect();
    KeyedLevel::number_repeats(&mut levels);
    store.record_file(&levels);
}

fn box_count(level: &Level) -> usize {
    level.puzzle.rows.iter().map(|row| row.glyphs.matches(['$', '*']).count()).sum()
}
