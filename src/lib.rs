//! A grid puzzle runtime whose rules are Lua mods. `docs/architecture.md` is the map of this crate.

mod problem;

mod world;

mod level;

mod rules;

mod game;

mod render;

mod app;

pub mod cli;
