//! The app in a page: what it is told, and what it wants done in return.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use super::progress::Progress;
use super::searches::{Outcome, Searches};
use crate::app::ports::storage::StorageNotice;
use crate::app::ports::{Clipboard, PlatformRequest, Ports};
use crate::app::sound::{Mixer, RATE};
use crate::app::{App, Edition, Launch, Library, Music, Outline, Presser};
use crate::controls::{Device, Press};
use crate::files::MemoryFiles;
use crate::language::{Language, t};
use crate::render::{Frame, Point, Renderer};

#[derive(Deserialize)]
pub struct Opening {
    /// The progress that the browser has kept.
    saved: Option<String>,
    /// Where it has kept none: the progress of other exports, which may be earlier versions of this one.
    #[serde(default)]
    earlier: Vec<String>,
    /// The player's, with the favourite first.
    languages: Vec<String>,
    /// The number in the address.
    level: Option<usize>,
    /// The main pointer is coarse, as a finger is.
    #[serde(default)]
    is_touch: bool,
}

#[derive(Deserialize)]
pub struct Reopening {
    /// The text of a file of progress that the player has chosen.
    file: Option<String>,
}

/// In pixels, with how many of them make a point.
#[derive(Deserialize)]
pub struct Size {
    width: u32,
    height: u32,
    scale: f32,
}

#[derive(Deserialize)]
pub enum Event {
    Tick,
    Key(Press),
    /// A gamepad's.
    Button(usize),
    ReleaseKey,
    ReleaseShift,
    ReleaseAllInputs,
    Press(Presser, Point),
    Drag(Presser, Point),
    Release(Presser),
    Point(Option<Point>),
    Scroll(i32),
    /// The address now has this number.
    Level(usize),
    Answer(u32, Outcome),
    /// The page is out of sight, and may never run again.
    Hidden,
    /// The page is in sight again.
    Shown,
    /// The browser now holds this text, which another tab or page has stored.
    Saved(String),
    /// Why the browser keeps nothing.
    Refused(String),
    /// The browser keeps progress only until it quits.
    StorageIsTemporary,
    /// A damaged text has been copied to this key.
    SetAside(String),
}

pub struct Shell {
    app: App,
    renderer: Renderer,
    progress: Progress,
    /// The browser's.
    languages: Vec<Language>,
    searches: Rc<Searches>,
    /// The number of the last search that the page was given.
    posted: Option<u32>,
    mixer: Mixer,
    mixed_at: Instant,
    /// The page reads these three in place.
    pixels: Vec<u8>,
    samples: Vec<f32>,
    music: Option<Music>,
    /// The last that the page was given.
    outline: Option<Outline>,
}

impl Shell {
    pub fn new(library: Library, Opening { saved, earlier, languages, level, is_touch }: Opening) -> Self {
        let (mut progress, searches) = (Progress::default(), Rc::new(Searches::default()));
        match saved {
            Some(text) => progress.merge_stored(&text),
            None => _ = progress.carry_over(&library, &earlier),
        }
        let languages: Vec<_> = languages.iter().filter_map(|locale| Language::of_locale(locale)).collect();
        let mut app = open_app(library, level, &progress, &searches, &languages);
        if is_touch {
            app.set_device(Device::Touch);
        }
        Self {
            app,
            renderer: Renderer::default(),
            progress,
            languages,
            searches,
            posted: None,
            mixer: Mixer::default(),
            mixed_at: Instant::now(),
            pixels: Vec::new(),
            samples: Vec::new(),
            music: None,
            outline: None,
        }
    }

    /// Replaces the app, which reads its plays, its settings and the solved levels only when it opens.
    pub fn reopen(self, library: Library, Reopening { file }: Reopening) -> Self {
        let device = self.app.device();
        // Dropping the app saves its play.
        drop(self.app);
        let notice = file.map(|text| self.progress.load_file(&library, text));
        let mut app = open_app(library, None, &self.progress, &self.searches, &self.languages);
        app.set_device(device);
        if let Some(notice) = notice {
            app.set_notice(notice);
        }
        Self { app, ..self }
    }

    pub fn handle_event(&mut self, event: Event) -> Value {
        let now = Instant::now();
        let is_heeded = self.pass_on(event, now);
        let is_frame_due = self.app.tick(now) || is_heeded;
        let wanted = self.searches.wanted();
        let is_new = wanted.is_some() && std::mem::replace(&mut self.posted, wanted) != wanted;
        let requests = self.app.take_requests();
        let wants_file = requests.contains(&PlatformRequest::SaveProgressFile);
        if wants_file {
            self.app.save();
        }
        json!({
            "isHeeded": is_heeded,
            "isFrameDue": is_frame_due,
            "wait": self.app.deadline(now).map(|at| at.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0),
            "wanted": wanted,
            "search": is_new.then(|| self.searches.describe(self.app.level_index())),
            "saved": self.progress.take_text(),
            "isDamaged": std::mem::take(&mut self.progress.is_stored_damaged),
            "file": wants_file.then(|| self.progress.storage.text()),
            "choosesFile": requests.contains(&PlatformRequest::LoadProgressFile),
            "togglesFullScreen": requests.contains(&PlatformRequest::ToggleFullScreen),
        })
    }

