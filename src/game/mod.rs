//! A level in play: its inputs, its history and its status.

mod entrances;
mod history;
pub(crate) mod inspection;
mod level_tests;
mod pieces;
mod replay;
mod report;
mod route;
mod scene;
mod sketch;
mod stored;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod things;
mod ticks;
mod timeline;
mod tracing;

use std::cell::RefCell;
use std::sync::Arc;

pub use history::{Entry, Log, Step};
pub use level_tests::attempt_as_test;
pub use pieces::{Movers, Pieces, PlayedMove, Preview};
pub use report::Report;
pub use route::{NextAction, Routes};
pub use scene::{Scene, Sprite};
pub use sketch::{Sketch, Sketcher};
pub use stored::{Criterion, Findings, improvement, stored_win, verify, verify_with, won_by, won_with};
pub use things::{FieldValue, ThingInfo};
pub use ticks::playback_pause;
pub use timeline::Timeline;

pub use crate::rules::Status;

use crate::controls::Keymap;
use crate::language::t;
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::{Engine, EngineCache, ModFiles};
use history::{History, Tally};
use scene::SceneCache;

/// A level in play, with undo and redo without limit.
#[derive(Debug)]
pub struct Game {
    level: Arc<Level>,
    files: ModFiles,
    engine: Engine,
    history: History,
    /// How the present attempt stands.
    tally: Tally,
    /// The status of the first position.
    opening: Status,
    selected: Option<u32>,
    notice: Option<Notice>,
    /// The input that the trace is of, and whether it was a move.
    traced: Option<(Entry, bool)>,
    /// Whether each turn is audited.
    audited: bool,
    /// What the turns have shown, while that is wanted.
    timeline: Option<Timeline>,
    /// How the board is turned on the screen, so that faces look the right way.
    pub(crate) seen_as: crate::world::Orientation,
    scenes: RefCell<SceneCache>,
}

/// A message for the player that is no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A turn would never have ended, so it was not played.
    Endless,
    /// The move with this number, from 1, does nothing under the present map and rules.
    NoLongerApplies(usize),
}

impl Notice {
    pub fn text(self) -> String {
        match self {
            Self::Endless => t!("notice-endless"),
            Self::NoLongerApplies(number) => t!("notice-no-longer-applies", number = number),
        }
    }
}

impl Game {
    /// Loads a level's rules and sets out its first position.
    pub fn new(level: &Level, files: &ModFiles) -> Result<Self, Problem> {
        let level = Arc::new(level.clone());
        let (engine, opening) = Engine::start(&level, files)?;
        Ok(Self::from_engine(level, files.clone(), engine, opening))
    }

    /// Does something with a new game, whose rules are loaded only if no earlier one had the same.
    pub(crate) fn with_cached<R>(
        engines: &mut EngineCache,
        level: &Arc<Level>,
        work: impl FnOnce(&mut Self) -> Result<R, Problem>,
    ) -> Result<R, Problem> {
        let files = engines.files().clone();
        engines.with_engine(level, |engine, opening| {
            let mut game = Self::from_engine(level.clone(), files, engine, opening);
            let result = work(&mut game);
            (game.engine, result)
        })?
    }

    fn from_engine(level: Arc<Level>, files: ModFiles, engine: Engine, opening: Status) -> Self {
        let (selected, tally) = (engine.first_selection(), Tally::opening(&opening));
        Self {
            level,
            files,
            engine,
            history: History::default(),
            tally,
            opening,
            selected,
            notice: None,
            traced: None,
            audited: false,
            timeline: None,
            seen_as: Default::default(),
            scenes: RefCell::default(),
        }
    }

