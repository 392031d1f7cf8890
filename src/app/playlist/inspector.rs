//! What the inspector knows of one game: its last turn, the beat on show, and what it printed.

use crate::game::inspection::TurnDescription;
use crate::game::{Game, Scene};
use crate::problem::Problem;
use crate::render::Inspection;
use crate::world::Pos;

/// How many lines of `print` are kept.
const MAX_PRINTED: usize = 200;

#[derive(Default)]
pub struct Inspector {
    account: Option<TurnDescription>,
    /// Whether `account` is of the game as it stands.
    is_current: bool,
    /// The beat that the player has stepped to, with its board.
    stepped: Option<(usize, Scene)>,
    /// Where rules fired in that beat, or else in the whole turn.
    fired: Vec<Pos>,
    printed: Vec<String>,
}

impl Inspector {
    /// Goes back to the present. The turn is read again when it is next wanted.
    pub fn forget_turn(&mut self) {
        (self.is_current, self.stepped) = (false, None);
    }

    fn catch_up(&mut self, game: &mut Game) -> Result<(), Problem> {
        self.printed.extend(game.take_printed());
        self.printed.drain(..self.printed.len().saturating_sub(MAX_PRINTED));
        if std::mem::replace(&mut self.is_current, true) {
            return Ok(());
        }
        let outcome = if game.trace().beats.is_empty() { game.retrace() } else { Ok(()) };
        // A turn that is played again prints again.
        game.take_printed();
        self.account = crate::game::inspection::TurnDescription::of(game);
        self.fired = self.account.as_ref().map(|account| account.fired_cells(None)).unwrap_or_default();
        outcome
    }

    /// Shows a later or an earlier beat, as far as the turn goes.
    pub fn step(&mut self, game: &mut Game, beats: isize) -> Result<(), Problem> {
        self.catch_up(game)?;
        let Some(account) = &self.account else { return Ok(()) };
        if beats == 0 {
            return Ok(());
        }
        let beat = self.beat().saturating_add_signed(beats).min(account.last_beat());
        self.stepped = None;
        self.fired = account.fired_cells((beat < account.last_beat()).then_some(beat));
        if beat < account.last_beat() {
            let scene = game.scene_at(beat);
            game.take_printed();
            self.stepped = Some((beat, scene?));
        }
        Ok(())
    }

    /// The board of an earlier beat, while one is on show.
    pub fn scene(&self) -> Option<&Scene> {
        self.stepped.as_ref().map(|(_, scene)| scene)
    }

    pub fn inspection(&self, game: &Game, cell: Option<Pos>) -> Inspection<'_> {
        Inspection {
            account: self.account.as_ref(),
            beat: self.beat(),
            fired: &self.fired,
            cell,
            contents: cell.map(|pos| crate::game::inspection::describe(game, pos)).unwrap_or_default(),
            variables: crate::game::inspection::variables(game),
            printed: &self.printed,
        }
    }

    fn beat(&self) -> usize {
        let last = || self.account.as_ref().map_or(0, TurnDescription::last_beat);
        self.stepped.as_ref().map_or_else(last, |(beat, _)| *beat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{modded, play, summary};

    const MUD: &str = "kind('mud', { glyph = '%' })
        on('moved', { onto = 'mud' }, function(move) move.thing.dirty = true vars.last = 'mud' print('splash') end)
        trait('heavy') trait('wet') on('derive', function() grant('box', 'heavy') grant(cell(5, 0), 'wet') end)
        on('try', { thing = 'player' }, function(move) if move.dir.name == 'left' then move:veto() end end)
        on('action', function() print('about to') error('boom') end)";

    fn inspect(inputs: &str) -> (Game, Inspector) {
        let (mut game, mut inspector) =
            (modded("#@$~~%.#", &["sokoban", "ice"], MUD).unwrap(), Inspector::default());
        game.start_tracing();
        assert_eq!(play(&mut game, inputs).is_err(), inputs.ends_with('x'));
        inspector.catch_up(&mut game).unwrap();
        (game, inspector)
    }

    #[test]
    fn the_last_turn_is_told_with_its_origins() {
        for (inputs, title, note) in [
            ("r", "right: move 1", "box (5,0): dirty = true  [m.lua:2]"),
            ("rrz", "right: move 1", "box (5,0): dirty = true  [m.lua:2]"),
            ("rl", "left: no move", "player (2,0) may not go left  [m.lua:4]"),
            ("rx", "action: no move", "print: about to  [m.lua:5]"),
        ] {
            let account = inspect(inputs).1.account.unwrap();
            assert_eq!(account.title, title, "{inputs}");
            assert!(account.beats.concat().iter().any(|told| told.to_string() == note), "{account:#?}");
        }
        assert_eq!(inspect("r!").1.account, None);
    }

    #[test]
    fn stepping_shows_each_beat_and_changes_nothing() {
        let (mut game, mut inspector) = inspect("rrz");
        let before = (summary(&game), game.log());
        let id = game.scene().unwrap().sprites.iter().rfind(|sprite| sprite.pos.x == 5).unwrap().thing;
        for (beats, column) in [(-1, Some(4)), (-1, Some(3)), (-9, Some(2)), (1, Some(3)), (9, None)] {
            inspector.step(&mut game, beats).unwrap();
            let shown = inspector.scene().and_then(|scene| scene.sprites.iter().find(|it| it.thing == id));
            assert_eq!(shown.map(|sprite| sprite.pos.x), column);
            assert_eq!((summary(&game), game.log()), before);
        }
        assert_eq!(inspector.printed, ["m.lua:2: splash"]);
    }

    #[test]
    fn a_cell_is_described_from_the_top_down() {
        let (game, inspector) = inspect("rl");
        let Inspection { contents, variables, .. } = inspector.inspection(&game, Some(Pos::new(5, 0)));
        let lines: Vec<_> =
            contents.iter().map(|it| format!("{}/{}", it.name, it.details.join("/"))).collect();
        assert_eq!(
            lines,
            [
                "cell (5,0)/traits: wet",
                "box/traits: cargo, pushable, solid/granted: heavy/dirty = true",
                "mud/"
            ]
        );
        assert_eq!(variables, ["last = \"mud\""]);
    }
}
