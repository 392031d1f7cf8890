//! The pages of a story, one after the other.

use super::{Phase, Screen, ScreenName, Stroke};
use crate::app::command::Command;
use crate::app::model::Model;
use crate::app::playlist::NamedStory;
use crate::controls::{Action, Keymap};
use crate::language::translated;
use crate::level::manifest::Page;
use crate::render::{Controls, Frame, HitMap, Renderer, StoryView};
use crate::rules::sounds::SoundEvent;
use crate::world::Dir;

pub struct StoryScreen {
    stories: Vec<NamedStory>,
    /// What to do when it has been read and closed.
    then: Command,
    /// Each screenful that has been on show: the index of its page, and where in the text it starts.
    read: Vec<(usize, usize)>,
    /// How many bytes of the text the last frame had no room for.
    left_over: usize,
    /// As they were when it opened, so that the places in `read` stay valid.
    keys: Keymap,
}

impl StoryScreen {
    pub fn new(stories: Vec<NamedStory>, then: Command, keys: Keymap) -> Self {
        Self { stories, then, read: vec![(0, 0)], left_over: 0, keys }
    }

    fn place(&self) -> (usize, usize) {
        self.read.last().copied().unwrap_or_default()
    }

    fn page(&self, index: usize) -> Option<&Page> {
        self.stories.iter().flat_map(|story| &story.pages).nth(index)
    }

    fn text(&self) -> String {
        self.page(self.place().0).map(|page| self.keys.fill_in(&translated(&page.text))).unwrap_or_default()
    }
}

impl Screen for StoryScreen {
    fn name(&self) -> ScreenName {
        ScreenName::Story
    }

    fn action(&mut self, action: Action, _: &Model) -> Command {
        let ((page, _), closed) = (self.place(), Command::Sound(SoundEvent::MessageClosed));
        match action {
            Action::Confirm | Action::Go(Dir::Right) | Action::NextLevel if self.left_over > 0 => {
                self.read.push((page, self.text().len().saturating_sub(self.left_over)))
            }
            Action::Confirm | Action::Go(Dir::Right) | Action::NextLevel if self.page(page + 1).is_some() => {
                self.read.push((page + 1, 0))
            }
            // An arrow that was meant for the level must not end the story.
            Action::Confirm | Action::Menu => {
                return closed
                    .then(Command::MarkHeard(self.stories.clone()))
                    .then(Command::Back)
                    .then(self.then.clone());
            }
            Action::Undo | Action::Go(Dir::Left) | Action::PreviousLevel if self.read.len() > 1 => {
                self.read.truncate(self.read.len() - 1)
            }
            _ => return Command::None,
        }
        self.left_over = 0;
        closed.then(Command::Sound(SoundEvent::Message))
    }

    /// A swipe turns the page, but does not end the story.
    fn pointer(&mut self, phase: Phase, stroke: &Stroke, model: &Model) -> Command {
        match (phase, stroke.direction()) {
            (Phase::Release, _) if !stroke.has_slid_off() => Command::None,
            (Phase::Release, Dir::Left | Dir::Up) => self.action(Action::NextLevel, model),
            (Phase::Release, Dir::Right | Dir::Down) => self.action(Action::PreviousLevel, model),
            _ => Command::None,
        }
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        model: &Model,
    ) -> HitMap {
        let ((page, start), text) = (self.place(), self.text());
        let name = self.page(page).and_then(|page| page.picture.as_ref());
        let picture = model.playlist.library().campaign().picture(name);
        let drawn = renderer.draw_story(
            frame,
            controls,
            &StoryView { text: text.get(start..).unwrap_or(&text), picture },
        );
        self.left_over = drawn.left_over;
        drawn
    }
}
