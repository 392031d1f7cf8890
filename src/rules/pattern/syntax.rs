//! A rule as it was written.

use std::ops::Range;
use std::sync::Arc;

use crate::problem::IntoAdvice;
use crate::world::Dir;

/// A range of bytes in a rule's text.
pub type Span = Range<usize>;

/// What is wrong with a rule, and at which of its words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub advice: Option<String>,
}

impl Mistake {
    pub(super) fn new(span: &Span, message: impl Into<String>, advice: impl IntoAdvice) -> Self {
        Self { span: span.clone(), message: message.into(), advice: advice.text() }
    }
}

/// What one call of `rule` says.
#[derive(Debug)]
pub enum Line {
    Rule(Rule),
    StartLoop,
    EndLoop,
}

#[derive(Debug, Default)]
pub struct Rule {
    /// The `+` that puts it in the group of the rule before.
    pub plus: Option<Span>,
    pub is_late: bool,
    pub is_rigid: bool,
    pub is_random: bool,
    /// The directions in which it is read, in order.
    pub directions: Vec<Dir>,
    pub left: Vec<Bracket>,
    /// Empty if the rule changes no cell. Otherwise it has the shape of `left`.
    pub right: Vec<Bracket>,
    pub commands: Commands,
}

/// A row of cells.
#[derive(Debug)]
pub struct Bracket {
    pub span: Span,
    pub cells: Vec<CellPattern>,
}

#[derive(Debug, Default)]
pub struct CellPattern {
    pub terms: Vec<Term>,
    /// The `...` that makes it stand for any number of cells.
    pub ellipsis: Option<Span>,
}

/// A name, with the word before it.
#[derive(Debug)]
pub struct Term {
    pub modifier: Modifier,
    pub modifier_span: Span,
    pub name: String,
    pub span: Span,
}

/// What a thing is about to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wish {
    #[default]
    Stationary,
    Go(Dir),
    Action,
}

impl Wish {
    /// How many wishes there are.
    pub const COUNT: usize = 6;

    pub fn index(self) -> usize {
        match self {
            Self::Go(dir) => dir as usize,
            Self::Stationary => 4,
            Self::Action => 5,
        }
    }
}

/// The word before a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Modifier {
    None,
    No,
    Random,
    RandomDir,
    Wish(Wish),
    /// The rule's direction, after this many clockwise quarter turns.
    Relative(usize),
    AnyOf(Movements),
}

impl Modifier {
    /// Whether it says how a thing moves, or that it does not.
    pub fn is_movement(self) -> bool {
        !matches!(self, Self::None | Self::No | Self::Random)
    }
}

/// A word for several movements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Movements {
    Moving,
    Orthogonal,
    Horizontal,
    Vertical,
    Parallel,
    Perpendicular,
}

/// The words after a rule's cells, or all that the rules of a turn have said.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Commands {
    pub again: bool,
    pub cancel: bool,
    pub checkpoint: bool,
    pub restart: bool,
    pub win: bool,
    /// One bit for each of `sfx0` to `sfx10`.
    pub sounds: u16,
    pub message: Option<Arc<str>>,
}

impl Commands {
    #[inline]
    pub fn is_empty(&self) -> bool {
        !(self.again | self.cancel | self.checkpoint | self.restart | self.win)
            && self.sounds == 0
            && self.message.is_none()
    }

    /// Adds a rule's commands, and says whether any is new. `cancel` discards those of all other rules, and so does
    /// `restart`, except `cancel`.
    pub(super) fn add(&mut self, new: &Self) -> bool {
        if self.cancel || self.restart && !new.cancel {
            return false;
        }
        if new.cancel || new.restart {
            *self = new.clone();
            return true;
        }
        let summary = |it: &Self| (it.again, it.checkpoint, it.win, it.sounds, it.message.is_some());
        let before = summary(self);
        self.again |= new.again;
        self.checkpoint |= new.checkpoint;
        self.win |= new.win;
        self.sounds |= new.sounds;
        if self.message.is_none() {
            self.message.clone_from(&new.message);
        }
        summary(self) != before
    }
}
