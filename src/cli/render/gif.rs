//! Moves as an animated GIF.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::offscreen::OffscreenRenderer;
use crate::cli::output::report;
use crate::game::{Game, Scene};
use crate::level::moves::{self, Input};
use crate::problem::Problem;
use crate::render::{Animation, Motion, Rounds};

const MAX_INPUTS: usize = 2_000;
/// How long a frame stays, in hundredths of a second: in motion, after a move, and at the two ends.
const MOTION_DELAY: u16 = 3;
const MOVE_DELAY: u16 = 10;
const END_DELAY: u16 = 150;
/// The unit of those delays.
const TICK: Duration = Duration::from_millis(10);
/// The quantiser looks at one pixel in this many.
const SAMPLING: i32 = 10;

/// The bytes of the file. Without inputs it shows the level's stored solution, if it has one.
pub fn make(
    mut renderer: OffscreenRenderer,
    mut game: Game,
    mut inputs: Vec<Input>,
) -> Result<io::Result<Vec<u8>>, Problem> {
    if let Some(record) = game.level().records.iter().find(|record| record.must_win && inputs.is_empty()) {
        inputs = moves::parse(&record.moves)?;
    }
    if inputs.is_empty() {
        let still = Problem::new("nothing moves in this GIF, since the level has no stored solution");
        report("warning", &still.advise("give --moves, such as those that `gridmoon solve` finds"));
    }
    if inputs.len() > MAX_INPUTS {
        return Err(Problem::new(format!(
            "a GIF is limited to {MAX_INPUTS} inputs, and these are {}",
            inputs.len()
        )));
    }
    let (mut frames, mut scene) = (GifFrames::new(renderer.size), game.scene()?);
    game.start_tracing();
    frames.hold(&mut renderer, &mut game, &scene, END_DELAY / 2);
    let step = TICK * MOTION_DELAY.into();
    for input in inputs {
        let (outcome, timeline) = game.with_timeline(|game| game.play(input));
        outcome?;
        let before = std::mem::replace(&mut scene, game.scene()?);
        if !timeline.rounds.is_empty() {
            let mut rounds = Rounds::new(before, scene.clone(), timeline);
            let length = rounds.length();
            for time in (1..).map(|frame| step * frame).take_while(|&time| time < length) {
                rounds.advance(&game, time)?;
                renderer.idle = Some(frames.time);
                frames
                    .add(renderer.render(&mut game, rounds.scene(), Some(rounds.motion(time))), MOTION_DELAY);
            }
            frames.hold(&mut renderer, &mut game, &scene, MOVE_DELAY);
            continue;
        }
        let animation = &Rc::new(Animation::new(&before, &scene, &timeline));
        for time in (1..).map(|frame| step * frame).take_while(|&time| time + step / 2 < animation.length()) {
            renderer.idle = Some(frames.time);
            frames.add(renderer.render(&mut game, &scene, Some(Motion { animation, time })), MOTION_DELAY);
        }
        frames.hold(&mut renderer, &mut game, &scene, MOVE_DELAY);
    }
    game.audit()?;
    frames.hold(&mut renderer, &mut game, &scene, END_DELAY);
    Ok(frames.finish().map_err(io::Error::other))
}

/// Frames that each hold only what differs from the one before, compressed.
struct GifFrames {
    size: (u16, u16),
    last: Vec<[u8; 4]>,
    frames: Vec<Frame<'static>>,
    /// How long the frames take in all.
    time: Duration,
}

impl GifFrames {
    fn new((width, height): (u32, u32)) -> Self {
        Self {
            size: (width as u16, height as u16),
            last: vec![[0; 4]; (width * height) as usize],
            frames: Vec::new(),
            time: Duration::ZERO,
        }
    }

    /// Shows a scene at rest for a time, in as many frames as its idling takes.
    fn hold(&mut self, renderer: &mut OffscreenRenderer, game: &mut Game, scene: &Scene, mut left: u16) {
        while left > 0 {
            let wait =
                scene.idle_wait(self.time).map_or(left, |wait| wait.div_duration_f32(TICK).ceil() as u16);
            // Viewers slow down frames that are any shorter.
            let delay =
                if wait.max(MOTION_DELAY) + MOTION_DELAY > left { left } else { wait.max(MOTION_DELAY) };
            renderer.idle = Some(self.time);
            self.add(renderer.render(game, scene, None), delay);
            left -= delay;
        }
    }

    fn add(&mut self, pixels: &[u8], delay: u16) {
        self.time += TICK * delay.into();
        let (pixels, width) = (pixels.as_chunks().0, usize::from(self.size.0));
        let changed =
            (0..pixels.len()).filter(|&at| pixels[at] != self.last[at]).map(|at| (at % width, at / width));
        let bounds = changed.map(|(x, y)| (x, y, x, y)).reduce(|a, b| (a.0.min(b.0), a.1, a.2.max(b.2), b.3));
        let Some((left, top, right, bottom)) = bounds else {
            if let Some(frame) = self.frames.last_mut() {
                frame.delay = frame.delay.saturating_add(delay);
            }
            return;
        };
        let within = (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * width + x));
        let mut patch: Vec<_> =
            within.flat_map(|at| if pixels[at] == self.last[at] { [0; 4] } else { pixels[at] }).collect();
        let mut frame = Frame::from_rgba_speed(
            (right - left + 1) as u16,
            (bottom - top + 1) as u16,
            &mut patch,
            SAMPLING,
        );
        (frame.left, frame.top, frame.delay, frame.dispose) =
            (left as u16, top as u16, delay, DisposalMethod::Keep);
        frame.make_lzw_pre_encoded();
        self.frames.push(frame);
        self.last.copy_from_slice(pixels);
    }

    fn finish(self) -> Result<Vec<u8>, gif::EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), self.size.0, self.size.1, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner()
    }
}