    pub fn draw(&mut self, Size { width, height, scale }: Size) -> Value {
        let now = Instant::now();
        self.pixels.resize(width as usize * height as usize * 4, 0);
        self.app.next_frame(
            &mut self.renderer,
            &mut Frame { pixels: &mut self.pixels, width, height, scale },
            now,
        );
        let music = self.app.music();
        let is_music_new = music != self.music;
        self.music = music;
        let outline = self.app.outline();
        let is_outline_new = self.outline.replace(outline.clone()).as_ref() != Some(&outline);
        json!({
            "pixels": span(&self.pixels),
            "events": self.app.take_events(),
            "samples": self.mix(now).map(span),
            "rate": RATE,
            "volume": self.app.volume(),
            "music": is_music_new.then(|| span(self.music.as_ref().map_or(&[][..], |music| &music.0))),
            "outline": is_outline_new.then_some(outline),
            "title": self.app.game_title(),
        })
    }

    /// Says whether it meant anything.
    fn pass_on(&mut self, event: Event, now: Instant) -> bool {
        let app = &mut self.app;
        match event {
            Event::Key(press) => return !press.is_browser_key() && app.press_key(&press, now),
            Event::Drag(by, at) => return app.drag(Some(by), at, now),
            Event::Point(at) => return app.point(at, now),
            Event::Button(number) => return app.press_button(number, now),
            Event::Press(by, at) => app.press_at(by, at, now),
            Event::Release(by) => app.release_at(by, now),
            Event::Scroll(notches) => app.scroll(notches, now),
            Event::Level(number) => app.enter_level(number, now),
            Event::ReleaseAllInputs => app.release_all_inputs(),
            Event::Refused(why) => app.set_notice(t!("progress-refused", why = why)),
            Event::StorageIsTemporary => app.set_notice(t!("progress-temporary")),
            Event::SetAside(key) => app.set_notice(StorageNotice::SetAside(key.into()).message()),
            Event::Saved(text) => {
                self.progress.merge_stored(&text);
                if self.progress.is_stored_newer {
                    app.set_notice(StorageNotice::Newer.message());
                }
                return self.progress.is_stored_newer;
            }
            unseen => {
                match unseen {
                    Event::ReleaseKey => app.release_key(),
                    Event::ReleaseShift => app.release_shift(),
                    Event::Answer(number, outcome) => self.searches.answer(number, outcome),
                    Event::Hidden => {
                        app.set_hidden(true);
                        app.save();
                    }
                    Event::Shown => app.set_hidden(false),
                    _ => {}
                }
                return false;
            }
        }
        true
    }

    /// All that is to be heard from now on, if the last frame has added to it.
    fn mix(&mut self, now: Instant) -> Option<&[f32]> {
        let sounds = Some(self.app.take_sounds()).filter(|sounds| !sounds.is_empty())?;
        let played = now - std::mem::replace(&mut self.mixed_at, now);
        self.mixer.take((played.as_secs_f32() * RATE as f32) as usize);
        self.mixer.add(&sounds);
        self.samples = self.mixer.clone().take(usize::MAX);
        Some(&self.samples)
    }
}

/// Opens at the level with a number, or else at the title.
fn open_app(
    library: Library,
    level: Option<usize>,
    progress: &Progress,
    searches: &Rc<Searches>,
    languages: &[Language],
) -> App {
    let ports = Ports {
        files: Arc::new(MemoryFiles::default()),
        storage: Box::new(progress.storage.clone()),
        jobs: searches.clone(),
        clipboard: Box::new(NoClipboard),
        clock: Instant::now,
        languages: languages.to_vec(),
        keys_file: None,
    };
    let index = level.and_then(|number| library.index_of(number).ok());
    let launch =
        Launch { index, edition: Edition::Page, shows_title: index.is_none(), ..Launch::new(library) };
    let mut app = App::new(launch, ports);
    app.load_keys();
    // The app has not opened a locked level. Asked again, it says why.
    if let Some(number) = level.filter(|_| index != Some(app.level_index())) {
        app.enter_level(number, Instant::now());
    }
    if progress.is_stored_newer {
        app.set_notice(StorageNotice::Newer.message());
    }
    app
}

/// Where something is in the module's memory, and how many bytes it takes.
pub fn span<T>(items: &[T]) -> [usize; 2] {
    [items.as_ptr() as usize, size_of_val(items)]
}

/// A page offers neither copy nor paste.
struct NoClipboard;

impl Clipboard for NoClipboard {
    fn copy(&mut self, _: String) -> Result<(), String> {
        self.paste().map(drop)
    }

    fn paste(&mut self) -> Result<String, String> {
        Err("there is no clipboard".into())
    }
}
