//! Notes, which a search leaves out, and choices of values.

use super::{AMPLE, outcome, puzzle};
use crate::level::moves;
use crate::solve::{Assumption, Metric, Progress, Start, Verdict, optimize, solve};

/// All of `o` must be opened, and none of `m`. A flag keeps a cell shut.
const FLAGS: &str = r#"
trait("shut")
kind("safe", { glyph = "o", traits = "shut" })
kind("mine", { glyph = "m", traits = "shut" })
on("right_click", { onto = "shut", note = true }, function(at) at:find("shut").flag = not at:find("shut").flag or nil end)
on("click", { onto = "safe" }, function(at) if not at:find("safe").flag then at:find("safe"):remove() end end)
objective("open", { clear = "safe" })
"#;

#[test]
fn notes_add_no_positions_and_a_proof_names_them() {
    let [few, many] =
        ["oom", "oommmmmmmmmmmm"].map(|map| outcome(map, "", FLAGS, Some(Metric::Moves), &AMPLE));
    assert_eq!(few, many);
    let never = format!("{FLAGS} objective('never', {{ clear = 'mine' }})");
    let verdict = solve(&puzzle("oom", "", &never), None, &AMPLE, &Progress::default());
    assert_eq!(verdict, Ok(Verdict::Unsolvable { assumes: vec![Assumption::Note] }));
}

#[test]
fn a_win_takes_away_only_the_notes_that_are_in_its_way() {
    for (made, expected) in [
        ("<1,0*>", "<0,0>"),
        ("<0,0*><0,0*>", "<0,0>"),
        ("<1,0*><0,0*><2,0*>", "<0,0*><0,0>"),
        ("<0,0*>!<1,0*>", "<0,0>"),
    ] {
        let start = Start { inputs: moves::parse(made).unwrap(), ..puzzle("omm", "", FLAGS) };
        let Ok(Verdict::Solved(win)) = solve(&start, None, &AMPLE, &Progress::default()) else {
            panic!("{made}")
        };
        assert_eq!((&*win.text, win.moves), (expected, 1), "{made}");
        let shortened = optimize(&start, &win.inputs, Metric::Moves, &AMPLE, &Progress::default());
        assert_eq!(shortened.unwrap().text, expected, "{made}");
    }
}

#[test]
fn the_solver_fills_in_digits() {
    let lua = include_str!("../../../demos/digits.lua");
    assert_eq!(outcome("3.42/2413/1324/4231", "", lua, None, &AMPLE).0, "<1,0=1>");
    assert_eq!(outcome("3.32/2413/1324/4231", "", lua, None, &AMPLE).0, "Unsolvable");
}
