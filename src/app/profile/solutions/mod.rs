//! The player's solutions as Sokoban text, in and out.

mod boards;
mod export;
mod import;
#[cfg(test)]
mod tests;

pub use export::{export, export_text};
pub use import::import;
