//! A frame that is mended from the last one is the same as one that is made from nothing.

use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::game::Game;
use crate::level::{builtin, moves};
use crate::rules::ModFiles;

#[test]
fn scenes_and_frames_do_not_depend_on_those_before() {
    let (mut renderer, mut afresh, panel) = (Renderer::default(), Renderer::default(), Panel::default());
    for level in builtin().iter().flat_map(|pack| &pack.levels) {
        let new_game = || Game::new(level, &ModFiles::bundled_only()).unwrap();
        let (mut game, mut inputs) = (new_game(), moves::parse(&level.records[0].moves).unwrap());
        inputs.truncate(9);
        inputs.extend([Input::Undo, Input::Restart]);
        game.start_tracing();
        let mut before = game.scene().unwrap();
        for (count, &input) in (1..).zip(&inputs) {
            let what = format!("{} after {count}", level.title());
            let (_, timeline) = game.with_timeline(|game| game.play(input).unwrap());
            let scene = game.scene().unwrap();
            if count % 3 == 0 {
                let mut twin = new_game();
                twin.play_all(&inputs[..count]).unwrap();
                assert!(scene == twin.scene().unwrap(), "{what}");
            }
            let animation = Rc::new(Animation::new(&before, &scene, &timeline));
            let motion =
                (count % 4 > 0).then_some(Motion { animation: &animation, time: Duration::from_millis(30) });
            let view = View {
                motion,
                idle: Some(Duration::from_millis(820) * count as u32),
                ..view(&scene, &panel)
            };
            afresh.backdrop = Backdrop::default();
            let [mended, whole] =
                [&mut renderer, &mut afresh].map(|it| Picture::draw(it, &view, WINDOW).pixels);
            assert!(mended == whole, "{what}");
            before = scene;
        }
    }
}
