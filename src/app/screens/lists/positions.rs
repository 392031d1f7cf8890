//! Lists of the solutions and the snapshots of the level on show, and what can be done with them.

use std::sync::Arc;

use super::collections::browse;
use super::{Rows, Subject, tell};
use crate::app::playlist::Library;
use crate::app::profile::shelf::{self, Snapshot};
use crate::app::profile::solutions;
use crate::app::screens::Transition;
use crate::app::session::{Session, reverse};
use crate::controls::{Action, Extra};
use crate::game::{Game, Step, won_by};
use crate::language::t;
use crate::level::Level;
use crate::level::moves::{self, Input};
use crate::problem::Problem;
use crate::solve::{Metric, Start, is_classic};

/// A solution that wins.
#[derive(Clone)]
pub struct Win {
    /// With the seed that it is for.
    pub level: Arc<Level>,
    pub steps: Vec<Step>,
    /// It is not the player's own.
    pub is_help: bool,
    text: String,
    counts: (usize, usize),
}

impl Win {
    pub fn of(game: &Game, is_help: bool) -> Self {
        Self {
            level: game.level().clone(),
            steps: game.attempt(),
            is_help,
            text: game.notation(),
            counts: (game.moves(), game.pushes()),
        }
    }

    /// The game on the board if that is won, or else the player's best.
    pub fn own(session: &Session) -> Option<Self> {
        let game = session.game()?;
        let best = || {
            let best = &session.profile.bests.as_ref()?.by_moves;
            let won = won_by(&game.level().with_seed(best.seed), game.files(), &best.solution)?;
            Some(Self::of(&won, best.hinted))
        };
        game.is_won().then(|| Self::of(game, session.play().hinted)).or_else(best)
    }
}

pub fn solutions(session: &mut Session) -> Rows {
    let mut rows = Rows::new(Action::Extra(Extra::Solutions).label(), t!("solution-counts"));
    if let Some(game) = session.playlist.play.game() {
        let (level, mods, solvers) = (game.level(), game.files(), session.advisor.best());
        let own = session.profile.store.wins(level, mods).into_iter();
        let own = own.map(|win| {
            (
                if win.hinted { t!("solution-helped") } else { t!("solution-yours") },
                win.seed,
                win.solution,
                false,
            )
        });
        let others = level
            .records
            .iter()
            .map(|record| (t!("solution-file"), &record.moves))
            .chain(solvers.map(|(line, _)| (t!("solution-solver"), &line.text)));
        for (whose, seed, text, is_help) in
            own.chain(others.map(|(whose, text)| (whose, game.seed(), text.clone(), true)))
        {
            let Some(win) = won_by(&level.with_seed(seed), mods, &text).map(|won| Win::of(&won, is_help))
            else {
                continue;
            };
            let is_fewest = solvers.is_some_and(|(line, is_proven)| {
                is_proven && line.moves == win.counts.0 && (seed == game.seed() || !game.is_shuffled())
            });
            let counts = format!("{}{}/{}", if is_fewest { "★ " } else { "" }, win.counts.0, win.counts.1);
            rows.add(whose, counts, move |_| Transition::List(Subject::Solution(win.clone())));
        }
    }
    rows.add(t!("solutions-import"), String::new(), |session| browse(true, session));
    rows.add(t!("solutions-export"), String::new(), |session| {
        tell(export(session).unwrap_or_else(|problem| problem.headline()), session)
    });
    rows
}

fn export(session: &mut Session) -> Result<String, Problem> {
    let path = session.playlist.library().disk().user_folder().unwrap_or_default().join("solutions.sok");
    let (count, _) = solutions::export(&mut session.profile.store, &path)?;
    Ok(t!("solutions-exported", count = count, path = path.display().to_string()))
}

pub fn solution(win: &Win) -> Rows {
    let mut rows =
        Rows::new(t!("solution"), t!("solution-length", moves = win.counts.0, pushes = win.counts.1));
    let mut add = |label, deed: fn(&Win, &mut Session) -> Transition| {
        let win = win.clone();
        rows.add(label, String::new(), move |session| {
            session.playlist.play.hinted |= win.is_help;
            deed(&win, session)
        })
    };
    add(Action::Replay.label(), |win, _| Transition::Replay(win.clone()));
    add(Action::CopyMoves.label(), |win, session| {
        let copied = session.clipboard.copy(win.text.clone());
        tell(
            copied.map_or_else(
                |why| t!("not-copied", why = why),
                |()| t!("copied-moves", moves = win.counts.0),
            ),
            session,
        )
    });
    add(t!("solution-fewer-moves"), |win, session| optimize(win, Metric::Moves, session));
    add(t!("solution-fewer-pushes"), |win, session| optimize(win, Metric::Pushes, session));
    rows
}

pub fn optimize_own(session: &mut Session) -> Transition {
    match Win::own(session) {
        Some(win) => optimize(&win, Metric::Moves, session),
        None => tell(t!("solve-first"), session),
    }
}

fn optimize(win: &Win, metric: Metric, session: &mut Session) -> Transition {
    let start =
        Start { level: win.level.clone(), files: session.playlist.library().mod_files(), inputs: Vec::new() };
    session.chores.optimize(start, win.text.clone(), metric, &*session.jobs);
    tell(t!("searching"), session)
}

/// Begins reverse play, or leaves it.
pub fn play_backwards(session: &mut Session) -> Transition {
    if session.playlist.manifest().id == reverse::ID {
        return Transition::EarlierLevels;
    }
    let start = session.game().and_then(|game| Game::new(game.level(), game.files()).ok());
    let Some(level) = start.filter(is_classic).map(|game| Level::clone(game.level())) else {
        return tell(t!("only-classic"), session);
    };
    let library = Library::packed(
        session.playlist.library().disk(),
        reverse::game(&level, &session.keymap().name(Action::Extra(Extra::Reverse))),
    );
    session.chores.reversed = Some(level);
    library.map_or_else(
        |problem| tell(problem.headline(), session),
        |library| Transition::Switch(Box::new(library)),
    )
}

/// The first row keeps the present position.
pub fn snapshots(name: &str, session: &mut Session) -> Rows {
    let mut rows = Rows::new(Action::Extra(Extra::Snapshots).label(), t!("snapshots-how"));
    let Some(game) = session.playlist.play.game() else { return rows };
    let name = if name.is_empty() { t!("snapshot-name", number = game.moves()) } else { name.to_owned() };
    let (level, present) = (game.level().clone(), Snapshot { name, moves: game.notation() });
    let kept = shelf::snapshots(&mut session.profile.store, &level);
    let all: Vec<_> = kept.iter().filter(|old| old.name != present.name).chain([&present]).cloned().collect();
    rows.add(t!("snapshot-keep", name = &*present.name), String::new(), move |session| {
        shelf::keep_snapshots(&mut session.profile.store, &level, &all);
        Transition::List(Subject::Snapshots)
    });
    for Snapshot { name, moves } in kept {
        let inputs = moves::parse(&moves).unwrap_or_default();
        rows.add(name, inputs.len().to_string(), move |session| {
            session.input(Input::Restart);
            session.input_group(&inputs);
            Transition::Resume
        });
    }
    rows
}

pub fn delete_snapshot(row: usize, session: &mut Session) {
    if let Some(level) = session.playlist.play.game().map(Game::level) {
        let others =
            (1..).zip(shelf::snapshots(&mut session.profile.store, level)).filter(|(at, _)| *at != row);
        shelf::keep_snapshots(
            &mut session.profile.store,
            level,
            &others.map(|(_, snapshot)| snapshot).collect::<Vec<_>>(),
        );
    }
}
