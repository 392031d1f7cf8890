//! The screens. Each holds its own state, takes an action and returns a transition for the app to make.

mod browser;
mod editor;
mod help;
mod level;
pub mod lists;
mod menus;
mod story;
mod viewpoint;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

use super::playlist::{Library, Tale};
use super::profile::Settings;
use super::session::{Revision, Session};
use crate::controls::{Action, Press};
use crate::render::{Controls, Frame, HitMap, Paging, Renderer};
use browser::Browser;
pub use editor::Editor;
use help::Help;
pub use level::{LevelScreen, LevelView};
use lists::{ListScreen, Subject, Win};
use menus::{MenuKind, MenuScreen};
pub use story::StoryScreen;
pub use viewpoint::Viewpoint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenName {
    Title,
    Browser,
    Level,
    Pause,
    Share,
    Settings,
    Help,
    Ending,
    Editor,
    Story,
    Keys,
    List,
}

impl ScreenName {
    pub fn in_json(self) -> &'static str {
        [
            "title", "levels", "level", "menu", "share", "settings", "help", "ending", "editor", "story",
            "keys", "list",
        ][self as usize]
    }
}

/// What a screen wants of the app.
#[must_use]
pub enum Transition {
    Stay,
    Open(ScreenName),
    Back,
    /// Back, and on from there.
    BackThen(Box<Transition>),
    Tell(Vec<Tale>),
    List(Subject),
    /// Back to the level, to watch this.
    Replay(Win),
    OpenPath(PathBuf),
    /// To where a win or an entrance leads.
    Onward,
    /// Back to the level as it stands.
    Resume,
    /// Into the level with this index, even if it is the one on show.
    Enter(usize),
    /// The same, to edit it.
    EnterEditor(usize),
    /// On to the level with this index, if there is one and it is another.
    TurnTo(usize),
    /// To the start of the level on show, with a new seed.
    Reshuffle,
    /// Back to the level, to do this there.
    Act(Action),
    ChangeSettings(Settings),
    /// To other levels.
    Switch(Box<Library>),
    BuiltInLevels,
    /// Back to the levels that were open before these.
    EarlierLevels,
    /// To the user's own levels.
    OwnLevels,
    /// Has a file changed, and then goes on.
    Revise(Revision, Box<Transition>),
    Request(super::ports::PlatformRequest),
    Quit,
}

impl Transition {
    pub fn revise(revision: Revision) -> Self {
        Self::Revise(revision, Box::new(Self::Stay))
    }

    /// To the editor, with a new level.
    pub fn new_level() -> Self {
        Self::Revise(Revision::NewLevel, Box::new(Self::Open(ScreenName::Editor)))
    }
}

/// What only drawing a frame tells.
#[derive(Default)]
pub struct FrameLayout {
    pub hits: HitMap,
    /// The levels on the browser's page, or all the rows of the help.
    pub items: Range<usize>,
}

/// A screen that is open over the level screen.
pub enum Overlay {
    Menu(MenuScreen),
    Browser(Browser),
    Help(Help),
    Editor(Box<Editor>),
    Story(StoryScreen),
    List(ListScreen),
}

impl Overlay {
    /// `None` for the level screen, which is always there, and for a story, which needs its pages.
    pub fn open(name: ScreenName, session: &mut Session) -> Option<Self> {
        let menu = |kind| Self::Menu(MenuScreen::new(kind));
        Some(match name {
            ScreenName::Level | ScreenName::Story => return None,
            ScreenName::Browser => Self::Browser(Browser::new(session.playlist.current())),
            ScreenName::Help => Self::Help(Help::new(session)),
            ScreenName::Editor => Self::Editor(Box::new(Editor::new(session))),
            ScreenName::Title => menu(MenuKind::title(session)),
            ScreenName::Pause => menu(MenuKind::Pause),
            ScreenName::Share => menu(MenuKind::Share),
            ScreenName::Settings => menu(MenuKind::Settings),
            ScreenName::List => Self::List(ListScreen::new(Subject::Extras, session)),
            ScreenName::Keys => menu(MenuKind::keys()),
            ScreenName::Ending => menu(MenuKind::ending(session)),
        })
    }

