//! Times the editor's strokes while the solver runs. Its argument is a level file, which it edits.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use gridmoon::{FrameBench, Problem};

const SIZE: (u32, u32) = (1920, 1080);
const STROKES: usize = 60;

fn main() -> Result<(), Problem> {
    for file in std::env::args().skip(1).filter(|arg| !arg.starts_with("--")) {
        let (mut bench, mut pixels) =
            (FrameBench::with_threads(Path::new(&file))?, vec![0; (SIZE.0 * SIZE.1 * 4) as usize]);
        let (mut strokes, mut reloads) = (Vec::new(), Vec::new());
        bench.press("Ctrl+e", false);
        for glyph in ["Space", "#"].into_iter().cycle().take(STROKES) {
            let start = Instant::now();
            bench.press(glyph, false);
            bench.draw(&mut pixels, SIZE.0, SIZE.1);
            strokes.push(start.elapsed().as_secs_f64());
            reloads.push(loop {
                assert!(start.elapsed() < Duration::from_secs(10), "the stroke was not saved");
                let before = Instant::now();
                if bench.tick() {
                    break before.elapsed().as_secs_f64();
                }
                thread::sleep(Duration::from_millis(1));
            });
        }
        println!("{}", serde_json::json!({ "strokes": strokes, "reloads": reloads }));
    }
    Ok(())
}
