//! A browser's side of the app's ports. The page in `web/` makes calls in JSON, and does what the replies say.
//!
//! One instance runs the app. Another, in a worker, has the same game and runs its searches.

#[cfg(target_family = "wasm")]
mod exports;
mod progress;
mod searches;
mod shell;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::sound::RATE;
use crate::app::{Library, Music};
use crate::files::MemoryFiles;
use crate::game::verify;
use crate::level::Overrides;
use crate::level::archive::{Archive, FALLBACK_FONT};
use crate::problem::Problem;
use crate::render::use_fallback_font;
use searches::Search;
use shell::{Event, Opening, Reopening, Shell, Size, span};

#[derive(Deserialize)]
enum Call {
    Start(Opening),
    /// Start again, on the progress that the app has and on any more.
    Reopen(Reopening),
    Tell(Event),
    Draw(Size),
    Search(Search),
    /// Turn a file of music into samples, for a browser that cannot.
    Decode(Vec<u8>),
    /// Replay each level's stored solutions and tests.
    Verify,
}

/// One game, behind the calls of a page.
pub struct Player {
    archive: Vec<u8>,
    /// Until the app takes it.
    library: Option<Library>,
    shell: Option<Shell>,
    /// The music that was last decoded. The page reads it in place.
    samples: Vec<f32>,
}

impl Player {
    /// Takes the bytes of an archive.
    pub fn open(archive: &[u8]) -> Result<Self, Problem> {
        Ok(Self {
            archive: archive.into(),
            library: Some(unpack(archive)?),
            shell: None,
            samples: Vec::new(),
        })
    }

    /// The reply to a call.
    pub fn call(&mut self, call: &[u8]) -> Result<Value, Problem> {
        let call = serde_json::from_slice(call).map_err(|error| Problem::new(error.to_string()))?;
        let out_of_turn = || Problem::new("the call is out of turn");
        Ok(match call {
            Call::Start(opening) => self
                .shell
                .insert(Shell::new(self.library.take().ok_or_else(out_of_turn)?, opening))
                .handle_event(Event::Tick),
            Call::Reopen(reopening) => {
                let (library, shell) = (unpack(&self.archive)?, self.shell.take().ok_or_else(out_of_turn)?);
                self.shell.insert(shell.reopen(library, reopening)).handle_event(Event::Tick)
            }
            Call::Tell(event) => self.shell.as_mut().ok_or_else(out_of_turn)?.handle_event(event),
            Call::Draw(size) => self.shell.as_mut().ok_or_else(out_of_turn)?.draw(size),
            Call::Search(search) => json!(search.run(self.library.as_ref().ok_or_else(out_of_turn)?)),
            Call::Decode(file) => {
                let samples = Music(file.into()).samples().map_err(Problem::new)?;
                self.samples = samples.into_iter().map(|sample| f32::from(sample) / 32_768.0).collect();
                json!({ "samples": span(&self.samples), "rate": RATE })
            }
            Call::Verify => verify_all(self.library.as_ref().ok_or_else(out_of_turn)?),
        })
    }
}

fn unpack(archive: &[u8]) -> Result<Library, Problem> {
    let mut archive = Archive::from_bytes(archive)?;
    if let Some(font) = archive.0.remove(FALLBACK_FONT) {
        use_fallback_font(font.into());
    }
    Library::packed(Arc::new(MemoryFiles::default()), archive)
}

fn verify_all(library: &Library) -> Value {
    let (mods, overrides) =
        (library.mod_files(), Overrides { standings: library.all_open(), ..Overrides::default() });
    let findings = library.levels().into_iter().map(|level| verify(&overrides.apply(&level), &mods));
    findings.map(|found| json!({ "ok": found.faults.is_empty(), "solutions": found.solutions, "tests": found.tests })).collect()
}
