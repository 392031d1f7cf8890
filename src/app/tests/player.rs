//! The tests' stand-in for a player and their window.

use super::*;
use crate::app::screens::menus::MenuScreen;
use crate::language::Language;

/// An app with a frame after every input, on a clock that moves only when told to.
pub struct Player {
    pub app: App,
    pub platform: MemoryPlatform,
    renderer: Renderer,
    pub size: (u32, u32),
    pub now: Instant,
}

impl Player {
    pub fn new(launch: Launch, platform: &MemoryPlatform) -> Self {
        let (app, platform) = (App::new(launch, platform.ports()), platform.clone());
        let mut player =
            Self { app, platform, renderer: Renderer::default(), size: (640, 360), now: Instant::now() };
        player.set(Settings { language: Some(Language::english()), ..Settings::default() });
        player.wait(0);
        player
    }

    pub fn built_in(platform: &MemoryPlatform) -> Self {
        Self::new(Launch::new(Library::builtin(platform.ports().files)), platform)
    }

    pub fn at_title() -> Self {
        let platform = MemoryPlatform::default();
        Self::new(
            Launch { shows_title: true, ..Launch::new(Library::builtin(platform.ports().files)) },
            &platform,
        )
    }

    /// In the first level of a TOML text.
    pub fn of_text(text: &str) -> Self {
        let (platform, pack) =
            (MemoryPlatform::default(), Pack::parse(Path::new("a.toml"), text.as_bytes()).unwrap());
        Self::new(Launch::new(Library::of(platform.ports().files, vec![pack])), &platform)
    }

    /// In the first of some levels, each with its rules and its rows between slashes.
    pub fn of(levels: &[(&str, &str)]) -> Self {
        let level = |(rules, map): &(&str, &str)| {
            format!(
                "[[level]]\nrules = {:?}\nmap = {:?}\n",
                rules.split(' ').collect::<Vec<_>>(),
                map.replace('/', "\n")
            )
        };
        let text: String = levels.iter().map(level).collect();
        Self::of_text(&text)
    }

    pub fn set(&mut self, settings: Settings) {
        self.app.dispatcher.model.change_settings(settings);
    }

    /// Lets some milliseconds pass, and draws.
    pub fn wait(&mut self, millis: u64) -> Vec<u8> {
        let end = self.now + Duration::from_millis(millis);
        while self.now < end {
            self.now = self.app.deadline(self.now).map_or(end, |due| due.clamp(self.now, end));
            self.app.tick(self.now);
        }
        let (width, height) = self.size;
        let mut pixels = vec![0; (width * height * 4) as usize];
        self.app.next_frame(
            &mut self.renderer,
            &mut Frame { pixels: &mut pixels, width, height, scale: 1.0 },
            self.now,
        );
        pixels
    }

    /// Runs the work in the background to its end, but for the advisor's searches.
    pub fn finish_work(&mut self) {
        while self.app.tick(self.now) | self.platform.jobs.work() {
            self.app.take_events();
            self.wait(0);
        }
    }

    pub fn hold(&mut self, label: &str) {
        let (ctrl, label) = (label.starts_with("Ctrl+"), label.trim_start_matches("Ctrl+"));
        let (shift, label) = (label.starts_with('⇧'), label.trim_start_matches('⇧'));
        let text = if ctrl || label.chars().count() > 1 { String::new() } else { label.to_owned() };
        self.app.press_key(&Press { label: label.into(), ctrl, shift, position: None, text }, self.now);
        self.wait(0);
    }

    pub fn keys(&mut self, labels: &str) {
        for label in labels.split_whitespace() {
            self.hold(label);
            self.app.release_key();
        }
    }

    pub fn stroke(&mut self, by: Presser, from: Point, to: Point) {
        self.app.forget_click();
        self.app.press_at(by, from, self.now);
        self.app.drag(Some(by), (from.0.midpoint(to.0), from.1.midpoint(to.1)), self.now);
        self.app.drag(Some(by), to, self.now);
        self.app.release_at(by, self.now);
        self.wait(0);
    }

    /// Turns the wheel until a target is in view, or the list ends.
    pub fn scroll_to(&mut self, target: Target) {
        while self.app.dispatcher.screens.drawn.area_of(target).is_none()
            && self.app.dispatcher.screens.top_mut().list(None).is_some()
        {
            let before = self.wait(0);
            self.app.scroll(1, self.now);
            if self.wait(0) == before {
                break;
            }
        }
    }

    #[track_caller]
    pub fn click(&mut self, target: Target) {
        self.scroll_to(target);
        let at = self.app.dispatcher.screens.drawn.area_of(target).expect("the target is on show").middle();
        self.stroke(Presser::Mouse, at, at);
    }

    pub fn grid(&self) -> Viewport {
        self.app.dispatcher.screens.drawn.grid.unwrap()
    }

    pub fn cell(&self, (x, y): (i32, i32)) -> Point {
        self.grid().cell(Pos::new(x, y)).middle()
    }

    pub fn moves(&self) -> String {
        self.app.dispatcher.model.play().game().unwrap().notation()
    }

    pub fn best_of(&mut self, index: usize) -> Option<Best> {
        best_of(&mut self.app, index)
    }

    pub fn menu(&self) -> Menu<'_> {
        self.app.dispatcher.screens.find::<MenuScreen>().expect("no menu is on show").view(self.app.model())
    }

    pub fn words(&self) -> String {
        self.menu().paragraphs.join(" ")
    }
}
