//! Where a win is known, there is always a hint.

use std::path::{Path, PathBuf};

use super::*;
use crate::level::Pack;
use crate::solve::{Progress, rejoin};
use crate::world::scramble;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn puzzles(file: &Path) -> Vec<Start> {
    let pack = Pack::load(&root().join(file)).unwrap();
    pack.levels().iter().map(|level| Start::new(level.clone(), &ModFiles::on_disk())).collect()
}

fn stored_win(puzzle: &Start) -> Option<Vec<Step>> {
    let answer = Job::Replay(None).run(puzzle.clone(), &BUDGET, &Progress::default(), Instant::now, || true);
    answer.unwrap().line.map(|line| line.steps)
}

impl Table {
    fn play_steps(&mut self, steps: &[Step]) {
        for step in steps {
            self.game.play_all(&step.inputs()).unwrap();
        }
        self.play("");
    }

    /// Asks for hints and goes back as they offer, until one shows a way. Then it checks that the way wins.
    fn win_by_hints(&mut self, name: &str) {
        while !self.game.is_won() {
            self.ask(Request::Hint);
            match self.advice().tip {
                Some(Tip::Hint(_)) => {
                    let way = self.advisor.known.steps_to_win(&self.advisor.attempt).unwrap().to_vec();
                    self.play_steps(&way);
                    assert!(self.game.is_won(), "{name}");
                }
                Some(Tip::GoBack(_) | Tip::DeadEnd { .. }) => {
                    self.ask(Request::Rewind);
                    let Some(Cue::UndoTo(steps)) = self.cue() else { panic!("{name}: no rewind") };
                    assert!(steps < self.game.steps(), "{name}");
                    while self.game.steps() > steps {
                        self.game.play(Input::Undo).unwrap();
                    }
                    self.play("");
                }
                tip => panic!("{name} after `{}`: {tip:?}", self.game.notation()),
            }
        }
    }
}

/// Tries each level of a folder at its start, half way along its solution, and after random moves from there.
fn check_folder(folder: &str) {
    let paths = root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_pack = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "toml" || it == "txt") && !path.ends_with("game.toml")
    };
    let mut checked = 0;
    for puzzle in paths.filter(is_pack).flat_map(|path| puzzles(&path)) {
        if puzzle.game().unwrap().engine().is_never_won() {
            continue;
        }
        let name = format!("{}:{}", puzzle.level.origin.source.path.display(), puzzle.level.origin.line);
        // With a stored solution, the hint must come however little the searches achieve.
        let time = if stored_win(&puzzle).is_some() { Duration::from_millis(10) } else { BUDGET.time };
        let mut table = Table::with(puzzle, None, time);
        table.advisor.set_warnings(false);
        table.ask(Request::Hint);
        if table.advice().tip == Some(Tip::Hopeless) {
            assert!(table.game.level().records.is_empty(), "{name}");
            continue;
        }
        table.win_by_hints(&name);
        let win = table.game.attempt();
        let mut choices = Dir::ALL.map(|dir| Step { input: Input::Go(dir), selected: None }).to_vec();
        choices
            .extend(win.iter().filter(|step| !matches!(step.input, Input::Go(_)) || step.selected.is_some()));
        let random =
            (0..8).map(|n| choices[(scramble(n + win.len() as u64) % choices.len() as u64) as usize]);
        for detour in [Vec::new(), random.collect()] {
            table.play("!");
            table.play_steps(&[&win[..win.len() / 2], &detour].concat());
            table.win_by_hints(&name);
        }
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn in_the_built_in_game() {
    check_folder("levels");
}

#[test]
fn in_the_demos() {
    check_folder("demos");
    check_folder("demos/sidestep");
}

#[test]
fn rejoining_keeps_right_moves_and_mends_wrong_ones() {
    for (file, moves, most) in [
        // The last line first, and then part of a line from its other end.
        ("demos/links.toml", "<1,1r><2,1r><3,1r><4,1d><4,2d><4,3d><3,2d><3,3d>", 12),
        ("demos/links.toml", "<1,1d><1,2d><0,3u>", 22),
        // The crosses stay.
        ("demos/nonogram.toml", "<5,6><5,3><2,2*><6,2*><2,6*>", 6),
        ("demos/nonogram.toml", "<2,2><6,6><4,4d>", 9),
    ] {
        let mut puzzle = puzzles(file.as_ref()).remove(2);
        let wins = [stored_win(&puzzle).unwrap()];
        puzzle.inputs = crate::level::moves::parse(moves).unwrap();
        let limits = Limits { time: Duration::from_secs(60), ..BUDGET };
        let solution = rejoin(&puzzle, &wins, &limits, &Progress::default()).unwrap().unwrap();
        assert!(solution.inputs.len() <= most, "{moves}: {}", solution.text);
    }
}

#[test]
fn rejoining_walks_back_onto_a_solution_in_little_memory() {
    let mut puzzle = puzzles("levels/1-pushing.toml".as_ref()).pop().unwrap();
    let wins = [stored_win(&puzzle).unwrap()];
    puzzle.inputs = wins[0][..3].iter().map(|step| step.input).collect();
    let mut game = puzzle.game().unwrap();
    for input in Dir::ALL.into_iter().flat_map(|dir| [Input::Go(dir); 2]) {
        let pushes = game.pushes();
        if game.play(input).unwrap() && game.pushes() > pushes {
            game.play(Input::Undo).unwrap();
        }
    }
    assert!(!wins[0].starts_with(&game.attempt()));
    puzzle.inputs = game.attempt().iter().map(|step| step.input).collect();
    let limits = Limits { time: Duration::from_secs(60), memory: 1 << 20, threads: 1 };
    assert!(rejoin(&puzzle, &wins, &limits, &Progress::default()).unwrap().is_some());
}

#[test]
fn a_search_that_gives_up_offers_to_go_back_to_the_players_own_win() {
    let puzzle = Start::new(Level::bare(YARD, &["sokoban", "ice"]), &ModFiles::bundled_only());
    let mut table = Table::with(puzzle.clone(), None, Duration::ZERO);
    table.play("urlr");
    table.ask(Request::Hint);
    assert_eq!(table.advice().tip, Some(Tip::NoneFound));
    table.play("!urDDrdL");
    assert!(table.game.is_won());
    for mut table in [table, Table::with(puzzle, Some("urDDrdL"), Duration::ZERO)] {
        table.play("!urlr");
        table.ask(Request::Hint);
        assert_eq!(table.advice().tip, Some(Tip::GoBack(2)));
        table.ask(Request::Rewind);
        assert_eq!(table.cue(), Some(Cue::UndoTo(2)));
        table.play("zz");
        table.ask(Request::Hint);
        assert_eq!(table.hinted().unwrap().0, Input::Go(Dir::Down));
    }
}
