//! Shows why a level cannot be won: where its objectives are never met, and how near a play comes to them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::time::Duration;

use serde::Serialize;

use super::inputs_of;
use crate::game::Step;
use crate::level::moves;
use crate::problem::Problem;
use crate::rules::{Condition, Engine, Quantifier, Status};
use crate::solve::space::{Interrupt, Layout, Space, Table, Variants};
use crate::solve::{Budget, Limits, Progress, Start};
use crate::world::{Cell, Tag, ThingId};

/// The search only explains a verdict, so it has small limits of its own.
const MAX_POSITIONS: usize = 100_000;
const MAX_TIME: Duration = Duration::from_secs(3);

/// The play that leaves the least to do, among those that do not lose.
#[derive(Clone, Debug, Serialize)]
pub struct Nearest {
    pub moves: String,
    pub board: String,
    /// How many things the objectives still want covered, gone or elsewhere.
    pub missing: usize,
    /// Every position has been seen, so that no play comes nearer.
    pub proved: bool,
    /// Empty unless it is proved.
    pub never_met: Vec<NeverMet>,
}

/// A cell in which a thing of some kind fails an objective at the start and after every move of every play.
#[derive(Clone, Debug, Serialize)]
pub struct NeverMet {
    pub kind: String,
    pub x: i32,
    pub y: i32,
}

/// What the objectives still ask for in a position. Those that are Lua tests are left out.
#[derive(Default)]
struct Shortfall {
    missing: usize,
    /// The things that each stand in the way of a win, by cell and kind.
    failing: BTreeSet<(Cell, Tag)>,
}

impl Shortfall {
    fn of(engine: &Engine) -> Self {
        let (world, mut all) = (engine.world(), Self::default());
        let locate = |id: ThingId| Some((world[id].cell?, world[id].kind));
        for (cover, needed) in engine.covers() {
            let is_covered = |id: ThingId, cell| {
                world.things_at(cell).any(|other| other != id && cover.suits(&world[other], &world[id]))
            };
            let (covered, bare): (Vec<_>, Vec<_>) = world
                .tagged(&cover.target)
                .partition(|&id| world[id].cell.is_some_and(|cell| is_covered(id, cell)));
            all.missing += needed.saturating_sub(covered.len());
            // With targets to spare, no single one is needed.
            if covered.len() + bare.len() <= needed {
                all.failing.extend(bare.into_iter().filter_map(locate));
            }
        }
        for objective in &engine.book().objectives {
            let failing: Vec<_> = match &objective.condition {
                Condition::Clear(tags) => world.tagged(tags).filter_map(locate).collect(),
                Condition::Overlap(overlap) if overlap.quantifier == Quantifier::Some => {
                    all.missing += usize::from(!overlap.holds(&world));
                    continue;
                }
                Condition::Overlap(overlap) => {
                    let is_on = |cell| overlap.on.as_ref().is_none_or(|on| on.are_in(cell, &world));
                    let fails = |&(cell, _): &(Cell, Tag)| {
                        overlap.subject.are_in(cell, &world)
                            && is_on(cell) == (overlap.quantifier == Quantifier::No)
                    };
                    world.tagged(&overlap.subject.tags).filter_map(locate).filter(fails).collect()
                }
                Condition::Cover { .. } | Condition::Test(_) => continue,
            };
            all.missing += failing.len();
            all.failing.extend(failing);
        }
        all
    }
}

/// Searches a level that cannot be won. `None` if it is over at its start, if time runs out before a play has been
/// traced, or if what keeps it from being won is nothing that the objectives count.
pub fn find_nearest(start: &Start, limits: &Limits, progress: &Progress) -> Result<Option<Nearest>, Problem> {
    let limits = Limits { time: limits.time.min(MAX_TIME), ..*limits };
    let (mut game, budget) = (start.game()?, Budget::start(&limits, progress));
    if *game.status() != Status::Playing {
        return Ok(None);
    }
    let (selected, mut layout) = (game.selected(), Layout::default());
    layout.include(game.engine());
    let found = layout.retry(|layout| {
        game.explore(|engine| {
            let variants = Variants::default();
            search(&mut Space::new(engine, selected, layout, &variants, &budget)?)
        })
    })?;
    let Some((steps, failing)) = found.flatten() else { return Ok(None) };
    let mut played = Vec::new();
    for input in inputs_of(&steps, selected) {
        let before = game.pushes();
        game.play(input)?;
        played.push((input, game.pushes() > before));
    }
    let (missing, board) = (Shortfall::of(game.engine()).missing, game.board());
    let (book, world) = (game.engine().book(), game.engine().world());
    // The search leaves out notes and exchanges interchangeable things, on the mods' word alone.
    let failing = failing.filter(|_| !book.has_notes() && book.interchangeable.is_empty());
    let describe = |&(cell, kind): &(Cell, Tag)| {
        let pos = world.grid.pos(cell);
        NeverMet { kind: world.vocabulary.name(kind).to_owned(), x: pos.x, y: pos.y }
    };
    let never_met = failing.iter().flatten().map(describe).collect();
    let nearest =
        Nearest { moves: moves::write(played), board, missing, proved: failing.is_some(), never_met };
    Ok((missing > 0).then_some(nearest))
}

/// The steps to the nearest position and, if all positions have been seen, what fails in every one.
type Searched = (Vec<Step>, Option<BTreeSet<(Cell, Tag)>>);

/// Expands the positions that miss the least first. `None` if real play does not follow the path to the nearest.
fn search(space: &mut Space) -> Result<Option<Searched>, Interrupt> {
    let Shortfall { missing, mut failing } = Shortfall::of(space.engine);
    let (mut table, mut nearest) = (Table::new(space.pack()), (missing, 0));
    let mut queue = BinaryHeap::from([Reverse(nearest)]);
    let budget = space.budget.reserving(space.budget.limits.time / 4);
    let mut result = Ok(());
    while result.is_ok()
        && table.len() < MAX_POSITIONS
        && budget.report(0, table.bytes())
        && let Some(Reverse((_, node))) = queue.pop()
    {
        space.go_to(table.position(node));
        result = space.expand(|space, turn| {
            space.engine.derive()?;
            let (here, known) = (Shortfall::of(space.engine), table.len());
            failing.retain(|thing| here.failing.contains(thing));
            if turn.status == Status::Playing && table.find_or_add(space.pack(), node) as usize == known {
                nearest = nearest.min((here.missing, known as u32));
                queue.push(Reverse((here.missing, known as u32)));
            }
            Ok(())
        });
    }
    space.validate(result)?;
    let steps =
        space.trace_through(&table, table.path(nearest.1)[1..].iter().map(Some), |_, selects| selects)?;
    Ok(steps.map(|steps| (steps, queue.is_empty().then_some(failing))))
}
