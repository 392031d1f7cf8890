mod always;

use super::advice::{Badge, Remark, Solvability};
use super::*;
use crate::app::ports::jobs::{JobRequest, Work};
use crate::app::ports::testing::QueuedJobs;
use crate::game::testing::play;
use crate::level::moves::Input;
use crate::level::{Level, Record};
use crate::rules::ModFiles;
use crate::solve::Assumption;
use crate::world::Dir;

const HALL: &str = "#@-$--.--#";

/// Cuts the time of each search.
struct Hurried(Rc<QueuedJobs>, Duration);

impl Jobs for Hurried {
    fn search(&self, mut request: JobRequest) {
        request.limits.time = request.limits.time.min(self.1);
        self.0.search(request);
    }

    fn spawn(&self, work: Work) {
        self.0.spawn(work);
    }
}

/// A game under advice, on a clock that moves only when told to.
struct Table {
    game: Game,
    advisor: Advisor,
    jobs: Rc<QueuedJobs>,
    now: Instant,
}

impl Table {
    fn new(level: Level) -> Self {
        Self::with(Start::new(level, &ModFiles::bundled_only()), None, BUDGET.time)
    }

    /// No search gets more than `time`.
    fn with(puzzle: Start, own_best: Option<&str>, time: Duration) -> Self {
        let jobs = Rc::new(QueuedJobs::default());
        let (game, mut advisor) =
            (puzzle.game().unwrap(), Advisor::new(Rc::new(Hurried(jobs.clone(), time))));
        advisor.open(Some(puzzle), own_best.map(String::from), true);
        let mut table = Self { game, advisor, jobs, now: Instant::now() };
        table.play("");
        table
    }

    fn of(map: &str, rules: &[&str]) -> Self {
        Self::new(Level::bare(map, rules))
    }

    fn play(&mut self, inputs: &str) {
        play(&mut self.game, inputs).unwrap();
        self.advisor.follow(&self.game);
        self.settle();
    }

    fn ask(&mut self, request: Request) {
        self.advisor.ask(request, self.now);
        self.settle();
    }

    /// Runs jobs until the advisor asks for no more.
    fn settle(&mut self) {
        self.advisor.poll();
        while self.jobs.run() {
            self.advisor.poll();
        }
    }

    fn cue(&mut self) -> Option<Cue> {
        self.advisor.cue(self.now)
    }

    fn advice(&self) -> Advice {
        self.advisor.advice(&self.game)
    }

    fn hinted(&self) -> Option<(Input, Vec<Pos>)> {
        let Tip::Hint(preview) = self.advice().tip? else { return None };
        Some((preview.made.input, preview.cells))
    }
}

fn go(dir: Dir) -> Option<Cue> {
    Some(Cue::Play(Step { input: Input::Go(dir), selected: None }))
}

#[test]
fn the_badge_weighs_the_level_and_its_stored_solution() {
    for (map, stored, solvability, remark) in [
        (HALL, "rRRR", Solvability::Fewest(4), None),
        (HALL, "rlrRRR", Solvability::Fewest(4), Some(Remark::Beaten(6))),
        (HALL, "rRR", Solvability::Fewest(4), Some(Remark::Broken(7))),
        (HALL, "r?", Solvability::Fewest(4), Some(Remark::Broken(7))),
        ("#.@$-#", "R", Solvability::Unsolvable, Some(Remark::Broken(7))),
    ] {
        let mut level = Level::bare(map, &["sokoban"]);
        level.records.push(Record { label: String::new(), moves: stored.into(), must_win: true, line: 7 });
        assert_eq!(
            Table::new(level).advice().badge,
            Some(Badge { solvability, assumes: Vec::new(), remark }),
            "{map} {stored}"
        );
    }
}

#[test]
fn the_verdict_is_told_once() {
    let mut table = Table::of(HALL, &["sokoban"]);
    assert_eq!(table.advisor.take_verdict().unwrap().0.solution.as_deref(), Some("rRRR"));
    table.play("rl");
    table.ask(Request::SearchLonger);
    assert!(table.advisor.take_verdict().is_none());
}

