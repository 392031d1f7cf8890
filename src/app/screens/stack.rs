//! The level screen, and the screens that are open over it.

use super::level::LevelScreen;
use super::{Held, Screen, ScreenName};
use crate::render::HitMap;

pub struct ScreenStack {
    /// The first is the level screen, and the last is on show.
    screens: Vec<Box<dyn Screen>>,
    /// The key or button that is held down on the top screen.
    pub held: Option<Held>,
    /// The one that was held last, if it has come up.
    pub released: Option<Held>,
    /// The top screen's last frame, which is what a click aims at.
    pub drawn: HitMap,
    /// Goes up whenever another screen comes on top.
    pub generation: u64,
}

impl ScreenStack {
    pub fn new() -> Self {
        Self {
            screens: vec![Box::<LevelScreen>::default()],
            held: None,
            released: None,
            drawn: HitMap::default(),
            generation: 0,
        }
    }

    pub fn top(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1]
    }

    pub fn top_mut(&mut self) -> &mut dyn Screen {
        let last = self.screens.len() - 1;
        &mut *self.screens[last]
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn Screen>> {
        self.screens.iter_mut()
    }

    pub fn contains(&self, name: ScreenName) -> bool {
        self.screens.iter().any(|screen| screen.name() == name)
    }

    /// Opens a screen in place of any other of its name. The title screen closes all others.
    pub fn push(&mut self, screen: Box<dyn Screen>) {
        if screen.name() == ScreenName::Title {
            self.screens.truncate(1);
        }
        self.screens.retain(|open| open.name() != screen.name());
        self.screens.push(screen);
        self.forget_input();
    }

    pub fn pop(&mut self) {
        self.screens.truncate((self.screens.len() - 1).max(1));
        self.forget_input();
    }

    /// Closes every screen over the level, and says whether there was any.
    pub fn close_all(&mut self) -> bool {
        let has_others = self.screens.len() > 1;
        if has_others {
            self.screens.truncate(1);
            self.forget_input();
        }
        has_others
    }

    /// Nothing that was held or drawn carries over to another screen.
    fn forget_input(&mut self) {
        (self.held, self.drawn) = (None, HitMap::default());
        self.generation += 1;
    }

    /// The topmost screen of a type.
    #[cfg(test)]
    pub fn find<T: Screen>(&self) -> Option<&T> {
        self.screens.iter().rev().find_map(|screen| (&**screen as &dyn std::any::Any).downcast_ref())
    }
}
