//! What can be asked of the editor, and of the browser's levels. These keys are fixed, since letters paint.

use super::action::{Action, Request};
use super::key::{Key, Press};
use crate::language::t;
use crate::world::Dir;

/// What the mouse, a finger or Enter does on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Paint,
    Erase,
    Line,
    Rectangle,
    Fill,
    Pick,
    Select,
    ThinWall,
    /// Opens the form of a cell.
    Cell,
    /// Keeps cells from the generator.
    Lock,
}

impl Tool {
    pub const ALL: [Self; 10] = {
        use Tool::*;
        [Paint, Erase, Line, Rectangle, Fill, Pick, Select, ThinWall, Cell, Lock]
    };
}

/// What the panel beside the board shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sheet {
    /// What the solver has found.
    #[default]
    Facts,
    Cell,
    Rules,
    Texts,
    Suggestions,
    Intent,
    Keys,
}

impl Sheet {
    pub const ALL: [Self; 7] =
        [Self::Facts, Self::Cell, Self::Rules, Self::Texts, Self::Suggestions, Self::Intent, Self::Keys];
}

/// An end of the range of moves that suggestions keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeEnd {
    Least,
    Most,
}

/// Where to go in the solution that is on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    /// To the board after so many steps.
    To(usize),
    /// One step on or back.
    Step(isize),
    KeyMoment(isize),
}

/// Something that can be drawn over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    Solution,
    OwnPlay,
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    /// Paint a glyph.
    Type(char),
    /// Use the tool at the cursor, or the row of a form.
    Apply,
    Delete,
    /// Stretch the selection. With the thin wall tool, set a wall on that side.
    Extend(Dir),
    /// Move the selection, or without one grow the board.
    Nudge(Dir),
    Grow(Dir),
    Shrink(Dir),
    Use(Tool),
    /// Take the entry of the palette with this index.
    Swatch(usize),
    /// Or the one so many further on.
    NextSwatch(isize),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Mirror,
    Flip,
    Rotate,
    Open(Sheet),
    Toggle(Marking),
    Seek(Seek),
    KeepSolution,
    /// Go on in a copy, where the file cannot be written.
    SaveCopy,
    Discard,
    /// Give a row of a form its next value or the one before, or with 0 use it.
    Adjust(usize, isize),
    /// Start the generator, or stop it.
    Suggest,
    /// Raise or lower an end of the generator's range of moves.
    AdjustRange(RangeEnd, isize),
    AddLevel,
    DuplicateLevel,
    DeleteLevel,
    /// By one place.
    MoveLevel(isize),
    /// To the file before or after its own.
    MoveToPack(isize),
    UndoLevels,
    RedoLevels,
}

