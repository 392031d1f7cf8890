//! The health board: all levels as pictures, the broken ones first. One of them can be opened to compare its wins.

mod card;
mod comparison;

use std::collections::BTreeMap;
use std::time::Instant;

use super::{Screen, ScreenName, leave_list};
use crate::app::command::{Command, EditCommand, PlayCommand};
use crate::app::model::Model;
use crate::app::model::health::{HealthReport, KnownWin};
use crate::app::workspace::{LevelEdit, LevelId, UndoOrRedo};
use crate::controls::{Action, Editing, Press};
use crate::game::{Criterion, Scene, improvement};
use crate::language::t;
use crate::problem::Problem;
use crate::render::{
    Controls, Frame, HealthBody, HealthCard, HealthView, HitMap, List, Point, Renderer, Severity,
};
use crate::world::Dir;
use comparison::Comparison;

#[derive(Default)]
pub struct HealthBoard {
    list: List,
    /// The levels in the order of the last frame.
    order: Vec<LevelId>,
    /// Of the levels in view, by identity and revision. `None` for one that does not load.
    thumbnails: BTreeMap<(LevelId, usize), Option<Scene>>,
    /// A level in view that has no thumbnail yet.
    missing: Option<LevelId>,
    /// The level that has been opened.
    opened: Option<(LevelId, Comparison)>,
    /// An edit has been asked for from here, so any notice is about that.
    has_edited: bool,
}

impl HealthBoard {
    /// The level that keys act on, with its index.
    fn chosen<'a>(&self, model: &'a Model) -> Option<(usize, &'a HealthReport)> {
        let id = self.opened.as_ref().map(|(id, _)| id).or(self.order.get(self.list.focus()))?;
        let index = model.playlist.index_of(*id)?;
        Some((index, model.health.reports().get(index)?))
    }

    /// Puts the broken levels first, and returns the indices in that order. The focus stays on its level, unless
    /// it is at the top.
    fn sort(&mut self, reports: &[HealthReport]) -> Vec<usize> {
        let mut indices: Vec<_> = (0..reports.len()).collect();
        indices.sort_by_cached_key(|&index| card::severity(&reports[index]) != Severity::Broken);
        let focused = self.order.get(self.list.focus()).copied().filter(|_| self.list.focus() > 0);
        self.order = indices.iter().map(|&index| reports[index].id).collect();
        self.list.hover(self.order.iter().position(|&id| Some(id) == focused).unwrap_or(0));
        indices
    }

    fn move_focus(&mut self, action: Action) {
        let (columns, page) = (self.list.columns() as isize, self.list.page_length() as isize);
        let step = match action {
            Action::Go(Dir::Left) => -1,
            Action::Go(Dir::Right) => 1,
            Action::Go(Dir::Up) => -columns,
            Action::Go(Dir::Down) => columns,
            Action::PreviousLevel => -page,
            Action::NextLevel => page,
            _ => return,
        };
        self.list.set_focus(self.list.focus().saturating_add_signed(step).min(self.order.len() - 1));
    }
}

impl Screen for HealthBoard {
    fn name(&self) -> ScreenName {
        ScreenName::Health
    }

    fn fixed_action(&self, press: &Press) -> Option<Action> {
        let keep = Editing::in_editor(press).filter(|&it| it == Action::Editing(Editing::KeepSolution));
        keep.or(Editing::in_browser(press)).or(press.menu_action())
    }

    fn action(&mut self, action: Action, model: &Model) -> Command {
        let Some((index, report)) = self.chosen(model) else {
            self.opened = None;
            return leave_list(action);
        };
        self.has_edited = matches!(action, Action::Editing(_) | Action::Edit);
        match action {
            Action::Confirm => {
                self.opened = Some((report.id, Comparison::default()));
                if !model.playlist.is_locked(index) {
                    return Command::TurnTo(index).then(PlayCommand::MarkHelped);
                }
            }
            Action::Menu if self.opened.is_some() => self.opened = None,
            Action::Edit => return Command::EnterEditor(index),
            Action::Editing(Editing::KeepSolution) => return keep(index, report, model).unwrap_or_default(),
            Action::Editing(Editing::UndoLevels) => return EditCommand::Reverse(UndoOrRedo::Undo).into(),
            Action::Editing(Editing::RedoLevels) => return EditCommand::Reverse(UndoOrRedo::Redo).into(),
            Action::Menu | Action::Paste => return leave_list(action),
            _ if self.opened.is_none() => self.move_focus(action),
            _ => {}
        }
        Command::Redraw
    }

