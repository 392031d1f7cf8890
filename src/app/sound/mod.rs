//! Sounds as samples, for whatever plays them.

mod mixer;
mod synth;

pub use mixer::Mixer;
pub use synth::RATE;
