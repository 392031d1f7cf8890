//! The library, solutions, snapshots, the timeline, reverse play, turned views, and hints of whole pushes.

use super::*;
use crate::app::profile::solutions;

const BOARD: &str = "######\n#@   #\n# $  #\n#   .#\n######\n";

fn playing(text: &str) -> Player {
    let platform = MemoryPlatform::default();
    save(&platform, "sets/a.sok", text);
    Player::new(launch(&platform, "sets/a.sok"), &platform)
}

impl Player {
    fn rows(&self) -> Vec<String> {
        self.menu()
            .items
            .into_iter()
            .map(|item| [Some(item.label), item.value].into_iter().flatten().collect::<Vec<_>>().join(" "))
            .collect()
    }

    fn advise(&mut self) {
        while self.platform.jobs.run() | self.app.tick(self.now) {
            self.app.take_events();
        }
        self.wait(0);
    }

    /// The solutions of all the levels that are exported.
    fn export(&mut self) -> Vec<String> {
        let text = solutions::export_text(&mut self.app.dispatcher.model.profile.store).unwrap().text;
        let written = Pack::parse("out.sok".as_ref(), text.as_bytes()).unwrap();
        written.levels.into_iter().flat_map(|level| level.records).map(|record| record.moves).collect()
    }

    fn said(&self) -> &str {
        self.app.dispatcher.model.play().notice().unwrap_or_default()
    }
}

#[test]
fn a_solution_is_listed_and_shortened_and_gets_its_star() {
    let mut player = playing(&format!("{BOARD}\nSolution\nrDldRR\n"));
    player.keys("Right Right Right Left Left Down Left Down Right Right Ctrl+⇧S");
    player.advise();
    assert!(player.said().starts_with("Shortened to 6/3"), "{}", player.said());
    player.keys("Ctrl+S");
    assert_eq!(
        player.rows()[..4],
        ["Yours 10/3", "Yours, with help ★ 6/3", "The file's ★ 6/3", "The solver's ★ 6/3"]
    );
    player.keys("Enter Down Enter");
    assert_eq!(*player.platform.clipboard.borrow(), "rrrllDldRR");
    assert_eq!(player.export(), ["rDldRR"]);
}

#[test]
fn a_won_level_waits_while_its_solution_is_shortened() {
    let mut player = playing("One\n#@$.#\n\nTwo\n#@$-.#\n");
    player.keys("Right Ctrl+⇧S");
    player.wait(9_000);
    assert_eq!(player.app.title(), "One");
}

#[test]
fn an_export_keeps_a_copy_of_the_file_that_it_replaces() {
    let mut player = playing("#@$.#");
    player.keys("Right");
    player.wait(5_000);
    save(&player.platform, "out.sok", "years of work");
    let mut export =
        || solutions::export(&mut player.app.dispatcher.model.profile.store, "out.sok".as_ref()).unwrap().1;
    let (first, second) = (export(), export());
    assert_eq!(
        (player.platform.files.read(&first.unwrap(), 99).unwrap(), second),
        ("years of work".into(), None)
    );
}

#[test]
fn the_key_that_begins_reverse_play_leaves_it() {
    let mut player = playing(&format!("Room\n{BOARD}"));
    player.keys("Right Ctrl+P");
    assert_eq!(player.app.title(), "Reverse: Room");
    player.keys("Enter Down Ctrl+P");
    assert_eq!((&*player.app.title(), &*player.moves()), ("Room", "r"));
}