/// An action, its keys, and what buttons and the help call it. One without a name is told of with its neighbour.
type Binding = (Action, &'static str, Option<fn() -> String>);

const fn bind(editing: Editing, keys: &'static str, label: fn() -> String) -> Binding {
    (Action::Editing(editing), keys, Some(label))
}

const fn also(editing: Editing, keys: &'static str) -> Binding {
    (Action::Editing(editing), keys, None)
}

const OF_EDITOR: &[Binding] = &[
    (Action::Menu, "Escape", Some(|| t!("editor-play"))),
    (Action::Undo, "Ctrl+Z", Some(|| t!("action-undo"))),
    (Action::Redo, "Ctrl+Y Ctrl+Shift+Z", Some(|| t!("action-redo"))),
    (Action::Go(Dir::Up), "Up", Some(|| t!("editor-cursor"))),
    (Action::Go(Dir::Left), "Left", None),
    (Action::Go(Dir::Down), "Down", None),
    (Action::Go(Dir::Right), "Right", None),
    bind(Editing::Apply, "Enter", || t!("editor-apply")),
    also(Editing::Type('\n'), "Shift+Enter"),
    also(Editing::Type(' '), "Space Shift+Space"),
    bind(Editing::Delete, "Delete Backspace", || t!("tool-erase")),
    (Action::Overview, "Home", None),
    bind(Editing::NextSwatch(1), "Tab", || t!("editor-next-swatch")),
    also(Editing::NextSwatch(-1), "Shift+Tab"),
    bind(Editing::Use(Tool::Paint), "Ctrl+1", || t!("tool-paint")),
    bind(Editing::Use(Tool::Erase), "Ctrl+2", || t!("tool-erase")),
    bind(Editing::Use(Tool::Line), "Ctrl+3", || t!("tool-line")),
    bind(Editing::Use(Tool::Rectangle), "Ctrl+4", || t!("tool-rectangle")),
    bind(Editing::Use(Tool::Fill), "Ctrl+5", || t!("tool-fill")),
    bind(Editing::Use(Tool::Pick), "Ctrl+6", || t!("tool-pick")),
    bind(Editing::Use(Tool::Select), "Ctrl+7", || t!("tool-select")),
    bind(Editing::Use(Tool::ThinWall), "Ctrl+8", || t!("tool-thin-wall")),
    bind(Editing::Use(Tool::Cell), "Ctrl+9", || t!("tool-cell")),
    bind(Editing::Use(Tool::Lock), "Ctrl+0", || t!("tool-lock")),
    bind(Editing::Extend(Dir::Up), "Shift+Up", || t!("editor-extend")),
    also(Editing::Extend(Dir::Left), "Shift+Left"),
    also(Editing::Extend(Dir::Down), "Shift+Down"),
    also(Editing::Extend(Dir::Right), "Shift+Right"),
    bind(Editing::Nudge(Dir::Up), "Ctrl+Up", || t!("editor-nudge")),
    also(Editing::Nudge(Dir::Left), "Ctrl+Left"),
    also(Editing::Nudge(Dir::Down), "Ctrl+Down"),
    also(Editing::Nudge(Dir::Right), "Ctrl+Right"),
    bind(Editing::Shrink(Dir::Up), "Ctrl+Shift+Up", || t!("editor-shrink")),
    also(Editing::Shrink(Dir::Left), "Ctrl+Shift+Left"),
    also(Editing::Shrink(Dir::Down), "Ctrl+Shift+Down"),
    also(Editing::Shrink(Dir::Right), "Ctrl+Shift+Right"),
    bind(Editing::SelectAll, "Ctrl+A", || t!("editor-select-all")),
    bind(Editing::Copy, "Ctrl+C", || t!("editor-copy")),
    bind(Editing::Cut, "Ctrl+X", || t!("editor-cut")),
    bind(Editing::Paste, "Ctrl+V", || t!("editor-paste")),
    bind(Editing::Mirror, "Ctrl+H", || t!("editor-mirror")),
    bind(Editing::Flip, "Ctrl+F", || t!("editor-flip")),
    bind(Editing::Rotate, "Ctrl+R", || t!("editor-rotate")),
    bind(Editing::Open(Sheet::Facts), "Ctrl+B", || t!("sheet-facts")),
    bind(Editing::Open(Sheet::Cell), "Ctrl+D", || t!("sheet-cell")),
    bind(Editing::Open(Sheet::Rules), "Ctrl+L", || t!("sheet-rules")),
    bind(Editing::Open(Sheet::Texts), "Ctrl+T", || t!("sheet-texts")),
    bind(Editing::Open(Sheet::Suggestions), "Ctrl+G", || t!("sheet-suggest")),
    bind(Editing::Open(Sheet::Intent), "Ctrl+J", || t!("sheet-intent")),
    bind(Editing::Open(Sheet::Keys), "F2", || t!("sheet-keys")),
    bind(Editing::Toggle(Marking::Solution), "Ctrl+P", || t!("editor-show-solution")),
    bind(Editing::Seek(Seek::Step(-1)), "F6", || t!("editor-step-back")),
    bind(Editing::Seek(Seek::Step(1)), "F7", || t!("editor-step-on")),
    bind(Editing::Seek(Seek::KeyMoment(-1)), "Ctrl+F6", || t!("editor-moment-back")),
    bind(Editing::Seek(Seek::KeyMoment(1)), "Ctrl+F7", || t!("editor-moment-on")),
    bind(Editing::Toggle(Marking::OwnPlay), "Ctrl+I", || t!("editor-show-play")),
    bind(Editing::Toggle(Marking::Unused), "Ctrl+U", || t!("editor-show-unused")),
    bind(Editing::KeepSolution, "Ctrl+K", || t!("editor-keep")),
    bind(Editing::SaveCopy, "Ctrl+S", || t!("editor-save-copy")),
    bind(Editing::Discard, "Ctrl+Backspace", || t!("editor-discard")),
    (Action::Ask(Request::SearchLonger), Editing::SEARCH_LONGER, Some(|| t!("action-search-longer"))),
    (Action::Zoom(1), "Ctrl++ Ctrl+=", Some(|| t!("action-zoom-in"))),
    (Action::Zoom(-1), "Ctrl+-", Some(|| t!("action-zoom-out"))),
];

const OF_BROWSER: &[Binding] = &[
    bind(Editing::AddLevel, "Insert Ctrl+N", || t!("browser-add")),
    bind(Editing::DuplicateLevel, "Ctrl+D", || t!("browser-duplicate")),
    bind(Editing::MoveLevel(-1), "Ctrl+Left", || t!("browser-earlier")),
    bind(Editing::MoveLevel(1), "Ctrl+Right", || t!("browser-later")),
    bind(Editing::MoveToPack(-1), "Ctrl+Up", || t!("browser-earlier-pack")),
    bind(Editing::MoveToPack(1), "Ctrl+Down", || t!("browser-later-pack")),
    bind(Editing::DeleteLevel, "Delete", || t!("browser-delete")),
    bind(Editing::UndoLevels, "Ctrl+Z", || t!("action-undo")),
    bind(Editing::RedoLevels, "Ctrl+Y Ctrl+Shift+Z", || t!("action-redo")),
];

impl Editing {
    /// What a key means in the editor.
    pub fn in_editor(press: &Press) -> Option<Action> {
        let typed = press.label.parse().ok().filter(|sign: &char| !press.ctrl && !sign.is_control());
        typed.map(|sign| Action::Editing(Self::Type(sign))).or_else(|| look_up(OF_EDITOR, press))
    }

    pub fn in_browser(press: &Press) -> Option<Action> {
        look_up(OF_BROWSER, press)
    }

    /// The editor's key for a longer search, which verdicts name.
    pub const SEARCH_LONGER: &str = "F5";

    pub fn label(self) -> String {
        let binding = OF_EDITOR.iter().chain(OF_BROWSER).find(|binding| binding.0 == Action::Editing(self));
        binding.and_then(|binding| binding.2).map(|label| label()).unwrap_or_default()
    }

    /// The editor's actions that have a name, each with its first key. One arrow stands for all four.
    pub fn help() -> impl Iterator<Item = (String, String)> {
        OF_EDITOR.iter().filter_map(|&(_, names, label)| {
            Some((label?(), keys(names).next()?.to_string().replace('↑', "←↑↓→")))
        })
    }
}

fn keys(names: &str) -> impl Iterator<Item = Key> {
    names.split(' ').map(|name| Key::parse(name).expect("a test reads the fixed keys"))
}

fn look_up(bindings: &[Binding], press: &Press) -> Option<Action> {
    let pressed = press.keys();
    let is_pressed = |key: Key| pressed.iter().flatten().any(|pressed| *pressed == key);
    bindings.iter().find(|binding| keys(binding.1).any(is_pressed)).map(|binding| binding.0)
}
