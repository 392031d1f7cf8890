//! Turns a turn's timeline into the position of each thing over time.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::actor::{Actor, Pose, Tween};
use super::cast::{Cast, cast};
use crate::game::{Scene, Sprite, Timeline};
use crate::render::widgets::{BoardPoint, middle_of};
use crate::rules::look::{Features, Look};
use crate::rules::trace::{Happening, Sound};
use crate::world::{Dir, Pos, ThingId};

/// How long a step takes, in seconds. The later beats of a turn, such as a slide's, take half of that.
pub(super) const BEAT: f32 = 0.09;
/// The longest that all the beats take together.
const MAX_TOTAL_BEAT_TIME: f32 = 1.2;
/// How long a thing takes to appear, to vanish or to be put elsewhere.
const FADE: f32 = 0.2;
/// The longest that all the beats in which nothing else happens take together.
pub(super) const MAX_TOTAL_FADE_TIME: f32 = 2.4;
/// How long sparks fly.
pub const SPARKLE: f32 = 0.55;
/// How long the sparks of a win take to spread by one cell.
const SPREAD: f32 = 0.06;
/// The most things that sparkle for one reason.
const MOST_BURSTS: usize = 24;

/// How the things of a scene got to where they are.
#[derive(Debug, Default)]
pub struct Animation {
    actors: Cast,
    pub bursts: Vec<Burst>,
    /// When each sound starts.
    pub sounds: Vec<(Duration, Sound)>,
    /// When the last tween is done, in seconds.
    settled: f32,
    /// When the last spark is out.
    length: f32,
}

