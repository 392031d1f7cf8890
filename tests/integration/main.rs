//! The tests that use Gridmoon from outside. They are one program, because each program is compiled and linked apart.
//!
//! `cargo test --test integration -- cli::` runs one module. The tests of `window::` also need `--ignored`.

mod architecture;
mod cli;
mod compatibility;
mod convert;
mod export;
mod install;
mod manual;
mod outputs;
mod puzzlescript;
mod render;
mod solve;
mod tools;
mod window;
