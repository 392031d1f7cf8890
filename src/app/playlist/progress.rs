//! The player's progress through a game: which levels are solved and open, where a win leads, and what is told.

use std::rc::Rc;
use std::sync::Arc;

use super::keys::LevelKeys;
use crate::app::campaign::{Campaign, stops};
use crate::app::profile::{KeyedLevel, Store};
use crate::level::manifest::{Condition, Manifest, PackSpec, Page, Stop, Story};
use crate::level::{Level, Standing, Standings};

/// In levels that are in no game, every level is open and none is marked as solved.
#[derive(Default)]
pub struct GameProgress {
    manifest: Rc<Manifest>,
    /// For each level, the index of its pack and its id.
    places: Vec<(usize, Option<String>)>,
    solved: Vec<bool>,
    standings: Vec<Standing>,
    /// The levels that the player has begun. They stay open, whatever a new version of the game asks for.
    begun: Vec<usize>,
}

/// A story, with the name that the profile knows it by.
#[derive(Clone, Debug)]
pub struct NamedStory {
    pub name: String,
    pub pages: Story,
}

impl NamedStory {
    /// A changed story is a new one.
    fn new(place: String, pages: &[Page]) -> Self {
        let texts =
            pages.iter().flat_map(|page| [&*page.text, page.picture.as_ref().map_or("", |name| &name.text)]);
        Self { name: texts.fold(place, |name, text| name + "\n" + text), pages: pages.to_vec() }
    }
}

impl GameProgress {
    pub fn new(campaign: &Campaign, levels: &[Rc<Level>], keys: &mut LevelKeys, store: &mut Store) -> Self {
        let manifest = campaign.manifest.clone();
        let places =
            stops(campaign, levels).iter().map(|stop| (stop.pack, stop.id.map(str::to_owned))).collect();
        let solved = (0..levels.len()).map(|index| {
            manifest.is_game() && {
                let open = keys.visit(index, store);
                store.is_solved(&manifest.id, open)
            }
        });
        let mut progress =
            Self { solved: solved.collect(), manifest, places, standings: Vec::new(), begun: Vec::new() };
        progress.update_standings();
        let is_begun = |index: &usize| !progress.is_open(index) && store.has_play(&keys.levels()[*index].key);
        progress.begun = (0..levels.len()).filter(is_begun).collect();
        progress.update_standings();
        progress
    }

    pub fn note_win(&mut self, index: usize, open: &KeyedLevel, store: &mut Store) {
        if self.manifest.is_game() {
            store.mark_solved(&self.manifest.id, open);
            self.solved[index] = true;
            self.update_standings();
        }
    }

    pub fn standing(&self, index: usize) -> Standing {
        self.standings[index]
    }

    pub fn unmet_conditions(&self, index: usize) -> Vec<Condition> {
        self.manifest.unmet_conditions(&self.stops(), &self.solved, index)
    }

    /// The standing of each level that has an id, which mods can read.
    pub fn by_id(&self) -> Option<Arc<Standings>> {
        let named = self
            .places
            .iter()
            .zip(&self.standings)
            .filter_map(|((_, id), &standing)| Some((id.clone()?, standing)));
        self.manifest.is_game().then(|| Arc::new(named.collect()))
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.places.iter().position(|(_, known)| known.as_deref() == Some(id))
    }

    pub fn pack_of(&self, index: usize) -> usize {
        self.places[index].0
    }

    pub fn is_hub(&self, index: usize) -> bool {
        self.places[index].1.as_ref().is_some_and(|id| self.manifest.is_hub(id))
    }

    /// The hub that a level leads back to, if that is another level and open.
    pub fn hub_of(&self, index: usize) -> Option<usize> {
        self.index_of(&self.pack(index).hub.as_ref()?.text).filter(|&hub| hub != index && self.is_open(&hub))
    }

    /// The first of some levels that is not locked.
    pub fn first_open(&self, mut levels: impl Iterator<Item = usize>) -> Option<usize> {
        levels.find(|index| self.is_open(index))
    }

    /// The level that a win leads to. `None` for the ending, which a game with a hub comes to only once.
    pub fn after_win(&self, index: usize, has_ended: bool) -> Option<usize> {
        let (count, finale) =
            (self.places.len(), self.manifest.finale.as_ref().and_then(|id| self.index_of(&id.text)));
        let next = self.first_open(index + 1..count);
        let unsolved =
            (0..count).find(|&other| self.standings[other] == Standing::Open && !self.is_hub(other));
        match self.hub_of(index) {
            _ if finale == Some(index) => None,
            Some(_) if finale.is_none() && unsolved.is_none() && !has_ended => None,
            Some(hub) => next
                .filter(|&next| self.pack(index).is_onward && self.pack_of(next) == self.pack_of(index))
                .or(Some(hub)),
            None if finale.is_none() && index + 1 == count => None,
            None => next.or(unsolved),
        }
    }

    /// What is told before a level: its pack's story, and its own.
    pub fn before(&self, index: usize) -> Vec<NamedStory> {
        let (pack, id) = (self.pack(index), self.places[index].1.as_deref());
        let own = id
            .zip(self.manifest.terms_of(id))
            .map(|(id, terms)| NamedStory::new(format!("before {id}"), &terms.before));
        without_empty([Some(NamedStory::new(format!("before {}", pack.file.text), &pack.terms.before)), own])
    }

    /// What is told after a level that is solved: its own story, and its pack's once that is all solved.
    pub fn after(&self, index: usize) -> Vec<NamedStory> {
        if !self.solved[index] {
            return Vec::new();
        }
        let (pack, id) = (self.pack(index), self.places[index].1.as_deref());
        let own = id
            .zip(self.manifest.terms_of(id))
            .map(|(id, terms)| NamedStory::new(format!("after {id}"), &terms.after));
        let is_done =
            |other| self.pack_of(other) != self.pack_of(index) || self.solved[other] || self.is_hub(other);
        let is_complete = (0..self.places.len()).all(is_done);
        without_empty([
            own,
            is_complete.then(|| NamedStory::new(format!("after {}", pack.file.text), &pack.terms.after)),
        ])
    }

    /// The ending, which may have no pages.
    pub fn ending(&self) -> NamedStory {
        NamedStory { name: "ending".into(), pages: [self.manifest.ending.clone(), self.credits()].concat() }
    }

    pub fn credits(&self) -> Story {
        let text = Some(self.manifest.credits.clone()).filter(|text| !text.is_empty());
        text.map(|text| Page { text, picture: self.manifest.logo.clone() }).into_iter().collect()
    }

    fn pack(&self, index: usize) -> &PackSpec {
        &self.manifest.packs[self.pack_of(index)]
    }

    fn is_open(&self, index: &usize) -> bool {
        self.standings[*index] != Standing::Locked
    }

    fn stops(&self) -> Vec<Stop<'_>> {
        self.places.iter().map(|(pack, id)| Stop { pack: *pack, id: id.as_deref() }).collect()
    }

    fn update_standings(&mut self) {
        self.standings = self.manifest.standings(&self.stops(), &self.solved);
        for &index in self.begun.iter().filter(|&&index| !self.solved[index]) {
            self.standings[index] = Standing::Open;
        }
    }
}

fn without_empty(stories: [Option<NamedStory>; 2]) -> Vec<NamedStory> {
    stories.into_iter().flatten().filter(|story| !story.pages.is_empty()).collect()
}
