//! Times each of the editor's strokes with its frame, and then the slowest tick until the stroke is in the file.
//! The solver runs meanwhile. The argument is a level file, which it edits.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use gridmoon::{FrameBench, Problem};

const SIZE: (u32, u32) = (1920, 1080);
const STROKES: usize = 60;
/// The time between two ticks.
const PAUSE: Duration = Duration::from_millis(1);

fn main() -> Result<(), Problem> {
    for file in std::env::args().skip(1).filter(|arg| !arg.starts_with("--")) {
        let (mut bench, mut pixels) =
            (FrameBench::with_threads(Path::new(&file))?, vec![0; (SIZE.0 * SIZE.1 * 4) as usize]);
        let (mut strokes, mut ticks) = (Vec::new(), Vec::new());
        let read = || fs::read(&file).expect("the level file is readable");
        bench.press("Ctrl+e", false);
        for glyph in ["Space", "#"].into_iter().cycle().take(STROKES) {
            let (before, start) = (read(), Instant::now());
            assert!(bench.press(glyph, false), "the stroke did not change the level");
            bench.draw(&mut pixels, SIZE.0, SIZE.1);
            strokes.push(start.elapsed().as_secs_f64());

            let mut slowest = Duration::ZERO;
            loop {
                let tick_start = Instant::now();
                bench.tick(PAUSE);
                slowest = slowest.max(tick_start.elapsed());
                thread::sleep(PAUSE);
                if read() != before {
                    break;
                }
                assert!(start.elapsed() < Duration::from_secs(10), "the stroke was not saved");
            }
            ticks.push(slowest.as_secs_f64());
        }
        println!("{}", serde_json::json!({ "strokes": strokes, "ticks": ticks }));
    }
    Ok(())
}
