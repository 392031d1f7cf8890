//! Times a page's calls natively. Its arguments are a game's archive, and a JSON file of calls.

use std::error::Error;
use std::fs;
use std::time::Instant;

use gridmoon::PagePlayer;
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let [archive, calls] = &paths[..] else { return Err("name an archive and a file of calls".into()) };
    let mut player = PagePlayer::open(&fs::read(archive)?)?;
    let (mut seconds, mut reply) = (Vec::new(), Value::Null);
    for call in serde_json::from_slice::<Vec<Value>>(&fs::read(calls)?)? {
        let start = Instant::now();
        reply = player.call(call.to_string().as_bytes())?;
        std::hint::black_box(reply.to_string());
        seconds.push(start.elapsed().as_secs_f64());
    }
    println!("{}", json!({ "seconds": seconds, "last": reply }));
    Ok(())
}