#[test]
fn a_search_that_gives_up_is_made_again_only_on_request() {
    let mut known = Knowledge::default();
    for job in [Job::Replay(None), Job::Assess] {
        assert_eq!(known.next_job(&[], Some(Effort::Full)).as_ref(), Some(&job));
        known.learn(&job, Ok(Answer::default()));
    }
    assert_eq!(known.badge().solvability, Solvability::Unknown);
    assert_eq!(known.next_job(&[], Some(Effort::Full)), None);
    assert!(known.reopen());
    assert_eq!(known.next_job(&[], None), Some(Job::Assess));
}

#[test]
fn a_known_solution_is_reused_while_the_player_follows_it() {
    let mut table = Table::of(HALL, &["sokoban"]);
    table.advisor.jobs = Rc::new(QueuedJobs::default());
    for x in 1..4 {
        table.ask(Request::Hint);
        assert_eq!(table.hinted(), Some((Input::Go(Dir::Right), vec![Pos::new(x, 0)])));
        table.play("r");
        assert_eq!(table.advice().tip, None);
    }
}

#[test]
fn a_hint_starts_from_the_present_position() {
    let mut table = Table::of("#--@$.#", &["sokoban"]);
    table.play("ll");
    table.ask(Request::Hint);
    assert_eq!(table.hinted(), Some((Input::Go(Dir::Right), vec![Pos::new(1, 0)])));
    assert!(table.advisor.is_revealing());
}

#[test]
fn playback_keeps_its_pace_pauses_and_steps() {
    let mut table = Table::of(HALL, &["sokoban"]);
    table.ask(Request::Play);
    assert_eq!(table.cue(), go(Dir::Right));
    table.play("r");
    assert_eq!((table.cue(), table.advisor.deadline()), (None, Some(table.now + PLAYBACK_INTERVAL)));
    table.now += PLAYBACK_INTERVAL;
    table.ask(Request::Play);
    assert_eq!((table.cue(), table.advisor.deadline()), (None, None));
    assert_eq!(table.advisor.step(false), Some(Cue::UndoTo(0)));
    table.play("z");
    assert_eq!(table.advisor.step(true), go(Dir::Right));
    table.play("r");
    table.play("l");
    assert_eq!(table.advisor.step(true), None, "the player has taken over");
}

/// The third push to the right loses.
const YARD: &str = "########/#------#/#-@$---#/#------#/#-.----#/########";

#[test]
fn a_rewind_goes_to_the_last_position_that_can_be_won() {
    for (moves, left) in [("RRR", 2), ("udlrRRRlrudlu", 6), ("RRRll!udRRRl", 4)] {
        let mut table = Table::of(YARD, &["sokoban"]);
        table.play(moves);
        let back = Some(table.game.moves() - left);
        assert_eq!(table.advice().tip, Some(Tip::DeadEnd { has_dead_box: true, back }), "{moves}");
        table.ask(Request::Rewind);
        assert_eq!(table.cue(), Some(Cue::UndoTo(left)), "{moves}");
    }
}

#[test]
fn search_finds_a_dead_end_under_any_rules() {
    let mut table = Table::of(&YARD.replace("$---", "$~~-"), &["sokoban", "ice"]);
    table.play("udRll");
    assert!(matches!(table.advice().tip, Some(Tip::DeadEnd { back: Some(3), .. })));
    table.play("zzz");
    assert_eq!(table.advice().tip, None);
}

#[test]
fn warnings_can_be_switched_off() {
    let mut table = Table::of(YARD, &["sokoban"]);
    table.play("RRR");
    assert_eq!(table.advice().dead_boxes, [Pos::new(6, 2)]);
    table.advisor.set_warnings(false);
    assert_eq!((table.advice().dead_boxes, table.advice().tip), (Vec::new(), None));
}

#[test]
fn a_mods_word_shows_in_the_badge_and_is_no_ground_for_a_warning() {
    let assumes = vec![Assumption::Interchangeable];
    let on_trust = || Ok(Answer { is_unsolvable: true, assumes: assumes.clone(), ..Answer::default() });
    let (mut known, attempt) = (Knowledge::default(), [Step { input: Input::Action, selected: None }]);
    known.learn(&Job::Replay(None), Ok(Answer::default()));
    known.learn(&Job::Assess, on_trust());
    known.learn(&Job::Probe(attempt.into(), Effort::Full, Vec::new()), on_trust());
    assert_eq!(known.lost_after(&attempt), None);
    assert_eq!((known.finding().verdict, &known.finding().assumes), ("unsolvable", &assumes));
    assert_eq!(known.badge(), Badge { solvability: Solvability::Unsolvable, assumes, remark: None });
}
