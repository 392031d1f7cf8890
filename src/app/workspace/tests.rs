//! The workspace beside another editor, on files that can fail.

use std::collections::BTreeSet;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::app::ports::testing::QueuedJobs;
use crate::files::{Entry, MemoryFiles};

#[derive(Debug, Default)]
struct UnreliableFiles {
    files: MemoryFiles,
    /// Only backups can be written.
    is_failing: AtomicBool,
    has_writer: AtomicBool,
}

impl Files for UnreliableFiles {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        self.files.entry(path)
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.files.read(path, most)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.files.list(folder)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.real_path(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.is_failing.load(Relaxed) && !path.starts_with("/user") {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.files.write(path, bytes)
    }

    fn is_being_written(&self, _: &Path) -> bool {
        self.has_writer.load(Relaxed)
    }

    fn user_folder(&self) -> Option<PathBuf> {
        self.files.user_folder()
    }
}

/// One file, open in a workspace.
struct Fixture {
    disk: Arc<UnreliableFiles>,
    path: PathBuf,
    workspace: Workspace,
    jobs: QueuedJobs,
    now: Instant,
    has_dropped_edits: bool,
}

impl Fixture {
    fn new(path: &str, text: &str) -> Self {
        let disk = Arc::new(UnreliableFiles { files: MemoryFiles::of([(path, text)]), ..Default::default() });
        let workspace = Workspace::open(disk.clone(), &[path.into()], None);
        let (jobs, now) = (QueuedJobs::default(), Instant::now());
        Self { disk, path: path.into(), workspace, jobs, now, has_dropped_edits: false }
    }

    fn text(&self) -> String {
        String::from_utf8(self.disk.read(&self.path, u64::MAX).unwrap_or_default()).unwrap()
    }

    fn save_outside(&self, text: &str) {
        self.disk.files.write(&self.path, text.as_bytes()).unwrap();
    }

    fn refresh(&mut self) {
        self.workspace.refresh(std::slice::from_ref(&self.path));
    }

    /// Starts the write that is due, or takes in its outcome.
    fn tick(&mut self) {
        self.now += Duration::from_secs(3);
        let report = self.workspace.save(&self.jobs, self.now);
        self.has_dropped_edits |= report.has_dropped_edits;
        if report.is_outdated {
            self.refresh();
        }
    }

    fn settle(&mut self) {
        self.refresh();
        for _ in 0..4 {
            self.tick();
            self.jobs.work();
        }
    }

    fn levels(&self) -> Vec<OpenLevel> {
        self.workspace.levels().collect()
    }

    fn change(&mut self, index: usize, change: impl FnOnce(&mut Level)) {
        let OpenLevel { id, level } = self.levels().remove(index);
        let mut level = Level::clone(&level);
        change(&mut level);
        self.workspace.edit(id, LevelEdit::Change(Box::new(level))).unwrap();
    }

    fn paint(&mut self, index: usize, (x, y): (usize, usize)) {
        self.change(index, |level| level.puzzle.rows[y].glyphs.replace_range(x..=x, "#"));
    }

