//! Checks a draft as a whole, and turns it into a board with rules.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, Thing, Wall};
use super::families::Families;
use super::looks::Looks;
use super::syntax::{Axis, Fault, HoleRule, Kind};
use crate::level::board::ROW_COST;
use crate::level::{Level, OptionValue, Row, Rule, Setting, ThingSpec};
use crate::world::{Dir, Fields, Pos, ThinWall, Value};

/// What a thing counts for against the file's limit, in cells, since it takes far more memory than one.
const THING_COST: usize = 16;

/// A draft without faults.
pub struct TiltPuzzle {
    draft: Draft,
    size: [usize; 2],
    /// Where they start, without repeats.
    things: Vec<Thing>,
    walls: Vec<ThinWall>,
    families: Families,
}

impl TiltPuzzle {
    pub fn new(draft: Draft) -> Result<Self, Fault> {
        let lacks = |what: &str| Fault::new(draft.line, format!("the puzzle has {what}"));
        let size = draft.size.ok_or_else(|| lacks("no `dim` to give its width and height"))?;
        let mut things = distinct_things(&draft, size)?;
        let walls = walls(&draft, size)?;
        let (mut pieces, goals) = (draft.pieces, draft.all(Kind::Goal).count());
        if let Some(line) = draft.shuffle {
            if goals == 0 {
                return Err(Fault::new(line, "`aleat` needs goals to put the pieces on"));
            } else if pieces != 0 && pieces != goals {
                let message = format!("`aleat` needs no pieces or one for each goal: {goals}, not {pieces}");
                return Err(Fault::new(line, message));
            }
            things.retain(|thing| thing.kind != Kind::Piece);
            things.extend(draft.all(Kind::Goal).map(|&goal| Thing { kind: Kind::Piece, ..goal }));
            pieces = goals;
        }
        if pieces == 0 {
            return Err(lacks("no piece: add a `ficha`"));
        }
        let families = Families::new(&draft, pieces)?;
        if goals == 0 && draft.study.is_none() && !families.hole_rules.contains(&Some(HoleRule::Drop)) {
            return Err(lacks("nothing to aim for: add a `destino`, `tirarfamilia` or `estudio`"));
        }
        Ok(Self { draft, size, things, walls, families })
    }

    /// What it counts for against the file's limit.
    pub fn cells(&self) -> usize {
        self.size[0].max(ROW_COST) * self.size[1] + self.things.len() * THING_COST
    }

    pub fn lay(self, level: &mut Level) {
        let looks = Looks::new(&self.draft, &self.families, self.draft.all(Kind::Goal).count());
        level.puzzle.rows =
            vec![Row { glyphs: "-".repeat(self.size[0]), line: self.draft.line }; self.size[1]];
        level.puzzle.rules = self.rules();
        level.puzzle.options = self.options(&looks);
        level.puzzle.placed = self.placed(&looks);
        level.puzzle.thin_walls = self.walls;
        level.par = self.draft.par;
    }

    /// The line of the first thing of a kind.
    fn first(&self, kind: Kind) -> Option<usize> {
        self.draft.all(kind).next().map(|thing| thing.line)
    }

    fn rules(&self) -> Vec<Rule> {
        let draft = &self.draft;
        let rules = [
            ("tilt", Some(draft.line)),
            ("holes", self.first(Kind::Hole)),
            ("explosive", draft.explosive),
            ("edible", self.first(Kind::Goal).and(draft.edible)),
            ("borderless", draft.borderless),
            ("study", draft.study),
            ("shuffle", if draft.study.is_none() { draft.shuffle } else { None }),
        ];
        let asked = rules.into_iter().filter(|(_, line)| line.is_some());
        asked.map(|(name, line)| Rule { name: name.into(), line }).collect()
    }

    fn options(&self, looks: &Looks) -> Vec<Setting> {
        let setting = |mod_name: &str, key: &str, value, line| Setting {
            mod_name: mod_name.into(),
            key: key.into(),
            value: OptionValue::One(value),
            line: Some(line),
        };
        let options = [
            self.draft.moves.map(|(moves, line)| setting("tilt", "moves", moves.into(), line)),
            looks.labels.then(|| setting("tilt", "labels", Value::Bool(true), self.draft.line)),
            self.draft.hidden_goals.map(|line| setting("goals", "hidden", Value::Bool(true), line)),
        ];
        options.into_iter().flatten().collect()
    }

