//! What is kept between frames changes no picture.

use super::*;

#[test]
fn a_picture_does_not_depend_on_earlier_ones() {
    let (mut renderer, panel) = (Renderer::default(), Panel::default());
    for mark in every_figure() {
        let board = scene(2, 1, &mark, &[(0, 0), (1, 0)]);
        Picture::draw(&mut renderer, &view(&board, &panel), (200, 100, 2.0));
        let warm = Picture::draw(&mut renderer, &view(&board, &panel), WINDOW);
        assert!(warm.pixels == Picture::of_scene(&board).pixels, "{mark:?}");
    }
}

#[test]
fn a_full_cache_starts_again() {
    let (mut cache, mut draws) = (Cache::<u8, 10_000>::default(), 0);
    for key in [1, 1, 2, 1, 3, 1] {
        cache.get(key, || {
            draws += 1;
            Stamp::new(1000, vec![RED; 1000], (0, 0))
        });
    }
    assert_eq!(draws, 4);
}

#[test]
fn a_frame_in_motion_is_the_same_from_the_backdrop_as_from_scratch() {
    let mut game = crate::game::testing::game("@$~~~-.", &["sokoban", "ice"]);
    game.start_tracing();
    let before = game.scene().unwrap();
    let (_, timeline) = game.with_timeline(|game| game.play(Input::Go(Dir::Right)));
    let after = game.scene().unwrap();
    let animation = &std::rc::Rc::new(Animation::new(&before, &after, &timeline));
    let (mut renderer, mut last) = (Renderer::default(), Vec::new());
    for (millis, moves, window) in
        [(30, 1, WINDOW), (60, 1, WINDOW), (90, 2, WINDOW), (120, 2, (700, 360, 1.0))]
    {
        let (panel, time) = (Panel { moves, ..Panel::default() }, std::time::Duration::from_millis(millis));
        let view = View { motion: Some(Motion { animation, time }), ..view(&after, &panel) };
        let warm = Picture::draw(&mut renderer, &view, window).pixels;
        assert!(
            warm == Picture::draw(&mut Renderer::default(), &view, window).pixels && warm != last,
            "{millis}"
        );
        last = warm;
    }
}
