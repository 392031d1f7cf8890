//! The editor. A stroke changes the draft at once, and becomes an edit of the workspace when it ends.

mod brush;
mod clip;
mod commands;
mod draft;
mod form;
mod palette;
mod review;
mod selection;
mod sheets;
mod tools;
mod typing;
mod view;

use std::time::{Duration, Instant};

use super::Transition;
use super::viewpoint::Viewpoint;
use crate::app::session::{Revision, Session};
use crate::app::workspace::Direction;
use crate::controls::{Action, Editing, Marking, Sheet, Tool};
use crate::game::Aim;
use crate::language::t;
use crate::render::{Point, middle_of};
use crate::world::Dir;
use draft::Draft;
use form::{Effect, Entry, Form};
use review::Review;
use sheets::Sheets;
use tools::Tools;

pub struct Editor {
    draft: Draft,
    /// That of the session, when the draft was taken from it.
    version: u64,
    tools: Tools,
    sheets: Sheets,
    form: Form,
    review: Review,
    pub viewpoint: Viewpoint,
}

impl Editor {
    pub fn new(session: &mut Session) -> Self {
        session.playlist.is_being_edited = true;
        session.playlist.play.clear_notice();
        // Someone else's level is not given away unasked.
        let review = Review::new(session.is_editable(session.playlist.current()));
        let (draft, mut tools) = (Draft::new(session), Tools::default());
        tools.palette.follow(&draft);
        let (sheets, form, viewpoint) = Default::default();
        Self { draft, version: session.version, tools, sheets, form, review, viewpoint }
    }

    pub fn act(&mut self, action: Action, session: &mut Session) -> Transition {
        self.follow(session);
        session.playlist.play.clear_notice();
        let transition = self.fill_in(action, session).map(|action| self.obey(action, session));
        let transition = transition.unwrap_or(Transition::Stay);
        match self.commit() {
            Transition::Revise(revision, _) => Transition::Revise(revision, Box::new(transition)),
            _ => transition,
        }
    }

    /// Begins a stroke at a pixel, and says whether that is on the board.
    pub fn press(&mut self, at: Point, erases: bool, session: &mut Session) -> bool {
        self.follow(session);
        let drawn = &self.viewpoint.drawn;
        let Some(at) = drawn.cell_at(at).and(drawn.grid).map(|grid| grid.place_at(at)) else { return false };
        session.playlist.play.clear_notice();
        self.form.finish_typing(&self.entries(session), &mut self.draft);
        self.tools.press(at, erases, &mut self.draft);
        true
    }

    /// Takes that stroke on, and says whether the picture changes.
    pub fn drag(&mut self, at: Point) -> bool {
        self.viewpoint.drawn.grid.is_some_and(|grid| self.tools.drag(grid.place_at(at), &mut self.draft))
    }

    pub fn release(&mut self, session: &Session) -> Transition {
        self.end_stroke(session);
        self.commit()
    }

    pub fn cancel_stroke(&mut self) {
        self.tools.cancel(&mut self.draft);
    }

    /// Catches up with the file and with the work in the background. It says whether the picture changes.
    pub fn work(&mut self, session: &mut Session) -> bool {
        let has_news = self.follow(session) | self.review.work(session) | self.sheets.poll();
        session.playlist.play.hinted |= self.review.trail(Marking::Solution).is_some();
        has_news
    }

    /// Before a frame.
    pub fn update(&mut self, now: Instant) {
        self.draft.refresh();
        if self.viewpoint.is_adjusted() && !self.tools.is_stroking() {
            self.viewpoint.follow(Some(self.tools.cursor), now, Duration::ZERO);
        }
    }

    pub fn is_stroking(&self) -> bool {
        self.tools.is_stroking()
    }

    /// Commits the stroke that is being made and the text that is being typed.
    pub fn commit_all(&mut self, session: &Session) -> Transition {
        self.end_stroke(session);
        self.commit_typing(session)
    }

    /// Commits the text that is being typed, as far as it has got. Its field stays open.
    pub fn commit_typing(&mut self, session: &Session) -> Transition {
        self.follow(session);
        let typing = self.form.typing.clone();
        self.form.finish_typing(&self.entries(session), &mut self.draft);
        self.form.typing = typing;
        self.commit()
    }

    /// Takes up the latest version of the level on show, unless that would cut into a stroke.
    fn follow(&mut self, session: &Session) -> bool {
        if self.version == session.version || self.tools.is_stroking() {
            return false;
        }
        if self.draft.id != session.playlist.current_id() {
            self.form.typing = None;
        }
        (self.draft, self.version) = (Draft::new(session), session.version);
        self.tools.keep_within(self.draft.drawing.bounds());
        self.tools.palette.follow(&self.draft);
        true
    }

    fn commit(&mut self) -> Transition {
        if self.tools.is_stroking() {
            return Transition::Stay;
        }
        let revision = self.draft.commit();
        self.tools.keep_within(self.draft.drawing.bounds());
        revision.map_or(Transition::Stay, Transition::revise)
    }

    fn entries(&self, session: &Session) -> Vec<Entry> {
        self.sheets.entries(&self.draft, &self.tools, &self.review, session)
    }

