//! Decodes pictures and sounds, within a limit on the memory that they take together.

mod picture;
mod sound;
#[cfg(test)]
mod tests;
mod vorbis;

pub use picture::read_png;
pub use sound::{DecodedSound, MAX_SOUND_SECONDS, decode_sound};

/// The most bytes that a manifest's pictures and sounds and those of one level's mods take when decoded.
const MAX_DECODED: usize = 512 << 20;

/// Counts the bytes of decoded pictures and sounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct MediaBudget {
    used: usize,
}

impl MediaBudget {
    /// Fails if `bytes` more would pass the limit.
    fn check(self, bytes: usize) -> Result<(), String> {
        if bytes > MAX_DECODED - self.used {
            return Err(format!(
                "decoded pictures and sounds are limited to {} MiB in all, and the others take {} MiB",
                MAX_DECODED >> 20,
                self.used >> 20
            ));
        }
        Ok(())
    }
}
