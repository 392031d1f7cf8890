//! The real program in a real window, on an X server of its own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// How long to wait for what must happen before calling it a failure.
const PATIENCE: Duration = Duration::from_secs(30);

/// Environment variables for the program.
pub type Env = &'static [(&'static str, &'static str)];

/// A process that ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked to end rather than killed, Xvfb removes its socket.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            Command::new("sh").arg("-c").arg(format!("kill {}", self.0.id())).status().ok();
            self.0.wait().ok();
        }
    }
}

/// Waits for something that must happen.
#[track_caller]
pub fn until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !has_happened() {
        assert!(Instant::now() < deadline, "in vain: {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

/// A display and a folder to work in.
pub struct Desktop {
    _server: Process,
    pub display: String,
    /// Holds the screen's memory, the user's folders and `work`.
    home: TempDir,
    env: Env,
}

impl Desktop {
    pub fn new(env: Env) -> Self {
        let home = TempDir::new().unwrap();
        fs::create_dir(home.path().join("work")).unwrap();
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset -nocursor -fbdir".split(' '))
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb is needed: .ci/test installs it"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());
        Self { _server: server, display, home, env }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("work").join(name)
    }

    pub fn save(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// `gridmoon` with arguments, cut off from the real user's files.
    pub fn gridmoon(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
        command.args(args).current_dir(self.path("")).env_clear().env("DISPLAY", &self.display);
        command.env("HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command.envs(self.env.iter().copied());
        command
    }

    /// Runs `gridmoon play --json` with more arguments, up to its first verdict and the focus.
    pub fn play(&self, args: &[&str]) -> Window<'_> {
        let window = self.launch(args);
        window.wait("start", json!({}));
        // Until then the badge may change a picture that a test compares.
        window.wait("verdict", json!({}));
        window
    }

    /// The same, up to the focus alone.
    pub fn launch(&self, args: &[&str]) -> Window<'_> {
        self.open(self.gridmoon(&["play", "--json"]).args(args))
    }

    /// Runs a command that opens a window and prints its events, up to the focus.
    pub fn open(&self, command: &mut Command) -> Window<'_> {
        let running = Running::new(command);
        self.on_window("windowfocus --sync");
        Window { desktop: self, running }
    }

    /// Runs an xdotool command on the window, and returns what it prints.
    pub fn on_window(&self, command: &str) -> String {
        self.xdotool(&format!("search --sync --onlyvisible --name Gridmoon {command}"))
    }

    /// Presses keys, given by their X names, with no pause between them.
    pub fn keys(&self, names: &str) {
        self.xdotool(&format!("key --delay 0 {names}"));
    }

    /// Clicks a pixel of the screen.
    pub fn click(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    pub fn xdotool(&self, command: &str) -> String {
        let output = Command::new("timeout")
            .args([&PATIENCE.as_secs().to_string(), "xdotool"])
            .args(command.split_whitespace())
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "xdotool {command}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Waits until the screen passes a test, and returns it. The server shows a frame in its own time.
    #[track_caller]
    pub fn screen_when(&self, what: &str, test: impl Fn(&Screen) -> bool) -> Screen {
        let deadline = Instant::now() + PATIENCE;
        let grab = || Screen::from_xwd(&fs::read(self.home.path().join("Xvfb_screen0")).unwrap());
        loop {
            let screen = grab();
            thread::sleep(Duration::from_millis(50));
            // Two grabs that agree did not catch a frame half drawn.
            if test(&screen) && screen == grab() {
                return screen;
            }
            assert!(Instant::now() < deadline, "the screen never showed {what}");
        }
    }
}

/// A running `gridmoon play --json`.
pub struct Running {
    pub process: Process,
    events: Receiver<String>,
}

impl Running {
    pub fn new(command: &mut Command) -> Self {
        let mut process = Process(command.stdout(Stdio::piped()).spawn().unwrap());
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let (sender, events) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { process, events }
    }

    /// The next event.
    #[track_caller]
    pub fn next(&self) -> Value {
        serde_json::from_str(&self.events.recv_timeout(PATIENCE).expect("no event came")).unwrap()
    }

    /// Skips to the next event of a kind that has these fields.
    #[track_caller]
    pub fn wait(&self, kind: &str, fields: Value) -> Value {
        loop {
            let event = self.next();
            let matches = fields.as_object().unwrap().iter().all(|(key, value)| event[key] == *value);
            if event["event"] == kind && matches {
                return event;
            }
            println!("waiting for {kind} {fields}, skipped {event}");
        }
    }
}

/// The same on a [`Desktop`].
pub struct Window<'a> {
    desktop: &'a Desktop,
    pub running: Running,
}

impl std::ops::Deref for Window<'_> {
    type Target = Running;

    fn deref(&self) -> &Running {
        &self.running
    }
}

impl Window<'_> {
    /// Presses keys, then waits.
    #[track_caller]
    pub fn press(&self, keys: &str, kind: &str, fields: Value) -> Value {
        self.desktop.keys(keys);
        self.wait(kind, fields)
    }
}

/// The whole display, as `0xRRGGBB` row by row.
#[derive(PartialEq)]
pub struct Screen {
    width: usize,
    pixels: Vec<u32>,
}

impl Screen {
    /// The header is big-endian words; a colour table of 12-byte entries and the pixels follow it.
    fn from_xwd(bytes: &[u8]) -> Self {
        let word = |index: usize| u32::from_be_bytes(bytes.as_chunks().0[index]) as usize;
        let (header, width, height, colors) = (word(0), word(4), word(5), word(19));
        let pixels = bytes[header + 12 * colors..].as_chunks().0.iter().take(width * height);
        Self { width, pixels: pixels.map(|&pixel| u32::from_ne_bytes(pixel) & 0xff_ffff).collect() }
    }

    /// How many pixels have exactly this colour.
    pub fn area(&self, color: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    /// The first pixel that has this colour.
    pub fn spot(&self, color: u32) -> (usize, usize) {
        let at = self.pixels.iter().position(|&pixel| pixel == color).unwrap();
        (at % self.width, at / self.width)
    }

    /// The middles of the buttons that are at least so wide, in reading order.
    pub fn buttons(&self, least_width: usize) -> Vec<(usize, usize)> {
        let is_fill =
            |at: usize| self.pixels.get(at).is_some_and(|pixel| [0x32_3852, 0xf3_d58a].contains(pixel));
        let (mut seen, mut buttons) = (vec![false; self.pixels.len()], Vec::new());
        for start in (self.width..self.pixels.len()).filter(|&at| is_fill(at)) {
            let (mut open, mut left, mut right, mut bottom) = (vec![start], usize::MAX, 0, 0);
            while let Some(at) = open.pop() {
                if at >= self.width && is_fill(at) && !std::mem::replace(&mut seen[at], true) {
                    (left, right) = (left.min(at % self.width), right.max(at % self.width));
                    bottom = bottom.max(at / self.width);
                    open.extend([at - 1, at + 1, at - self.width, at + self.width]);
                }
            }
            let top = start / self.width;
            if bottom > top + 20 && right >= left + least_width {
                buttons.push((left.midpoint(right), top.midpoint(bottom)));
            }
        }
        buttons.sort_by(|a, b| if a.1.abs_diff(b.1) < 10 { a.0.cmp(&b.0) } else { a.1.cmp(&b.1) });
        buttons
    }

    /// The leftmost column that holds this colour.
    pub fn left_edge(&self, color: u32) -> Option<usize> {
        self.pixels.chunks(self.width).filter_map(|row| row.iter().position(|&pixel| pixel == color)).min()
    }
}
