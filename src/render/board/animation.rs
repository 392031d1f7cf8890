//! Turns a turn's timeline into the position of each thing over time.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::game::{Scene, Sprite, Timeline};
use crate::render::widgets::{BoardPoint, middle_of};
use crate::rules::look::Look;
use crate::rules::trace::Happening;
use crate::world::{Dir, Pos, ThingId};

/// How long a step takes, in seconds. The later beats of a turn, such as a slide's, take half of that.
const BEAT: f32 = 0.09;
/// The longest that all the beats take together.
const ALL_BEATS: f32 = 1.2;
/// How long a thing takes to appear or to vanish.
const FADE: f32 = 0.2;
/// How long sparks fly.
pub const SPARKLE: f32 = 0.45;
/// How far a thing leans into what stops it, in cells.
const LEAN: f32 = 0.1;
/// The most things that sparkle for one reason.
const MOST_BURSTS: usize = 24;

/// How the things of a scene got to where they are.
#[derive(Debug, Default)]
pub struct Animation {
    actors: FxHashMap<ThingId, Actor>,
    pub bursts: Vec<Burst>,
    /// When each sound starts.
    pub sounds: Vec<(Duration, &'static str)>,
    /// In seconds.
    length: f32,
}

/// A thing that does something.
#[derive(Debug)]
pub(super) struct Actor {
    layer: i32,
    /// Until its last deed is done, and from then on.
    looks: [Vec<Arc<Look>>; 2],
    /// Each with its start and its length, in seconds.
    deeds: Vec<(f32, f32, Deed)>,
    /// Where the deeds so far leave it.
    pos: Pos,
}

#[derive(Clone, Copy, Debug)]
enum Deed {
    Step(Pos, Pos),
    /// Out of one cell and into another that is not next to it, each in a direction if it has one.
    Jump((Pos, Option<Dir>), (Pos, Option<Dir>)),
    Lean(Pos, Dir),
    Appear(Pos),
    Vanish(Pos),
}

/// Where a thing is drawn, and at what share of its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub place: BoardPoint,
    pub size: f32,
}

/// Sparks that fly from a cell.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub place: BoardPoint,
    pub start: f32,
    /// The sound that they go with.
    pub cause: &'static str,
}

impl Animation {
    pub fn new(before: &Scene, after: &Scene, timeline: &Timeline) -> Self {
        let mut animation = Self { actors: cast(before, after, timeline), ..Self::default() };
        let is_step = |beat: &Vec<_>| matches!(beat[..], [Happening::Sound("step" | "push" | "bump"), ..]);
        let length = |beat| if is_step(beat) { BEAT } else { BEAT / 2.0 };
        let (mut now, pace) = (0.0, (ALL_BEATS / timeline.beats.iter().map(length).sum::<f32>()).min(1.0));
        for happenings in &timeline.beats {
            let (start, beat, mut gone) = (now, length(happenings) * pace, Vec::new());
            for &what in happenings {
                // Whatever is told after a beat's moves follows from them.
                let is_move = matches!(what, Happening::Moved { .. } | Happening::Blocked { .. });
                now = if is_move { start + beat } else { now };
                animation.add(what, if is_move { start } else { now }, beat);
                gone.extend(thing_of(what).filter(|_| matches!(what, Happening::Removed { .. })));
            }
            for cause in ["explode", "eat", "unlock"] {
                if happenings.contains(&Happening::Sound(cause)) {
                    animation.sparkle(&gone, now, cause);
                }
            }
            if happenings.contains(&Happening::Sound("win")) {
                let movers: Vec<_> = animation.actors.keys().copied().collect();
                animation.sparkle(&movers, now, "win");
            }
        }
        animation
    }

    pub fn length(&self) -> Duration {
        Duration::from_secs_f32(self.length)
    }

    /// Whether a sprite is drawn in motion, and so not where its scene has it.
    pub fn moves(&self, sprite: &Sprite) -> bool {
        sprite.thing.is_some_and(|thing| self.actors.contains_key(&thing))
    }

