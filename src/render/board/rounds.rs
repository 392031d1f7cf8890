//! Shows the rounds of a turn one after another, each as an animation of its own.

use std::rc::Rc;
use std::time::Duration;

use super::Motion;
use super::animation::{Animation, BEAT, MAX_TOTAL_FADE_TIME, travel_time};
use crate::game::{Game, Scene, Timeline};
use crate::problem::Problem;
use crate::rules::trace::Happening;

/// A turn with rounds of `again`, and the round on show.
pub struct Rounds {
    timeline: Timeline,
    /// When each round begins, and then when the last one ends.
    times: Vec<Duration>,
    /// The board after the last round.
    last: Scene,
    /// The index of the round on show.
    shown: Option<usize>,
    /// The board after that round, or before the first.
    scene: Scene,
    animation: Rc<Animation>,
}

impl Rounds {
    pub fn new(before: Scene, after: Scene, timeline: Timeline) -> Self {
        let usual: Vec<_> =
            (0..=timeline.rounds.len()).map(|index| usual_time(timeline.beats_of_round(index))).collect();
        let pace = (MAX_TOTAL_FADE_TIME / usual.iter().sum::<f32>()).min(1.0);
        let mut times = vec![Duration::ZERO];
        for (index, time) in usual.into_iter().enumerate() {
            times
                .push(times[index] + timeline.again_interval.unwrap_or(Duration::from_secs_f32(time * pace)));
        }
        Self { timeline, times, last: after, shown: None, scene: before, animation: Rc::default() }
    }

    /// When the last round ends. Its sparks may fly for longer.
    pub fn length(&self) -> Duration {
        self.times[self.times.len() - 1]
    }

    /// Goes on to the round that is due at a time, past any between. It gives that round's animation if it is new.
    pub fn advance(&mut self, game: &Game, time: Duration) -> Result<Option<Rc<Animation>>, Problem> {
        let due = (self.times.partition_point(|&start| start <= time) - 1).min(self.timeline.rounds.len());
        if self.shown.is_some_and(|shown| shown >= due) {
            return Ok(None);
        }
        let scene_after = |index: usize| match self.timeline.rounds.get(index) {
            Some((_, looks)) => game.scene_between_rounds(looks.clone()),
            None => Ok(self.last.clone()),
        };
        let is_next = self.shown.map_or(0, |shown| shown + 1) == due;
        let before = if is_next { self.scene.clone() } else { scene_after(due - 1)? };
        let after = scene_after(due)?;
        let earlier = self.shown.map(|shown| (&*self.animation, self.times[due] - self.times[shown]));
        let timeline = self.timeline.round(due, self.times[due + 1] - self.times[due]);
        self.animation = Rc::new(Animation::overlapping(earlier, &before, &after, &timeline));
        (self.shown, self.scene) = (Some(due), after);
        Ok(Some(self.animation.clone()))
    }

    /// The board that the round on show leads to.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// When the round on show began.
    pub fn round_start(&self) -> Duration {
        self.times[self.shown.unwrap_or(0)]
    }

    pub fn motion(&self, time: Duration) -> Motion<'_> {
        Motion { animation: &self.animation, time: time.saturating_sub(self.round_start()) }
    }
}

/// How many seconds a round takes unless the rules say: a step's time, and a slide's for each further beat.
fn usual_time(beats: &[Vec<Happening>]) -> f32 {
    let seen = beats.iter().filter(|beat| beat.iter().any(|what| what.thing().is_some()));
    let length = |beat: &Vec<_>| beat.iter().map(travel_time).fold(BEAT / 2.0, f32::max);
    (BEAT / 2.0 + seen.map(length).sum::<f32>()).max(BEAT)
}