    /// Closes the workspace, and gives the file and then each backup.
    fn close(self) -> Vec<(PathBuf, Vec<u8>)> {
        drop(self.workspace);
        let paths =
            [self.path].into_iter().chain(self.disk.list("/user/backups".as_ref()).unwrap_or_default());
        paths.map(|path| (path.clone(), self.disk.read(&path, u64::MAX).unwrap_or_default())).collect()
    }
}

/// Levels of one row, each written `title:row`.
fn pack(levels: &str) -> String {
    let level = |level: &str| {
        let (title, row) = level.split_once(':').unwrap();
        format!("[[level]]\ntitle = '{title}'\nmap = '{row}'\n")
    };
    levels.split(' ').map(level).collect::<Vec<_>>().join("\n")
}

#[test]
fn undo_after_an_outside_save_keeps_what_that_save_brought() {
    const START: &str = "A:@---$. B:.$---@";
    let paint: fn(&mut Fixture) = |it| it.paint(0, (1, 0));
    let paint_twice: fn(&mut Fixture) = |it| {
        it.paint(0, (1, 0));
        it.settle();
        it.paint(0, (2, 0));
    };
    let delete: fn(&mut Fixture) = |it| _ = it.workspace.edit(it.levels()[0].id, LevelEdit::Delete).unwrap();
    let copy: fn(&mut Fixture) = |it| _ = it.workspace.edit(it.levels()[0].id, LevelEdit::Duplicate).unwrap();
    let swap: fn(&mut Fixture) = |it| _ = it.workspace.edit(it.levels()[0].id, LevelEdit::Move(1)).unwrap();
    // The edit, the outside save, whether that drops the edit, and the file after one undo.
    for (edit, saved, is_dropped, undone) in [
        (paint, "B:.$---@ A:@#--$.", false, "B:.$---@ A:@---$."),
        (paint, "C:@$. Z:@#--$. B:.$---@", false, "C:@$. Z:@---$. B:.$---@"),
        (paint, "A:@#-*$. B:.$---@", false, "A:@--*$. B:.$---@"),
        (paint, "A:@*--$. B:.$---@", false, "A:@*--$. B:.$---@"),
        (paint, "B:.$---@", false, "B:.$---@"),
        (paint, "A:@---$. Z:.$---@", true, "A:@#--$. Z:.$---@"),
        (paint, "B:.$---@ A:@--*$.", true, "B:.$---@ A:@#-*$."),
        (paint_twice, "Z:@---$. B:.$---@", true, "Z:@##-$. B:.$---@"),
        (paint_twice, "Z:@#--$. B:.$---@", true, "Z:@##-$. B:.$---@"),
        (delete, "Z:.$---@ C:@$.", false, "A:@---$. Z:.$---@ C:@$."),
        (delete, "A:@---$. Z:.$---@", true, "Z:.$---@"),
        (copy, "A:@---$. A:@---$. Z:.$---@", false, "A:@---$. Z:.$---@"),
        (copy, "A:@---$. Z:.$---@", true, "A:@---$. A:@---$. Z:.$---@"),
        (swap, "C:@$. B:.$---@ Z:@---$.", false, "C:@$. Z:@---$. B:.$---@"),
        (swap, "A:@---$. Z:.$---@", true, "Z:.$---@ A:@---$."),
    ] {
        let mut fixture = Fixture::new("a.toml", &pack(START));
        edit(&mut fixture);
        fixture.settle();
        fixture.save_outside(&pack(saved));
        fixture.settle();
        assert_eq!((fixture.text(), fixture.has_dropped_edits), (pack(saved), is_dropped), "{saved}");
        assert_eq!(fixture.workspace.reverse(UndoOrRedo::Undo).is_err(), undone == saved, "{saved}");
        fixture.settle();
        assert_eq!(fixture.text(), pack(undone), "{saved}");
    }
}

#[test]
fn a_stroke_reads_only_its_own_level_and_errors_keep_their_lines() {
    let sokoban = "; A\n\n#####\n#@$.#\n#   #\n#####\n\n; B\n\n#####\n#.$@#\n#####\n";
    let toml =
        "[[level]]\nmap = '''\n#####\n#@$.#\n#   #\n'''\n\n[[level]]\nmap = '@$.'\n[legend]\nx = 'box'\n";
    for (path, text) in [("a.sok", sokoban), ("a.toml", toml)] {
        let mut fixture = Fixture::new(path, text);
        let other = fixture.levels().remove(1);
        fixture.paint(0, (1, 2));
        fixture.change(0, |level| level.puzzle.rows.insert(2, level.puzzle.rows[2].clone()));
        assert!(Rc::ptr_eq(&fixture.levels()[1].level, &other.level), "{path}");
        let line = fixture.workspace.update_line_numbers(other.id).unwrap().origin.line;
        assert_eq!(line, other.level.origin.line + 1, "{path}");
        fixture.settle();
        assert_eq!(fixture.text(), text.replace("#   #\n", "##  #\n##  #\n"));
    }
}

#[test]
fn what_the_format_cannot_hold_is_undone_step_by_step_and_backed_up_as_toml() {
    let text = "######\n#@ $.#\n#    #\n######\n";
    let mut fixture = Fixture::new("a.sok", text);
    fixture.change(0, |level| level.puzzle.rules[0].name = "pull".into());
    fixture.paint(0, (1, 2));
    fixture.paint(0, (2, 2));
    fixture.workspace.reverse(UndoOrRedo::Undo).unwrap();
    let files = fixture.close();
    assert_eq!(files[0].1, text.as_bytes());
    let (path, bytes) = files.iter().find(|(path, _)| path.extension().unwrap() == "toml").unwrap();
    let puzzle = Pack::parse(path, bytes).unwrap().levels.remove(0).puzzle;
    assert_eq!((&*puzzle.rules[0].name, &*puzzle.rows[2].glyphs), ("pull", "##   #"));
}

#[test]
fn undo_goes_to_the_file_of_the_latest_edit_even_after_other_levels_were_open() {
    let text = pack("A:@---$.");
    let (disk, paths) =
        (Arc::new(MemoryFiles::of([("a.toml", &*text), ("b.toml", &*text)])), ["a.toml", "b.toml"]);
    let open = |paths: &[&str]| {
        Workspace::open(disk.clone(), &Vec::from_iter(paths.iter().map(PathBuf::from)), None)
    };
    let mut first = open(&paths);
    let ids: Vec<_> = first.levels().map(|open| open.id).collect();
    for &id in ids.iter().rev() {
        first.edit(id, LevelEdit::Duplicate).unwrap();
    }
    let (mut between, mut second) = (open(&[]), open(&paths));
    between.take_over(&mut first);
    assert_eq!(between.reverse(UndoOrRedo::Undo), Ok(None));
    second.take_over(&mut between);
    assert_eq!(
        [(); 3].map(|()| second.reverse(UndoOrRedo::Undo).unwrap()),
        [Some(ids[0]), Some(ids[1]), None]
    );
}

#[test]
fn a_file_is_editable_only_if_its_other_bytes_would_be_written_back_unchanged() {
    // Shift JIS has two codes for the sign "≒", and always writes the first.
    for (title, is_editable) in [(b"\x81\xe0", true), (b"\x87\x90", false)] {
        let files = Arc::new(MemoryFiles::of([("a.sok", [title.as_slice(), b"\n#@$.#\n"].concat())]));
        let workspace = Workspace::open(files, &["a.sok".into()], Some(encoding_rs::SHIFT_JIS));
        assert_eq!(workspace.levels().next().unwrap().level.title(), "≒");
        assert_eq!(workspace.documents()[0].is_editable(), is_editable);
    }
}

/// Each level of the property test is told by the glyph that fills its first rows.
const LEVEL_GLYPHS: [char; 4] = ['$', '.', '*', '#'];
const SIDE: usize = 8;

#[derive(Clone, Copy, Debug)]
enum Style {
    Whole,
    /// The file stays open until the next `FinishSave`.
    InTwoParts,
    /// The file is missing until then.
    DeleteAndCreate,
}

#[derive(Clone, Debug)]
enum Event {
    Stroke(usize),
    Reverse(UndoOrRedo),
    Move(usize, isize),
    /// The text editor reads the file, so that its buffer is no longer stale.
    ReadBuffer,
    /// The text editor marks a cell of a level, rotates the levels, and saves.
    OutsideSave(usize, usize, Style),
    FinishSave,
    SetFailing(bool),
    Tick,
    RunJobs,
    Refresh,
}

fn event() -> impl Strategy<Value = Event> {
    let style =
        prop_oneof![3 => Just(Style::Whole), 1 => Just(Style::InTwoParts), 1 => Just(Style::DeleteAndCreate)];
    prop_oneof![
        6 => (0..4_usize).prop_map(Event::Stroke),
        3 => prop_oneof![2 => Just(UndoOrRedo::Undo), 1 => Just(UndoOrRedo::Redo)].prop_map(Event::Reverse),
        1 => (0..4_usize, -1..=1_isize).prop_map(|(index, steps)| Event::Move(index, steps)),
        2 => Just(Event::ReadBuffer),
        3 => (0..4_usize, 0..3_usize, style).prop_map(|(index, turns, style)| Event::OutsideSave(index, turns, style)),
        2 => Just(Event::FinishSave),
        1 => prop::bool::weighted(0.3).prop_map(Event::SetFailing),
        6 => Just(Event::Tick),
        6 => Just(Event::RunJobs),
        3 => Just(Event::Refresh),
    ]
}

/// A mark: the glyph of its level, and the number of its cell. No two events use one cell.
type Mark = (char, usize);

fn cell(number: usize) -> (usize, usize) {
    (1 + number % SIDE, 1 + SIDE + number / SIDE)
}

fn marks<'a>(levels: impl IntoIterator<Item = &'a Level>, glyph: u8) -> BTreeSet<Mark> {
    let mut marks = BTreeSet::new();
    for level in levels {
        let at = |(x, y): (usize, usize)| level.puzzle.rows[y].glyphs.as_bytes()[x];
        marks.extend(
            (0..SIDE * SIDE).filter(|&number| at(cell(number)) == glyph).map(|it| (at((1, 1)) as char, it)),
        );
    }
    marks
}

