//! The actions, with their names and their usual keys.

use super::editing::Editing;
use crate::language::t;
use crate::world::Dir;

/// What the player asks for, whatever the key or the button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Dir),
    /// The rules' action key; after a win, on to the next level; in a menu, the lit item.
    Confirm,
    Undo,
    Redo,
    Restart,
    /// In a list, the page before.
    PreviousLevel,
    NextLevel,
    NextPiece,
    PreviousPiece,
    /// Select the piece with this label, or else with the Latin letter that is on the same key.
    Piece(char, Option<char>),
    /// Show or hide the cursor with which the keyboard clicks on cells.
    Cursor,
    /// The right button, at that cursor.
    RightClick,
    /// The action at this place among those that the level's mods have named.
    Named(usize),
    /// The value at this place among those on show for a cell.
    Choose(usize),
    Reshuffle,
    /// Open a text, or turn its page.
    Read(Topic),
    /// Open or close the inspector.
    Inspect,
    /// Show the board this many beats later in the last turn, or step a playback or a replay.
    Step(isize),
    Ask(Request),
    ToggleWarnings,
    /// Open or close the replay of a solution.
    Replay,
    /// By this many steps: in if positive, else out.
    Zoom(i32),
    /// Show the whole board, or go back to the usual view.
    Overview,
    /// Where the rules have drags and the cursor shows, it drags instead.
    Pan(Dir),
    /// Open the menu, or leave what is open.
    Menu,
    Levels,
    /// Open or close the board of all levels' health.
    Health,
    Help,
    Mute,
    FullScreen,
    Open,
    Paste,
    CopyLevel,
    CopyMoves,
    CopyTest,
    /// Open or close the editor.
    Edit,
    Editing(Editing),
    Extra(Extra),
}

/// What those who play a lot want, and a newcomer need not see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    Library,
    Find,
    NextUnsolved,
    Solutions,
    Optimize,
    Timeline,
    Snapshots,
    Reverse,
    Turn,
    Mirror,
}

/// A text that is opened on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Notes,
    Spoiler,
}

/// What the player can ask of the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Hint,
    /// Play the solution, or pause it.
    Play,
    /// Go back to the last position that can be won.
    Rewind,
    SearchLonger,
}

/// A heading of the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Playing,
    Levels,
    Advice,
    View,
    Files,
    Extras,
}

impl Group {
    pub const ALL: [Self; 6] =
        [Self::Playing, Self::Levels, Self::Advice, Self::View, Self::Files, Self::Extras];

    pub fn label(self) -> String {
        match self {
            Self::Playing => t!("help-playing"),
            Self::Levels => t!("help-levels"),
            Self::Advice => t!("help-advice"),
            Self::View => t!("help-view"),
            Self::Files => t!("help-files"),
            Self::Extras => t!("extras"),
        }
    }
}

/// What a level's mods ask of the keyboard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModControls {
    pub actions: Vec<ModAction>,
    /// Digits, and letters with Shift, select pieces.
    pub has_selection: bool,
}

/// An action that a mod has named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModAction {
    pub name: String,
    pub label: String,
    /// The one that the mod suggests, as it wrote it.
    pub key: Option<String>,
}

/// An action's name in `keys.toml`, its usual keys, and what the help calls it.
type Binding = (Action, &'static str, &'static str, fn() -> String);

