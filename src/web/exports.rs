//! The functions of the wasm module. A page writes into the buffer, makes a call, and reads the buffer again.

use std::cell::RefCell;

use serde_json::{Value, json};

use super::Player;
use crate::problem::Problem;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static PLAYER: RefCell<Option<Player>> = RefCell::default();
}

/// Gives the buffer a length, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn gridmoon_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Opens the archive in the buffer.
#[unsafe(no_mangle)]
extern "C" fn gridmoon_open() -> usize {
    reply(Player::open(&BUFFER.take()).map(|player| PLAYER.set(Some(player))).map(|()| Value::Null))
}

/// Makes the call in the buffer.
#[unsafe(no_mangle)]
extern "C" fn gridmoon_call() -> usize {
    reply(PLAYER.with_borrow_mut(|player| {
        player.as_mut().ok_or_else(|| Problem::new("no game is open"))?.call(&BUFFER.take())
    }))
}

/// Puts an outcome into the buffer, and gives its length.
fn reply(outcome: Result<Value, Problem>) -> usize {
    let text = json!(outcome.map_err(|problem| problem.to_string())).to_string();
    let length = text.len();
    BUFFER.set(text.into_bytes());
    length
}
