//! The open levels, which of them is on show, and the play of each.

mod idle;
mod inspector;
mod keys;
mod library;
mod locks;
mod picture;
mod play;
mod progress;
mod saving;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::PathBuf;
use std::rc::Rc;

use super::campaign::Style;
use super::ports::records::Best;
use super::profile::Profile;
use super::workspace::{LevelId, OpenLevel, Refresh, Workspace};
use crate::game::{Game, Scene};
use crate::language::use_translations;
use crate::level::archive::is_packed;
use crate::level::manifest::Manifest;
use crate::level::{Level, Overrides, Standing, puzzle_key};
use crate::problem::Problem;
use keys::LevelKeys;
pub use library::Library;
pub use play::Play;
pub use progress::{GameProgress, NamedStory};

/// How many plays of levels that are gone are kept for their return.
const MAX_ORPHANS: usize = 16;

pub struct Playlist {
    library: Library,
    /// The library that was open before this one.
    earlier: Option<Library>,
    overrides: Overrides,
    /// The library's levels as of the last reload.
    levels: Vec<Rc<Level>>,
    /// The identity of each of those, and the key of its progress.
    keys: LevelKeys,
    progress: GameProgress,
    /// The index of the level on show.
    current: usize,
    /// The play of that level.
    pub play: Play,
    /// The plays of the other levels that have been opened, by index.
    parked: BTreeMap<usize, Play>,
    /// Plays whose level a save took away. It may be pasted back.
    orphans: Vec<(OpenLevel, Play)>,
    /// The level that was taken away from under the player, until they turn to another.
    missed: Option<LevelId>,
    /// Counts the loads of the level on show.
    pub load_count: u64,
    /// A save has been reloaded, so the player is an author and wants to stay on a won level.
    pub is_being_edited: bool,
}

impl Playlist {
    /// At its first open level. No level is loaded yet.
    pub fn new(library: Library, overrides: Overrides, profile: &mut Profile) -> Self {
        let mut playlist = Self {
            levels: library.levels(),
            keys: LevelKeys::default(),
            library,
            earlier: None,
            overrides,
            progress: GameProgress::default(),
            current: 0,
            play: Play::default(),
            parked: BTreeMap::new(),
            orphans: Vec::new(),
            missed: None,
            load_count: 0,
            is_being_edited: false,
        };
        playlist.rebuild_index(profile);
        playlist.current = playlist.progress.first_open(0..playlist.levels.len()).unwrap_or(0);
        playlist
    }

    /// Before the first load: goes to the level with an index, or else to where the player left off.
    pub fn begin_at(&mut self, index: Option<usize>, profile: &mut Profile) {
        self.current = index
            .or_else(|| self.progress.first_open(profile.store.bookmarked(self.keys.levels()).into_iter()))
            .unwrap_or(self.current);
    }

    /// Turns to other levels: the one with an index, or else where the player left off.
    pub fn switch(&mut self, mut library: Library, index: Option<usize>, profile: &mut Profile) {
        library.workspace.take_over(&mut self.library.workspace);
        // The profile hands an unwritten play out again only once no level holds it.
        (self.play, self.parked, self.orphans) = Default::default();
        let left = mem::replace(self, Self::new(library, self.overrides.clone(), profile));
        self.load_count = left.load_count;
        self.begin_at(index, profile);
        // A row of pastes must not lose the way back to a collection.
        let is_collection = left.library.is_game() || left.library.is_on_disk();
        self.earlier = if is_collection { Some(left.library) } else { left.earlier.or(Some(left.library)) };
    }

    /// Parks the play on show, and takes up another level's.
    pub fn turn_to(&mut self, index: usize) {
        self.play.leave();
        self.parked.insert(self.current, mem::take(&mut self.play));
        self.unpark(index);
    }

    /// Loads the level on show, with its saved play if it has not been opened yet, and its bests.
    pub fn load(&mut self, profile: &mut Profile) {
        if let Some(level) = self.library.workspace.update_line_numbers(self.keys.ids()[self.current]) {
            self.levels[self.current] = level;
        }
        let (open, level) = (self.keys.visit(self.current, &mut profile.store), &self.levels[self.current]);
        if self.play.game().is_none() {
            self.play.attach(&mut profile.store, &open.key, &self.overrides);
        }
        // A file that does not load has no level to mark, and keeps the bookmark that it has.
        if self.library.problem(level).is_none() {
            profile.store.set_bookmark(open);
            profile.store.flush();
        }
        self.load_bests(profile);
        self.load_count += 1;
        self.play.load_with(level, &self.overrides, self.library.mod_files());
        self.play.mention_warnings(self.library.warnings(level));
    }

