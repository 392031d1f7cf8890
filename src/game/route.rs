//! Ways for the player to walk to a cell or push a box to one, found by playing the real rules.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Game, Status};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::Outcome;
use crate::rules::traits::{CONTROLLED, PUSHABLE};
use crate::world::{Cell, Dir, Pos, ThingId};

/// How many positions are looked at, so that a click is answered at once on any board.
const MAX_POSITIONS: usize = 60_000;

/// The cells of the walker and of what is to arrive, which is the walker again for a walk.
type Spot = (Cell, Cell);

/// Where the player, or one box, can get to without pushing anything else.
#[derive(Clone, Debug)]
pub struct Routes {
    traveller: ThingId,
    /// Each position, with the one before it and the step between them.
    steps: Vec<(Spot, usize, Dir)>,
    /// By cell: the first position in which the traveller is there.
    arrivals: FxHashMap<Pos, usize>,
}

impl Routes {
    /// The cells that can be reached, the present one too.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.arrivals.keys().copied()
    }
}

impl Game {
    /// Where the player is, if exactly one thing obeys the keys.
    pub(crate) fn walker(&self) -> Option<Pos> {
        let world = self.engine.world();
        Some(world.grid.pos(world[self.walker_id()?].cell?))
    }

    /// The routes of the player, or of the pushable thing in a cell. `None` if there is no such thing.
    pub(crate) fn routes(&mut self, cargo: Option<Pos>) -> Result<Option<Routes>, Problem> {
        let pushable = |pos| {
            let world = self.engine.world();
            world.find(world.grid.cell(pos)?, PUSHABLE.into())
        };
        let Some(walker) = self.walker_id().filter(|_| self.tally.status == Status::Playing) else {
            return Ok(None);
        };
        let Some(traveller) = cargo.map_or(Some(walker), pushable) else { return Ok(None) };
        self.off_the_record(|game| game.explore(walker, traveller)).map(Some)
    }

    /// The moves that bring the traveller to a cell, if they really do when played one after another.
    pub(crate) fn route_to(&mut self, routes: &Routes, to: Pos) -> Result<Option<Vec<Input>>, Problem> {
        let Some(&last) = routes.arrivals.get(&to) else { return Ok(None) };
        let trail =
            std::iter::successors(Some(last), |&at| Some(routes.steps[at].1)).take_while(|&at| at != 0);
        let mut inputs: Vec<_> = trail.map(|at| Input::Go(routes.steps[at].2)).collect();
        inputs.reverse();
        self.off_the_record(|game| {
            for &input in &inputs {
                if !matches!(
                    game.engine.turn(input)?,
                    Outcome::Moved { status: Status::Playing | Status::Won(_), .. }
                ) {
                    return Ok(None);
                }
            }
            let world = game.engine.world();
            Ok((world[routes.traveller].cell == world.grid.cell(to)).then_some(inputs))
        })
    }

    fn walker_id(&self) -> Option<ThingId> {
        let world = self.engine.world();
        world.tagged(CONTROLLED).next().filter(|_| world.count(CONTROLLED) == 1)
    }

    /// Runs some turns that leave no mark on the world, the trace or what the mods have printed.
    fn off_the_record<T>(
        &mut self,
        turns: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mark = self.engine.world_mut().mark();
        let recording = self.engine.pause_recording();
        let result = turns(self);
        self.engine.rewind(mark);
        self.engine.resume_recording(recording);
        result
    }

    /// Breadth first. Each position is set out by putting the two things in their cells.
    fn explore(&mut self, walker: ThingId, traveller: ThingId) -> Result<Routes, Problem> {
        let mut routes = Routes { traveller, steps: Vec::new(), arrivals: FxHashMap::default() };
        let Some(start) = self.spot(walker, traveller) else { return Ok(routes) };
        routes.steps.push((start, 0, Dir::Up));
        routes.arrivals.insert(self.engine.world().grid.pos(start.1), 0);
        // Whether play goes on from there.
        let mut open = FxHashMap::from_iter([(start, true)]);
        for at in 0..MAX_POSITIONS {
            let Some(&(spot, ..)) = routes.steps.get(at) else { break };
            for dir in Dir::ALL.into_iter().take(if open[&spot] { 4 } else { 0 }) {
                if let Some((next, goes_on)) = self.try_step(walker, traveller, spot, dir)?
                    && let Entry::Vacant(new) = open.entry(next)
                {
                    new.insert(goes_on);
                    routes.arrivals.entry(self.engine.world().grid.pos(next.1)).or_insert(routes.steps.len());
                    routes.steps.push((next, at, dir));
                }
            }
        }
        Ok(routes)
    }

    /// Where a step leads and whether play goes on there, unless it loses or disturbs another box.
    fn try_step(
        &mut self,
        walker: ThingId,
        traveller: ThingId,
        spot: Spot,
        dir: Dir,
    ) -> Result<Option<(Spot, bool)>, Problem> {
        let before = {
            let mut world = self.engine.world_mut();
            let mark = world.mark();
            world.place(walker, Some(spot.0));
            world.place(traveller, Some(spot.1));
            mark
        };
        let next = match self.engine.turn(Input::Go(dir))? {
            Outcome::Moved { mark, status: status @ (Status::Playing | Status::Won(_)), .. } => {
                let world = self.engine.world();
                let disturbs = world
                    .changed_since(mark)
                    .any(|id| id != walker && id != traveller && world[id].tags.has(PUSHABLE));
                self.spot(walker, traveller)
                    .filter(|_| !disturbs)
                    .map(|next| (next, status == Status::Playing))
            }
            _ => None,
        };
        self.engine.rewind(before);
        Ok(next)
    }

    fn spot(&self, walker: ThingId, traveller: ThingId) -> Option<Spot> {
        let world = self.engine.world();
        world[walker].cell.zip(world[traveller].cell)
    }
}

#[cfg(test)]
mod tests {
    use crate::game::testing::{game, summary};
    use crate::level::moves;
    use crate::world::Pos;

    #[test]
    fn routes_follow_the_rules() {
        for (rules, map, cargo, to, expected) in [
            ("", "@$-./----", None, (2, 0), Some("drru")),
            ("", "@$-.", None, (2, 0), None),
            ("", "----/@$--/--.-", Some((1, 1)), (2, 2), Some("rurd")),
            ("", "@$$-..", Some((1, 0)), (2, 0), None),
            ("ice", "@~~-/$##.", None, (3, 1), Some("rd")),
            ("ice", "@~~-/$##.", None, (1, 0), None),
            ("portals", "@1#1-/$###.", None, (4, 1), Some("rd")),
            ("holes", "@O-/$#.", None, (2, 0), None),
        ] {
            let mut game =
                game(map, &["sokoban"].into_iter().chain(rules.split_whitespace()).collect::<Vec<_>>());
            let before = summary(&game);
            let routes = game.routes(cargo.map(|(x, y)| Pos::new(x, y))).unwrap().unwrap();
            let to = Pos::new(to.0, to.1);
            let inputs = game.route_to(&routes, to).unwrap();
            assert_eq!(
                inputs.map(|inputs| moves::write(inputs.into_iter().map(|input| (input, false)))).as_deref(),
                expected,
                "{map}"
            );
            assert_eq!(
                (routes.cells().any(|cell| cell == to), summary(&game)),
                (expected.is_some(), before),
                "{map}"
            );
        }
    }
}
