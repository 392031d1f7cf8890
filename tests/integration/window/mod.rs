//! Tests that press real keys, save real files and look at real pixels. `.ci/test` runs them.
#![cfg(target_os = "linux")]

mod advising;
mod dragging;
mod editing;
mod harness;
mod inspecting;
mod journeys;
mod keys;
mod pieces;
mod platform;
mod playing;
mod reloading;
mod sound_server;
mod sources;
mod steady;
mod ticking;
mod wayland;

use harness::Env;

const GPU: Env = &[("GRIDMOON_BACKEND", "gpu")];
const SOFTWARE: Env = &[("GRIDMOON_BACKEND", "software")];

const HALL: &str = "#@-$---.#";
const LONGER_HALL: &str = "#@--$---.#";

/// Colours that nothing else on the screen has, with three different channels to catch a swap.
const PINK: u32 = 0xe0_31_97;
const LIME: u32 = 0x71_e3_12;

/// A level of one row. It is also a pack, and several can be joined.
fn level(title: &str, row: &str) -> String {
    format!("[[level]]\ntitle = '{title}'\nmap = '{row}'\n")
}

/// A mod in which `%` is a tile of one colour.
fn paint(color: u32) -> String {
    format!("kind('paint', {{ glyph = '%', look = {{ shape = 'tile', color = '#{color:06x}' }} }})")
}

/// Makes two tests of each function that takes a `Desktop`, one for each back end.
macro_rules! on_both_back_ends {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            #[ignore = "needs Xvfb, xdotool and Mesa: run .ci/test"]
            fn gpu() {
                super::$test(&crate::window::harness::Desktop::new(crate::window::GPU));
            }

            #[test]
            #[ignore = "needs Xvfb and xdotool: run .ci/test"]
            fn software() {
                super::$test(&crate::window::harness::Desktop::new(crate::window::SOFTWARE));
            }
        }
    )*};
}
use on_both_back_ends;