/// The text editor's own view of the file: a title and rows for each level.
fn write_buffer(buffer: &[(String, Vec<String>)], is_toml: bool) -> String {
    let level = |(title, rows): &(String, Vec<String>)| match (is_toml, rows.join("\n")) {
        (true, map) => format!("[[level]]\ntitle = '{title}'\nmap = '''\n{map}\n'''\n"),
        (false, map) if title.is_empty() => format!("{map}\n"),
        (false, map) => format!("{map}\nTitle: {title}\n"),
    };
    buffer.iter().map(level).collect::<Vec<_>>().join("\n")
}

proptest! {
    #![proptest_config(crate::game::testing::seeded(96))]

    #[test]
    fn each_edit_ends_in_its_own_level_or_in_a_backup(
        is_toml: bool,
        has_titles: bool,
        events in prop::collection::vec(event(), 0..SIDE * SIDE),
    ) {
        let level = |glyph: char| {
            let row = |glyph: char| format!("#{}#", glyph.to_string().repeat(SIDE));
            let rows = [vec![row('#')], vec![row(glyph); SIDE], vec![row('-'); SIDE], vec![row('#')]].concat();
            (if has_titles { format!("Room {}", glyph as u8) } else { String::new() }, rows)
        };
        let mut buffer = Vec::from(LEVEL_GLYPHS.map(level));
        let mut fixture = Fixture::new(if is_toml { "a.toml" } else { "a.sok" }, &write_buffer(&buffer, is_toml));
        let shown = |fixture: &Fixture, glyph| marks(fixture.levels().iter().map(|open| &*open.level), glyph);
        let (mut strokes, mut undone, mut theirs) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let mut unfinished: Option<String> = None;
        for (number, event) in events.into_iter().enumerate().chain([(0, Event::FinishSave)]) {
            let (x, y) = cell(number);
            match event {
                Event::Stroke(index) => {
                    strokes.insert((fixture.levels()[index].level.puzzle.rows[1].glyphs.as_bytes()[1] as char, number));
                    fixture.paint(index, (x, y));
                }
                Event::Reverse(direction) => {
                    let (ours_before, theirs_before) = (shown(&fixture, b'#'), shown(&fixture, b'$'));
                    fixture.workspace.reverse(direction).unwrap();
                    let ours = shown(&fixture, b'#');
                    prop_assert_eq!(shown(&fixture, b'$'), theirs_before);
                    prop_assert!(direction == UndoOrRedo::Redo || ours_before.difference(&ours).count() <= 1);
                    undone.extend(ours_before.difference(&ours));
                    undone.retain(|mark| !ours.contains(mark));
                }
                Event::Move(index, steps) => {
                    fixture.workspace.edit(fixture.levels()[index].id, LevelEdit::Move(steps)).unwrap();
                }
                Event::ReadBuffer if unfinished.is_none() => {
                    let read = |level: Level| (level.description.title, level.puzzle.rows.into_iter().map(|row| row.glyphs).collect());
                    buffer = Pack::parse(&fixture.path, fixture.text().as_bytes()).unwrap().levels.into_iter().map(read).collect();
                }
                Event::OutsideSave(index, turns, style) if unfinished.is_none() => {
                    buffer[index].1[y].replace_range(x..=x, "$");
                    theirs.insert((buffer[index].1[1].as_bytes()[1] as char, number));
                    buffer.rotate_left(turns);
                    let text = write_buffer(&buffer, is_toml);
                    match style {
                        Style::Whole => fixture.save_outside(&text),
                        Style::InTwoParts => {
                            fixture.save_outside(&write_buffer(&buffer[..2], is_toml));
                            fixture.disk.has_writer.store(true, Relaxed);
                            unfinished = Some(text);
                        }
                        Style::DeleteAndCreate => {
                            fixture.disk.files.remove(fixture.path.to_str().unwrap());
                            unfinished = Some(text);
                        }
                    }
                }
                Event::FinishSave => {
                    if let Some(text) = unfinished.take() {
                        fixture.save_outside(&text);
                        fixture.disk.has_writer.store(false, Relaxed);
                    }
                }
                Event::SetFailing(is_failing) => fixture.disk.is_failing.store(is_failing, Relaxed),
                Event::Tick => fixture.tick(),
                Event::RunJobs => _ = fixture.jobs.work(),
                // Until the first edit, it is the platform that waits for a save to end.
                Event::Refresh if unfinished.is_none() || fixture.workspace.open[0].is_edited() => fixture.refresh(),
                Event::ReadBuffer | Event::OutsideSave(..) | Event::Refresh => {}
            }
            prop_assert!(shown(&fixture, b'#').is_subset(&strokes), "a stroke is in another level");
        }
        let packs: Vec<_> = fixture.close().iter().map(|(path, bytes)| Pack::parse(path, bytes).unwrap()).collect();
        let kept = marks(packs.iter().flat_map(|pack| &pack.levels), b'#');
        prop_assert!(kept.is_subset(&strokes), "a stroke is in another level");
        prop_assert_eq!(Vec::from_iter(strokes.difference(&undone).filter(|it| !kept.contains(it))), Vec::<&Mark>::new());
        prop_assert_eq!((packs[0].levels.len(), marks(&packs[0].levels, b'$')), (LEVEL_GLYPHS.len(), theirs));
    }
}