    pub fn name(&self) -> ScreenName {
        match self {
            Self::Menu(menu) => menu.name(),
            Self::Browser(_) => ScreenName::Browser,
            Self::Help(_) => ScreenName::Help,
            Self::Editor(_) => ScreenName::Editor,
            Self::Story(_) => ScreenName::Story,
            Self::List(_) => ScreenName::List,
        }
    }

    /// Takes a key that is being typed or bound, and says whether it was one.
    pub fn take_key(&mut self, press: &Press, session: &mut Session) -> bool {
        match self {
            Self::Menu(menu) => menu.take_key(press, session),
            Self::List(list) => list.take_key(press, session),
            _ => false,
        }
    }

    /// `paging` is that of its last frame.
    pub fn act(&mut self, action: Action, paging: Paging, session: &mut Session) -> Transition {
        match self {
            Self::Editor(editor) => editor.act(action, session),
            Self::Story(story) => story.act(action, session),
            _ if action == Action::Menu && self.name() == ScreenName::Title => Transition::Stay,
            _ if action == Action::Menu => Transition::Back,
            Self::Menu(_) if action == Action::Edit => Transition::Act(action),
            _ if action == Action::Paste => Transition::Act(action),
            Self::Menu(menu) => menu.act(action, paging, session),
            Self::Browser(browser) => browser.act(action, paging, session),
            Self::List(list) => list.act(action, paging, session),
            Self::Help(help) => help.act(action, paging),
        }
    }

    /// After a load or an error: says whether it stays on show, having caught up.
    pub fn outlasts_news(&mut self, session: &Session) -> bool {
        match self {
            Self::Browser(browser) => browser.follow_own_change(session),
            other => matches!(other, Self::Editor(_)),
        }
    }

    /// Puts the keyboard on an item, a level or a row.
    pub fn set_focus(&mut self, to: usize) {
        match self {
            Self::Menu(menu) => menu.focus = to,
            Self::Browser(browser) => browser.focus = to,
            Self::List(list) => list.focus = to,
            Self::Help(help) => help.row = to,
            Self::Editor(_) | Self::Story(_) => {}
        }
    }

    /// Whether `work` has something to go on with at once.
    pub fn has_work(&self, session: &Session) -> bool {
        matches!(self, Self::Browser(browser) if browser.has_work(&session.playlist))
    }

    /// Does a slice of work between frames, and says whether there was any.
    pub fn work(&mut self, session: &mut Session) -> bool {
        match self {
            Self::Browser(browser) => browser.work(session),
            Self::Editor(editor) => editor.work(session),
            Self::Menu(_) | Self::Help(_) | Self::Story(_) | Self::List(_) => false,
        }
    }

    pub fn draw(
        &self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        session: &Session,
        now: Instant,
    ) -> FrameLayout {
        let (hits, items) = match self {
            Self::Editor(editor) => return editor.draw(renderer, frame, controls, session, now),
            Self::Menu(menu) => (renderer.draw_menu(frame, controls, &menu.menu(session, now)), 0..0),
            Self::List(list) => (renderer.draw_menu(frame, controls, &list.menu()), 0..0),
            Self::Story(story) => (story.draw(renderer, frame, controls, session), 0..0),
            Self::Browser(browser) => browser.draw(renderer, frame, controls, session),
            Self::Help(help) => {
                let (hits, rows) = renderer.draw_help(frame, controls, &help.guide, help.row);
                (hits, 0..rows)
            }
        };
        FrameLayout { hits, items }
    }

    /// After a frame: takes note of what it had room for.
    pub fn note_layout(&mut self, layout: &FrameLayout) {
        match self {
            Self::Menu(_) | Self::List(_) => {}
            Self::Story(story) => story.left_over = layout.hits.left_over,
            Self::Editor(editor) => editor.note_layout(layout),
            Self::Browser(browser) => browser.note_shown(layout.items.clone()),
            Self::Help(help) => help.row = help.row.min(layout.items.end - 1),
        }
    }
}
