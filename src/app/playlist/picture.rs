//! What is drawn of a play: its last position, the animation that leads there, and the idling after it.

use std::mem;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::idle::IdleClock;
use crate::game::{Game, Scene, Timeline};
use crate::problem::Problem;
use crate::render::{Animation, Motion, Rounds};
use crate::rules::look::Features;

/// How far into an animation its first frame is, so that a key shows at once.
const HEAD_START: Duration = Duration::from_millis(16);

#[derive(Default)]
pub struct Picture {
    /// The last position that could be drawn.
    scene: Option<Scene>,
    /// Whether the game has changed since `scene` was taken.
    is_stale: bool,
    /// What the latest input did, until the next frame makes an animation of it.
    timeline: Timeline,
    running: Option<RunningAnimation>,
    /// The rounds of `again` that are being shown, in place of `running`.
    rounds: Option<RunningRounds>,
    idle: IdleClock,
    /// Whether there has been an input or a load since the last frame.
    has_new_input: bool,
    /// The mods' readouts as they were after the player's last input.
    announced_readouts: Vec<(Option<String>, String)>,
}

struct RunningAnimation {
    animation: Rc<Animation>,
    start: Instant,
    /// How many times faster than usual it is shown.
    speed: f32,
}

struct RunningRounds {
    rounds: Rounds,
    start: Instant,
    speed: f32,
}

impl RunningRounds {
    fn time(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.start).mul_f32(self.speed)
    }
}

impl Picture {
    /// The picture of a game that has just been loaded.
    pub fn new(scene: Scene) -> Self {
        Self { scene: Some(scene), has_new_input: true, ..Self::default() }
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.rounds.as_ref().map(|running| running.rounds.scene()).or(self.scene.as_ref())
    }

    /// Whether the last turn has rounds of `again` that have not all been shown.
    pub fn has_rounds_left(&self) -> bool {
        self.rounds.is_some() || !self.timeline.rounds.is_empty()
    }

    /// Whether frames have begun to show such rounds.
    pub fn is_showing_rounds(&self) -> bool {
        self.rounds.is_some()
    }

    /// Makes one animation of the rounds that no frame has begun yet.
    pub fn merge_rounds(&mut self) {
        self.timeline.rounds.clear();
    }

    /// The readouts for screen readers, which could not keep up with those that change on every tick.
    pub fn announced_readouts(&self) -> &[(Option<String>, String)] {
        &self.announced_readouts
    }

    /// Records what an input did. Its animation replaces that of the inputs before it, unless it overlaps them.
    pub fn record(&mut self, timeline: Timeline, has_changed: bool, overlaps: bool) {
        self.has_new_input |= timeline.tick.is_none();
        self.is_stale |= has_changed;
        let is_seen = has_changed || !timeline.is_empty();
        if is_seen {
            self.rounds = None;
        }
        if overlaps {
            self.timeline.append(timeline);
        } else if is_seen {
            (self.timeline, self.running) = (timeline, None);
        }
    }

    /// Whether there is something to see or hear that no frame has begun yet.
    pub fn has_new_animation(&self) -> bool {
        !self.timeline.is_empty()
    }

    /// Drops the animation of the inputs so far.
    pub fn skip_animation(&mut self) {
        (self.timeline, self.running, self.rounds) = Default::default();
    }

    /// Brings the scene up to date: once a frame, however many inputs share it. It gives any new animation.
    pub fn update(
        &mut self,
        game: &mut Game,
        now: Instant,
        speed: f32,
    ) -> Result<Option<Rc<Animation>>, Problem> {
        let timeline = mem::take(&mut self.timeline);
        let before = if mem::take(&mut self.is_stale) { self.scene.replace(game.scene()?) } else { None };
        let Some(scene) = &self.scene else { return Ok(None) };
        if mem::take(&mut self.has_new_input) {
            self.idle.wake(now);
            self.announced_readouts = scene.readouts.to_vec();
        }
        if !timeline.rounds.is_empty() {
            let rounds = Rounds::new(before.unwrap_or_else(|| scene.clone()), scene.clone(), timeline);
            (self.rounds, self.running) = (Some(RunningRounds { rounds, start: now, speed }), None);
            return self.advance_rounds(game, now);
        }
        if self.rounds.is_some() {
            return self.advance_rounds(game, now);
        }
        // A thing can turn in a move that has nothing else to show.
        let may_turn = before
            .as_ref()
            .is_some_and(|before| [before, scene].iter().any(|it| it.features.has(Features::ANGLE)));
        let earlier = self.motion(now);
        // An animation holds the looks of its scene, so one that runs on into another is made anew.
        let runs_on = earlier.is_some() && before.is_some();
        if !may_turn && !runs_on && timeline.beats.is_empty() {
            return Ok(None);
        }
        let earlier = earlier
            .map(|motion| (&**motion.animation, motion.time.saturating_sub(HEAD_START.mul_f32(speed))));
        let animation =
            Rc::new(Animation::overlapping(earlier, before.as_ref().unwrap_or(scene), scene, &timeline));
        self.running = Some(RunningAnimation { animation: animation.clone(), start: now, speed });
        Ok(Some(animation))
    }

    /// Goes on to the round that is due. After the last, what is left of its animation runs on as any other does.
    fn advance_rounds(&mut self, game: &Game, now: Instant) -> Result<Option<Rc<Animation>>, Problem> {
        let Some(mut running) = self.rounds.take() else { return Ok(None) };
        let (time, speed) = (running.time(now), running.speed);
        let new = running.rounds.advance(game, time)?;
        if time < running.rounds.length() {
            self.rounds = Some(running);
        } else {
            let start = running.start + running.rounds.round_start().div_f32(speed);
            self.running = Some(RunningAnimation {
                animation: running.rounds.motion(time).animation.clone(),
                start,
                speed,
            });
        }
        Ok(new)
    }

    /// How far the animation has got, if one is running.
    pub fn motion(&self, now: Instant) -> Option<Motion<'_>> {
        if let Some(running) = &self.rounds {
            return Some(running.rounds.motion(running.time(now)));
        }
        let RunningAnimation { animation, start, speed } = self.running.as_ref()?;
        let time = (now.saturating_duration_since(*start) + HEAD_START).mul_f32(*speed);
        (time < animation.length()).then_some(Motion { animation, time })
    }

    /// How long the animation has yet to run.
    pub fn time_left(&self, now: Instant) -> Duration {
        if let Some(running) = &self.rounds {
            return running.rounds.length().saturating_sub(running.time(now)).div_f32(running.speed);
        }
        let end = |it: &RunningAnimation| it.start + it.animation.length().div_f32(it.speed);
        self.running.as_ref().map_or(Duration::ZERO, |running| end(running).saturating_duration_since(now))
    }

    pub fn stand_still(&mut self) {
        (self.timeline, self.running, self.rounds, self.idle) = Default::default();
    }

    /// How long the looks have idled, unless they have come to rest.
    pub fn idle_time(&self, now: Instant) -> Option<Duration> {
        self.idle.time(now)
    }

    /// When their idling next changes the picture.
    pub fn next_idle_frame(&self, now: Instant) -> Option<Instant> {
        self.idle.next_change(self.scene()?, now)
    }
}
