use super::*;

/// An app with a frame after every input, on a clock that moves only when told to.
pub struct Player {
    pub app: App,
    renderer: Renderer,
    pub size: (u32, u32),
    pub now: Instant,
}

impl Player {
    pub fn new(library: Library, open: fn(LevelScreen) -> App) -> Self {
        Self::with_store(library, open, Store::in_memory())
    }

    pub fn with_store(library: Library, open: fn(LevelScreen) -> App, store: Store) -> Self {
        let level = LevelScreen::new(library, Overrides::default(), None, store).unwrap();
        let mut player =
            Self { app: open(level), renderer: Renderer::default(), size: (640, 360), now: Instant::now() };
        player.set(Settings { language: Some(Language::English), ..Settings::default() });
        player.wait(0);
        player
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
        Self::new(Library::of(vec![Pack::parse(Path::new("a.toml"), text.as_bytes()).unwrap()]), App::new)
    }

    pub fn set(&mut self, settings: Settings) {
        self.app.level.change_settings(settings);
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
        self.app.draw(
            &mut self.renderer,
            &mut Frame { pixels: &mut pixels, width, height, scale: 1.0 },
            self.now,
        );
        pixels
    }

    pub fn hold(&mut self, label: &str) {
        self.app.press_key(&Press { label: label.into(), ..Press::default() }, self.now);
        self.wait(0);
    }

    pub fn keys(&mut self, labels: &str) {
        for label in labels.split_whitespace() {
            self.hold(label);
            self.app.let_go();
        }
    }

    pub fn stroke(&mut self, by: Presser, from: Point, to: Point) {
        self.app.press_at(by, from, self.now);
        self.app.drag(Some(by), (from.0.midpoint(to.0), from.1.midpoint(to.1)));
        self.app.drag(Some(by), to);
        self.app.release_at(by, self.now);
        self.wait(0);
    }

    #[track_caller]
    pub fn click(&mut self, target: Target) {
        let at = self.app.drawn.area_of(target).expect("the target is on show").middle();
        self.stroke(Presser::Mouse, at, at);
    }

    pub fn grid(&self) -> Viewport {
        self.app.drawn.grid.unwrap()
    }

    pub fn cell(&self, (x, y): (i32, i32)) -> Point {
        self.grid().cell(Pos::new(x, y)).middle()
    }

    pub fn moves(&self) -> String {
        self.app.level.play().game().unwrap().notation()
    }

    pub fn words(&self) -> String {
        self.app.choices().unwrap().menu.paragraphs.join(" ")
    }
}
