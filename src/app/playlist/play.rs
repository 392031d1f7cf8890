//! One level's play, which outlives each version of its map and rules.

use std::mem;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::inspector::Inspector;
use super::picture::Picture;
use super::saving::PlaySaver;
use crate::app::profile::{LevelKey, Store};
use crate::game::{Game, Scene, Timeline};
use crate::language::{t, translated};
use crate::level::moves::Input;
use crate::level::{Level, Overrides};
use crate::problem::Problem;
use crate::render::{Animation, Inspection, Motion};
use crate::rules::ModFiles;
use crate::solve::Start;
use crate::world::Pos;

/// For each character of a message.
const READING_TIME: Duration = Duration::from_millis(70);

pub struct Play {
    pub(super) saver: PlaySaver,
    /// The player has seen a move of a solution. Only a reshuffle, which deals another puzzle, clears this.
    pub hinted: bool,
    /// The game on the last version that loaded.
    game: Option<Game>,
    /// That version, for the solver.
    puzzle: Option<Start>,
    /// What the latest load read, whether or not it succeeded.
    mods: ModFiles,
    pub picture: Picture,
    /// Why the latest version does not load. Only a good load clears it.
    load_problem: Option<Problem>,
    /// Why the latest input was rolled back, or its outcome could not be drawn.
    turn_problem: Option<Problem>,
    notice: Option<String>,
    /// The latest input ended in a message, a notice or an error, which the clock waits on.
    is_interrupted: bool,
    /// Whether the latest input showed a mod's message.
    has_message: bool,
    /// Whether an input has taken such a message away.
    is_message_closed: bool,
    /// The id of the level that the latest input leads to.
    pub entered: Option<Arc<str>>,
    inspector: Inspector,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            saver: PlaySaver::default(),
            hinted: false,
            game: None,
            puzzle: None,
            mods: ModFiles::bundled_only(),
            picture: Picture::default(),
            load_problem: None,
            turn_problem: None,
            notice: None,
            is_interrupted: false,
            has_message: false,
            is_message_closed: false,
            entered: None,
            inspector: Inspector::default(),
        }
    }
}

impl Play {
    /// Replays the history on a new version of the level. If that fails, the old one runs on.
    pub fn load(&mut self, level: Level, mods: ModFiles) {
        self.load_with(&level, &Overrides::default(), mods);
    }

    /// As `load`, with what the command line adds.
    pub fn load_with(&mut self, written: &Level, overrides: &Overrides, mods: ModFiles) {
        let mut level = overrides.apply(written);
        level.puzzle.seed = Some(self.saver.seed(level.puzzle.seed));
        self.mods = mods;
        (self.turn_problem, self.entered) = (None, None);
        self.load_problem = self.replay_on(&level, written.puzzle.seed.unwrap_or(0)).err();
    }

    /// Links the play to its copy in the store. If that has a history, the next load takes it up.
    pub fn attach(&mut self, store: &mut Store, key: &LevelKey, overrides: &Overrides) {
        // The store hands a copy out again only once no play holds it.
        self.saver = self.saver.detached();
        self.hinted = self.saver.attach(store.play(key, overrides)).unwrap_or(self.hinted);
    }

    /// Brings the store's copy up to date.
    pub fn save(&mut self) {
        if let Some(game) = &self.game {
            self.saver.save(game, self.hinted);
        }
    }

    pub fn is_worth_saving(&self) -> bool {
        self.saver.has_history
    }

    /// Starts afresh with a new seed. If that fails, the old game runs on.
    pub fn reshuffle(&mut self, level: &Level, overrides: &Overrides, mods: ModFiles) -> Result<(), Problem> {
        let mut fresh = Self { saver: PlaySaver::reshuffled(), ..Self::default() };
        fresh.load_with(level, overrides, mods);
        if let Some(problem) = fresh.load_problem {
            self.turn_problem = Some(problem.clone());
            return Err(problem);
        }
        fresh.saver.take_copy(&mut self.saver);
        *self = fresh;
        Ok(())
    }

