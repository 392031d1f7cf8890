//! Compiled rules: what each variant tests, and what it changes.

use std::ops::Range;
use std::sync::Arc;

use super::syntax::{Commands, Wish};
use crate::world::{Dir, Tag};

/// The number of a plane: a set of cells that the matcher keeps as one bit a cell.
pub type PlaneId = u32;

/// The plane of the cells that a pattern can lie on.
pub const ON_MAP: PlaneId = 0;

/// Which cells are in a plane: those with such a thing, and with this wish if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlaneKey {
    pub selector: Selector,
    pub wish: Option<Wish>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selector {
    /// Things of one of these kinds, which are sorted.
    Kinds(Arc<[Tag]>),
    /// Things, or cells, that have a trait just now.
    Trait(Tag),
}

/// All the pattern rules of a level.
#[derive(Debug, Default)]
pub struct Program {
    pub(super) planes: Vec<PlaneKey>,
    pub(super) rules: Vec<Rule>,
    /// Those of ordinary rules, and then those of late rules.
    pub(super) variants: Vec<Variant>,
    pub(super) groups: Vec<Group>,
    pub(super) first_late: usize,
    /// By tag: the collision layer of a kind that has one.
    pub(super) layers: Vec<Option<u16>>,
    /// Whether a rule may put a solid thing down, so that all solid things matter.
    pub(super) places_solids: bool,
}

/// When a rule runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Ordinary,
    Late,
}

impl Program {
    /// Whether there are no rules.
    pub fn is_empty(&self) -> bool {
        self.variants.is_empty()
    }

    pub fn has_stage(&self, stage: Stage) -> bool {
        !self.variants_of(stage).is_empty()
    }

    pub fn layer(&self, kind: Tag) -> Option<u16> {
        *self.layers.get(kind.index())?
    }

    /// Whether any rule looks for a thing with a wish.
    pub fn reads(&self, wish: Wish) -> bool {
        self.planes.iter().any(|plane| plane.wish == Some(wish))
    }

    /// Whether an ordinary rule can match while nothing has a wish.
    pub fn acts_unprompted(&self) -> bool {
        let is_still =
            |&plane: &PlaneId| self.planes[plane as usize].wish.is_none_or(|it| it == Wish::Stationary);
        self.variants[..self.first_late].iter().any(|variant| variant.required.iter().all(is_still))
    }

    /// The commands of each rule.
    pub fn commands(&self) -> impl Iterator<Item = &Commands> {
        self.rules.iter().map(|rule| &rule.commands)
    }

    pub(super) fn variants_of(&self, stage: Stage) -> Range<usize> {
        match stage {
            Stage::Ordinary => 0..self.first_late,
            Stage::Late => self.first_late..self.variants.len(),
        }
    }
}

/// What the variants of one written rule share.
#[derive(Debug, Default)]
pub struct Rule {
    pub commands: Commands,
    pub has_commands: bool,
    pub is_rigid: bool,
    pub has_condition: bool,
    pub has_action: bool,
}

/// Variants that run together until none of them changes anything.
#[derive(Debug)]
pub struct Group {
    pub variants: Range<usize>,
    /// The variants of the loop that it is in.
    pub enclosing_loop: Option<Range<usize>>,
    /// Only one match of all its variants is applied, chosen at random.
    pub is_random: bool,
}

#[derive(Debug)]
pub struct Variant {
    /// The index of its rule, counting every line given to the compiler.
    pub rule: usize,
    pub group: usize,
    pub dir: Dir,
    /// The planes that must not be empty for it to match. Those that change every turn come last.
    pub required: Vec<PlaneId>,
    /// By bracket: the runs of cells between its ellipses.
    pub brackets: Vec<Vec<Segment>>,
    pub edits: Vec<Edit>,
    /// The kinds that the edits put down, remove or steer.
    pub changes: Vec<Tag>,
    /// The things on the left side, as they are written. Only for a variant that needs to know them.
    pub bindings: Vec<(Spot, PlaneId)>,
    /// Whether it may put a solid thing where there is one already.
    pub needs_room: bool,
    /// The planes that it sets (true) or clears (false) in a match that outlasts it. Once it has been applied everywhere, it has
    /// no effect until one of those, or of its tests, changes. `None` if it must always be tried again.
    pub results: Option<Vec<(PlaneId, bool)>>,
}

impl Variant {
    /// The planes whose gain (true) or loss (false) of a cell may give it something to do.
    pub fn watched(&self) -> impl Iterator<Item = (PlaneId, bool)> {
        let tested = self.brackets.iter().flatten().flat_map(|segment| {
            let present = segment.present.iter().map(|test| (test.plane, true));
            present.chain(segment.absent.iter().map(|test| (test.plane, false)))
        });
        tested.chain(self.results.iter().flatten().map(|&(plane, is_set)| (plane, !is_set)))
    }
}

/// Cells side by side.
#[derive(Debug, Default)]
pub struct Segment {
    pub length: u32,
    /// Every cell has a test in here.
    pub present: Vec<Test>,
    pub absent: Vec<Test>,
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// The cell's distance from the segment's first.
    pub offset: u32,
    pub plane: PlaneId,
}

/// One cell of a variant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub bracket: usize,
    pub segment: usize,
    pub offset: u32,
}

/// What a variant does to one cell.
#[derive(Debug)]
pub struct Edit {
    pub spot: Spot,
    /// Removals come first.
    pub operations: Vec<Operation>,
    /// The kinds that the right side has here, which no removal takes.
    pub spared: Vec<Tag>,
}

#[derive(Debug)]
pub enum Operation {
    /// Removes whatever is on a collision layer, and its wish.
    ClearLayer(u16),
    /// Removes one thing of a plane. Unless the rule named its wish, a solid thing that replaces it takes that over.
    Take {
        plane: PlaneId,
        leaves_wish: bool,
    },
    /// Removes all things of a plane. On a collision layer, the wish stays for whatever comes there.
    Erase(PlaneId),
    Put(Source, WishChange),
    /// Changes the wish of whatever is on a collision layer.
    SteerLayer(u16, WishChange),
    /// Changes the wish of one thing of a plane.
    Steer(PlaneId, WishChange),
}

/// The kind of thing that is put in a cell.
#[derive(Debug)]
pub enum Source {
    Kind(Tag),
    /// The kind of the thing that one of the variant's bindings matched.
    Like(usize),
    Random(Vec<Tag>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WishChange {
    Keep,
    /// The left side names a wish and the right side does not.
    Drop,
    Set(Wish),
    RandomDir,
}
