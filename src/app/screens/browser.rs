//! The browser of packs and levels. Thumbnails and bests are worked out between frames, those in sight first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::{Screen, ScreenName, leave_list};
use crate::app::command::{Command, EditCommand};
use crate::app::model::{Arrival, Model};
use crate::app::playlist::Playlist;
use crate::app::workspace::{LevelEdit, UndoOrRedo};
use crate::controls::{Action, Editing, Press};
use crate::game::Scene;
use crate::language::t;
use crate::render::{BrowserView, Controls, Frame, HitMap, LevelCard, List, PackTab, Point, Renderer};
use crate::world::Dir;

/// How long it works before it lets a frame or a key through.
const SLICE: Duration = Duration::from_millis(12);

/// The first two are there for any level: they add to the user's own if its file cannot be written. The last two
/// need another file.
const COMMANDS: [Editing; 8] = {
    use Editing::*;
    [
        AddLevel,
        DuplicateLevel,
        MoveLevel(-1),
        MoveLevel(1),
        DeleteLevel,
        UndoLevels,
        MoveToPack(-1),
        MoveToPack(1),
    ]
};

#[derive(Default)]
pub struct Browser {
    packs: List,
    levels: List,
    /// The levels that the last frame showed, unless the playlist has changed since.
    visible: Range<usize>,
    /// Of the levels in view. `None` for one that does not load.
    thumbnails: BTreeMap<usize, Option<Scene>>,
    /// Of the levels that have been looked up: the fewest moves, and whether they had help.
    bests: BTreeMap<usize, Option<(usize, bool)>>,
    /// The first level that the count of solved ones has yet to reach.
    counted: usize,
    /// Levels have been changed from here, so it stays open to show the outcome.
    is_arranging: bool,
}

impl Browser {
    pub fn new(focus: usize) -> Self {
        let mut browser = Self::default();
        browser.levels.set_focus(focus);
        browser
    }

    fn arrange(&mut self, editing: Editing, model: &Model) -> Command {
        let (id, level) =
            (model.playlist.id_of(self.levels.focus()), &model.playlist.levels()[self.levels.focus()]);
        let is_alone =
            model.playlist.library().document_of(level).is_some_and(|file| file.level_count() == 1);
        let is_editable = model.is_editable(self.levels.focus());
        self.is_arranging = true;
        Command::Edit(match editing {
            Editing::UndoLevels => EditCommand::Reverse(UndoOrRedo::Undo),
            Editing::RedoLevels => EditCommand::Reverse(UndoOrRedo::Redo),
            Editing::AddLevel if !is_editable => return Command::new_level(Some(id)),
            Editing::DuplicateLevel if !is_editable => EditCommand::Copy(id),
            _ if !is_editable => return Command::None,
            Editing::AddLevel => EditCommand::NewLevel(Some(id)),
            Editing::DuplicateLevel => EditCommand::Level(id, LevelEdit::Duplicate),
            Editing::DeleteLevel | Editing::MoveToPack(_) if is_alone => {
                return Command::Notice(t!("browser-only-level"));
            }
            Editing::DeleteLevel => EditCommand::Level(id, LevelEdit::Delete),
            Editing::MoveLevel(way) => EditCommand::Level(id, LevelEdit::Move(way)),
            Editing::MoveToPack(way) => EditCommand::MoveToPack(id, way),
            _ => return Command::None,
        })
    }

    fn has_work(&self, playlist: &Playlist) -> bool {
        self.next_thumbnail().is_some() || self.counted < playlist.levels().len()
    }

    fn next_thumbnail(&self) -> Option<usize> {
        self.visible.clone().find(|index| !self.thumbnails.contains_key(index))
    }
}

impl Screen for Browser {
    fn name(&self) -> ScreenName {
        ScreenName::Browser
    }

    fn fixed_action(&self, press: &Press) -> Option<Action> {
        Editing::in_browser(press).or(press.menu_action())
    }

    fn action(&mut self, action: Action, model: &Model) -> Command {
        match action {
            Action::Confirm | Action::Edit | Action::Editing(_)
                if model.playlist.is_locked(self.levels.focus()) =>
            {
                Command::None
            }
            Action::Confirm => Command::Enter(self.levels.focus()),
            Action::Edit => Command::EnterEditor(self.levels.focus()),
            Action::Editing(editing) => self.arrange(editing, model),
            _ => {
                self.levels.set_focus(next_focus(action, &self.levels, &model.playlist));
                leave_list(action)
            }
        }
    }

