//! Says what opens a locked level.

use super::Playlist;
use crate::language::t;
use crate::level::manifest::Condition;

impl Playlist {
    /// As in "That level is locked. Solve 2 of: Ice 1–3, 5."
    pub fn lock_notice(&self, index: usize) -> String {
        let mut notice = t!("level-locked");
        for Condition { count, levels } in self.progress.unmet_conditions(index) {
            let names = self.level_names(&levels);
            notice += " ";
            notice += &if count < levels.len() {
                t!("lock-needs-some", count = count, levels = names)
            } else {
                t!("lock-needs-all", levels = names)
            };
        }
        notice
    }

    /// Names levels by pack and number, since the title of a locked one is a secret. The indices are in order.
    fn level_names(&self, indices: &[usize]) -> String {
        let mut names = Vec::new();
        for (title, pack) in self.library.packs() {
            let numbers: Vec<_> = indices
                .iter()
                .filter(|index| pack.contains(index))
                .map(|index| index - pack.start + 1)
                .collect();
            let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, .., last] => format!("{first}–{last}"),
                _ => run[0].to_string(),
            });
            if !numbers.is_empty() {
                names.push(format!("{title} {}", runs.collect::<Vec<_>>().join(", ")));
            }
        }
        names.join("; ")
    }
}