/// A look at one moment.
#[derive(Clone)]
pub struct Posed {
    pub look: Arc<Look>,
    pub pose: Pose,
    pub body: Option<ThingId>,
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
        Self::overlapping(None, before, after, timeline)
    }

    /// The same, while an earlier animation has run for some time. What only that one moves goes on to its end.
    pub fn overlapping(
        earlier: Option<(&Self, Duration)>,
        before: &Scene,
        after: &Scene,
        timeline: &Timeline,
    ) -> Self {
        if after.display.is_instant {
            return Self::sounds_of(timeline);
        }
        let rest = earlier.map(|(earlier, time)| earlier.rest_after(time.as_secs_f32())).unwrap_or_default();
        let mut animation = Self { actors: cast([before, after], timeline, &rest.actors), ..Self::default() };
        let is_step = |beat: &Vec<_>| {
            timeline.tick.or(timeline.round_time).is_some()
                || matches!(beat[..], [Happening::Sound(Sound::Named("step" | "push" | "bump")), ..])
        };
        let length = |beat: &Vec<_>| {
            beat.iter().map(travel_time).fold(if is_step(beat) { BEAT } else { BEAT / 2.0 }, f32::max)
        };
        let until_tick = timeline.tick.map_or(f32::INFINITY, |tick| tick.as_secs_f32());
        let pace =
            (MAX_TOTAL_BEAT_TIME.min(until_tick) / timeline.beats.iter().map(length).sum::<f32>()).min(1.0);
        let fade = FADE
            .min(MAX_TOTAL_FADE_TIME / timeline.beats.iter().filter(|beat| is_still(beat)).count() as f32);
        let (mut now, mut must_wait) = (0.0_f32, false);
        for (number, happenings) in timeline.beats.iter().enumerate() {
            // Moves run on without a pause. A beat that has none is seen by itself, once all before it is done.
            if must_wait || is_still(happenings) {
                now = now.max(animation.settled);
            }
            // What an input merely adds or removes does not hold up its first step.
            must_wait = is_still(happenings)
                && (number > 0 || happenings.iter().any(|what| matches!(what, Happening::Teleported { .. })));
            let (start, beat) = (now, length(happenings) * pace);
            for (at, what) in happenings.iter().enumerate() {
                // A thing that a rule puts in a cell and sends on has half of the beat for each.
                if leads_to_step(&happenings[at..]) {
                    animation.add(what, start, beat / 2.0);
                } else if at > 0 && leads_to_step(&happenings[at - 1..]) {
                    animation.add(what, start + beat / 2.0, beat / 2.0);
                    now = start + beat;
                } else if is_move(what) {
                    animation.add(what, start, beat);
                    now = start + beat;
                } else {
                    // Whatever is told after a beat's moves follows from them.
                    animation.add(what, now, fade);
                }
            }
            animation.add_sparks(happenings, now);
        }
        if let Some(time) = timeline.round_time {
            animation.shorten_to(time.as_secs_f32().max(BEAT / 100.0));
        }
        animation.lean_bodies();
        animation.add_win_sparks(after);
        animation.carry_on(rest);
        animation.length = animation.actors.values().map(Actor::end).fold(animation.length, f32::max);
        animation
    }

    /// Speeds it up, if its things would not be at rest within some seconds.
    fn shorten_to(&mut self, time: f32) {
        let share = (time / self.settled).min(1.0);
        for (start, length, _) in self.actors.values_mut().flat_map(|actor| &mut actor.tweens) {
            (*start, *length) = (*start * share, *length * share);
        }
        self.sounds.iter_mut().for_each(|(start, _)| *start = start.mul_f32(share));
        self.bursts.iter_mut().for_each(|burst| burst.start *= share);
        self.settled *= share;
    }

    /// An animation that moves nothing, and plays each sound of a timeline once.
    fn sounds_of(timeline: &Timeline) -> Self {
        let mut sounds = Vec::new();
        for what in timeline.beats.iter().flatten() {
            if let Happening::Sound(sound) = what
                && !sounds.iter().any(|(_, played)| played == sound)
            {
                sounds.push((Duration::ZERO, sound.clone()));
            }
        }
        Self { sounds, ..Self::default() }
    }

    /// What is left to be seen after some seconds, with its times counted from then.
    fn rest_after(&self, time: f32) -> Self {
        let actors = self.actors.iter().filter_map(|(&thing, actor)| Some((thing, actor.rest_after(time)?)));
        let bursts = self.bursts.iter().map(|&burst| Burst { start: burst.start - time, ..burst });
        Self {
            actors: actors.collect(),
            bursts: bursts.filter(|burst| burst.start + SPARKLE > 0.0).collect(),
            settled: self.settled - time,
            ..Self::default()
        }
    }

    /// Adds the rest of an earlier animation, but for the things that have moved again.
    fn carry_on(&mut self, rest: Self) {
        for (thing, mut actor) in rest.actors {
            match self.actors.get(&thing) {
                Some(own) if !own.tweens.is_empty() => continue,
                Some(own) => (actor.looks[1], actor.bodies[1]) = (own.looks[1].clone(), own.bodies[1]),
                None => {}
            }
            self.actors.insert(thing, actor);
        }
        self.settled = self.settled.max(rest.settled);
        self.length = rest.bursts.iter().map(|burst| burst.start + SPARKLE).fold(self.length, f32::max);
        self.bursts.extend(rest.bursts);
    }

    pub fn length(&self) -> Duration {
        Duration::from_secs_f32(self.length)
    }

    /// Whether a sprite is drawn in motion, and so not where its scene has it.
    pub fn moves(&self, sprite: &Sprite) -> bool {
        sprite.thing.is_some_and(|thing| self.actors.contains_key(&thing))
    }

    /// The cells that hold such sprites.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.actors.values().map(|actor| actor.last_seen)
    }

    /// The looks in motion at a time, in the order of a scene's.
    pub(super) fn poses(&self, time: f32, idle: Option<Duration>) -> Vec<Posed> {
        let mut actors: Vec<_> =
            self.actors.iter().filter_map(|(thing, actor)| Some((thing, actor, actor.pose(time)?))).collect();
        actors.sort_by_key(|&(thing, actor, pose)| (actor.layer, pose.cell.y, pose.cell.x, thing));
        let posed = actors.into_iter().flat_map(|(_, actor, pose)| {
            let body = actor.body(time >= self.settled);
            actor.looks(time, pose, idle).map(move |look| Posed { look, pose, body })
        });
        posed.collect()
    }

    fn add(&mut self, what: &Happening, start: f32, length: f32) {
        if let Happening::Sound(sound) = what {
            self.sounds.push((Duration::from_secs_f32(start), sound.clone()));
        }
        let Some(actor) = what.thing().and_then(|thing| self.actors.get_mut(&thing)) else { return };
        let here = actor.pos;
        let (tween, end) = match *what {
            Happening::Moved { from, to, start, .. } if from.next(start) == to => (Tween::Step(from, to), to),
            Happening::Moved { from, to, start, dir, .. } => {
                (Tween::Jump((from, Some(start)), (to, Some(dir))), to)
            }
            Happening::Carried { from, to, .. } => (Tween::Step(from, to), to),
            Happening::Teleported { to, .. } if Dir::ALL.iter().any(|&dir| here.next(dir) == to) => {
                (Tween::Step(here, to), to)
            }
            Happening::Teleported { to, .. } => (Tween::Jump((here, None), (to, None)), to),
            Happening::Blocked { dir, .. } => (Tween::Lean(here, dir), here),
            Happening::Spawned { at, .. } => (Tween::Appear(at), at),
            _ => (Tween::Vanish(here), here),
        };
        actor.tweens.push((start, length, tween));
        actor.pos = end;
        self.settled = self.settled.max(start + length);
    }

    /// When one part of a body is stopped, the others lean with it.
    fn lean_bodies(&mut self) {
        let lean = |actor: &Actor| match actor.tweens[..] {
            [(start, length, Tween::Lean(_, dir))] => Some((actor.body(false)?, (start, length, dir))),
            _ => None,
        };
        let leans: FxHashMap<_, _> = self.actors.values().filter_map(lean).collect();
        for actor in self.actors.values_mut().filter(|actor| actor.tweens.is_empty()) {
            if let Some(&(start, length, dir)) = actor.body(false).and_then(|body| leans.get(&body)) {
                actor.tweens.push((start, length, Tween::Lean(actor.pos, dir)));
            }
        }
    }

    /// After a win, the sparks spread from what has moved to the other things.
    fn add_win_sparks(&mut self, scene: &Scene) {
        let Some(&first) = self.bursts.iter().find(|burst| burst.cause == "win") else { return };
        let is_still = |sprite: &&Sprite| {
            sprite.thing.is_some()
                && sprite.layer >= 10
                && !sprite.look.has(Features::WALL)
                && !self.moves(sprite)
        };
        let spread = |sprite: &Sprite| {
            let place = middle_of(sprite.pos);
            Burst {
                place,
                start: first.start
                    + ((place.0 - first.place.0).hypot(place.1 - first.place.1) * SPREAD).min(SPARKLE),
                ..first
            }
        };
        let bursts: Vec<_> = scene.sprites.iter().filter(is_still).take(MOST_BURSTS).map(spread).collect();
        self.length = bursts.iter().map(|burst| burst.start + SPARKLE).fold(self.length, f32::max);
        self.bursts.extend(bursts);
    }

    /// Adds the sparks that go with the sounds of a beat.
    fn add_sparks(&mut self, happenings: &[Happening], start: f32) {
        for cause in ["explode", "eat", "unlock", "win"] {
            if !happenings.contains(&Happening::sound(cause)) {
                continue;
            }
            let removed = happenings.iter().filter(|what| matches!(what, Happening::Removed { .. }));
            let actors: Vec<_> = match cause {
                "win" => self.actors.values().filter(|actor| !actor.tweens.is_empty()).collect(),
                _ => removed.filter_map(|what| self.actors.get(&what.thing()?)).collect(),
            };
            for actor in actors.into_iter().take(MOST_BURSTS) {
                self.bursts.push(Burst { place: middle_of(actor.pos), start, cause });
                self.length = self.length.max(start + SPARKLE);
            }
        }
    }
}

