//! The editor. A stroke changes the draft at once, and becomes an edit of the workspace when it ends.

mod brush;
mod clip;
mod commands;
mod draft;
mod form;
mod palette;
mod review;
mod scrubber;
mod selection;
mod sheets;
mod tools;
mod view;
mod walkthrough;

use std::time::Duration;

use super::viewpoint::Viewpoint;
use super::{Phase, Presser, Screen, ScreenName, Stroke, typing};
use crate::app::command::{Command, EditCommand, PlayCommand};
use crate::app::model::Model;
use crate::app::workspace::UndoOrRedo;
use crate::controls::{Action, Editing, Press, Sheet, Tool};
use crate::game::Criterion;
use crate::language::t;
use crate::render::{Controls, Frame, HitMap, List, Point, Renderer, TextField, middle_of};
use crate::world::{Dir, Pos};
use draft::Draft;
use form::{Effect, Entry, Form};
use review::Review;
use sheets::Sheets;
use tools::Tools;

pub struct Editor {
    draft: Draft,
    /// The playlist's count of loads when the draft was taken from it.
    load_count: u64,
    tools: Tools,
    sheets: Sheets,
    form: Form,
    review: Review,
    viewpoint: Viewpoint,
    /// The press that is under way draws. Any other pans.
    is_drawing: bool,
}

impl Screen for Editor {
    fn name(&self) -> ScreenName {
        ScreenName::Editor
    }

    fn fixed_action(&self, press: &Press) -> Option<Action> {
        Editing::in_editor(press)
    }

    fn key(&mut self, press: &Press, model: &Model) -> Option<Command> {
        use Editing::{Delete, Paste, SelectAll, Type};
        self.refresh(model);
        // Typing opens the field that has the focus.
        let is_typing = !press.text.is_empty()
            || matches!(
                Editing::in_editor(press),
                Some(Action::Editing(Type(_) | Delete | SelectAll | Paste))
            );
        let focus = self.form.list.focus();
        if is_typing && self.form.field.is_none() && self.form_has_keys() {
            let entries = self.entries(model);
            if let Effect::Write(_) = entries.get(focus)?.effect {
                self.form.adjust(&entries, focus, 0, &mut self.draft);
            }
        }
        let command = typing::handle_key(self.form.field.as_mut()?, press, model)?;
        self.form.list.set_focus(focus);
        Some(Command::ClearNotice.then(command))
    }

    fn list(&mut self, _: Option<Point>) -> Option<&mut List> {
        Some(&mut self.form.list)
    }

    fn text_field(&mut self) -> Option<&mut TextField> {
        self.form.field.as_mut()
    }

    fn action(&mut self, action: Action, model: &Model) -> Command {
        self.refresh(model);
        let command = self.act_on_form(action, model);
        Command::ClearNotice.then(self.commit()).then(command)
    }

    fn pointer(&mut self, phase: Phase, stroke: &Stroke, model: &Model) -> Command {
        let grid = self.viewpoint.drawn.grid;
        match phase {
            Phase::Press => {
                self.refresh(model);
                let is_on_board =
                    stroke.target.is_none() && self.viewpoint.drawn.cell_at(stroke.at).is_some();
                // A press on a later board of the solution only brings back the one that is edited.
                self.is_drawing = is_on_board && stroke.by != Presser::OtherButton && !self.review.rewind();
                if let Some(grid) = grid
                    && self.is_drawing
                {
                    self.form.finish_typing(&self.entries(model), &mut self.draft);
                    self.tools.press(
                        grid.place_at(stroke.at),
                        stroke.by == Presser::RightButton,
                        &mut self.draft,
                    );
                    self.tools.drag(grid.place_at(stroke.at), &mut self.draft);
                    return Command::ClearNotice;
                }
            }
            Phase::Cancel if self.is_drawing => {
                self.is_drawing = false;
                self.tools.cancel(&mut self.draft);
            }
            Phase::Move if self.is_drawing => {
                let has_changed =
                    grid.is_some_and(|grid| self.tools.drag(grid.place_at(stroke.at), &mut self.draft));
                return Command::redraw_if(has_changed);
            }
            Phase::Move => self.viewpoint.pan(stroke.previous, stroke.at),
            Phase::Release if self.is_drawing => return self.end_input(model),
            _ => return Command::None,
        }
        Command::Redraw
    }

    fn scroll(&mut self, notches: i32, pointer: Option<Point>, _: &Model) -> Command {
        if pointer.is_some_and(|at| self.form.list.contains(at)) {
            self.form.list.scroll(notches);
        } else {
            self.viewpoint.zoom(notches.saturating_neg(), pointer, None);
        }
        Command::Redraw
    }