/// A PuzzleScript game with a title, lines added to its legend, and maps.
fn puzzlescript(title: &str, legend: &str, maps: &str) -> String {
    format!(
        "title {title}\n\nOBJECTS\n\nBackground\nblack\n\nPlayer\nred\n\nGem\nblue\n\nLEGEND\n. = Background\np = Player\n\
         {legend}\nSOUNDS\n\nCOLLISIONLAYERS\nBackground\nGem\nPlayer\n\nRULES\n\nWINCONDITIONS\n\nLEVELS\n\n{maps}\n"
    )
}

#[test]
fn a_line_added_to_a_puzzlescript_legend_is_merged_and_undone_with_its_stroke() {
    let painted = |title, maps| puzzlescript(title, "g = Gem\n", maps);
    let plain = |title, maps| puzzlescript(title, "", maps);
    // Whether the stroke is written before the outside save, that save, and the file after it and after one undo.
    for (is_written, saved, merged, undone) in [
        (false, plain("B", "pp\n\np..."), painted("B", "pp\n\np.g."), plain("B", "pp\n\np...")),
        (true, painted("B", "pp\n\np.g."), painted("B", "pp\n\np.g."), plain("B", "pp\n\np...")),
        (true, plain("B", "p..."), plain("B", "p..."), painted("B", "p.g.")),
    ] {
        let mut fixture = Fixture::new("/game.txt", &plain("A", "p..."));
        fixture.change(0, |level| {
            let mut pile = level.puzzle.legend[&'.'].clone();
            pile.push(crate::level::ThingSpec { kind: "gem".into(), ..pile[0].clone() });
            Arc::make_mut(&mut level.puzzle.legend).insert('G', pile);
            level.puzzle.rows[0].glyphs = "p.G.".into();
        });
        if is_written {
            fixture.settle();
        }
        fixture.save_outside(&saved);
        fixture.settle();
        assert_eq!(fixture.text(), merged);
        fixture.workspace.reverse(UndoOrRedo::Undo).unwrap();
        fixture.settle();
        assert_eq!(fixture.text(), undone);
    }
}
