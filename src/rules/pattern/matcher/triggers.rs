//! Tells from a look at a few cells that no rule can match when one thing steps, so that such a turn can skip the matcher.

use crate::rules::pattern::program::{ON_MAP, PlaneId, Program, Selector, Variant};
use crate::rules::pattern::syntax::Wish;
use crate::world::{Cell, Dir, Tag, TagMask, World};

/// A variant may match if the thing that goes has one of some tags, and the cell at an offset from it one of some others.
#[derive(Debug)]
struct Trigger {
    mover: TagMask,
    offset: isize,
    beside: TagMask,
}

/// It leaves out the variants that need a kind or trait which the world has never had.
#[derive(Debug, Default)]
pub struct Triggers {
    /// How many tags the world had had when this was worked out.
    pub tags_seen: usize,
    /// By the direction of the step.
    by_dir: [Vec<Trigger>; 4],
    /// The variants that need no wish, as bits of the word with an index.
    pub unprompted: Vec<(usize, u64)>,
    /// The tags that those test.
    pub watched: TagMask,
}

impl Triggers {
    pub fn new(program: &Program, world: &World) -> Self {
        let mut triggers = Self { tags_seen: world.tags_seen(), ..Self::default() };
        let is_seen = |&plane: &PlaneId| {
            tags_of(program, plane)
                .iter()
                .any(|&tag| matches!(tag, Tag::FLOOR | Tag::OUTSIDE) || world.has_seen(tag))
        };
        for (index, variant) in program.variants.iter().enumerate() {
            if variant.required.iter().all(is_seen) && !triggers.add_prompted(variant, program, world) {
                match triggers.unprompted.last_mut() {
                    Some((word, bits)) if *word == index / 64 => *bits |= 1 << (index % 64),
                    _ => triggers.unprompted.push((index / 64, 1 << (index % 64))),
                }
                for (plane, _) in variant.watched() {
                    triggers.watched = triggers.watched | mask_of(program, plane);
                }
            }
        }
        triggers
    }

    /// Adds the trigger of a variant that needs a wish. Returns false for any other.
    fn add_prompted(&mut self, variant: &Variant, program: &Program, world: &World) -> bool {
        for segment in variant.brackets.iter().flatten() {
            for test in &segment.present {
                let dir = match program.planes[test.plane as usize].wish {
                    Some(Wish::Go(dir)) => dir,
                    Some(Wish::Action) => return true,
                    _ => continue,
                };
                let others =
                    segment.present.iter().filter(|other| other.plane != ON_MAP && other.plane != test.plane);
                let other = others.max_by_key(|other| other.offset != test.offset).unwrap_or(test);
                let offset = (other.offset as isize - test.offset as isize) * world.grid.stride(variant.dir);
                let (mover, beside) = (mask_of(program, test.plane), mask_of(program, other.plane));
                let known = &mut self.by_dir[dir as usize];
                match known.iter_mut().find(|it| (it.mover, it.offset) == (mover, offset)) {
                    Some(trigger) => trigger.beside = trigger.beside | beside,
                    None => known.push(Trigger { mover, offset, beside }),
                }
                return true;
            }
        }
        false
    }

    /// Whether a variant that needs a wish may match, when the only wish is that of a thing with some tags.
    #[inline]
    pub fn may_match(&self, world: &World, mover: TagMask, cell: Cell, dir: Dir) -> bool {
        self.by_dir[dir as usize].iter().any(|trigger| {
            let other = cell.index().wrapping_add_signed(trigger.offset);
            trigger.mover.overlaps(mover)
                && other < world.grid.size()
                && world.tags_at(Cell(other as u32)).mask().overlaps(trigger.beside)
        })
    }
}

fn tags_of(program: &Program, plane: PlaneId) -> &[Tag] {
    match &program.planes[plane as usize].selector {
        Selector::Kinds(kinds) => kinds,
        Selector::Trait(tag) => std::slice::from_ref(tag),
    }
}

fn mask_of(program: &Program, plane: PlaneId) -> TagMask {
    tags_of(program, plane).iter().fold(TagMask::NONE, |mask, &tag| mask | tag.into())
}
