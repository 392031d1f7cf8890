//! What rules can tell of a thing: things that they cannot tell apart share a profile.

use rustc_hash::FxHashMap;

use crate::rules::pattern::program::{PlaneId, Program, Selector};
use crate::rules::pattern::syntax::Wish;
use crate::world::{Fields, Height, Tag, Tags, Thing, Vocabulary};

pub type ProfileId = u32;

/// The profile of no thing, which is in no plane.
pub const VACANT: ProfileId = 0;

#[derive(Debug, Default)]
pub struct Profile {
    /// `None` for a cell's own traits.
    pub kind: Option<Tag>,
    pub layer: Option<u16>,
    /// The height of a solid thing that is on no collision layer.
    pub solid_at: Option<Height>,
    /// The planes that it is in whatever its wish.
    pub planes: Vec<PlaneId>,
    /// By wish: the planes that it is in with that wish only.
    pub wish_planes: [Vec<PlaneId>; Wish::COUNT],
    /// Whether it can make a difference to any rule.
    pub matters: bool,
    /// One bit for each plane of both lists.
    selected_by: Vec<u64>,
    tags: Tags,
    height: Height,
}

impl Profile {
    /// Whether such a thing is in a plane, if it has the wish that the plane asks for.
    #[inline]
    pub fn fits(&self, plane: PlaneId) -> bool {
        self.selected_by.get(plane as usize / 64).is_some_and(|word| word >> (plane % 64) & 1 == 1)
    }
}

/// The profiles that have been met so far.
#[derive(Debug)]
pub struct Profiles {
    all: Vec<Profile>,
    known: FxHashMap<(Option<Tag>, Tags, Option<i32>), ProfileId>,
    /// By kind: the profile that one of its things had last, and that of a new thing.
    latest: Vec<ProfileId>,
    fresh: Vec<ProfileId>,
    latest_ground: ProfileId,
}

impl Default for Profiles {
    fn default() -> Self {
        let (known, latest, fresh) = Default::default();
        Self { all: vec![Profile::default()], known, latest, fresh, latest_ground: VACANT }
    }
}

impl std::ops::Index<ProfileId> for Profiles {
    type Output = Profile;

    #[inline]
    fn index(&self, id: ProfileId) -> &Profile {
        &self.all[id as usize]
    }
}

impl Profiles {
    #[inline]
    pub fn of_thing(&mut self, thing: &Thing, program: &Program, vocabulary: &Vocabulary) -> ProfileId {
        let (latest, height) = (*slot(&mut self.latest, thing.kind), vocabulary.height_of(&thing.fields));
        if latest != VACANT && self[latest].tags == thing.tags && self[latest].height == height {
            return latest;
        }
        let id = self.find(Some(thing.kind), thing.tags.clone(), height, program);
        *slot(&mut self.latest, thing.kind) = id;
        id
    }

    /// The profile of a cell's own traits.
    #[inline]
    pub fn of_ground(&mut self, tags: &Tags, program: &Program) -> ProfileId {
        if self[self.latest_ground].tags != *tags {
            self.latest_ground = self.find(None, tags.clone(), Height(None), program);
        }
        self.latest_ground
    }

    /// The profile of a new thing of a kind, once it has been learnt.
    #[inline]
    pub fn of_kind(&self, kind: Tag) -> Option<ProfileId> {
        self.fresh.get(kind.index()).copied().filter(|&id| id != VACANT)
    }

    pub fn learn_kind(
        &mut self,
        kind: Tag,
        fields: &Fields,
        program: &Program,
        vocabulary: &Vocabulary,
    ) -> ProfileId {
        let id =
            self.find(Some(kind), vocabulary.tags_of(kind, fields), vocabulary.height_of(fields), program);
        *slot(&mut self.fresh, kind) = id;
        id
    }

    fn find(&mut self, kind: Option<Tag>, tags: Tags, height: Height, program: &Program) -> ProfileId {
        *self.known.entry((kind, tags.clone(), height.0)).or_insert_with(|| {
            self.all.push(describe(kind, tags, height, program));
            self.all.len() as ProfileId - 1
        })
    }
}

#[inline]
fn slot(by_kind: &mut Vec<ProfileId>, kind: Tag) -> &mut ProfileId {
    if by_kind.len() <= kind.index() {
        by_kind.resize(kind.index() + 1, VACANT);
    }
    &mut by_kind[kind.index()]
}

fn describe(kind: Option<Tag>, tags: Tags, height: Height, program: &Program) -> Profile {
    let layer = kind.and_then(|kind| program.layer(kind));
    let solid_at = Some(height).filter(|_| layer.is_none() && tags.has(Tag::SOLID));
    let matters = layer.is_some() || solid_at.is_some() && program.places_solids;
    let selected_by = vec![0; program.planes.len().div_ceil(64)];
    let mut profile =
        Profile { kind, layer, solid_at, matters, selected_by, tags, height, ..Profile::default() };
    for (key, plane) in program.planes.iter().zip(0..) {
        let is_selected = match &key.selector {
            Selector::Kinds(kinds) => kind.is_some_and(|kind| kinds.binary_search(&kind).is_ok()),
            Selector::Trait(tag) => profile.tags.has(*tag),
        };
        if is_selected {
            profile.matters = true;
            profile.selected_by[plane as usize / 64] |= 1 << (plane % 64);
            match key.wish {
                Some(wish) => profile.wish_planes[wish.index()].push(plane),
                None => profile.planes.push(plane),
            }
        }
    }
    profile
}