#[test]
fn solutions_are_imported_for_turned_boards_and_never_replace_better_ones() {
    let mut player = playing(BOARD);
    let turned = "#####\n#  @#\n# $ #\n#   #\n#.  #\n#####\n\nSolution\nrrr\n\nSolution\ndLulDD\n\nSolution\ndudLulDD\n";
    save(&player.platform, "sets/mine.sok", turned);
    player.app.at(player.now).dispatch(Command::from(MenuId::Library).then(Command::Back));
    player.keys("Ctrl+S Enter Down Down Enter");
    assert_eq!(player.said(), "Taken: 1. No better than yours: 1. Left out: 1. The first is on line 9");
    assert_eq!(player.best_of(0).map(|best| (best.solution, best.hinted)), Some(("rDldRR".into(), false)));
    assert_eq!(player.export(), ["rDldRR", "dLulDD"]);
}

#[test]
fn a_reverse_run_and_a_reverse_record_become_solutions() {
    let mut player = playing(BOARD);
    player.keys("Ctrl+P Enter Down Right Down Right Enter Left Left Enter Up Up Right Down Enter Up Left");
    assert!(
        player.said().starts_with("Played forwards, that is a solution of 6/3"),
        "{}",
        player.app.dispatcher.model.game().unwrap().board()
    );
    player.keys("Enter");
    assert_eq!(player.best_of(0).map(|best| best.solution).as_deref(), Some("rDldRR"));
    let pack =
        Pack::parse(Path::new("a.sok"), format!("{BOARD}\nSolution\n[ddrr]2LuurdU\n").as_bytes()).unwrap();
    assert_eq!(pack.levels[0].records[0].moves, "rDldRR");
}

#[test]
fn snapshots_and_the_timeline_lead_back_to_positions() {
    let mut player = playing(BOARD);
    player.keys("Right Down Ctrl+B h i Enter");
    assert_eq!(player.rows()[1], "hi 2");
    player.keys("Escape Left Down Right Ctrl+T Left Left Enter");
    assert_eq!(player.moves(), "rDl");
    player.keys("r Down Ctrl+B Down Enter");
    assert_eq!(player.moves(), "rD");
    player.keys("Ctrl+B Down Delete");
    assert_eq!(player.rows().len(), 2);
}

#[test]
fn the_library_remembers_collections_and_finds_levels() {
    let mut player = playing("One\n#@$.#\n\nTwo\n#@$-.#\n\nThree\n#@$--.#\n");
    save(&player.platform, "sets/b.sok", BOARD);
    player.keys("Ctrl+F t w Enter Right Right Ctrl+F 1 Enter Ctrl+N");
    assert_eq!(player.app.title(), "Three");
    player.keys("Ctrl+L Down Down Enter Down Down Down Enter Ctrl+L");
    assert_eq!(player.rows()[..2], ["b 0/1", "a 1/3"]);
}

#[test]
fn keys_and_clicks_follow_a_turned_view() {
    let mut player = playing(BOARD);
    player.keys("Ctrl+R Down Left");
    assert_eq!(player.moves(), "rD");
    assert!(player.grid().area.height > player.grid().area.width);
    player.keys("Ctrl+⇧R");
    player.stroke(Presser::Mouse, player.cell((4, 1)), player.cell((4, 1)));
    assert_eq!(player.moves().len(), 5);
    assert_eq!(player.app.dispatcher.model.game().unwrap().pieces().focus(), Some(Pos::new(4, 1)));
}

#[test]
fn a_hint_shows_a_whole_push_and_stays_while_it_is_followed() {
    let mut player = playing("########\n#@  $ .#\n########\n");
    player.keys("h");
    player.advise();
    let next_action = |player: &Player| {
        let next_action = player
            .app
            .dispatcher
            .model
            .advisor
            .advice(player.app.dispatcher.model.game().unwrap())
            .view(&Default::default())
            .next_action;
        [next_action.walk, next_action.route].map(|cells| cells.iter().map(|pos| pos.x).collect::<Vec<_>>())
    };
    assert_eq!(next_action(&player), [vec![2, 3], vec![4, 5, 6]]);
    player.keys("Right");
    assert_eq!(next_action(&player), [vec![3], vec![4, 5, 6]]);
    player.keys("Left");
    assert_eq!(next_action(&player), [[0; 0]; 2]);
}
