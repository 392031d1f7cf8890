//! Sounds as samples, for whatever plays them.

mod built_in;
mod cache;
mod mixer;
mod seeded;
mod synth;

pub use mixer::Mixer;
pub use synth::RATE;
