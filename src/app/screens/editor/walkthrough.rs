//! What happens in a play, step by step.

use crate::game::{Scene, Step};
use crate::level::{Claim, Counted, Level};
use crate::problem::Problem;
use crate::render::Trail;
use crate::rules::trace::Happening;
use crate::rules::traits::PUSHABLE;
use crate::solve::Start;
use crate::world::{ThingId, Value};

/// Of a longer play, only so many steps are looked at.
const MAX_STEPS: usize = 5000;
/// How many things that happen are counted, besides the level's claims. Each takes a replay.
const MAX_TALLIES: usize = 24;

#[derive(Default)]
pub struct Walkthrough {
    /// For each step: the ways that things go in it.
    pub trails: Vec<Trail>,
    pub tallies: Vec<Tally>,
}

/// How often something that a claim can count happens.
pub struct Tally {
    pub counted: Counted,
    pub total: u32,
    /// The numbers of the steps in which it happens, from 1.
    pub steps: Vec<usize>,
}

impl Walkthrough {
    /// Plays some steps. It stops counting once `goes_on` is false.
    pub fn of(puzzle: &Start, steps: &[Step], goes_on: impl Fn() -> bool) -> Result<Self, Problem> {
        let steps = &steps[..steps.len().min(MAX_STEPS)];
        let (mut game, mut trails, mut candidates) = (puzzle.game()?, Vec::new(), Vec::new());
        let mut note = |counted| {
            if candidates.len() < MAX_TALLIES && !candidates.contains(&counted) {
                candidates.push(counted);
            }
        };
        game.start_tracing();
        for step in steps {
            game.play_group(&step.inputs())?;
            let (trace, world, mut trail) = (game.trace(), game.engine().world(), Trail::new());
            let happenings = || trace.beats.iter().flatten().map(|note| &note.what);
            let exists = |id: &ThingId| id.index() < world.population();
            let kind = |id: ThingId| vec![world.vocabulary.name(world[id].kind).to_owned()];
            // A thing that was moved onto may be gone by the end of the step.
            let removed = happenings().filter(|what| matches!(what, Happening::Removed { .. }));
            let removed: Vec<_> =
                removed.filter_map(Happening::thing).filter(exists).take(MAX_TALLIES).collect();
            for happening in happenings() {
                match *happening {
                    Happening::Event(ref name) => note(Counted::Event(name.to_string())),
                    Happening::Moved { thing, from, to, start, .. } if exists(&thing) => {
                        trail.push((from, start));
                        if world[thing].tags.has(PUSHABLE) {
                            note(Counted::Moves([kind(thing), Vec::new(), Vec::new()]));
                        }
                        let there = world.grid.cell(to).into_iter().flat_map(|cell| world.things_at(cell));
                        for other in there.chain(removed.iter().copied()).filter(|&other| other != thing) {
                            note(Counted::Moves([kind(thing), kind(other), Vec::new()]));
                        }
                    }
                    _ => {}
                }
            }
            trails.push(trail);
        }
        for claim in &puzzle.level.intent {
            if !candidates.contains(&claim.counted) {
                candidates.push(claim.counted.clone());
            }
        }
        let tallies =
            candidates.into_iter().take_while(|_| goes_on()).filter_map(|it| tally(puzzle, steps, it).ok());
        Ok(Self { trails, tallies: tallies.filter(|tally| tally.total > 0).collect() })
    }

    /// The steps in which something happens that did not in the step before.
    pub fn key_moments(&self) -> Vec<usize> {
        let runs = self.tallies.iter().flat_map(|tally| tally.steps.chunk_by(|a, b| a + 1 == *b));
        let mut steps: Vec<_> = runs.map(|run| run[0]).collect();
        steps.sort_unstable();
        steps.dedup();
        steps
    }
}

/// Counts something exactly as the proof of a claim does.
fn tally(puzzle: &Start, steps: &[Step], counted: Counted) -> Result<Tally, Problem> {
    let mut level = Level::clone(&puzzle.level);
    level.puzzle.avoided =
        Some(Claim { counted: counted.clone(), at_least: u32::MAX, line: level.origin.line });
    let mut game = Start { level: level.into(), ..puzzle.clone() }.game()?;
    let mut tally = Tally { counted, total: 0, steps: Vec::new() };
    for (number, step) in (1..).zip(steps) {
        game.play_group(&step.inputs())?;
        if let Some(&Value::Int(count)) = game.engine().world()[ThingId::LEVEL].fields.get(Claim::COUNTER)
            && count > tally.total.into()
        {
            tally.total = count as u32;
            tally.steps.push(number);
        }
    }
    Ok(tally)
}

/// The board after some steps.
pub fn scene_after(puzzle: &Start, steps: &[Step]) -> Result<Scene, Problem> {
    let mut game = puzzle.game()?;
    for step in steps {
        game.play_group(&step.inputs())?;
    }
    game.scene()
}
