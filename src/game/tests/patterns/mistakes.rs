//! How faulty and useless rules are reported.

use super::game;
use crate::game::testing::{play, summary};

#[test]
fn a_mistake_has_a_line_a_mark_and_advice() {
    let mut faults = Vec::new();
    for (rule, marked, message, advice) in [
        ("[ plyer ] -> [ ]", "plyer", "unknown kind or trait", "`player`"),
        ("[ >player ] -> [ ]", ">player", "unknown kind or trait", "`> player`"),
        ("[ gém | böx ] -> [ | ]", "gém", "unknown kind or trait", "`gem`"),
        ("lat [ gem ] -> [ ]", "lat", "cannot stand before", "`late`"),
        ("late", "late", "has no `[`", "looks like"),
        ("[ gem -> [ ]", "[", "never closed", "add a `]`"),
        ("[ gem ] => [ ]", "=>", "expected `->`", "looks like"),
        ("[ gem ] -> [ ] -> [ ]", "->", "only one `->`", "once for each"),
        ("[ gem ] -> [ ] agian", "agian", "unknown command", "`again`"),
        ("[ gem ] -> win [ ]", "[", "cannot follow a command", "last"),
        ("[ gem ] -> [ ] ]", "]", "outside any", "looks like"),
        ("[ gem | box ] -> [ mat ]", "[ mat ]", "2 and 1 cells", "as many `|`"),
        ("[ gem ] [ box ] -> [ mat ]", "[ mat ]", "numbers of brackets", "each `[ ]`"),
        ("[ gem no ] -> [ ]", "no", "needs a name", "`no box`"),
        ("[ no > gem ] -> [ ]", ">", "cannot follow `no`", "one word"),
        ("[ ... | gem ] -> [ ... | ]", "...", "between two cells", "remove it"),
        ("[ gem | ... mat | gem ] -> win", "...", "alone in its cell", "write"),
        ("[ gem | ... | gem ] -> [ | | ]", "...", "one side only", "both sides"),
        ("[ gem | ... | gem | ... | gem | ... | gem ] -> win", "...", "at most 2", "split"),
        ("[ randomdir gem ] -> [ ]", "randomdir", "right side", "`random`"),
        ("late [ > gem ] -> [ ]", ">", "nothing is moving", "`late`"),
        ("[ gem ] -> [ moving gem ]", "moving gem", "which movement", "on the left"),
        ("[ mat ] -> [ loot ]", "loot", "which kind", "name a kind"),
        ("[ no pair ] -> [ gem ]", "pair", "several kinds together", "one of them"),
        ("[ gem ]", "[ gem ]", "does nothing", "add `->`"),
        ("+ [ gem ] -> [ ]", "+", "no rule before", "remove"),
        ("endloop", "endloop", "ends no loop", "`startloop`"),
        ("startloop", "", "never ends", "endloop"),
    ] {
        let Err(problem) = game("@", "", rule) else { panic!("{rule} is accepted") };
        let (excerpt, range) = (problem.excerpt().unwrap_or_default(), problem.marked().unwrap_or(0..0));
        let word: String = excerpt.chars().skip(range.start).take(range.len()).collect();
        let says =
            problem.message().contains(message) && problem.advice().is_some_and(|it| it.contains(advice));
        if problem.line() != Some(2) || word != marked || !says {
            faults.push(problem.to_string());
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_rule_that_never_settles_is_named_and_its_turn_taken_back() {
    let mut game = game("@-g", "", "[ rock ] -> [ ]; [ gem | ] -> [ | gem ]; [ mat ] -> [ ]").unwrap();
    let before = summary(&game);
    let problem = play(&mut game, "r").unwrap_err();
    assert!(problem.line() == Some(3) && problem.message().contains("did not come to rest"), "{problem}");
    assert_eq!(summary(&game), before);
}

#[test]
fn what_has_no_effect_gets_a_warning() {
    for (lines, words) in [
        ("[ gem no gem ] -> [ ]", "can never match"),
        ("[ box no solid ] -> [ ]", "can never match"),
        ("[ gem no loot ] -> [ ]", "can never match"),
        ("[ box rock ] -> [ ]", "are solid"),
        ("[ gem mat ] -> [ ]; collision_layer({ 'gem', 'mat' })", "one collision layer"),
        ("[ loot rock ] -> [ rock ]", ""),
        ("[ gem | no gem ] -> [ | ]", ""),
        ("on('try', function() end) turns({ order = 'puzzlescript' })", "PuzzleScript's order"),
        ("on('step', function() end) turns({ order = 'puzzlescript' })", "PuzzleScript's order"),
        ("on('moved', function() end) turns({ order = 'puzzlescript' })", ""),
        ("on('try', function() end) turns({ must_move = true })", ""),
    ] {
        let warnings = game("@", "", lines).unwrap().warnings();
        assert_eq!(warnings.len(), usize::from(!words.is_empty()), "{lines}: {warnings:?}");
        let says = |text: &str| text.starts_with("m.lua:2: ") && text.contains(words);
        assert!(warnings.iter().all(|it| says(it.message())), "{lines}: {warnings:?}");
    }
}