    fn placed(&self, looks: &Looks) -> Vec<(Pos, ThingSpec)> {
        let has_holes = self.first(Kind::Hole).is_some();
        let (mut pieces, mut goals) = (0, 0);
        let spec = |&Thing { kind, pos, line }: &Thing| {
            let mut fields = Fields::default();
            if kind == Kind::Piece {
                fields = looks.piece(pieces);
                match self.families.hole_rules[self.families.of_piece[pieces]] {
                    Some(HoleRule::Drop) if has_holes => fields.set("must_drop", Some(Value::Bool(true))),
                    Some(HoleRule::Keep) if has_holes => fields.set("must_keep", Some(Value::Bool(true))),
                    _ => {}
                }
                pieces += 1;
            } else if kind == Kind::Goal && self.draft.edible.is_none() {
                fields = looks.goal(goals);
                goals += 1;
            }
            (pos, ThingSpec { kind: kind.name().into(), fields, line })
        };
        self.things.iter().map(spec).collect()
    }
}

/// The things of a draft without repeated blocks and holes, if each has a cell that it may stand in.
fn distinct_things(draft: &Draft, [width, height]: [usize; 2]) -> Result<Vec<Thing>, Fault> {
    let mut lines = FxHashMap::default();
    let mut things = Vec::new();
    for &thing in &draft.things {
        let Thing { kind, pos: Pos { x, y }, line } = thing;
        if x as usize >= width || y as usize >= height {
            let last = format!("{} {}", width - 1, height - 1);
            return Err(Fault::new(
                line,
                format!("cell {x} {y} is off the board, which runs from 0 0 to {last}"),
            ));
        }
        let here = |kind: Kind| Some((kind, *lines.get(&(thing.pos, kind as u8))?));
        let others = [Kind::Piece, Kind::Goal, Kind::Block, Kind::Hole].into_iter().filter_map(here);
        let mut clashes = others.filter(|&(other, _)| {
            !matches!((kind, other), (Kind::Piece, Kind::Goal) | (Kind::Goal, Kind::Piece))
        });
        match clashes.next() {
            Some((other, _)) if other == kind && matches!(kind, Kind::Block | Kind::Hole) => {}
            Some((other, earlier)) => {
                let message = format!("cell {x} {y} already holds a {}, from line {earlier}", other.name());
                return Err(Fault::new(line, message));
            }
            None => {
                lines.insert((thing.pos, kind as u8), line);
                things.push(thing);
            }
        }
    }
    Ok(things)
}

/// The walls of a draft without repeats, if each lies between two cells.
fn walls(draft: &Draft, [width, height]: [usize; 2]) -> Result<Vec<ThinWall>, Fault> {
    let wall = |&(axis, ref wall, line): &(Axis, Wall, usize)| {
        let (name, lane_name, lanes, gaps) = match axis {
            Axis::Vertical => ("vertical", "row", height, width - 1),
            Axis::Horizontal => ("horizontal", "column", width, height - 1),
        };
        let missing = |what: String, count: usize| {
            Err(Fault::new(line, format!("there is no {what}: the numbers run from 0 to {}", count - 1)))
        };
        let (lane, gap) = match *wall {
            Wall::Serial(serial) if serial < lanes * gaps => (serial / gaps, serial % gaps),
            Wall::Serial(serial) => return missing(format!("{name} wall {serial}"), lanes * gaps),
            Wall::At(lane, _) if lane >= lanes => return missing(format!("{lane_name} {lane}"), lanes),
            Wall::At(_, gap) if gap >= gaps => return missing(format!("wall {gap} in a {lane_name}"), gaps),
            Wall::At(lane, gap) => (lane, gap),
        };
        Ok(match axis {
            Axis::Vertical => ThinWall { pos: Pos::new(gap as i32, lane as i32), side: Dir::Right },
            Axis::Horizontal => ThinWall { pos: Pos::new(lane as i32, gap as i32), side: Dir::Down },
        })
    };
    let mut seen = FxHashSet::default();
    draft
        .walls
        .iter()
        .map(wall)
        .filter(|wall| wall.as_ref().map_or(true, |&wall| seen.insert(wall)))
        .collect()
}
