//! The notes of the built-in sounds.

use super::synth::Note;

pub fn notes(name: &str) -> Vec<Note> {
    let note = Note::new;
    match name {
        "step" => vec![note(0.0, 0.04, (330.0, 260.0), 0.06, 0.2)],
        "push" => vec![note(0.0, 0.09, (170.0, 120.0), 0.2, 0.4)],
        "bump" => vec![note(0.0, 0.07, (110.0, 70.0), 0.2, 0.1)],
        "slide" => vec![note(0.0, 0.2, (900.0, 1500.0), 0.07, 0.9)],
        "eat" => {
            vec![note(0.0, 0.06, (520.0, 660.0), 0.14, 0.0), note(0.06, 0.09, (780.0, 990.0), 0.14, 0.0)]
        }
        "fall" => vec![note(0.0, 0.3, (700.0, 140.0), 0.16, 0.0)],
        "explode" => vec![note(0.0, 0.45, (220.0, 40.0), 0.45, 0.8)],
        "warp" => vec![note(0.0, 0.18, (300.0, 1300.0), 0.12, 0.0)],
        "toggle" => vec![note(0.0, 0.05, (880.0, 880.0), 0.12, 0.1)],
        "unlock" => {
            vec![note(0.0, 0.05, (620.0, 620.0), 0.14, 0.3), note(0.07, 0.14, (930.0, 930.0), 0.14, 0.0)]
        }
        "lose" => {
            vec![note(0.2, 0.16, (311.0, 311.0), 0.14, 0.0), note(0.36, 0.35, (233.0, 220.0), 0.14, 0.0)]
        }
        "win" => vec![
            note(0.05, 0.2, (523.3, 523.3), 0.13, 0.0),
            note(0.14, 0.2, (659.3, 659.3), 0.13, 0.0),
            note(0.23, 0.2, (784.0, 784.0), 0.13, 0.0),
            note(0.32, 0.5, (1046.5, 1046.5), 0.13, 0.0),
        ],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::sound::synth::{RATE, peak, render};

    #[test]
    fn every_sound_is_short_audible_and_free_of_clicks() {
        for name in crate::rules::sounds::built_in_sounds() {
            let samples = render(&notes(name));
            assert!((0.02..0.7).contains(&peak(&samples)) && samples.len() < RATE as usize, "{name}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{name}");
        }
    }
}
