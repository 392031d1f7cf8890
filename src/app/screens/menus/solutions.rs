//! Menus of the solutions and the snapshots of the level on show.

use super::Choices;
use super::collections::nearest_folder;
use crate::app::command::{Command, MenuId, PlayCommand, ReplayCommand, SolutionCommand};
use crate::app::model::{Model, Win};
use crate::app::ports::records::Snapshot;
use crate::controls::{Action, Extra};
use crate::game::won_by;
use crate::language::t;
use crate::level::moves;
use crate::solve::Metric;

/// The player's wins, the file's solutions and the solver's.
pub fn all(model: &Model) -> Choices {
    let mut menu = Choices::new(Action::Extra(Extra::Solutions).label(), [t!("solution-counts")]);
    if let Some(game) = model.game() {
        let (level, mods, solvers) = (game.level(), game.files(), model.advisor.best());
        let mut add = |whose: String, seed: u64, text: &str, is_help: bool| {
            let Some(won) = won_by(&level.with_seed(seed), mods, text) else { return };
            let win = Win::of(&won, is_help);
            let is_same_puzzle = seed == game.seed() || !game.is_shuffled();
            let is_fewest = is_same_puzzle
                && solvers.is_some_and(|(line, is_proven)| is_proven && line.moves == win.moves);
            let counts = format!("{}{}/{}", if is_fewest { "★ " } else { "" }, win.moves, win.pushes);
            menu.add_with_value(whose, counts, MenuId::Solution(win));
        };
        for win in model.profile.store.wins(level, mods) {
            let whose = if win.hinted { t!("solution-helped") } else { t!("solution-yours") };
            add(whose, win.seed, &win.solution, win.hinted);
        }
        for record in &level.records {
            add(t!("solution-file"), game.seed(), &record.moves, true);
        }
        if let Some((line, _)) = solvers {
            add(t!("solution-solver"), game.seed(), &line.text, true);
        }
    }
    menu.add(t!("solutions-import"), nearest_folder(true, model));
    menu.add(t!("solutions-export"), Command::Solution(SolutionCommand::Export).then(Command::Resume));
    menu
}

/// What can be done with one solution.
pub fn one(win: &Win) -> Choices {
    let mut menu =
        Choices::new(t!("solution"), [t!("solution-length", moves = win.moves, pushes = win.pushes)]);
    let mut add = |label, command: Command| {
        let help = if win.is_help { PlayCommand::MarkHelped.into() } else { Command::None };
        menu.add(label, help.then(Command::Resume).then(command));
    };
    add(Action::Replay.label(), ReplayCommand::Watch(win.clone()).into());
    let notice = Some(t!("copied-moves", moves = win.moves));
    add(Action::CopyMoves.label(), Command::Copy { text: win.text.clone(), notice });
    add(t!("solution-fewer-moves"), SolutionCommand::Optimize(win.clone(), Metric::Moves).into());
    add(t!("solution-fewer-pushes"), SolutionCommand::Optimize(win.clone(), Metric::Pushes).into());
    menu
}

pub fn optimize_own(model: &Model) -> Command {
    match Win::own(model) {
        Some(win) => Command::Solution(SolutionCommand::Optimize(win, Metric::Moves)).then(Command::Resume),
        None => Command::resume_with(t!("solve-first")),
    }
}

/// The first item keeps the present position under a name, and the others go back to theirs.
pub fn snapshots(name: &str, model: &Model) -> Choices {
    let mut menu = Choices::new(Action::Extra(Extra::Snapshots).label(), [t!("snapshots-how")]);
    let Some(game) = model.game() else { return menu };
    let name = if name.is_empty() { t!("snapshot-name", number = game.moves()) } else { name.to_owned() };
    let label = t!("snapshot-keep", name = &*name);
    menu.add(label, Command::Solution(SolutionCommand::SaveSnapshot(name)).then(MenuId::Snapshots));
    for Snapshot { name, moves, .. } in model.profile.store.snapshots(game.level()) {
        let inputs = moves::parse(&moves).unwrap_or_default();
        menu.add_with_value(
            name,
            inputs.len().to_string(),
            Command::Play(PlayCommand::Restore(inputs)).then(Command::Resume),
        );
    }
    menu
}

/// Deletes the snapshot of an item of that menu.
pub fn delete_snapshot(item: usize, model: &Model) -> Command {
    let mut kept = model.game().map(|game| model.profile.store.snapshots(game.level())).unwrap_or_default();
    if !(1..=kept.len()).contains(&item) {
        return Command::None;
    }
    SolutionCommand::DeleteSnapshot(kept.remove(item - 1).name).into()
}