    fn list(&mut self, at: Option<Point>) -> Option<&mut List> {
        Some(if at.is_some_and(|at| self.packs.contains(at)) { &mut self.packs } else { &mut self.levels })
    }

    fn level_loaded(&mut self, _: Arrival, model: &Model) {
        self.levels.set_focus(model.playlist.current());
        (self.visible, self.thumbnails, self.bests, self.counted) = Default::default();
    }

    fn stays_open_after_reload(&self) -> bool {
        self.is_arranging
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        model: &Model,
    ) -> HitMap {
        let playlist = &model.playlist;
        let solved = |levels| self.bests.range(levels).filter(|(_, best)| best.is_some()).count();
        let tab = |(title, levels): (_, Range<_>)| PackTab {
            title,
            is_locked: levels.clone().all(|index| playlist.is_locked(index)),
            solved: solved(levels.clone()),
            levels,
        };
        let lock = playlist.is_locked(self.levels.focus()).then(|| playlist.lock_notice(self.levels.focus()));
        let card = |index: usize| match playlist.is_locked(index) {
            true => LevelCard {
                title: String::new(),
                scene: None,
                is_broken: false,
                is_locked: true,
                par: None,
                best: None,
            },
            false => LevelCard {
                title: playlist.library().words(&playlist.levels()[index].description.title),
                scene: self.thumbnails.get(&index).and_then(Option::as_ref),
                is_broken: matches!(self.thumbnails.get(&index), Some(None)),
                is_locked: false,
                par: playlist.levels()[index].par,
                best: self.bests.get(&index).copied().flatten(),
            },
        };
        let view = BrowserView {
            packs: playlist.library().packs().map(tab).collect(),

            card: &card,
            show: playlist.manifest().show,
            commands: if !model.offers(Action::Edit) {
                &[]
            } else if !model.is_editable(self.levels.focus()) {
                &COMMANDS[..2]
            } else if playlist.library().file_paths().count() == 1 {
                &COMMANDS[..6]
            } else {
                &COMMANDS
            },
            notice: lock.as_deref().or(playlist.play.notice().filter(|_| self.is_arranging)),
        };
        let drawn = renderer.draw_browser(frame, controls, &view, &mut self.packs, &mut self.levels);
        self.visible = self.levels.visible();
        self.thumbnails.retain(|index, _| self.visible.contains(index));
        drawn
    }

    fn deadline(&self, model: &Model, now: Instant) -> Option<Instant> {
        self.has_work(&model.playlist).then_some(now)
    }

    fn tick(&mut self, model: &Model) -> Command {
        let (Model { playlist, profile, .. }, clock) = (model, model.platform.clock);
        let (had_work, start) = (self.has_work(playlist), clock());
        while self.has_work(playlist) && clock() - start < SLICE {
            let index = self.next_thumbnail().unwrap_or(self.counted);
            if self.visible.contains(&index) {
                self.thumbnails.entry(index).or_insert_with(|| playlist.thumbnail(index).ok());
            }
            self.bests
                .entry(index)
                .or_insert_with(|| playlist.best_of(index, profile).map(|best| (best.moves, best.hinted)));
            self.counted += usize::from(index == self.counted);
        }
        Command::redraw_if(had_work)
    }
}

/// Where an action takes the keyboard's focus. A step out of a pack stops at the nearest level of the next.
fn next_focus(action: Action, list: &List, playlist: &Playlist) -> usize {
    let focus = list.focus();
    let pack_of = |index| playlist.library().pack_of(index).1;
    let pack = pack_of(focus);
    let (last, page) = (playlist.levels().len() - 1, list.page_length());
    let back = |step| focus.saturating_sub(step).max(pack.start.saturating_sub(1));
    // A step past a short last row or page lands on the pack's last level first.
    let on = |step: usize| {
        let is_last = (focus - pack.start) / step == (pack.len() - 1) / step;
        if is_last { pack.end.min(last) } else { (focus + step).min(pack.end - 1) }
    };
    match action {
        Action::Go(Dir::Left) => back(1),
        Action::Go(Dir::Right) => on(1),
        Action::Go(Dir::Up) => back(list.columns()),
        Action::Go(Dir::Down) => on(list.columns()),
        Action::PreviousLevel => back(page),
        Action::NextLevel => on(page),
        Action::NextPiece => pack.end % (last + 1),
        Action::PreviousPiece => pack_of(pack.start.checked_sub(1).unwrap_or(last)).start,
        _ => focus,
    }
}
