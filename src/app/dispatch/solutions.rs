//! Importing, exporting and optimizing the player's solutions, and keeping their snapshots.

use std::path::Path;

use crate::app::command::SolutionCommand;
use crate::app::model::Model;
use crate::app::profile::solutions;
use crate::game::Game;
use crate::language::t;
use crate::level::Pack;
use crate::problem::Problem;
use crate::solve::Start;

pub fn apply(model: &mut Model, command: SolutionCommand) {
    let notice = match command {
        SolutionCommand::Import(path) => import(model, &path),
        SolutionCommand::Export => export(model),
        SolutionCommand::Optimize(win, metric) => {
            let start =
                Start { level: win.level, files: model.playlist.library().mod_files(), inputs: Vec::new() };
            model.optimizer.start(start, win.text, metric, &*model.platform.jobs);
            Ok(t!("searching"))
        }
        SolutionCommand::SaveSnapshot(name) => {
            return set_snapshot(model, name, model.game().map(Game::notation));
        }
        SolutionCommand::DeleteSnapshot(name) => return set_snapshot(model, name, None),
    };
    model.set_notice(notice.unwrap_or_else(|problem| problem.headline()));
}

fn set_snapshot(model: &mut Model, name: String, moves: Option<String>) {
    if let Some(game) = model.playlist.play.game() {
        model.profile.store.set_snapshot(game.level(), name, moves);
    }
}

fn import(model: &mut Model, path: &Path) -> Result<String, Problem> {
    let pack = Pack::read(&*model.playlist.library().disk(), path, None)?;
    let imported = solutions::import(&mut model.profile.store, &[pack])?.remove(0);
    model.playlist.load_bests(&mut model.profile);
    let (better, same, faults) = (imported.better, imported.no_better, imported.faults.len());
    let counts = t!("solutions-imported", better = better, same = same, faults = faults);
    Ok(match imported.faults.first().and_then(Problem::line) {
        Some(line) => format!("{counts}. {}", t!("solutions-first-fault", line = line)),
        None => counts,
    })
}

fn export(model: &mut Model) -> Result<String, Problem> {
    let path = model.playlist.library().disk().user_folder().unwrap_or_default().join("solutions.sok");
    let (count, _) = solutions::export(&mut model.profile.store, &path)?;
    Ok(t!("solutions-exported", count = count, path = path.display().to_string()))
}
