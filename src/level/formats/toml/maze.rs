//! A board drawn at double resolution, so that walls fit between its cells.

use crate::level::board::{Collector, common_indent, too_large_message};
use crate::level::{Level, MAX_SIDE};
use crate::problem::Problem;
use crate::world::{Pos, ThinWall};

/// The most lines, and characters in a line, of a drawing.
const MAX_DRAWN: usize = 2 * MAX_SIDE + 1;
/// A wall anywhere, even in the frame.
const WALL: char = '#';

/// A line of the file, and what is wrong there.
type Mistake = (usize, String);

#[derive(Default)]
struct Maze {
    /// The cells' glyphs, with the line of each row.
    rows: Vec<(String, usize)>,
    walls: Vec<ThinWall>,
}

/// Sets a level's board and thin walls from a maze's numbered lines, or marks the level as faulty.
pub fn lay<'a>(
    level: &mut Level,
    lines: impl Iterator<Item = (&'a str, usize)> + Clone,
    collector: &mut Collector,
) -> Result<(), Problem> {
    let lines = lines.map(|(text, line)| (text.trim_end(), line)).skip_while(|(text, _)| text.is_empty());
    let filled = lines.clone().enumerate().filter(|(_, (text, _))| !text.is_empty());
    let count = filled.last().map_or(0, |(y, _)| y + 1);
    let lines: Vec<_> = lines.take(count.min(MAX_DRAWN + 1)).collect();
    match read(&lines) {
        Ok(Maze { rows, walls }) => {
            level.puzzle.thin_walls = walls;
            collector.lay(level, rows.iter().map(|(glyphs, line)| (glyphs.as_str(), *line)))
        }
        Err((line, message)) => {
            level.fail(line, message);
            Ok(())
        }
    }
}

fn read(lines: &[(&str, usize)]) -> Result<Maze, Mistake> {
    let mut maze = Maze::default();
    let (Some(&(top, first)), Some(&(_, last))) = (lines.first(), lines.last()) else { return Ok(maze) };
    let indent = common_indent(lines.iter().map(|&(text, _)| text));
    let (width, height) = (top[indent..].chars().count() / 2, lines.len() / 2);
    if width > MAX_SIDE || lines.len() > MAX_DRAWN {
        return Err((first, too_large_message()));
    }
    if width == 0 || !top.contains(['-', WALL]) || top.contains('|') {
        return Err((first, "a maze begins with the top of its frame, such as `+-+-+`".into()));
    }
    for (y, &(text, line)) in lines.iter().enumerate() {
        let drawn: Vec<_> = text.get(indent..).unwrap_or_default().chars().take(MAX_DRAWN + 1).collect();
        let mut glyphs = String::new();
        for (x, &c) in drawn.iter().enumerate().take(2 * width + 1) {
            if let Some(wanted) = misplaced(c, x, y) {
                let (c, column) = (c.escape_debug(), x + 1);
                return Err((line, format!("`{c}` in column {column} of the maze stands {wanted}")));
            }
            let in_frame = x == 0 || y == 0 || x == 2 * width || y == 2 * height;
            if x % 2 == 1 && y % 2 == 1 {
                glyphs.push(if c == ' ' { '-' } else { c });
            } else if x % 2 != y % 2 && (c == WALL || c != ' ' && !in_frame) {
                maze.walls.push(ThinWall::at_edge(Pos::new(x as i32, y as i32)));
            }
        }
        let length = 2 * width + 1;
        if drawn.len() > length {
            return Err((
                line,
                format!("this line is wider than the top of the maze, which has {length} columns"),
            ));
        }
        if y % 2 == 1 {
            if drawn.len() < length || drawn[0] == ' ' {
                return Err((
                    line,
                    format!("a row of this maze has the frame's `|` in columns 1 and {length}"),
                ));
            }
            maze.rows.push((glyphs, line));
        }
    }
    if lines.len().is_multiple_of(2) {
        return Err((last, "a maze ends with the bottom of its frame, such as `+-+-+`".into()));
    }
    Ok(maze)
}

/// What belongs at a place in the drawing, if this character does not.
fn misplaced(c: char, x: usize, y: usize) -> Option<&'static str> {
    let (fits, wanted) = match (x % 2 == 1, y % 2 == 1) {
        (true, true) => (
            c != '|' && (c == ' ' || !c.is_whitespace()),
            "on a cell: write a glyph or a space, and walls between the cells",
        ),
        (false, true) => ("| #".contains(c), "between two cells: write `|` or a space"),
        (true, false) => ("- #".contains(c), "between two rows: write `-` or a space"),
        (false, false) => ("+-|.· #".contains(c), "on a corner: write `+` or a space"),
    };
    (!fits).then_some(wanted)
}

#[cfg(test)]
mod tests {
    use crate::level::Pack;

    #[test]
    fn drawings_give_walls_or_name_the_mistake() {
        let plain = "o-/-. (0,0)right (1,0)down";
        for (drawing, expected) in [
            ("+-+-+/|o| |/+ +-+/|  .|/+-+-+", plain),
            ("/  -----  /  |o| |\r/     -/  |- .|/   - -//", plain),
            ("+-+/|o|//|.|/+-+", "o/."),
            ("+#+/#o|/+#+", "o (0,0)up (0,0)left (0,0)down"),
            ("+-+-+/| o |/+-+-+", "a.txt:3: `o` in column 3 of the maze stands between two cells"),
            ("+-+-+/||o |/+-+-+", "a.txt:3: `|` in column 2 of the maze stands on a cell"),
            ("+-+/|o|/|.|/+-+", "a.txt:4: `.` in column 2 of the maze stands between two rows"),
            ("+-+-+/|o|/+-+-+", "a.txt:3: a row of this maze has the frame's `|` in columns 1 and 5"),
            ("+-+/|o .|/+-+", "a.txt:3: this line is wider"),
            ("|o .|/+-+-+", "a.txt:2: a maze begins"),
            ("+-+/|o|", "a.txt:3: a maze ends"),
            ("", "a.txt:1: the board has no rows"),
        ] {
            let text = format!("maze = '''\n{}'''", drawing.replace('/', "\n"));
            let level = Pack::parse("a.txt".as_ref(), text.as_bytes()).unwrap().levels.remove(0);
            let rows: Vec<_> = level.puzzle.rows.iter().map(|row| row.glyphs.as_str()).collect();
            let walls =
                level.puzzle.thin_walls.iter().map(|wall| format!(" {}{}", wall.pos, wall.side.name()));
            match &level.origin.fault {
                Some(fault) => assert!(fault.headline().starts_with(expected), "{drawing}: {fault}"),
                None => assert_eq!(rows.join("/") + &walls.collect::<String>(), expected),
            }
        }
    }
}
