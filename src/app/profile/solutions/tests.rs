use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::{export_text, import};
use crate::app::ports::MemoryStorage;
use crate::app::ports::storage::{Access, Failure, Storage, StorageNotice, Wait, Work};
use crate::app::profile::Store;
use crate::files::MemoryFiles;
use crate::level::Pack;

/// Storage that counts its transactions, and whose writes can be locked.
#[derive(Clone, Debug, Default)]
struct Watched {
    storage: MemoryStorage,
    transactions: Rc<Cell<usize>>,
    is_locked: Rc<Cell<bool>>,
}

impl Storage for Watched {
    fn transact(&mut self, access: Access, wait: Wait, work: &mut Work) -> Result<(), Failure> {
        self.transactions.set(self.transactions.get() + 1);
        if access == Access::Write && self.is_locked.get() {
            return Err(Failure::Busy);
        }
        self.storage.transact(access, wait, work)
    }

    fn is_open(&self) -> bool {
        true
    }

    fn take_notice(&mut self) -> Option<StorageNotice> {
        None
    }
}

fn store() -> (Store, Watched) {
    let storage = Watched::default();
    (Store::new(Box::new(storage.clone()), Arc::new(MemoryFiles::default())), storage)
}

/// Imports a text with `/` for its line ends, and gives the counts of better, no better and faulty records.
fn take(store: &mut Store, name: &str, text: &str) -> [usize; 3] {
    let pack = Pack::parse(name.as_ref(), text.replace('/', "\n").as_bytes()).unwrap();
    let imported = import(store, &[pack]).unwrap().remove(0);
    [imported.better, imported.no_better, imported.faults.len()]
}

/// The solutions of each exported board.
fn exported(store: &mut Store) -> Vec<String> {
    let pack = Pack::parse("a.sok".as_ref(), export_text(store).unwrap().text.as_bytes()).unwrap();
    pack.levels.iter().map(|level| level.records.iter().map(|record| &*record.moves).collect()).collect()
}

#[test]
fn a_won_board_is_exported_after_it_has_left_its_file() {
    let (mut store, _) = store();
    for text in ["#@$-.#/Solution/RR", "#@-$-.#/Solution/rRR", "#@$-.#", "#@$.#/Solution/R"] {
        take(&mut store, "a.sok", text);
    }
    let mut solutions = exported(&mut store);
    solutions.sort();
    assert_eq!(solutions, ["R", "RR", "rRR"]);
}

#[test]
fn mirrored_boards_and_those_with_spare_boxes_or_no_walls_are_all_exported() {
    let (mut store, _) = store();
    let boards = ["#@$.#/Solution/R", "#.$@#", "#$@$.#/Solution/R", "#.$@$#/Solution/L", "@$-./Solution/RR"];
    assert_eq!(take(&mut store, "a.sok", &boards.join("//")), [4, 0, 0]);
    assert_eq!(exported(&mut store), ["R", "L", "R", "L", "RR"]);
}

#[test]
fn a_record_counts_as_taken_if_only_a_twin_gains_by_it() {
    let (mut store, _) = store();
    let solved = "#@-$.#/Solution/rlrR//Solution/rR//Solution/r";
    assert_eq!(take(&mut store, "a.sok", solved), [2, 0, 1]);
    assert_eq!(take(&mut store, "a.sok", solved), [0, 2, 1]);
    take(&mut store, "b.sok", "#.$-@#");
    assert_eq!(take(&mut store, "a.sok", solved), [1, 1, 1]);
    assert_eq!(exported(&mut store), ["rR", "lL"]);
}

#[test]
fn a_solution_under_other_rules_is_a_fault() {
    let level = "rules = ['sokoban', 'ice']/map = '@$~.'/solution = 'R'";
    assert_eq!(take(&mut store().0, "a.toml", level), [0, 0, 1]);
}

#[test]
fn more_records_take_no_more_transactions() {
    let transactions = |count: usize| {
        let (mut store, storage) = store();
        let text: String =
            (0..count).map(|extra| format!("#@$.#{}/Solution/R//", "#".repeat(extra))).collect();
        assert_eq!(take(&mut store, "a.sok", &text), [count, 0, 0]);
        storage.transactions.get()
    };
    assert_eq!(transactions(40), transactions(2));
}

#[test]
fn an_import_that_cannot_be_stored_fails() {
    let (mut store, storage) = store();
    storage.is_locked.set(true);
    let pack = Pack::parse("a.sok".as_ref(), b"#@$.#\nSolution\nR").unwrap();
    assert!(import(&mut store, &[pack]).unwrap_err().message().contains("locked"));
    storage.is_locked.set(false);
}