    /// Plays an input, and says whether it changed anything. After an error nothing has changed.
    pub fn play(&mut self, input: Input) -> Result<bool, Problem> {
        match input {
            Input::Undo => self.undo(),
            Input::Redo => self.redo(),
            Input::Select(number) if number as usize >= self.engine.pieces().len() => {
                Err(self.no_such_piece(number))
            }
            Input::Select(number) => Ok(self.choose(Some(number))),
            Input::Deselect => Ok(self.choose(None)),
            Input::Restart if self.steps() == 0 => Ok(false),
            _ => {
                let changed = self.perform(Entry { input, selected: self.selected, joined: false })?;
                if changed {
                    self.history.clear_redo();
                }
                Ok(changed)
            }
        }
    }

    /// Plays several inputs with their moves as one undo step, and says whether they changed anything.
    /// After an error, those before it stand.
    pub fn play_group(&mut self, inputs: &[Input]) -> Result<bool, Problem> {
        let (mut changed, mut has_moved) = (false, false);
        for &input in inputs {
            let steps = self.steps();
            changed |= if has_moved { self.play_joined(input)? } else { self.play(input)? };
            has_moved |= self.steps() == steps + 1 && !input.is_history();
        }
        Ok(changed)
    }

    /// Plays an input as part of the last undo step.
    pub(crate) fn play_joined(&mut self, input: Input) -> Result<bool, Problem> {
        let steps = self.steps();
        let changed = self.play(input)?;
        if steps > 0 && self.steps() == steps + 1 && !input.is_history() {
            self.history.join_last();
        }
        Ok(changed)
    }

    /// Plays inputs one after another, up to any error.
    pub(crate) fn play_all(&mut self, inputs: &[Input]) -> Result<(), Problem> {
        for &input in inputs {
            self.play(input)?;
        }
        Ok(())
    }

    /// Reports state that a mod has kept where undo cannot follow it, and puts that state back.
    pub(crate) fn audit(&self) -> Result<(), Problem> {
        self.engine.audit()
    }

    /// From now on, a turn that fails [`Game::audit`] is an error, and is taken back.
    pub(crate) fn audit_every_turn(&mut self) {
        self.audited = true;
    }

    /// Whether the level is open, won or lost.
    pub fn status(&self) -> &Status {
        &self.tally.status
    }

    pub(crate) fn is_won(&self) -> bool {
        matches!(self.status(), Status::Won(_))
    }

    /// The number of moves in the present attempt.
    pub fn moves(&self) -> usize {
        self.tally.moves
    }

