//! The browser of packs and levels. Thumbnails and bests are worked out between frames, those in sight first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::Transition;
use crate::app::playlist::Playlist;
use crate::app::session::{Revision, Session, blank_like};
use crate::app::workspace::{Direction, LevelEdit};
use crate::controls::{Action, Editing};
use crate::game::Scene;
use crate::language::t;
use crate::render::{BrowserView, Controls, Frame, HitMap, LevelCard, PackTab, Paging, Renderer};
use crate::world::Dir;

/// How long it works before it lets a frame or a key through.
const SLICE: Duration = Duration::from_millis(12);

/// The first two are there for any level: they add to the user's own if its file cannot be written.
const COMMANDS: [Editing; 6] = {
    use Editing::*;
    [AddLevel, DuplicateLevel, MoveLevel(-1), MoveLevel(1), DeleteLevel, UndoLevels]
};

#[derive(Default)]
pub struct Browser {
    /// The level that the keyboard is on.
    pub focus: usize,
    /// The levels on the page.
    shown: Range<usize>,
    /// Of the levels on the page. `None` for one that does not load.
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
        Self { focus, ..Self::default() }
    }

    pub fn act(&mut self, action: Action, paging: Paging, session: &mut Session) -> Transition {
        match action {
            Action::Confirm | Action::Edit | Action::Editing(_) if session.playlist.is_locked(self.focus) => {
            }
            Action::Confirm => return Transition::Enter(self.focus),
            Action::Edit => return Transition::EnterEditor(self.focus),
            Action::Editing(editing) => return self.arrange(editing, session),
            _ => self.focus = steer(action, self.focus, paging, &session.playlist),
        }
        Transition::Stay
    }

    /// Starts afresh if the levels have been changed from here, and says whether they have.
    pub fn follow_own_change(&mut self, session: &Session) -> bool {
        if self.is_arranging {
            *self = Self { is_arranging: true, ..Self::new(session.playlist.current()) };
        }
        self.is_arranging
    }

    fn arrange(&mut self, editing: Editing, session: &mut Session) -> Transition {
        let (id, level) = (session.playlist.id_of(self.focus), &session.playlist.levels()[self.focus]);
        let is_alone =
            session.playlist.library().document_of(level).is_some_and(|file| file.level_count() == 1);
        let is_editable = session.is_editable(self.focus);
        self.is_arranging = true;
        Transition::revise(match editing {
            Editing::UndoLevels => Revision::Reverse(Direction::Undo),
            Editing::RedoLevels => Revision::Reverse(Direction::Redo),
            Editing::AddLevel if !is_editable => return Transition::new_level(),
            Editing::DuplicateLevel if !is_editable => Revision::Copy(id),
            _ if !is_editable => return Transition::Stay,
            Editing::AddLevel => Revision::Edit(id, LevelEdit::AddAfter(Box::new(blank_like(level)))),
            Editing::DuplicateLevel => Revision::Edit(id, LevelEdit::Duplicate),
            Editing::DeleteLevel if is_alone => {
                session.set_notice(t!("browser-only-level"));
                return Transition::Stay;
            }
            Editing::DeleteLevel => Revision::Edit(id, LevelEdit::Delete),
            Editing::MoveLevel(way) => Revision::Edit(id, LevelEdit::Move(way)),
            _ => return Transition::Stay,
        })
    }

    /// It also gives the levels on the page.
    pub fn draw(
        &self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        session: &Session,
    ) -> (HitMap, Range<usize>) {
        let playlist = &session.playlist;
        let solved = |levels| self.bests.range(levels).filter(|(_, best)| best.is_some()).count();
        let tab = |(title, levels): (_, Range<_>)| {
            let is_locked = levels.clone().all(|index| playlist.is_locked(index));
            PackTab {
                title: if is_locked { t!("browser-locked") } else { title },
                solved: solved(levels.clone()),
                levels,
            }
        };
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
            focus: self.focus,
            card: &card,
            commands: if !session.offers(Action::Edit) {
                &[]
            } else if session.is_editable(self.focus) {
                &COMMANDS
            } else {
                &COMMANDS[..2]
            },
            notice: playlist.play.notice().filter(|_| self.is_arranging),
        };
        renderer.draw_browser(frame, controls, &view)
    }

    /// Takes note of the levels on the page.
    pub fn note_shown(&mut self, shown: Range<usize>) {
        self.thumbnails.retain(|index, _| shown.contains(index));
        self.shown = shown;
    }

    pub fn has_work(&self, playlist: &Playlist) -> bool {
        self.next_thumbnail().is_some() || self.counted < playlist.levels().len()
    }

    /// Does a slice of the work, and says whether there was any.
    pub fn work(&mut self, session: &mut Session) -> bool {
        let Session { playlist, profile, clock, .. } = session;
        let (had_work, start) = (self.has_work(playlist), clock());
        while self.has_work(playlist) && clock() - start < SLICE {
            let index = self.next_thumbnail().unwrap_or(self.counted);
            if self.shown.contains(&index) {
                self.thumbnails.entry(index).or_insert_with(|| playlist.thumbnail(index).ok());
            }
            self.bests
                .entry(index)
                .or_insert_with(|| playlist.best_of(index, profile).map(|best| (best.moves, best.hinted)));
            self.counted += usize::from(index == self.counted);
        }
        had_work
    }

    fn next_thumbnail(&self) -> Option<usize> {
        self.shown.clone().find(|index| !self.thumbnails.contains_key(index))
    }
}

/// Where an action takes the keyboard's focus. A step out of a pack stops at the nearest level of the next.
fn steer(action: Action, focus: usize, paging: Paging, playlist: &Playlist) -> usize {
    let pack_of =
        |index| playlist.library().packs().map(|(_, levels)| levels).find(|levels| levels.contains(&index));
    let Some(pack) = pack_of(focus) else { return 0 };
    let (last, page) = (playlist.levels().len() - 1, paging.per_page);
    let back = |step| focus.saturating_sub(step).max(pack.start.saturating_sub(1));
    // A step past a short last row or page lands on the pack's last level first.
    let on = |step: usize| {
        let is_last = (focus - pack.start) / step == (pack.len() - 1) / step;
        if is_last { pack.end.min(last) } else { (focus + step).min(pack.end - 1) }
    };
    match action {
        Action::Go(Dir::Left) => back(1),
        Action::Go(Dir::Right) => on(1),
        Action::Go(Dir::Up) => back(paging.columns),
        Action::Go(Dir::Down) => on(paging.columns),
        Action::PreviousLevel => back(page),
        Action::NextLevel => on(page),
        Action::NextPiece => pack.end % (last + 1),
        Action::PreviousPiece => {
            pack_of(pack.start.checked_sub(1).unwrap_or(last)).map_or(0, |pack| pack.start)
        }
        _ => focus,
    }
}