    fn viewpoint(&mut self) -> Option<&mut Viewpoint> {
        Some(&mut self.viewpoint)
    }

    fn hovered_cell(&self, at: Point, _: &Model) -> Option<Pos> {
        self.viewpoint.drawn.cell_at(at)
    }

    fn end_input(&mut self, model: &Model) -> Command {
        self.is_drawing = false;
        self.end_stroke(model);
        self.commit()
    }

    /// The field stays open.
    fn commit_draft(&mut self, model: &Model) -> Command {
        self.form.write_field(&self.entries(model), &mut self.draft);
        self.commit()
    }

    /// Takes up the latest version of the level on show, unless that would cut into a stroke.
    fn refresh(&mut self, model: &Model) {
        if self.load_count == model.playlist.load_count || self.tools.has_open_stroke() {
            return;
        }
        if self.draft.id != model.playlist.current_id() {
            self.form.field = None;
        }
        (self.draft, self.load_count) =
            (Draft::new(model, self.draft.sketcher.clone()), model.playlist.load_count);
        self.tools.keep_within(self.draft.drawing.bounds());
        self.tools.palette.follow(&self.draft);
    }

    fn stays_open_after_reload(&self) -> bool {
        true
    }

    fn postpones_reload(&self) -> bool {
        self.tools.has_open_stroke()
    }

    fn tick(&mut self, model: &Model) -> Command {
        let shows_claims = self.sheets.open == Sheet::Intent;
        let has_answers = self.review.work(shows_claims, model) | self.sheets.poll();
        let shows_solution =
            self.review.shown_solution().is_some() || shows_claims && self.review.intended().is_some();
        if shows_solution && !model.play().hinted {
            return PlayCommand::MarkHelped.into();
        }
        Command::redraw_if(has_answers)
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        model: &Model,
    ) -> HitMap {
        self.draft.refresh();
        if self.viewpoint.is_adjusted() && !self.tools.has_open_stroke() {
            self.viewpoint.follow(Some(self.tools.cursor), model.now, Duration::ZERO);
        }
        self.viewpoint.drawn = self.render(renderer, frame, controls, model);
        self.viewpoint.drawn.clone()
    }
}

impl Editor {
    pub fn new(model: &Model) -> Self {
        // Someone else's level is not given away unasked.
        let review = Review::new(model.is_editable(model.playlist.current()));
        let (draft, mut tools) = (Draft::new(model, Default::default()), Tools::default());
        tools.palette.follow(&draft);
        let (sheets, form, viewpoint, is_drawing) = Default::default();
        Self {
            draft,
            load_count: model.playlist.load_count,
            tools,
            sheets,
            form,
            review,
            viewpoint,
            is_drawing,
        }
    }

    /// The edit that the draft holds, unless a stroke is under way.
    fn commit(&mut self) -> Command {
        if self.tools.has_open_stroke() {
            return Command::None;
        }
        let edit = self.draft.commit();
        self.tools.keep_within(self.draft.drawing.bounds());
        edit
    }

    fn entries(&self, model: &Model) -> Vec<Entry> {
        self.sheets.entries(&self.draft, &self.tools, &self.review, model)
    }

    /// Whether the arrows and typing go to the form. They go to the board while the facts are shown.
    fn form_has_keys(&self) -> bool {
        self.sheets.open != Sheet::Facts && !self.tools.has_open_stroke()
    }

    /// Gives an action to the form. What the form leaves, or asks for, goes on to the board.
    fn act_on_form(&mut self, action: Action, model: &Model) -> Command {
        // Escape drops what has been typed.
        if action == Action::Menu && self.form.field.take().is_some() {
            return Command::Redraw;
        }
        let (entries, has_keys, draft) = (self.entries(model), self.form_has_keys(), &mut self.draft);
        let (has_typed, focus) = (self.form.finish_typing(&entries, draft), self.form.list.focus());
        let mut remaining = None;
        match action {
            Action::Editing(Editing::Apply) if has_typed => {}
            Action::Editing(Editing::Adjust(row, way)) => {
                remaining = self.form.adjust(&entries, row, way, draft)
            }
            _ if !has_keys => remaining = Some(action),
            Action::Editing(Editing::Apply) => remaining = self.form.adjust(&entries, focus, 0, draft),
            Action::Go(dir @ (Dir::Left | Dir::Right)) => {
                remaining = self.form.adjust(&entries, focus, dir.delta().0 as isize, draft);
            }
            Action::Go(dir) => self.form.step(&entries, dir == Dir::Down),
            Action::PreviousLevel => self.form.list.turn_page(-1),
            Action::NextLevel => self.form.list.turn_page(1),
            Action::Menu => self.open(Sheet::Facts, model),
            _ => remaining = Some(action),
        }
        remaining.map_or(Command::Redraw, |action| self.act_on_board(action, model))
    }

