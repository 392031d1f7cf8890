use super::*;
use crate::game::Sketch;
use crate::level::{Pack, write};
use crate::rules::ModFiles;

/// The file that comes of drawing on one, with `/` for the ends of lines.
fn after(text: &str, change: impl FnOnce(&mut Drawing)) -> String {
    let level = Pack::parse("a.toml".as_ref(), text.replace('/', "\n").as_bytes()).unwrap().levels.remove(0);
    let mut drawing = Drawing::new(&level, Sketch::new(&level, &ModFiles::bundled_only()).glyph_table);
    change(&mut drawing);
    let (text, _) =
        write(&Pack { levels: vec![drawing.put_into(&level)], ..Pack::default() }, "a.toml".as_ref())
            .unwrap();
    text.replace('\n', "/")
}

fn map(rows: &str) -> String {
    format!("map = '''/{rows}/'''/")
}

#[test]
fn an_edge_moves_with_its_wall() {
    for (before, side, grown, shrunk) in [
        ("####/#@.#/####", Dir::Up, "####/#  #/#@.#/####", "####/####"),
        ("####/#@.#/####", Dir::Right, "#####/#@. #/#####", "###/#@#/###"),
        ("@$./---", Dir::Left, "-@$./----", "$./--"),
        ("@$./ # .", Dir::Down, "@$./ # ./   -", "@$."),
        ("  ###/###.#/#@$ #/#####", Dir::Up, "  ###/  # #/###.#/#@$ #/#####", "###.#/#@$ #/#####"),
    ] {
        assert_eq!(after(&map(before), |it| _ = it.grow(side)), map(grown));
        assert_eq!(after(&map(before), |it| _ = it.shrink(side)), map(shrunk));
    }
}

#[test]
fn thin_walls_keep_to_their_cells() {
    let maze = |rows: &str| map(rows).replace("map", "maze");
    let before = maze("+-+-+/|@|.|/+-+-+");
    assert_eq!(after(&before, |it| _ = it.grow(Dir::Left)), maze("+-+-+-+/|  @|.|/+-+-+-+"));
    assert_eq!(after(&before, |it| _ = it.grow(Dir::Right)), maze("+-+-+-+/|@|.  |/+-+-+-+"));
    assert_eq!(after(&before, |it| _ = it.shrink(Dir::Left)), maze("+-+/#.|/+-+"));
    assert_eq!(after(&before, |it| *it = it.transformed(Transform::Rotate)), maze("+-+/|@|/+-+/|.|/+-+"));
    assert_eq!(after(&before, |it| assert_eq!(it.flood(Pos::new(0, 0)).len(), 1)), before);
}

#[test]
fn directions_turn_with_the_board_and_get_glyphs() {
    let rules = "rules = [\"conveyors\", \"lasers\"]/";
    let turned = |transform| after(&format!("{rules}{}", map(">L")), |it| *it = it.transformed(transform));
    let legend = |dir| format!("/[legend]/l = {{ kind = \"laser\", dir = \"{dir}\" }}/");
    assert_eq!(turned(Transform::Flip), format!("{rules}{}", map(">L")));
    assert_eq!(turned(Transform::Mirror), format!("{rules}{}{}", map("l<"), legend("left")));
    assert_eq!(turned(Transform::Rotate), format!("{rules}{}{}", map("v/l"), legend("down")));
}

#[test]
fn floor_that_a_file_would_drop_is_written_out() {
    let erase = |rows: &str, x| after(&map(rows), |it| (0..2).for_each(|y| it.set_pile(Pos::new(x, y), &[])));
    assert_eq!(erase("# #/#@#", 0), map("- #/ @#"));
    assert_eq!(erase("# #/#@#", 2), map("# -/#@-"));
    assert_eq!(erase("#/#@ #", 2), map("# -/#@ #"));
}
