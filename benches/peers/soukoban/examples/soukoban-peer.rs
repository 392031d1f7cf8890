//! Runs the `soukoban` crate's solver on each level of a file, and prints a JSON line for each.

use std::error::Error;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use soukoban::prelude::Level;
use soukoban::solver::{Algorithm, Solver, Strategy};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [file, seconds] = &args[..] else {
        return Err("usage: soukoban-peer FILE SECONDS".into());
    };
    let limit = Duration::try_from_secs_f64(seconds.parse()?)?;
    for level in Level::load_from_str(&fs::read_to_string(file)?) {
        let (level, start) = (level?, Instant::now());
        let verdict = if solves(&level, limit) { "solved" } else { "unknown" };
        println!(r#"{{"verdict": "{verdict}", "seconds": {}}}"#, start.elapsed().as_secs_f64());
    }
    Ok(())
}

fn solves(level: &Level, limit: Duration) -> bool {
    let solver = &Solver::new(level.map().clone(), Strategy::Quick);
    thread::scope(|scope| {
        // Dropping the sender wakes the timer as soon as the search ends.
        let (_searching, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            ended.recv_timeout(limit).ok();
            solver.request_stop();
        });
        solver.search(Algorithm::AStar).is_ok()
    })
}