/// Every action that keys can be bound to, in the order of the help.
pub(super) const BINDABLE: &[Binding] = &[
    (Action::Go(Dir::Up), "up", "Up [W]", || t!("action-up")),
    (Action::Go(Dir::Left), "left", "Left [A]", || t!("action-left")),
    (Action::Go(Dir::Down), "down", "Down [S]", || t!("action-down")),
    (Action::Go(Dir::Right), "right", "Right [D]", || t!("action-right")),
    (Action::Confirm, "confirm", "Space Enter", || t!("action-confirm")),
    (Action::Undo, "undo", "Z Backspace Ctrl+Z", || t!("action-undo")),
    (Action::Redo, "redo", "Y Ctrl+Y Ctrl+Shift+Z", || t!("action-redo")),
    (Action::Restart, "restart", "R", || t!("action-restart")),
    (Action::Ask(Request::Hint), "hint", "H", || t!("action-hint")),
    (Action::PreviousLevel, "previous_level", "PageUp", || t!("action-previous-level")),
    (Action::NextLevel, "next_level", "PageDown", || t!("action-next-level")),
    (Action::Levels, "levels", "L", || t!("action-levels")),
    (Action::Menu, "menu", "Escape", || t!("action-menu")),
    (Action::Help, "help", "F2 ?", || t!("action-help")),
    (Action::NextPiece, "next_piece", "Tab", || t!("action-next-piece")),
    (Action::PreviousPiece, "previous_piece", "Shift+Tab", || t!("action-previous-piece")),
    (Action::Cursor, "cursor", "C", || t!("action-cursor")),
    (Action::RightClick, "right_click", "Shift+Space Shift+Enter", || t!("action-right-click")),
    (Action::Read(Topic::Notes), "notes", "I", || t!("action-notes")),
    (Action::Read(Topic::Spoiler), "spoiler", "V", || t!("action-spoiler")),
    (Action::Reshuffle, "reshuffle", "N", || t!("action-reshuffle")),
    (Action::Ask(Request::Play), "play", "P", || t!("action-play")),
    (Action::Ask(Request::Rewind), "rewind", "B", || t!("action-rewind")),
    (Action::Ask(Request::SearchLonger), "search_longer", "M", || t!("action-search-longer")),
    (Action::ToggleWarnings, "warnings", "X", || t!("action-warnings")),
    (Action::Replay, "replay", "F5", || t!("action-replay")),
    (Action::Step(-1), "step_back", ",", || t!("action-step-back")),
    (Action::Step(1), "step_on", ".", || t!("action-step-on")),
    (Action::Zoom(1), "zoom_in", "+ =", || t!("action-zoom-in")),
    (Action::Zoom(-1), "zoom_out", "-", || t!("action-zoom-out")),
    (Action::Overview, "overview", "Home", || t!("action-overview")),
    (Action::Pan(Dir::Up), "pan_up", "Shift+Up", || t!("action-pan-up")),
    (Action::Pan(Dir::Left), "pan_left", "Shift+Left", || t!("action-pan-left")),
    (Action::Pan(Dir::Down), "pan_down", "Shift+Down", || t!("action-pan-down")),
    (Action::Pan(Dir::Right), "pan_right", "Shift+Right", || t!("action-pan-right")),
    (Action::Mute, "mute", "Ctrl+M", || t!("action-mute")),
    (Action::FullScreen, "full_screen", "F11", || t!("action-full-screen")),
    (Action::Open, "open", "Ctrl+O", || t!("action-open")),
    (Action::Paste, "paste", "Ctrl+V", || t!("action-paste")),
    (Action::CopyLevel, "copy_level", "Ctrl+C", || t!("action-copy-level")),
    (Action::CopyMoves, "copy_moves", "Ctrl+Shift+C", || t!("action-copy-moves")),
    (Action::CopyTest, "copy_test", "T", || t!("action-copy-test")),
    (Action::Edit, "edit", "Ctrl+E", || t!("action-edit")),
    (Action::Health, "health", "Ctrl+H", || t!("action-health")),
    (Action::Inspect, "inspector", "F1", || t!("action-inspector")),
    (Action::Extra(Extra::Library), "library", "Ctrl+L", || t!("action-library")),
    (Action::Extra(Extra::Find), "find", "Ctrl+F", || t!("action-find")),
    (Action::Extra(Extra::NextUnsolved), "next_unsolved", "Ctrl+N", || t!("action-next-unsolved")),
    (Action::Extra(Extra::Solutions), "solutions", "Ctrl+S", || t!("action-solutions")),
    (Action::Extra(Extra::Optimize), "optimize", "Ctrl+Shift+S", || t!("action-optimize")),
    (Action::Extra(Extra::Timeline), "timeline", "Ctrl+T", || t!("action-timeline")),
    (Action::Extra(Extra::Snapshots), "snapshots", "Ctrl+B", || t!("action-snapshots")),
    (Action::Extra(Extra::Reverse), "reverse", "Ctrl+P", || t!("action-reverse")),
    (Action::Extra(Extra::Turn), "turn_view", "Ctrl+R", || t!("action-turn-view")),
    (Action::Extra(Extra::Mirror), "mirror_view", "Ctrl+Shift+R", || t!("action-mirror-view")),
];

/// In a page, these take the place of usual keys that are the browser's. A page offers no `CopyTest`, so T is free.
pub(super) const PAGE_KEYS: &[(Action, &str)] = &[
    (Action::NextPiece, "T >"),
    (Action::PreviousPiece, "<"),
    (Action::Replay, "*"),
    (Action::Mute, "M"),
    (Action::Ask(Request::SearchLonger), "!"),
];

impl Action {
    /// Those that keys can be bound to.
    pub fn all() -> impl Iterator<Item = Self> {
        BINDABLE.iter().map(|&(action, ..)| action)
    }

    pub fn group(self) -> Group {
        use Action::*;
        match self {
            PreviousLevel | NextLevel | Levels | Menu | Help | Read(Topic::Notes) | Reshuffle => {
                Group::Levels
            }
            Ask(_) | Read(Topic::Spoiler) | ToggleWarnings | Replay | Step(_) => Group::Advice,
            Zoom(_) | Overview | Pan(_) | Mute | FullScreen => Group::View,
            Open | Paste | CopyLevel | CopyMoves | CopyTest | Edit | Health | Inspect => Group::Files,
            Extra(_) => Group::Extras,
            _ => Group::Playing,
        }
    }

    /// What the help and the buttons call it. Only a keymap knows the label of a mod's action.
    pub fn label(self) -> String {
        if let Self::Editing(editing) = self {
            return editing.label();
        }
        BINDABLE.iter().find(|(action, ..)| *action == self).map(|(.., label)| label()).unwrap_or_default()
    }
}