fn is_move(what: &Happening) -> bool {
    matches!(what, Happening::Moved { .. } | Happening::Carried { .. } | Happening::Blocked { .. })
}

/// How long a thing that a rule carries is on its way. The further it goes, the faster.
pub(super) fn travel_time(what: &Happening) -> f32 {
    let Happening::Carried { from, to, .. } = what else { return 0.0 };
    BEAT * ((to.x - from.x) as f32).hypot((to.y - from.y) as f32).sqrt()
}

/// Whether the second of some happenings is a step of the thing that the first is about.
fn leads_to_step(happenings: &[Happening]) -> bool {
    matches!(happenings, [first, Happening::Moved { thing, .. }, ..] if first.thing() == Some(*thing))
}

/// Whether things change in a beat, but none by a move.
fn is_still(beat: &[Happening]) -> bool {
    !beat.iter().any(is_move) && beat.iter().any(|what| what.thing().is_some())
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
        let told =
            animation.poses(beats * BEAT, None).into_iter().map(|Posed { pose, .. }| match pose.size {
                0.999.. => format!("{:.1}", pose.cell.x as f32 + pose.shift.0),
                size => format!("{:.1}×{size:.1}", pose.cell.x as f32 + pose.shift.0),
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
            let heard: Vec<_> = animation.sounds.iter().map(|sound| sound.1.to_string()).collect();
            assert_eq!(
                (columns(&animation, beats), heard.join(" ")),
                (expected.into(), sounds.into()),
                "{map}"
            );
        }
    }

    #[test]
    fn what_rules_carry_is_seen_to_travel_and_what_they_remove_arrives_first() {
        let layers = "turns({ order = 'puzzlescript' }) collision_layer({ 'player', 'box', 'wall' })
            rule('[ > player | box ] -> [ > player | > box ]') rule('late [ box goal ] -> [ goal ]')";
        for (map, lua, beats, expected) in [
            ("@-$----#.", "rule('late right [ box | no solid ] -> [ | box ]')", 2.0, "1.0 4.0"),
            ("@$.-$", layers, 0.5, "0.5 1.5"),
        ] {
            let mut game = crate::game::testing::modded(map, &["sokoban"], lua).unwrap();
            game.start_tracing();
            let before = game.scene().unwrap();
            let (_, timeline) = game.with_timeline(|game| game.play(moves::Input::Go(Dir::Right)).unwrap());
            assert_eq!(columns(&Animation::new(&before, &game.scene().unwrap(), &timeline), beats), expected);
        }
    }

    #[test]
    fn every_built_in_solution_ends_as_its_scene_has_it() {
        let mut compared = 0;
        for level in crate::level::builtin().iter().flat_map(|pack| &pack.levels) {
            let mut game = crate::game::Game::new(level, &crate::rules::ModFiles::bundled_only()).unwrap();
            game.start_tracing();
            for input in moves::parse(&level.records[0].moves).unwrap() {
                let before = game.scene().unwrap();
                let (_, timeline) = game.with_timeline(|game| game.play(input).unwrap());
                let after = game.scene().unwrap();
                let animation = Animation::new(&before, &after, &timeline);
                let posed = animation.poses(animation.length + 0.001, None);
                let resting: Vec<_> = after.sprites.iter().filter(|sprite| animation.moves(sprite)).collect();
                let is_posed = |sprite: &&Sprite| {
                    posed
                        .iter()
                        .any(|posed| (&posed.look, posed.pose) == (&sprite.look, Pose::at(sprite.pos)))
                };
                assert!(
                    posed.len() == resting.len() && resting.iter().all(is_posed),
                    "{}",
                    level.description.title
                );
                compared += resting.len();
            }
        }
        assert!(compared > 1_000, "only {compared} sprites were animated");
    }
}