    pub fn load_bests(&self, profile: &mut Profile) {
        profile.bests = profile.store.bests(&self.overrides.apply(self.level()), &self.library.mod_files());
    }

    /// Starts the level on show afresh with a new seed.
    pub fn reshuffle(&mut self) -> Result<(), Problem> {
        self.play.reshuffle(&self.levels[self.current], &self.overrides, self.library.mod_files())
    }

    /// The files and folders whose changes call for a reload. Some may not exist.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.library
            .paths()
            .into_iter()
            .chain(self.play.mod_paths())
            .filter(|path| !is_packed(path))
            .collect()
    }

    /// Whether a level file or a mod differs from what was loaded.
    pub fn is_stale(&self) -> bool {
        self.library.is_stale(&self.level().origin.source.path) || self.play.mods_changed()
    }

    /// Reads the level files again. If any differed, `follow_levels` is due.
    pub fn refresh_library(&mut self) -> Refresh {
        self.library.refresh(&self.levels[self.current].origin.source.path)
    }

    /// The open files, to edit or save them. After an edit, `follow_levels` is due.
    pub fn workspace(&mut self) -> &mut Workspace {
        &mut self.library.workspace
    }

    /// Takes up the workspace's levels as they are now, and turns to `focus` if that is among them. It says
    /// whether the same level is on show as before.
    pub fn follow_levels(&mut self, focus: Option<LevelId>, profile: &mut Profile) -> bool {
        self.library.find_faults();
        let (ids, levels): (Vec<_>, Vec<_>) =
            self.library.workspace.levels().map(|it| (it.id, it.level)).unzip();
        let is_changed = |&index: &usize| !Rc::ptr_eq(&levels[index], &self.levels[index]);
        if focus == Some(self.current_id())
            && ids == self.keys.ids()
            && levels[self.current].id == self.levels[self.current].id
            && (0..ids.len()).filter(is_changed).all(|index| index == self.current)
        {
            // After a stroke, nothing that follows from the other levels has to be worked out again.
            self.keys.update_level(self.current, levels[self.current].clone(), &mut profile.store);
            self.levels = levels;
            return true;
        }

        let mut shown = self.current_id();
        self.parked.insert(self.current, mem::take(&mut self.play));
        for (index, play) in mem::take(&mut self.parked) {
            self.orphans
                .push((OpenLevel { id: self.keys.ids()[index], level: self.levels[index].clone() }, play));
        }
        let old_ids: BTreeSet<_> = self.keys.ids().iter().copied().collect();
        self.levels = levels;
        self.rebuild_index(profile);
        let mut returned = None;
        for (old, play) in mem::take(&mut self.orphans) {
            let index = self.index_of(old.id).or_else(|| self.index_of_moved(&old.level, &old_ids));
            let Some(index) = index.filter(|index| !self.parked.contains_key(index)) else {
                self.orphans.push((old, play));
                continue;
            };
            self.parked.insert(index, play);
            if self.missed.take_if(|missed| *missed == old.id).is_some() {
                returned = Some(index);
            } else if old.id == shown {
                shown = self.keys.ids()[index];
            }
        }
        self.orphans.drain(..self.orphans.len().saturating_sub(MAX_ORPHANS));
        // A level that has returned, or has come from another file, had no key a moment ago.
        for (&index, play) in self.parked.iter().filter(|(_, play)| play.game().is_some()) {
            play.saver.move_to(&self.keys.levels()[index].key);
        }
        let same = returned.or(self.index_of(shown));
        let target = focus.and_then(|id| self.index_of(id)).or(same);
        if target.is_none() {
            self.missed.get_or_insert(shown);
        }
        self.unpark(target.unwrap_or(self.current.min(self.levels.len() - 1)));
        target.is_some() && target == same
    }

    /// Where a level has arrived unchanged from another file, or with a file that was renamed.
    fn index_of_moved(&self, level: &Level, old_ids: &BTreeSet<LevelId>) -> Option<usize> {
        let puzzle = puzzle_key(level);
        (0..self.levels.len()).filter(|&index| !old_ids.contains(&self.keys.ids()[index])).find(|&index| {
            self.levels[index].title() == level.title() && puzzle_key(&self.levels[index]) == puzzle
        })
    }

    pub fn index_of(&self, id: LevelId) -> Option<usize> {
        self.keys.ids().iter().position(|&other| other == id)
    }

    pub fn id_of(&self, index: usize) -> LevelId {
        self.keys.ids()[index]
    }

    /// The identity of the level on show.
    pub fn current_id(&self) -> LevelId {
        self.keys.ids()[self.current]
    }

    /// The player has gone on without the level that a save took away, so its return changes no level.
    pub fn forget_missed(&mut self) {
        self.missed = None;
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The levels that were open before these.
    pub fn earlier(&self) -> Option<&Library> {
        self.earlier.as_ref()
    }

    pub fn take_earlier(&mut self) -> Option<Library> {
        self.earlier.take()
    }

    pub fn overrides(&self) -> &Overrides {
        &self.overrides
    }

    pub fn levels(&self) -> &[Rc<Level>] {
        &self.levels
    }

    /// The index of the level on show.
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn progress(&self) -> &GameProgress {
        &self.progress
    }

    pub fn manifest(&self) -> &Manifest {
        &self.library.campaign().manifest
    }

    /// The style of the pack on show.
    pub fn style(&self) -> &Style {
        &self.library.campaign().pack_styles[self.progress.pack_of(self.current)]
    }

    /// The level on show is never locked, since an author can open any from the command line.
    pub fn is_locked(&self, index: usize) -> bool {
        index != self.current
            && index < self.levels.len()
            && self.progress.standing(index) == Standing::Locked
    }

    /// Whether a level's puzzle has a stored win.
    pub fn has_win(&self, index: usize, profile: &Profile) -> bool {
        profile.store.has_win(&self.keys.levels()[index].puzzle)
    }

    /// The level on show has been won, which may open others.
    pub fn note_win(&mut self, profile: &mut Profile) {
        self.progress.note_win(self.current, &self.keys.levels()[self.current], &mut profile.store);
        self.overrides.standings = self.progress.by_id();
    }

    /// The level on show, as its file has it.
    pub fn level(&self) -> &Level {
        &self.levels[self.current]
    }

    pub fn translated_level(&self) -> Rc<Level> {
        self.translated(self.current)
    }

    /// A level with its texts in the player's language.
    pub fn translated(&self, index: usize) -> Rc<Level> {
        let level = &self.levels[index];
        if !self.library.is_game() {
            return level.clone();
        }
        let [title, notes] =
            [&level.description.title, &level.description.notes].map(|text| self.library.words(text));
        let mut level = Level::clone(level);
        (level.description.title, level.description.notes) = (title, notes);
        Rc::new(level)
    }

    /// What is wrong with the level on show, its file or its game.
    pub fn problem(&self) -> Option<&Problem> {
        let of_game = if self.library.is_on_disk() { self.library.faults().first() } else { None };
        self.library.problem(self.level()).or(of_game).or(self.play.problem())
    }

    /// The first position of any level.
    pub fn thumbnail(&self, index: usize) -> Result<Scene, Problem> {
        Game::new(&self.overrides.apply(&self.levels[index]), &self.library.mod_files())?.scene()
    }

    /// The player's win with the fewest moves, of any level.
    pub fn best_of(&self, index: usize, profile: &Profile) -> Option<Best> {
        let level = self.overrides.apply(&self.levels[index]);
        profile.store.bests(&level, &self.library.mod_files()).map(|bests| bests.by_moves)
    }

    fn unpark(&mut self, index: usize) {
        self.current = index;
        self.play = self.parked.remove(&index).unwrap_or_default();
    }

    /// Works out all that follows from the levels as they now are.
    fn rebuild_index(&mut self, profile: &mut Profile) {
        self.keys.update(&self.library, &mut profile.store);
        let campaign = self.library.campaign();
        use_translations(campaign.translations.clone());
        self.progress = GameProgress::new(campaign, &self.levels, &mut self.keys, &mut profile.store);
        self.overrides.standings = self.progress.by_id();
    }
}
