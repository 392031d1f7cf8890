//! All that a screen can ask for. `dispatch` carries it out.

use std::path::PathBuf;

use super::model::Win;
use super::playlist::NamedStory;
use super::ports::PlatformRequest;
use super::profile::Settings;
use super::workspace::{LevelEdit, LevelId, UndoOrRedo};
use crate::controls::{Action, Press, Request};
use crate::game::Criterion;
use crate::level::moves::Input;
use crate::render::BoardPoint;
use crate::rules::sounds::SoundEvent;
use crate::solve::Metric;
use crate::world::{Dir, Orientation, Pos};

#[derive(Clone, Default)]
#[must_use]
pub enum Command {
    #[default]
    None,
    /// Only the screen's own state has changed.
    Redraw,
    Batch(Vec<Command>),

    Open(ScreenId),
    /// Closes the top screen.
    Back,
    /// Closes every screen that is over the level.
    Resume,
    /// Goes back to the level, and performs an action there.
    Perform(Action),

    /// Opens the level with this index, even if it is the one on show.
    Enter(usize),
    /// Opens the editor on the level with this index.
    EnterEditor(usize),
    /// Turns to the level with this index, if there is one and it is another.
    TurnTo(usize),
    NextUnsolved,
    /// Goes on to where a win or an entrance leads.
    Advance,
    /// Starts the level on show afresh with a new seed.
    Reshuffle,
    OpenLevels(LevelSource),
    MarkHeard(Vec<NamedStory>),
    /// Plays the sounds that are bound to an event.
    Sound(SoundEvent),

    Play(PlayCommand),
    Point(PointCommand),
    Replay(ReplayCommand),
    Edit(EditCommand),
    Solution(SolutionCommand),

    /// Puts a text on the clipboard. With a notice, the player is told that or why it failed.
    Copy {
        text: String,
        notice: Option<String>,
    },
    /// Copies the moves of the play or the replay on show.
    CopyMoves,
    /// Plays the moves on the clipboard, or opens its levels.
    Paste,

    ChangeSettings(Settings),
    /// Makes a key the only one of an action, or with `None` gives the action its usual keys again.
    BindKey(Action, Option<Press>),
    /// Gives every action its usual keys again.
    ResetKeys,
    /// Shows a line of text until the next input.
    Notice(String),
    ClearNotice,
    Request(PlatformRequest),
}

impl Command {
    pub fn then(self, next: impl Into<Self>) -> Self {
        match (self, next.into()) {
            (Self::None, only) | (only, Self::None) => only,
            (first, second) => Self::Batch(vec![first, second]),
        }
    }

    /// Goes back to the level, and shows a notice there.
    pub fn resume_with(notice: String) -> Self {
        Self::Notice(notice).then(Self::Resume)
    }

    /// Opens the editor on a new level.
    pub fn new_level(neighbour: Option<LevelId>) -> Self {
        Self::Edit(EditCommand::NewLevel(neighbour)).then(Self::Open(ScreenId::Editor))
    }

    pub fn redraw_if(is_needed: bool) -> Self {
        if is_needed { Self::Redraw } else { Self::None }
    }
}

/// A screen that can be opened over the level.
#[derive(Clone)]
pub enum ScreenId {
    Menu(MenuId),
    Browser,
    Health,
    Help,
    Editor,
    /// A story, and what to do when it has been read.
    Story(Vec<NamedStory>, Box<Command>),
}

#[derive(Clone)]
pub enum MenuId {
    Title,
    Pause,
    Share,
    Settings,
    Keys,
    Ending,
    Extras,
    /// The collections that have been open.
    Library,
    /// A folder, in which a file is chosen to be played or else to have its solutions imported.
    Files {
        folder: PathBuf,
        imports: bool,
    },
    FindLevel,
    Solutions,
    Solution(Win),
    Snapshots,
}

#[derive(Clone)]
pub enum LevelSource {
    BuiltIn,
    /// The user's own pack.
    Own,
    /// The levels that were open before these.
    Earlier,
    Path(PathBuf),
    /// The level on show, to be played backwards. In reverse play, the way back.
    Reversed,
}

/// For the play of the level on show.
#[derive(Clone)]
pub enum PlayCommand {
    Input(Input),
    /// Restarts, and plays these inputs as one undo step.
    Restore(Vec<Input>),
    Ask(Request),
    /// Steps through the last turn in the inspector, or else through a playback.
    Step(isize),
    ToggleInspector,
    /// The player has seen a solution, so a win counts as one with help.
    MarkHelped,
    /// A frame of the level is about to be drawn, with the board turned so.
    PrepareFrame(Orientation),
}

/// Clicks and drags on the board.
#[derive(Clone, Copy)]
pub enum PointCommand {
    Click {
        cell: Pos,
        is_finger: bool,
    },
    /// Begins to drag whatever is at a point: a line for the rules, a piece or a box.
    BeginDrag(BoardPoint),
    DragTo(BoardPoint),
    /// One step of a drag by the keyboard's cursor.
    DragCursor(Pos, Dir),
    EndDrag,
    /// Sends the lifted box to a cell.
    Send(Pos),
    /// Puts down what is lifted, and ends any drag.
    Cancel,
}

#[derive(Clone)]
pub enum ReplayCommand {
    Watch(Win),
    /// Opens the player's present attempt, paused at its end.
    OpenTimeline,
    /// Pauses after so many steps.
    Seek(usize),
    TogglePlaying,
    /// Closes the timeline, and takes the play back to the position that it shows.
    ContinueHere,
    Close,
}

#[derive(Clone)]
pub enum EditCommand {
    /// Edits a level, or a copy of it if its file cannot be edited.
    Level(LevelId, LevelEdit),
    /// Stores a solution of the level on show, which has so many moves.
    KeepSolution {
        solution: String,
        moves: usize,
        criterion: Criterion,
    },
    Reverse(UndoOrRedo),
    /// Goes on in a copy of this level among the user's own. Levels of its file with unsaved edits are copied too.
    Copy(LevelId),
    /// Adds a level with the rules of a neighbour: after that one if its file can be edited, else among the user's own.
    NewLevel(Option<LevelId>),
    /// Moves a level to the end of the file before or after its own.
    MoveToPack(LevelId, isize),
    /// Gives up the edits that the file of the level on show lacks.
    Discard,
}

#[derive(Clone)]
pub enum SolutionCommand {
    Import(PathBuf),
    Export,
    Optimize(Win, Metric),
    /// Saves the present position under a name.
    SaveSnapshot(String),
    DeleteSnapshot(String),
}

macro_rules! convert_to_command {
    ($($part:ident => $variant:ident),*) => {
        $(impl From<$part> for Command {
            fn from(part: $part) -> Self {
                Self::$variant(part)
            }
        })*
    };
}

convert_to_command!(
    ScreenId => Open,
    LevelSource => OpenLevels,
    PlayCommand => Play,
    PointCommand => Point,
    ReplayCommand => Replay,
    EditCommand => Edit,
    SolutionCommand => Solution,
    PlatformRequest => Request
);

impl From<MenuId> for Command {
    fn from(menu: MenuId) -> Self {
        Self::Open(ScreenId::Menu(menu))
    }
}

impl From<Input> for Command {
    fn from(input: Input) -> Self {
        Self::Play(PlayCommand::Input(input))
    }
}
