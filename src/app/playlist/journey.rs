//! The player's way through a game: which levels are solved and open, where a win leads, and what is told.

use std::rc::Rc;
use std::sync::Arc;

use crate::app::campaign::{Campaign, stops};
use crate::app::profile::Profile;
use crate::level::manifest::{Manifest, PackSpec, Page, Stop, Story};
use crate::level::{Level, Standing, Standings};

/// In levels that are in no game, every level is open and nothing is kept.
#[derive(Default)]
pub struct Journey {
    manifest: Rc<Manifest>,
    /// These three have an entry for each level: the index of its pack with its id, and how it stands.
    places: Vec<(usize, Option<String>)>,
    solved: Vec<bool>,
    standings: Vec<Standing>,
    /// The levels that the player has begun. They stay open, whatever a new version of the game asks for.
    begun: Vec<usize>,
}

/// A story, with the name that the profile knows it by.
#[derive(Clone, Debug)]
pub struct Tale {
    pub name: String,
    pub pages: Story,
}

impl Tale {
    /// A changed story is a new one.
    fn new(place: String, pages: &[Page]) -> Self {
        let texts =
            pages.iter().flat_map(|page| [&*page.text, page.picture.as_ref().map_or("", |name| &name.text)]);
        Self { name: texts.fold(place, |name, text| name + "\n" + text), pages: pages.to_vec() }
    }
}

impl Journey {
    pub fn new(campaign: &Campaign, levels: &[Rc<Level>], profile: &mut Profile) -> Self {
        let manifest = campaign.manifest.clone();
        let places =
            stops(campaign, levels).iter().map(|stop| (stop.pack, stop.id.map(str::to_owned))).collect();
        let solved = (0..levels.len())
            .map(|index| manifest.is_game() && profile.has_solved(&manifest.id, index, &levels[index]));
        let mut journey =
            Self { solved: solved.collect(), manifest, places, standings: Vec::new(), begun: Vec::new() };
        journey.rank();
        journey.begun = profile.begun((0..levels.len()).filter(|index| !journey.is_open(index)));
        journey.rank();
        journey
    }

    pub fn note_win(&mut self, index: usize, level: &Level, profile: &mut Profile) {
        if self.manifest.is_game() {
            profile.keep_solved(&self.manifest.id, index, level);
            self.solved[index] = true;
            self.rank();
        }
    }

    pub fn standing(&self, index: usize) -> Standing {
        self.standings[index]
    }

    /// What mods are told.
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
    pub fn before(&self, index: usize) -> Vec<Tale> {
        let (pack, id) = (self.pack(index), self.places[index].1.as_deref());
        let own = id
            .zip(self.manifest.terms_of(id))
            .map(|(id, terms)| Tale::new(format!("before {id}"), &terms.before));
        told([Some(Tale::new(format!("before {}", pack.file.text), &pack.terms.before)), own])
    }

    /// What is told after a level that is solved: its own story, and its pack's once that is all solved.
    pub fn after(&self, index: usize) -> Vec<Tale> {
        let (pack, id) = (self.pack(index), self.places[index].1.as_deref().filter(|_| self.solved[index]));
        let own = id
            .zip(self.manifest.terms_of(id))
            .map(|(id, terms)| Tale::new(format!("after {id}"), &terms.after));
        let is_done =
            |other| self.pack_of(other) != self.pack_of(index) || self.solved[other] || self.is_hub(other);
        let is_complete = self.solved[index] && (0..self.places.len()).all(is_done);
        told([own, is_complete.then(|| Tale::new(format!("after {}", pack.file.text), &pack.terms.after))])
    }

    /// The ending, which may have no pages.
    pub fn ending(&self) -> Tale {
        Tale { name: "ending".into(), pages: [self.manifest.ending.clone(), self.credits()].concat() }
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

    fn rank(&mut self) {
        let stops: Vec<_> =
            self.places.iter().map(|(pack, id)| Stop { pack: *pack, id: id.as_deref() }).collect();
        self.standings = self.manifest.standings(&stops, &self.solved);
        for &index in self.begun.iter().filter(|&&index| !self.solved[index]) {
            self.standings[index] = Standing::Open;
        }
    }
}

fn told(tales: [Option<Tale>; 2]) -> Vec<Tale> {
    tales.into_iter().flatten().filter(|tale| !tale.pages.is_empty()).collect()
}