    /// Makes a notice of the warnings of the level and of its file, unless there is a notice already.
    pub fn mention_warnings(&mut self, of_file: &[Problem]) {
        let of_level = self.game.as_ref().map(Game::warnings).unwrap_or_default();
        let mut warnings = of_level.iter().chain(of_file);
        let (Some(first), None) = (warnings.next(), &self.notice) else { return };
        let text = first.message();
        let text =
            first.line().map_or_else(|| text.into(), |line| t!("warning-at", line = line, text = text));
        self.notice = Some(match warnings.count() {
            0 => text,
            more => t!("warning-more", text = text, more = more),
        });
    }

    /// `own_seed` is the one that the level's par and solutions were made for.
    fn replay_on(&mut self, level: &Level, own_seed: u64) -> Result<(), Problem> {
        let (mut game, start) = Game::with_start_timeline(level, &self.mods)?;
        game.keep_answers_only_for(own_seed);
        if self.saver.has_history {
            self.save();
        }
        let is_copy_current = self.saver.resume(&mut game, self.game.as_ref())?;
        let scene = game.scene()?;
        game.audit()?;
        game.audit_every_turn();
        self.picture = Picture::new(scene);
        self.notice = game.take_notice().map(|notice| notice.text());
        // Only now, so that the replay is quick. From here on, F1 can explain a turn that has failed.
        game.start_tracing();
        (self.inspector, self.is_interrupted) = Default::default();
        self.has_message = false;
        if game.steps() == 0 && self.notice.is_none() {
            self.notice = message(None, &start);
            (self.has_message, self.is_interrupted) = (self.notice.is_some(), self.notice.is_some());
            self.picture.record(start, false, false);
        }
        self.puzzle =
            Some(Start { level: game.level().clone(), files: self.mods.clone(), inputs: Vec::new() });
        self.saver.mark_loaded(is_copy_current);
        self.game = Some(game);
        Ok(())
    }

    /// Plays an input, and says whether it changed anything.
    pub fn input(&mut self, input: Input) -> Result<bool, Problem> {
        let outcome = match input {
            Input::Tick => self.tick(),
            Input::Restart => self.jump(Game::restart_at_checkpoint),
            Input::Undo | Input::Redo => self.jump(|game| game.play(input)),
            _ => self.perform(|game| game.play(input)),
        };
        if input.is_history() {
            self.entered = None;
        }
        outcome
    }

    /// Goes to another place in the history, which no animation that is under way leads to.
    fn jump(&mut self, play: impl FnOnce(&mut Game) -> Result<bool, Problem>) -> Result<bool, Problem> {
        if self.picture.has_rounds_left() || self.game().is_some_and(|game| game.tick_interval().is_some()) {
            self.picture.skip_animation();
        }
        self.perform(play)
    }

    /// Plays a tick, which leaves a notice on show unless it has one of its own.
    fn tick(&mut self) -> Result<bool, Problem> {
        let notice = self.notice.clone().filter(|_| !self.is_interrupted);
        let outcome = self.perform(Game::play_tick);
        self.notice = self.notice.take().or(notice);
        outcome
    }

    /// Goes back to the first position, past any checkpoint.
    pub fn start_over(&mut self) -> Result<bool, Problem> {
        self.perform(|game| game.play(Input::Restart))
    }

    /// Plays some moves as one undo step.
    pub fn input_group(&mut self, inputs: &[Input]) -> Result<bool, Problem> {
        self.perform(|game| game.play_group(inputs))
    }

    /// Plays an input as part of the last undo step.
    pub fn input_joined(&mut self, input: Input) -> Result<bool, Problem> {
        self.perform(|game| game.play_joined(input))
    }

    fn perform(&mut self, play: impl FnOnce(&mut Game) -> Result<bool, Problem>) -> Result<bool, Problem> {
        // A message that is still waiting for its rounds is shown after this input instead.
        let waiting = self.notice.clone().filter(|_| self.is_message_waiting());
        self.has_message &= waiting.is_none();
        let Some(game) = &mut self.game else { return Ok(false) };
        self.inspector.forget_turn();
        let steps = game.steps();
        let (outcome, timeline) = game.with_timeline(play);
        // A group can fail half way.
        let changed = outcome == Ok(true) || game.steps() != steps;
        let said = message(waiting, &timeline);
        self.entered = if outcome.is_ok() { timeline.entered.clone() } else { None };
        self.is_message_closed |= mem::replace(&mut self.has_message, said.is_some()) && said != self.notice;
        // Under a clock, the player and the ticks move things at the same time.
        let overlaps = game.tick_interval().is_some();
        self.picture.record(timeline, changed, overlaps);
        self.notice = game.take_notice().map(|notice| notice.text()).or(said);
        self.turn_problem = outcome.clone().err();
        self.is_interrupted = self.notice.is_some() || outcome.is_err();
        self.saver.has_history |= changed;
        outcome
    }