    fn list(&mut self, _: Option<Point>) -> Option<&mut List> {
        self.opened.is_none().then_some(&mut self.list)
    }

    fn stays_open_after_reload(&self) -> bool {
        true
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        model: &Model,
    ) -> HitMap {
        let (playlist, reports) = (&model.playlist, model.health.reports());
        let indices = self.sort(reports);
        self.opened.take_if(|(id, _)| playlist.index_of(*id).is_none());
        let chosen = self.chosen(model);
        if let (Some((_, comparison)), Some((_, report))) = (&mut self.opened, chosen) {
            comparison.update(report, model);
        }
        let key = |place: usize| (reports[indices[place]].id, reports[indices[place]].revision);
        let card_of = |index: usize| {
            let title = playlist.library().words(playlist.levels()[index].title());
            card::card(&reports[index], format!("{}  {title}", index + 1))
        };
        let card = |place: usize| HealthCard {
            scene: self.thumbnails.get(&key(place)).and_then(Option::as_ref),
            ..card_of(indices[place])
        };
        let mut commands = Vec::new();
        let body = match (&self.opened, chosen) {
            (Some((_, comparison)), Some((index, report))) => {
                commands.extend(keepable(index, report, model).map(|_| (Editing::KeepSolution, true)));
                HealthBody::Level(card_of(index), comparison.panes(model.now))
            }
            _ => HealthBody::Board { count: reports.len(), card: &card },
        };
        if model.offers(Action::Edit) && chosen.is_some_and(|(index, _)| model.is_editable(index)) {
            commands.push((Editing::UndoLevels, false));
        }
        let problem = chosen.and_then(|(_, report)| report.problem.as_ref()).or(playlist.problem());
        let notice = playlist.play.notice().filter(|_| self.has_edited).map(String::from);
        let summary = t!(
            "health-summary",
            broken = reports.iter().filter(|report| card::severity(report) == Severity::Broken).count(),
            checked = reports.iter().filter(|report| report.is_done()).count(),
            count = reports.len()
        );
        let view = HealthView { summary, body, commands, notice: problem.map(Problem::headline).or(notice) };
        let drawn = renderer.draw_health(frame, controls, &view, &mut self.list);
        let visible: Vec<_> = self.list.visible().filter(|&place| place < indices.len()).map(key).collect();
        self.thumbnails.retain(|key, _| visible.contains(key));
        self.missing = visible.iter().find(|key| !self.thumbnails.contains_key(key)).map(|&(id, _)| id);
        drawn
    }

    fn deadline(&self, _: &Model, now: Instant) -> Option<Instant> {
        self.missing.map(|_| now)
    }

    /// Makes one thumbnail, so that keys get through between two.
    fn tick(&mut self, model: &Model) -> Command {
        let Some(index) = self.missing.take().and_then(|id| model.playlist.index_of(id)) else {
            return Command::None;
        };
        let report = &model.health.reports()[index];
        self.thumbnails.insert((report.id, report.revision), model.playlist.thumbnail(index).ok());
        Command::Redraw
    }

    fn next_frame(&self, model: &Model) -> Option<Instant> {
        self.opened.as_ref()?.1.next_frame(model.now)
    }
}

/// The win that would become the level's solution and par, if its file can take one.
fn keepable<'a>(index: usize, report: &'a HealthReport, model: &Model) -> Option<KnownWin<'a>> {
    let has_place = model.is_editable(index) && report.level.puzzle.embedded_mod.is_none();
    report.new_best().filter(|_| has_place && model.offers(Action::Edit))
}

fn keep(index: usize, report: &HealthReport, model: &Model) -> Option<Command> {
    let (win, mods) = (keepable(index, report, model)?, model.playlist.library().mod_files());
    let criterion = if win.is_fewest { Criterion::ProvenMoves } else { Criterion::Moves };
    let update = improvement(0, &report.level, &mods, (win.text, win.moves), criterion)?;
    Some(EditCommand::Level(report.id, LevelEdit::Store(update)).into())
}
