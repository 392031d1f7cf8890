//! A puzzle's directives, gathered but not yet checked against each other.

use super::looks::Style;
use super::syntax::{Axis, Directive, Fault, HoleRule, Keyword, Kind, Switch};
use crate::level::MAX_SIDE;
use crate::level::board::too_large_message;
use crate::world::Pos;

/// A thing on the board.
#[derive(Clone, Copy)]
pub struct Thing {
    pub kind: Kind,
    pub pos: Pos,
    pub line: usize,
}

/// How a wall is named.
pub enum Wall {
    /// The row or column that it cuts, and how far along.
    At(usize, usize),
    Serial(usize),
}

/// Lists are in the file's order. A lone `usize` beside a value, or in place of a flag, is its line.
#[derive(Default)]
pub struct Draft {
    /// The line of the first directive.
    pub line: usize,
    /// Columns and rows.
    pub size: Option<[usize; 2]>,
    pub things: Vec<Thing>,
    /// How many of `things` are pieces.
    pub pieces: usize,
    pub walls: Vec<(Axis, Wall, usize)>,
    /// The piece numbers of each declared family.
    pub families: Vec<(Vec<usize>, usize)>,
    /// Family numbers, with what the holes mean to them.
    pub hole_rules: Vec<(usize, HoleRule, usize)>,
    /// The option `tilt.moves`, if not its default.
    pub moves: Option<(&'static str, usize)>,
    pub alike: bool,
    pub explosive: Option<usize>,
    pub edible: Option<usize>,
    pub borderless: Option<usize>,
    pub study: Option<usize>,
    pub shuffle: Option<usize>,
    pub hidden_goals: Option<usize>,
    pub par: Option<usize>,
    pub style: Style,
}

impl Draft {
    pub fn take(&mut self, directive: &Directive) -> Result<(), Fault> {
        let line = directive.line;
        match directive.known_keyword()? {
            Keyword::Size => self.size = Some(parse_size(directive)?),
            Keyword::One(kind) => self.place(kind, &directive.numbers::<2>("a column and a row")?, line),
            Keyword::Many(kind) => self.place(kind, &parse_cells(directive)?, line),
            Keyword::PiecesAsFamily => {
                let first = self.pieces;
                self.place(Kind::Piece, &parse_cells(directive)?, line);
                self.families.push(((first..self.pieces).collect(), line));
            }
            Keyword::Family => self.families.push((directive.list("one piece number or more")?, line)),
            Keyword::Wall(axis) => {
                let [lane, place] = directive.numbers(match axis {
                    Axis::Vertical => "a row, then the column left of the wall",
                    Axis::Horizontal => "a column, then the row above the wall",
                })?;
                self.walls.push((axis, Wall::At(lane, place), line));
            }
            Keyword::Walls(axis) => {
                let serials = directive.list("one wall number or more")?;
                self.walls.extend(serials.into_iter().map(|serial| (axis, Wall::Serial(serial), line)));
            }
            Keyword::HoleRule(hole_rule) => {
                let [family] = directive.numbers("one family number")?;
                self.hole_rules.push((family, hole_rule, line));
            }
            Keyword::Switch(switch) => {
                let [] = directive.words("no arguments")?;
                self.switch(switch, line);
            }
            Keyword::Par => self.par = Some(directive.numbers::<1>("one number of moves")?[0]),
            Keyword::FirstLabel => self.style.set_first_label(directive)?,
            Keyword::Color => self.style.set_color(directive)?,
            // Texts cannot be at fault, and even a refused puzzle keeps them.
            Keyword::Title | Keyword::Author | Keyword::Notes | Keyword::Footnote | Keyword::Solution => {}
        }
        Ok(())
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(move |thing| thing.kind == kind)
    }

    fn place(&mut self, kind: Kind, coordinates: &[usize], line: usize) {
        for pair in coordinates.chunks_exact(2) {
            // Nine digits fit.
            self.things.push(Thing { kind, pos: Pos::new(pair[0] as i32, pair[1] as i32), line });
            self.pieces += usize::from(kind == Kind::Piece);
        }
    }

    fn switch(&mut self, switch: Switch, line: usize) {
        match switch {
            Switch::Moves(moves) => self.moves = moves.map(|moves| (moves, line)),
            Switch::Alike(alike) => self.alike = alike,
            Switch::Explosive => self.explosive = Some(line),
            Switch::Edible => self.edible = Some(line),
            Switch::Borderless => self.borderless = Some(line),
            Switch::Study => self.study = Some(line),
            Switch::Shuffle => self.shuffle = Some(line),
            Switch::Labels(on) => self.style.labels = Some(on),
            Switch::Colors(on) => self.style.colors = Some(on),
            Switch::HiddenGoals(hidden) => self.hidden_goals = hidden.then_some(line),
        }
    }
}

fn parse_size(directive: &Directive) -> Result<[usize; 2], Fault> {
    let size = directive.numbers("a width and a height")?;
    if size.iter().any(|&side| side > MAX_SIDE) {
        Err(directive.fault(too_large_message()))
    } else if size.iter().any(|&side| side < 2) {
        Err(directive.fault("the board needs at least 2 cells a side"))
    } else {
        Ok(size)
    }
}

fn parse_cells(directive: &Directive) -> Result<Vec<usize>, Fault> {
    let wanted = "a column and a row for each of one or more cells";
    Some(directive.list(wanted)?).filter(|list| list.len() % 2 == 0).ok_or_else(|| directive.takes(wanted))
}