    /// Undoes until so many steps are left, or an undo fails.
    pub fn undo_to(&mut self, steps: usize) {
        // Ticks go singly, so that play can go on from between two.
        let undo = |game: &mut Game| Ok(game.undo_tick() || game.play(Input::Undo)?);
        while self.game().is_some_and(|game| game.steps() > steps) && self.jump(undo) == Ok(true) {}
    }

    /// Brings the picture up to date before a frame, and gives any new animation.
    pub fn update_scene(&mut self, now: Instant, speed: f32) -> Result<Option<Rc<Animation>>, Problem> {
        let Some(game) = &mut self.game else { return Ok(None) };
        self.picture.update(game, now, speed).inspect_err(|problem| self.turn_problem = Some(problem.clone()))
    }

    /// How far the animation has got, if one is running and the inspector shows no earlier beat.
    pub fn motion(&self, now: Instant) -> Option<Motion<'_>> {
        if self.shows_present() { self.picture.motion(now) } else { None }
    }

    /// For questions that are answered by trying moves.
    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.game.as_mut()
    }

    /// Brings the inspector up to date, and steps it by some beats, which may be none.
    pub fn inspect(&mut self, beats: isize) -> Result<(), Problem> {
        let Some(game) = &mut self.game else { return Ok(()) };
        self.inspector.step(game, beats).inspect_err(|problem| self.turn_problem = Some(problem.clone()))
    }

    pub fn stop_inspecting(&mut self) {
        self.inspector.forget_turn();
    }

    pub fn inspection(&self, cell: Option<Pos>) -> Inspection<'_> {
        self.game.as_ref().map(|game| self.inspector.inspection(game, cell)).unwrap_or_default()
    }

    /// Sets the notice, until the next input.
    pub fn set_notice(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    /// Whether an input has taken a mod's message away since this was last asked.
    pub fn take_message_closed(&mut self) -> bool {
        mem::take(&mut self.is_message_closed)
    }

    /// Whether the latest input has left something that the player is to read before the clock goes on.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    pub fn dismiss_interruption(&mut self) {
        self.is_message_closed |= mem::take(&mut self.has_message);
        (self.is_interrupted, self.notice) = (false, None);
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    /// Frees what the next load can rebuild, so that browsing a collection does not use ever more memory.
    pub fn leave(&mut self) {
        if !self.saver.has_history {
            *self = Self { saver: self.saver.detached(), hinted: self.hinted, ..Self::default() };
        }
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn puzzle(&self) -> Option<Start> {
        self.puzzle.clone()
    }

    /// Whether `scene` is the position, and not a beat on the way to it.
    pub fn shows_present(&self) -> bool {
        self.inspector.scene().is_none()
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.inspector.scene().or(self.picture.scene())
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.load_problem.as_ref().or(self.turn_problem.as_ref())
    }

    pub fn has_turn_failed(&self) -> bool {
        self.turn_problem.is_some()
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref().filter(|_| !self.is_message_waiting())
    }

    /// How long a player needs to read the message that a mod has just given.
    pub fn reading_time(&self) -> Duration {
        let message = self.notice.as_ref().filter(|_| self.has_message);
        READING_TIME * message.map_or(0, |text| text.chars().count() as u32)
    }

    /// Whether a mod's message waits until the rounds of its turn have been shown.
    fn is_message_waiting(&self) -> bool {
        self.has_message && self.picture.has_rounds_left()
    }

    /// Every place where a mod was looked for.
    pub fn mod_paths(&self) -> Vec<PathBuf> {
        self.mods.consulted()
    }

    pub fn mods_changed(&self) -> bool {
        self.mods.changed()
    }
}

/// What the mods have said in a timeline, after an earlier message, as one text.
fn message(earlier: Option<String>, timeline: &Timeline) -> Option<String> {
    let said =
        timeline.messages.iter().map(|text| translated(text)).filter(|text| Some(text) != earlier.as_ref());
    earlier.clone().into_iter().chain(said).reduce(|all, text| all + " " + &text)
}
