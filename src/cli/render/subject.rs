//! What `gridmoon render` draws: a level of a file, or of a whole game.

use std::sync::Arc;

use crate::app::{Campaign, Library};
use crate::cli::args::{ENCODING, PositionArgs};
use crate::cli::output::{OutputFile, report_all};
use crate::game::Game;
use crate::level::Overrides;
use crate::level::manifest::Manifest;
use crate::problem::Problem;
use crate::render::Theme;

/// All that a picture shows beside the level itself.
pub struct Surroundings {
    pub pack: String,
    /// The level's number, and how many its pack has.
    pub place: (usize, usize),
    pub is_hub: bool,
    pub theme: Arc<Theme>,
    pub manifest: Manifest,
}

/// The levels of a game are numbered across its packs.
pub fn open(position: &PositionArgs, output: &OutputFile) -> Result<(Game, Surroundings), Problem> {
    if Manifest::find(&*output.files(), &position.file).is_none() {
        let (pack, game) = position.open(&output.mods())?;
        let campaign = pack.manifest.as_ref().map_or_else(Campaign::plain, Campaign::embedded);
        let surroundings = Surroundings {
            place: (position.level, pack.levels.len()),
            pack: pack.title,
            is_hub: false,
            theme: campaign.style.themes[0].clone(),
            manifest: Manifest::clone(&campaign.manifest),
        };
        return Ok((game, surroundings));
    }
    let library = Library::open(output.files(), &position.file, ENCODING.get().copied())?;
    let index = library.index_of(position.level)?;
    let level = &library.levels()[index];
    if let Some(problem) = library.problem(level) {
        return Err(problem.clone());
    }
    report_all("warning", library.faults());
    let overrides = Overrides { standings: library.all_open(), ..position.rules.overrides() };
    let game = Game::new(&overrides.apply(level), &library.mod_files())?;
    report_all("warning", &game.warnings());
    let (campaign, (pack, levels)) = (library.campaign(), library.pack_of(index));
    let earlier_packs = library.packs().take_while(|(_, other)| *other != levels).count();
    let surroundings = Surroundings {
        pack,
        place: (index - levels.start + 1, levels.len()),
        is_hub: level.id.as_ref().is_some_and(|id| campaign.manifest.is_hub(id)),
        theme: campaign.pack_styles[earlier_packs].themes[0].clone(),
        manifest: Manifest::clone(&campaign.manifest),
    };
    Ok((game, surroundings))
}