    /// Lets the form have an action, and gives what is then left to do.
    fn fill_in(&mut self, action: Action, session: &mut Session) -> Option<Action> {
        if self.form.type_key(action, &mut *session.clipboard) {
            return None;
        }
        let (entries, draft) = (self.entries(session), &mut self.draft);
        let (has_typed, focus) = (self.form.finish_typing(&entries, draft), self.form.focus);
        // The arrows belong to the board while the facts are on show.
        let has_keys = self.sheets.open != Sheet::Facts && !self.tools.is_stroking();
        match action {
            Action::Editing(Editing::Apply) if has_typed => {}
            Action::Editing(Editing::Adjust(row, way)) => return self.form.adjust(&entries, row, way, draft),
            Action::Editing(Editing::TurnPage(way)) => self.form.turn_page(&entries, way),
            _ if !has_keys => return Some(action),
            Action::Editing(Editing::Apply) => return self.form.adjust(&entries, focus, 0, draft),
            // Whoever types beside a text means the text, and not the board.
            Action::Editing(
                Editing::Type(_) | Editing::Backspace | Editing::Delete | Editing::SelectAll | Editing::Paste,
            ) if matches!(entries.get(focus).map(|entry| &entry.effect), Some(Effect::Write(_))) => {
                self.form.adjust(&entries, focus, 0, draft);
                self.form.type_key(action, &mut *session.clipboard);
            }
            Action::Go(dir @ (Dir::Left | Dir::Right)) => {
                return self.form.adjust(&entries, focus, dir.delta().0 as isize, draft);
            }
            Action::Go(dir) => self.form.step(&entries, dir == Dir::Down),
            Action::PreviousLevel => self.form.turn_page(&entries, -1),
            Action::NextLevel => self.form.turn_page(&entries, 1),
            Action::Menu => self.open(Sheet::Facts, session),
            _ => return Some(action),
        }
        None
    }

    fn open(&mut self, sheet: Sheet, session: &Session) {
        self.sheets.open(sheet, &self.draft, &self.tools, session);
        self.form = Form {
            focus: self.entries(session).iter().position(|entry| entry.row.is_usable()).unwrap_or(0),
            ..Form::default()
        };
    }

    fn end_stroke(&mut self, session: &Session) {
        if self.tools.release() == Some(Tool::Cell) {
            self.open(Sheet::Cell, session);
        }
    }

    fn obey(&mut self, action: Action, session: &mut Session) -> Transition {
        let (draft, tools, current) = (&mut self.draft, &mut self.tools, session.playlist.current());
        match action {
            Action::Go(dir) => tools.go(dir, draft),
            Action::Editing(Editing::Apply) if tools.is_stroking() => self.end_stroke(session),
            _ if tools.is_stroking() => _ = tools.cancel(draft),
            Action::Menu if tools.selection.take().is_some() => {}
            Action::Menu | Action::Edit => return Transition::Resume,
            Action::Undo => return Transition::revise(Revision::Reverse(Direction::Undo)),
            Action::Redo => return Transition::revise(Revision::Reverse(Direction::Redo)),
            Action::PreviousLevel => return Transition::TurnTo(current.saturating_sub(1)),
            Action::NextLevel => return Transition::TurnTo(current + 1),
            Action::Zoom(steps) => self.viewpoint.zoom(steps, None, Some(self.tools.cursor)),
            Action::Overview | Action::Editing(Editing::Edge(Dir::Left)) => {
                self.viewpoint = Viewpoint::default()
            }
            Action::Ask(request) => session.advisor.ask(request, (session.clock)()),
            Action::Editing(Editing::KeepSolution) => return keep_solution(session),
            Action::Editing(Editing::SaveCopy)
                if session.unsaved().is_some() || !session.is_editable(current) =>
            {
                return Transition::revise(Revision::Copy(draft.id));
            }
            Action::Editing(Editing::SaveCopy) => session.set_notice(t!("editor-saved")),
            Action::Editing(Editing::Discard) => return Transition::revise(Revision::Discard),
            Action::Editing(Editing::Apply) => {
                tools.press(middle_of(tools.cursor), false, draft);
                // These go on with the arrows, until the next Enter.
                if !matches!(tools.tool, Tool::Line | Tool::Rectangle | Tool::Select) {
                    self.end_stroke(session);
                }
            }
            Action::Editing(Editing::Open(sheet)) => {
                self.open(if self.sheets.open == sheet { Sheet::Facts } else { sheet }, session)
            }
            Action::Editing(Editing::Toggle(marking)) => self.review.toggle(marking),
            Action::Editing(Editing::Suggest) => self.sheets.suggestions.toggle(draft, tools, &*session.jobs),
            Action::Editing(Editing::Wish(wish, way)) => self.sheets.suggestions.wish(wish, way),
            Action::Editing(editing) => {
                if let Err(refusal) = commands::obey(editing, draft, tools, &mut *session.clipboard) {
                    session.set_notice(refusal);
                }
            }
            _ => {}
        }
        Transition::Stay
    }
}

/// Stores the author's win, or else the solver's.
fn keep_solution(session: &mut Session) -> Transition {
    let best = session.advisor.best().filter(|_| session.playlist.problem().is_none());
    let own = session.game().filter(|game| game.is_won()).map(|game| (game.notation(), game.moves()));
    let Some((solution, moves)) = own.or(best.map(|(line, _)| (line.text.clone(), line.moves))) else {
        session.set_notice(t!("nothing-to-replay"));
        return Transition::Stay;
    };
    let aim = if best.is_some_and(|(line, is_fewest)| is_fewest && line.moves == moves) {
        Aim::ProvenMoves
    } else {
        Aim::Moves
    };
    Transition::revise(Revision::KeepSolution { solution, moves, aim })
}
