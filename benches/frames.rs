//! Times a key with its first frame, and the later frames, beside a plain copy of the framebuffer.
//! Its arguments are level files.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use gridmoon::{FrameBench, Problem};

const SIZE: (u32, u32) = (1920, 1080);
const MOVES: usize = 40;
/// The frames after a move's first that are timed. A step lasts longer.
const LATER: usize = 3;
/// The frames within which a move and the camera must come to rest.
const SETTLING: usize = 300;

/// How the board is looked at. It makes no difference to a board that fits the window.
#[derive(Clone, Copy)]
enum Camera {
    Still,
    Gliding,
    Whole,
}

fn main() -> Result<(), Problem> {
    for file in std::env::args().skip(1).filter(|arg| !arg.starts_with("--")) {
        for (camera, name) in
            [(Camera::Still, "still"), (Camera::Gliding, "gliding"), (Camera::Whole, "whole")]
        {
            let [first, later, copy] = measure(FrameBench::open(Path::new(&file))?, camera).map(median);
            let line = serde_json::json!({ "camera": name, "first": first, "frame": later, "copy": copy });
            println!("{line}");
        }
    }
    Ok(())
}

/// The seconds of each key with its first frame, of its later frames, and of the copies.
fn measure(mut bench: FrameBench, camera: Camera) -> [Vec<f64>; 3] {
    let mut pixels = vec![0; SIZE.0 as usize * SIZE.1 as usize * 4];
    let (mut spare, mut times) = (pixels.clone(), [Vec::new(), Vec::new(), Vec::new()]);
    if matches!(camera, Camera::Whole) {
        bench.press("Home", false);
    }
    for _ in 0..MOVES {
        let is_at_rest = (0..SETTLING).any(|_| !bench.draw(&mut pixels, SIZE.0, SIZE.1));
        assert!(is_at_rest, "the picture does not come to rest between moves");
        if matches!(camera, Camera::Gliding) {
            // The camera comes back to the player with the next move.
            let ways = if times[0].len() % 2 == 0 { ["Right", "Down"] } else { ["Left", "Up"] };
            ways.repeat(8).into_iter().for_each(|key| _ = bench.press(key, true));
            bench.draw(&mut pixels, SIZE.0, SIZE.1);
        }
        for frame in 0..=LATER {
            let (is_moving, seconds) = timed(|| {
                if frame == 0 {
                    let has_moved = ["Up", "Right", "Down", "Left"].iter().any(|key| bench.press(key, false));
                    assert!(has_moved, "nothing can move");
                }
                bench.tick(Duration::ZERO);
                bench.draw(&mut pixels, SIZE.0, SIZE.1)
            });
            assert!(is_moving, "frame {frame} is not in the middle of a move");
            times[usize::from(frame > 0)].push(seconds);
            times[2].push(timed(|| black_box(&mut spare).copy_from_slice(&pixels)).1);
        }
        bench.press("Z", false);
    }
    times
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
