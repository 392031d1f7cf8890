//! Reverse play: pulling the boxes from the goals to where they start. Played backwards, that is a solution.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::level::Level;
use crate::level::moves::{self, Input};
use crate::level::runs;
use crate::world::{Dir, Pos};

/// The longest record that is read, in characters. Each pull costs a search of the board.
const LONGEST: usize = 100_000;

/// The cells that have one of some glyphs.
fn cells<'a>(level: &'a Level, glyphs: &'a str) -> impl Iterator<Item = Pos> + 'a {
    let row = move |(y, row): (i32, &'a crate::level::Row)| {
        (0..)
            .zip(row.glyphs.chars())
            .filter(|(_, glyph)| glyphs.contains(*glyph))
            .map(move |(x, _)| Pos::new(x, y))
    };
    (0..).zip(&level.puzzle.rows).flat_map(row)
}

/// Converts pulls, each a box's cell and direction, to a forward solution. `None` unless they bring every box to where one
/// starts, and the player could get to them.
pub fn forwards(level: &Level, pulls: &[(Pos, Dir)]) -> Option<String> {
    let floor: HashSet<_> = cells(level, " -_.$*@+").collect();
    let (mut boxes, mut player, mut played) =
        (cells(level, "$*").collect::<HashSet<_>>(), cells(level, "@+").next()?, Vec::new());
    for &(to, dir) in pulls.iter().rev() {
        let (from, mut came, mut open) =
            (to.next(dir), HashMap::from([(player, dir)]), VecDeque::from([player]));
        while !came.contains_key(&from.next(dir)) {
            let here = open.pop_front()?;
            for (step, next) in Dir::ALL.map(|step| (step, here.next(step))) {
                if floor.contains(&next) && !boxes.contains(&next) && !came.contains_key(&next) {
                    came.insert(next, step);
                    open.push_back(next);
                }
            }
        }
        let way: Vec<_> = std::iter::successors(Some(from.next(dir)), |at| Some(at.next(came[at].back())))
            .take_while(|&at| at != player)
            .collect();
        played.extend(
            way.iter().rev().map(|at| (Input::Go(came[at]), false)).chain([(Input::Go(dir.back()), true)]),
        );
        if !(boxes.remove(&from) && floor.contains(&to) && boxes.insert(to)) {
            return None;
        }
        player = from;
    }
    (!pulls.is_empty() && cells(level, ".*+").all(|goal| boxes.contains(&goal))).then(|| moves::write(played))
}

/// Converts a record of reverse play to a solution. The record begins with a jump in brackets, and its capitals are pulls.
pub fn record(level: &Level, text: &str) -> Option<String> {
    let text = Some(text.replace(['[', ']'], ""))
        .filter(|text| text.len() <= LONGEST && runs::measure::<Input>(text).is_ok())?;
    // The notation ignores case, so the pulls are told from the steps by a second reading in which they are another input.
    let marked: String = text.chars().map(|sign| if sign.is_uppercase() { 'x' } else { sign }).collect();
    let (steps, marks) =
        (moves::parse(&text).ok().filter(|steps| steps.len() <= LONGEST)?, moves::parse(&marked).ok()?);
    let (mut player, mut pulls) = (cells(level, "@+").next()?, Vec::new());
    for (step, mark) in steps.into_iter().zip(marks) {
        let Input::Go(dir) = step else { return None };
        if mark == Input::Action {
            pulls.push((player.next(dir.back()), dir));
        }
        player = player.next(dir);
    }
    forwards(level, &pulls)
}