    /// The looks in motion at a time, bottom layer first.
    pub(super) fn poses(&self, time: f32) -> Vec<(&Arc<Look>, Pose)> {
        let mut actors: Vec<_> = self.actors.iter().collect();
        actors.sort_by_key(|&(thing, actor)| (actor.layer, thing));
        let posed = actors.into_iter().filter_map(|(_, actor)| Some((actor.looks(time), actor.pose(time)?)));
        posed.flat_map(|(looks, pose)| looks.iter().map(move |look| (look, pose))).collect()
    }

    fn add(&mut self, what: Happening, start: f32, beat: f32) {
        if let Happening::Sound(name) = what {
            self.sounds.push((Duration::from_secs_f32(start), name));
        }
        let Some(actor) = thing_of(what).and_then(|thing| self.actors.get_mut(&thing)) else { return };
        let here = actor.pos;
        let (deed, length, end) = match what {
            Happening::Moved { from, to, start, .. } if from.next(start) == to => {
                (Deed::Step(from, to), beat, to)
            }
            Happening::Moved { from, to, start, dir, .. } => {
                (Deed::Jump((from, Some(start)), (to, Some(dir))), beat, to)
            }
            Happening::Teleported { to, .. } => (Deed::Jump((here, None), (to, None)), FADE, to),
            Happening::Blocked { dir, .. } => (Deed::Lean(here, dir), beat, here),
            Happening::Spawned { at, .. } => (Deed::Appear(at), FADE, at),
            _ => (Deed::Vanish(here), FADE, here),
        };
        actor.deeds.push((start, length, deed));
        actor.pos = end;
        self.length = self.length.max(start + length);
    }

    fn sparkle(&mut self, things: &[ThingId], start: f32, cause: &'static str) {
        for actor in things.iter().filter_map(|thing| self.actors.get(thing)).take(MOST_BURSTS) {
            self.bursts.push(Burst { place: middle_of(actor.pos), start, cause });
            self.length = self.length.max(start + SPARKLE);
        }
    }
}

impl Actor {
    fn looks(&self, time: f32) -> &[Arc<Look>] {
        let is_done = self.deeds.last().is_some_and(|(start, length, _)| time >= start + length);
        let wanted = usize::from(is_done);
        if self.looks[wanted].is_empty() { &self.looks[1 - wanted] } else { &self.looks[wanted] }
    }

    fn pose(&self, time: f32) -> Option<Pose> {
        let begun = self.deeds.partition_point(|&(start, ..)| start <= time);
        let &(start, length, deed) = self.deeds.get(begun.saturating_sub(1))?;
        Some(deed.pose(((time - start) / length).clamp(0.0, 1.0))).filter(|pose| pose.size > 0.0)
    }
}

impl Deed {
    /// The pose a share of the way through.
    fn pose(self, share: f32) -> Pose {
        let off = |pos: Pos, (dx, dy): (i32, i32), cells: f32, size: f32| {
            let (x, y) = middle_of(pos);
            Pose { place: (x + dx as f32 * cells, y + dy as f32 * cells), size }
        };
        let towards = |dir: Option<Dir>| dir.map_or((0, 0), Dir::delta);
        match self {
            Self::Step(from, to) => off(from, (to.x - from.x, to.y - from.y), share, 1.0),
            Self::Jump((from, dir), _) if share < 0.5 => {
                off(from, towards(dir), 2.0 * share, 1.0 - 2.0 * share)
            }
            Self::Jump(_, (to, dir)) => off(to, towards(dir), 2.0 * share - 2.0, 2.0 * share - 1.0),
            Self::Lean(pos, dir) => off(pos, dir.delta(), 4.0 * LEAN * share * (1.0 - share), 1.0),
            Self::Appear(pos) => off(pos, (0, 0), 0.0, share * (2.0 - share)),
            Self::Vanish(pos) => off(pos, (0, 0), 0.0, 1.0 - share * share),
        }
    }
}

fn thing_of(what: Happening) -> Option<ThingId> {
    match what {
        Happening::Moved { thing, .. }
        | Happening::Blocked { thing, .. }
        | Happening::Teleported { thing, .. }
        | Happening::Spawned { thing, .. }
        | Happening::Removed { thing } => Some(thing),
        Happening::Sound(_) | Happening::Unseen => None,
    }
}