    /// The number of inputs in the present attempt that changed something: its moves and its free inputs.
    pub(crate) fn steps(&self) -> usize {
        self.tally.steps
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// How many of its last steps are moves.
    pub(crate) fn moves_in_last(&self, steps: usize) -> usize {
        self.history.played.iter().rev().take(steps).filter(|played| !played.is_free).count()
    }

    /// How many of the moves pushed something.
    pub fn pushes(&self) -> usize {
        self.tally.pushes
    }

    /// The seed of the level's randomness.
    pub fn seed(&self) -> u64 {
        self.level.puzzle.seed.unwrap_or(0)
    }

    /// The steps that lead from the level's start to the position.
    pub(crate) fn attempt(&self) -> Vec<Step> {
        let entries = self.history.last(self.steps());
        entries.map(|entry| Step { input: entry.input, selected: entry.selected }).collect()
    }

    /// The inputs of the present attempt that were no moves, oldest first.
    pub(crate) fn free_inputs(&self) -> impl Iterator<Item = Input> {
        let attempt = &self.history.played[self.history.played.len().saturating_sub(self.steps())..];
        attempt.iter().filter(|played| played.is_free).map(|played| played.input)
    }

    /// Drops the par and the stored moves if they were made for another shuffle than this one.
    pub(crate) fn keep_answers_only_for(&mut self, seed: u64) {
        if self.is_shuffled() && self.seed() != seed {
            let level = Arc::make_mut(&mut self.level);
            (level.par, level.records) = (None, Vec::new());
        }
    }

    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Whether another seed may give another first position.
    pub(crate) fn is_shuffled(&self) -> bool {
        self.engine.world().began_at_random()
    }

    /// The board in the level's own glyphs, a line a row. Floor at the end of a row is `-`.
    pub fn board(&self) -> String {
        report::board_text(self)
    }

    /// Everything on the board, walls too, oldest first.
    ///
    /// ```
    /// use gridmoon::{FieldValue, Game, ModFiles, Pack};
    ///
    /// let text = b"map = '@B.'\nlegend.B = { kind = 'box', weight = 3 }";
    /// let game = Game::new(&Pack::parse("a.toml".as_ref(), text)?.levels()[0], &ModFiles::bundled_only())?;
    /// let heavy = game.things().into_iter().find(|thing| thing.has_trait("pushable")).unwrap();
    /// assert_eq!((heavy.kind(), heavy.position()), ("box", (1, 0)));
    /// assert_eq!(heavy.field("weight"), Some(FieldValue::Int(3)));
    /// assert_eq!(game.variable("score"), None);
    /// # Ok::<(), gridmoon::Problem>(())
    /// ```
    pub fn things(&self) -> Vec<ThingInfo> {
        let world = self.engine.world();
        world.things().filter_map(|id| ThingInfo::of(&world, id)).collect()
    }

    /// One of the level's variables, which mods know as `vars`.
    pub fn variable(&self, name: &str) -> Option<FieldValue> {
        let world = self.engine.world();
        world.variables().find(|(own, _)| *own == name).and_then(|(_, value)| FieldValue::of(value, &world))
    }

    /// Where its mods came from.
    pub(crate) fn files(&self) -> &ModFiles {
        &self.files
    }

    /// The number of the selected piece.
    pub(crate) fn selected(&self) -> Option<u32> {
        self.selected
    }

    pub(crate) fn scene(&self) -> Result<Scene, Problem> {
        Scene::of(self, self.engine.looks()?, self.status(), &mut self.scenes.borrow_mut())
    }

    pub(crate) fn pieces(&self) -> Pieces<'_> {
        Pieces(self)
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// The world and rules in the present position.
    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Lends the engine to `work`, and then puts the position back as it was.
    pub(crate) fn explore<R>(&mut self, work: impl FnOnce(&mut Engine) -> R) -> R {
        let world = self.engine.world().clone();
        let result = work(&mut self.engine);
        self.engine.set_world(world);
        self.engine.disable_variants(&[]);
        self.engine.select(self.selected);
        result
    }

    /// Drops the history, and returns the engine and the number of the selected piece.
    pub(crate) fn into_engine(self) -> (Engine, Option<u32>) {
        (self.engine, self.selected)
    }

    /// What the player has not been told yet.
    pub(crate) fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }

    /// The rules' warnings about the level.
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        let problem = |text: &str| self.level.origin.source.problem(self.level.origin.line, text);
        let of_keys = Keymap::warnings(&self.pieces().controls());
        let of_rules = self.engine.warnings().iter().map(|text| problem(text)).collect::<Vec<_>>();
        of_rules.into_iter().chain(of_keys.iter().map(|text| problem(text))).collect()
    }

    /// Selects a piece if the level is still in play. Returns whether the selection changed.
    fn choose(&mut self, number: Option<u32>) -> bool {
        let changes = self.tally.status == Status::Playing && self.selected != number;
        if changes {
            self.select(number);
        }
        changes
    }

    #[inline]
    fn select(&mut self, number: Option<u32>) {
        self.selected = number;
        self.engine.select(number);
    }

    fn no_such_piece(&self, number: u32) -> Problem {
        let advice = match self.engine.pieces().len() {
            0 => "these rules have nothing to select".to_owned(),
            count => format!("the pieces are numbered from 0 to {}", count - 1),
        };
        Problem::in_file(
            &self.level.origin.source.path,
            format!("`[{number}]` selects a piece that is not there"),
        )
        .advise(advice)
    }
}
