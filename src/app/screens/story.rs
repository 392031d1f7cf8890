//! The pages of a story, one after the other.

use super::Transition;
use crate::app::playlist::Tale;
use crate::app::session::{Session, reverse};
use crate::controls::Action;
use crate::language::translated;
use crate::level::manifest::Page;
use crate::render::{Controls, Frame, HitMap, Renderer, StoryView};
use crate::world::Dir;

pub struct StoryScreen {
    tales: Vec<Tale>,
    /// Where it leads. `None` for back to the screen below.
    then: Option<Box<Transition>>,
    /// Each screenful that has been on show: the index of its page, and where in the text it starts.
    read: Vec<(usize, usize)>,
    /// How many bytes of the text the last frame had no room for.
    pub left_over: usize,
}

impl StoryScreen {
    pub fn new(tales: Vec<Tale>, then: Option<Transition>) -> Self {
        Self { tales, then: then.map(Box::new), read: vec![(0, 0)], left_over: 0 }
    }

    /// What is to be told of the level on show and has not been, before it is played.
    pub fn before_level(session: &mut Session) -> Option<Self> {
        let tales = unheard(session.playlist.journey().before(session.playlist.current()), session);
        (!tales.is_empty()).then(|| Self::new(tales, None))
    }

    /// The same after its win, and then the way to the next level or the ending.
    pub fn after_win(session: &mut Session) -> Self {
        let (journey, current) = (session.playlist.journey(), session.playlist.current());
        let (after, ending) = (journey.after(current), journey.ending());
        let next = journey
            .after_win(current, session.profile.has_heard(&session.playlist.manifest().id, &ending.name));
        if session.playlist.manifest().id == reverse::ID {
            return Self::new(Vec::new(), Some(Transition::EarlierLevels));
        }
        let mut tales = unheard(after, session);
        tales.extend(next.is_none().then_some(ending).filter(|_| session.playlist.library().is_game()));
        Self::new(tales, Some(next.map_or(Transition::Open(super::ScreenName::Ending), Transition::TurnTo)))
    }

    pub fn is_empty(&self) -> bool {
        self.page(0).is_none()
    }

    /// Takes note that it has been told, and gives where it leads.
    pub fn finish(&mut self, session: &mut Session) -> Transition {
        self.tales
            .iter()
            .for_each(|tale| session.profile.keep_heard(&session.playlist.manifest().id, &tale.name));
        self.then.take().map_or(Transition::Stay, |then| *then)
    }

    pub fn act(&mut self, action: Action, session: &mut Session) -> Transition {
        let (page, _) = self.place();
        match action {
            Action::Confirm | Action::Go(Dir::Right) | Action::NextLevel if self.left_over > 0 => {
                self.read.push((page, self.text().len().saturating_sub(self.left_over)))
            }
            Action::Confirm | Action::Go(Dir::Right) | Action::NextLevel if self.page(page + 1).is_some() => {
                self.read.push((page + 1, 0))
            }
            // An arrow that was meant for the level must not end the story.
            Action::Confirm | Action::Menu => return Transition::BackThen(Box::new(self.finish(session))),
            Action::Undo | Action::Go(Dir::Left) | Action::PreviousLevel if self.read.len() > 1 => {
                self.read.truncate(self.read.len() - 1)
            }
            _ => return Transition::Stay,
        }
        self.left_over = 0;
        Transition::Stay
    }

    pub fn draw(
        &self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        session: &Session,
    ) -> HitMap {
        let ((page, start), text) = (self.place(), self.text());
        let picture = session
            .playlist
            .library()
            .campaign()
            .picture(self.page(page).and_then(|page| page.picture.as_ref()));
        renderer.draw_story(frame, controls, &StoryView { text: text.get(start..).unwrap_or(&text), picture })
    }

    fn place(&self) -> (usize, usize) {
        self.read.last().copied().unwrap_or_default()
    }

    fn page(&self, index: usize) -> Option<&Page> {
        self.tales.iter().flat_map(|tale| &tale.pages).nth(index)
    }

    fn text(&self) -> String {
        self.page(self.place().0).map(|page| translated(&page.text)).unwrap_or_default()
    }
}

fn unheard(mut tales: Vec<Tale>, session: &mut Session) -> Vec<Tale> {
    tales.retain(|tale| !session.profile.has_heard(&session.playlist.manifest().id, &tale.name));
    tales
}