/// The things of a timeline that can be seen before or after it, with their looks and nothing to do yet.
fn cast(before: &Scene, after: &Scene, timeline: &Timeline) -> FxHashMap<ThingId, Actor> {
    let mut actors: FxHashMap<_, Option<Actor>> =
        timeline.beats.iter().flatten().filter_map(|&what| Some((thing_of(what)?, None))).collect();
    for (when, scene) in [before, after].into_iter().enumerate() {
        for &Sprite { thing, pos, layer, ref look } in &scene.sprites {
            if let Some(actor) = thing.and_then(|thing| actors.get_mut(&thing)) {
                let new = || Actor { layer, looks: Default::default(), deeds: Vec::new(), pos };
                actor.get_or_insert_with(new).looks[when].push(look.clone());
            }
        }
    }
    actors.into_iter().filter_map(|(thing, actor)| Some((thing, actor?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game;
    use crate::level::moves;

    fn animate(map: &str, rules: &str, inputs: &str) -> Animation {
        let mut game = game(map, &rules.split(' ').collect::<Vec<_>>());
        game.start_tracing();
        let before = game.scene().unwrap();
        let (_, timeline) =
            game.with_timeline(|game| game.play_group(&moves::parse(inputs).unwrap()).unwrap());
        Animation::new(&before, &game.scene().unwrap(), &timeline)
    }

    /// The column of each thing in motion after some beats, with its size if that is not whole.
    fn columns(animation: &Animation, beats: f32) -> String {
        let told = animation.poses(beats * BEAT).into_iter().map(|(_, pose)| match pose.size {
            0.999.. => format!("{:.1}", pose.place.0 - 0.5),
            size => format!("{:.1}×{size:.1}", pose.place.0 - 0.5),
        });
        let mut told: Vec<_> = told.collect();
        told.dedup();
        told.join(" ")
    }

    #[test]
    fn things_go_where_the_beats_say() {
        for (map, rules, inputs, beats, expected, sounds) in [
            ("@$-.", "sokoban", "r", 0.5, "0.5 1.5", "push"),
            ("@-$.", "sokoban", "rr", 1.5, "1.5 2.5", "step push win"),
            ("@$~~-.", "sokoban ice", "r", 1.75, "1.0 3.5", "push slide"),
            ("@#$.", "sokoban", "r", 0.5, "0.1", "bump"),
            ("@$O$.", "sokoban holes", "r", 2.5, "1.0 2.0×0.5", "push fall"),
            ("@-$.", "sokoban wrap", "l", 0.9, "3.2×0.8", "step"),
        ] {
            let animation = animate(map, rules, inputs);
            let heard: Vec<_> = animation.sounds.iter().map(|sound| sound.1).collect();
            assert_eq!(
                (columns(&animation, beats), heard.join(" ")),
                (expected.into(), sounds.into()),
                "{map}"
            );
        }
    }

    #[test]
    fn every_built_in_solution_ends_as_its_scene_has_it() {
        for level in crate::level::builtin().iter().flat_map(|pack| &pack.levels) {
            let mut game = crate::game::Game::new(level, &crate::rules::ModFiles::bundled_only()).unwrap();
            game.start_tracing();
            for input in moves::parse(&level.records[0].moves).unwrap() {
                let before = game.scene().unwrap();
                let (_, timeline) = game.with_timeline(|game| game.play(input).unwrap());
                let after = game.scene().unwrap();
                let animation = Animation::new(&before, &after, &timeline);
                let posed = animation.poses(animation.length + 0.001);
                let resting: Vec<_> = after.sprites.iter().filter(|sprite| animation.moves(sprite)).collect();
                let is_posed = |sprite: &&Sprite| {
                    posed.contains(&(&sprite.look, Pose { place: middle_of(sprite.pos), size: 1.0 }))
                };
                assert!(
                    posed.len() == resting.len() && resting.iter().all(is_posed),
                    "{}",
                    level.description.title
                );
            }
        }
    }
}
