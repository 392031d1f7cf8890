//! Every two bundled mods work together, on boards made of all their glyphs.

use std::path::Path;

use crate::game::Game;
use crate::game::testing::summary;
use crate::level::Level;
use crate::level::moves::Input;
use crate::rules::ModFiles;
use crate::rules::traits::SOLID;
use crate::world::{Dir, scramble};

/// The mods that are whole games, with the player's part or the alphabet to themselves, and not rules to add.
const GAMES: [&str; 3] = ["cars", "klotski", "snakes"];
const SIDE: usize = 5;
const BOARDS: usize = 2;
const INPUTS: usize = 25;

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 += 1;
        scramble(self.0) as usize % sides
    }

    fn map(&mut self, glyphs: &[char]) -> String {
        let mut cells = vec!['@', '$', '.'];
        while cells.len() < SIDE * SIDE {
            let cell = if self.roll(5) < 2 { glyphs[self.roll(glyphs.len())] } else { '-' };
            cells.insert(self.roll(cells.len() + 1), cell);
        }
        cells.chunks(SIDE).map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    fn input(&mut self) -> Input {
        match self.roll(12) {
            0 => Input::Action,
            1 => Input::Click { x: self.roll(SIDE) as u16, y: self.roll(SIDE) as u16 },
            2 | 3 => Input::Undo,
            other => Input::Go(Dir::ALL[other % 4]),
        }
    }
}

fn start(map: &str, rules: &[&str]) -> Game {
    let game = Game::new(&Level::bare(map, rules), &ModFiles::bundled_only());
    game.unwrap_or_else(|problem| panic!("{rules:?} on {map}: {problem}"))
}

#[test]
fn every_pair_of_mods_plays_cleanly_in_either_order() {
    let (mut names, mut dice) = (ModFiles::bundled_only().names(Path::new("")), Dice(0));
    names.retain(|name| !GAMES.contains(&name.as_str()));
    assert!(names.len() >= 20);
    for (index, one) in names.iter().enumerate() {
        for other in &names[index + 1..] {
            let glyph_table = start("@$.", &["sokoban", one, other]).engine.glyph_table();
            let mut glyphs: Vec<_> = glyph_table.owners.into_keys().collect();
            glyphs.retain(|glyph| !"@+".contains(*glyph));
            for _ in 0..BOARDS {
                let map = dice.map(&glyphs);
                let mut games =
                    [start(&map, &["sokoban", one, other]), start(&map, &[other, one, "sokoban"])];
                let mut inputs = Vec::new();
                for _ in 0..INPUTS {
                    inputs.push(dice.input());
                    let case = || format!("{one} and {other} on {map} after {inputs:?}");
                    for game in &mut games {
                        game.play(inputs[inputs.len() - 1])
                            .unwrap_or_else(|problem| panic!("{}: {problem}", case()));
                    }
                    assert_eq!(summary(&games[0]), summary(&games[1]), "{}", case());
                    games[0].scene().unwrap_or_else(|problem| panic!("{}: {problem}", case()));
                    let world = games[0].engine.world();
                    for cell in world.grid.cells() {
                        for id in world.things_at(cell).filter(|&id| world[id].tags.has(SOLID)) {
                            let met = world.solids_at(cell, world.height(id)).count();
                            assert_eq!(met, 1, "solids overlap: {}", case());
                        }
                    }
                }
                // Only the first has drawn the earlier positions, and so has looks to keep.
                assert_eq!(games[0].scene(), games[1].scene(), "{one} and {other} on {map}");
                games[0].audit().unwrap_or_else(|problem| panic!("{one} and {other}: {problem}"));
            }
        }
    }
}
