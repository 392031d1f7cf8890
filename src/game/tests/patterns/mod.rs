//! Pattern rules: what they do, how their mistakes are reported, and the matcher set against a naive one.

mod behaviour;
mod fuzz;
mod mistakes;
mod naive;

use crate::game::Game;
use crate::game::testing::modded;
use crate::problem::Problem;

/// The first line of every mod here. The level is won only when the player is gone.
const PRELUDE: &str = "kind('gem', { glyph = 'g' }) kind('mat', { glyph = 'm' }) \
    kind('rock', { glyph = 'r', traits = 'solid' }) alias('loot', { any = { 'gem', 'box' } }) \
    alias('pair', { all = { 'gem', 'mat' } }) objective('end', { replaces = 'goals', clear = 'player' })";

/// A mod from lines parted by `;`. A line with no `(` is the text of a rule.
fn script(lines: &str) -> String {
    let as_lua =
        |line: &str| if line.contains('(') { line.to_owned() } else { format!("rule('{}')", line.trim()) };
    lines.split(';').fold(PRELUDE.to_owned(), |script, line| script + "\n" + &as_lua(line))
}

/// A game under `sokoban`, some more bundled mods and a [`script`].
fn game(map: &str, mods: &str, lines: &str) -> Result<Game, Problem> {
    let mods: Vec<_> = ["sokoban"].into_iter().chain(mods.split_whitespace()).collect();
    modded(map, &mods, &script(lines))
}
