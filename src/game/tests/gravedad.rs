//! Gravedad files, from their text to the end of play.

use std::path::Path;

use crate::game::testing::play;
use crate::game::{Game, Status};
use crate::level::Pack;
use crate::rules::ModFiles;

#[test]
fn puzzles_play() {
    let cases = [
        ("ficha 0 0;destino 3 2", "urd", "won 2"),
        ("ficha 0 0;destino 1 1;paredv 0 1;paredesh 3", "rd", "won 2"),
        ("fichas 0 0 0 1;destinos 3 1 3 0", "r", "playing 1"),
        ("fichas 0 0 0 1;destinos 3 1 3 0;nodif", "r", "won 1"),
        ("fichas 0 0 3 0;destino 0 2;fichasexplosivas", "r", "lost 1"),
        ("ficha 0 0;agujero 2 0;tirarfamilia 0;sinfronteras", "r", "won 1"),
        ("ficha 0 0;destinos 1 0 3 1;destinoscomestibles", "rd", "won 2"),
        ("fichas 0 0 2 2;destino 1 0;movuna", "[1]u[0]r", "won 2"),
        ("ficha 0 0;destino 3 0;estudio", "r", "playing 1"),
    ];
    for (text, inputs, expected) in cases {
        let text = format!("dim 4 3;{text}").replace(';', "\n");
        let pack = Pack::parse(Path::new("a.txt"), text.as_bytes()).unwrap();
        let mut game = Game::new(&pack.levels[0], &ModFiles::bundled_only()).unwrap();
        play(&mut game, inputs).unwrap();
        let status = match game.status() {
            Status::Playing => "playing",
            Status::Won(_) => "won",
            Status::Lost(_) => "lost",
        };
        assert_eq!(format!("{status} {}", game.moves()), expected, "{text}");
    }
}