    fn open(&mut self, sheet: Sheet, model: &Model) {
        self.sheets.open(sheet, &self.draft, &self.tools, model);
        self.form = Form::default();
        let first = self.entries(model).iter().position(|entry| entry.row.is_usable());
        self.form.list.set_focus(first.unwrap_or(0));
    }

    fn end_stroke(&mut self, model: &Model) {
        if self.tools.release() == Some(Tool::Cell) {
            self.open(Sheet::Cell, model);
        }
    }

    fn act_on_board(&mut self, action: Action, model: &Model) -> Command {
        let (draft, tools, current) = (&mut self.draft, &mut self.tools, model.playlist.current());
        match action {
            Action::Go(dir) => tools.go(dir, draft),
            Action::Editing(Editing::Apply) if tools.has_open_stroke() => self.end_stroke(model),
            _ if tools.has_open_stroke() => _ = tools.cancel(draft),
            Action::Editing(Editing::Seek(seek)) => {
                if let Some(solution) = &mut self.review.solution {
                    solution.seek(seek);
                }
            }
            Action::Menu if self.review.rewind() => {}
            Action::Menu if tools.selection.take().is_some() => {}
            Action::Menu | Action::Edit => return Command::Resume,
            Action::Undo => return Command::Edit(EditCommand::Reverse(UndoOrRedo::Undo)),
            Action::Redo => return Command::Edit(EditCommand::Reverse(UndoOrRedo::Redo)),
            Action::PreviousLevel => return Command::TurnTo(current.saturating_sub(1)),
            Action::NextLevel => return Command::TurnTo(current + 1),
            Action::Zoom(steps) => self.viewpoint.zoom(steps, None, Some(self.tools.cursor)),
            Action::Overview => self.viewpoint = Viewpoint::default(),
            Action::Ask(request) => return PlayCommand::Ask(request).into(),
            Action::Editing(Editing::KeepSolution) => return keep_solution(model),
            Action::Editing(Editing::SaveCopy)
                if model.unsaved().is_some() || !model.is_editable(current) =>
            {
                return Command::Edit(EditCommand::Copy(draft.id));
            }
            Action::Editing(Editing::SaveCopy) => return Command::Notice(t!("editor-saved")),
            Action::Editing(Editing::Discard) => return Command::Edit(EditCommand::Discard),
            Action::Editing(Editing::Apply) => {
                self.review.rewind();
                tools.press(middle_of(tools.cursor), false, draft);
                // These go on with the arrows, until the next Enter.
                if !matches!(tools.tool, Tool::Line | Tool::Rectangle | Tool::Select) {
                    self.end_stroke(model);
                }
            }
            Action::Editing(Editing::Open(sheet)) => {
                self.open(if self.sheets.open == sheet { Sheet::Facts } else { sheet }, model)
            }
            Action::Editing(Editing::Toggle(marking)) => self.review.toggle(marking),
            Action::Editing(Editing::Suggest) => {
                self.sheets.suggestions.toggle(draft, tools, &*model.platform.jobs)
            }
            Action::Editing(Editing::AdjustRange(end, way)) => self.sheets.suggestions.adjust_range(end, way),
            Action::Editing(editing) => return commands::apply(editing, draft, tools, model),
            _ => {}
        }
        Command::Redraw
    }
}

/// Stores the author's win, or else the solver's.
fn keep_solution(model: &Model) -> Command {
    let best = model.advisor.best().filter(|_| model.playlist.problem().is_none());
    let own = model.game().filter(|game| game.is_won()).map(|game| (game.notation(), game.moves()));
    let Some((solution, moves)) = own.or(best.map(|(line, _)| (line.text.clone(), line.moves))) else {
        return Command::Notice(t!("nothing-to-replay"));
    };
    let criterion = if best.is_some_and(|(line, is_fewest)| is_fewest && line.moves == moves) {
        Criterion::ProvenMoves
    } else {
        Criterion::Moves
    };
    Command::Edit(EditCommand::KeepSolution { solution, moves, criterion })
}
