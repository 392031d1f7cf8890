//! The event loop. It sleeps until a key, a click, a save, advice or a deadline, and draws only then.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::devices::Devices;
use super::gamepads::{self, Button};
use super::sound::Speaker;
use super::surface::{Backend, Surface};
use super::watch::{Debounce, UnfinishedSaves, Watcher};
use crate::app::ports::PlatformRequest;
use crate::app::ports::jobs::Jobs;
use crate::app::{App, AppEvent, Launch};
use crate::problem::Problem;
use crate::render::{Area, Renderer};
use crate::rules::look::Bitmap;

const NAME: &str = "Gridmoon";
const FIRST_SIZE: LogicalSize<u32> = LogicalSize::new(960, 720);
const LEAST_SIZE: LogicalSize<u32> = LogicalSize::new(320, 240);
/// How much of a level's title goes into the window's, in characters.
const TITLE_LENGTH: usize = 100;
/// In pixels.
const ICON_SIDE: u32 = 128;
/// A window that waits longer than this to be drawn is out of sight. Wayland gives no other sign of that.
const MAX_FRAME_WAIT: Duration = Duration::from_millis(200);

/// Runs the window until it is closed. `shown` gets each event once its frame has been presented.
pub fn run(
    launch: Launch,
    backend: Option<Backend>,
    shown: &mut dyn FnMut(&AppEvent),
) -> Result<(), Problem> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        Problem::new("cannot open a window: there is no display to connect to")
            .advise("check DISPLAY or WAYLAND_DISPLAY; `gridmoon run` and `gridmoon render` need no display")
    })?;
    let proxy = event_loop.create_proxy();
    // Sending fails only once the window has closed.
    let watcher = Watcher::new(move || proxy.send_event(Wake::DiskChanged).unwrap_or_default());
    let proxy = event_loop.create_proxy();
    let display = event_loop.owned_display_handle();
    let ports = super::ports(&launch, &display, move || proxy.send_event(Wake::Advice).unwrap_or_default())?;
    let proxy = event_loop.create_proxy();
    gamepads::listen(move |button| proxy.send_event(Wake::Gamepad(button)).unwrap_or_default());
    quit_on_signals(event_loop.create_proxy());
    #[cfg(windows)]
    super::console::close_own();
    let mut shell = Shell {
        jobs: ports.jobs.clone(),
        app: App::new(launch, ports),
        proxy: event_loop.create_proxy(),
        devices: Devices::default(),
        speaker: Speaker::default(),
        woken: Instant::now(),
        is_choosing: false,
        is_occluded: false,
        frame_wanted_since: None,
        backend,
        shown,
        presented_events: Vec::new(),
        surface: None,
        size: None,
        renderer: Renderer::default(),
        title: String::new(),
        logo: None,
        caret: None,
        watcher,
        saves: Debounce::default(),
        unfinished_saves: UnfinishedSaves::default(),
    };
    shell.app.load_keys();
    let mut handler = Handler { shell: Some(shell), outcome: Ok(()) };
    event_loop.run_app(&mut handler).map_err(|error| Problem::new(format!("the window failed: {error}")))?;
    handler.outcome
}

/// Ctrl+C in the terminal, a logout or `kill` closes the window in the usual way. A second signal does not wait.
fn quit_on_signals(proxy: EventLoopProxy<Wake>) {
    let mut has_asked = false;
    let quit = move || match std::mem::replace(&mut has_asked, true) {
        false => proxy.send_event(Wake::Quit).unwrap_or_default(),
        true => std::process::exit(1),
    };
    ctrlc::set_handler(quit).ok();
}

/// Why another thread ends the sleep.
enum Wake {
    DiskChanged,
    Advice,
    /// The file dialog has closed.
    Chosen(Option<PathBuf>),
    Gamepad(Button),
    Quit,
}

struct Shell<'a> {
    app: App,
    jobs: Rc<dyn Jobs>,
    proxy: EventLoopProxy<Wake>,
    devices: Devices,
    speaker: Speaker,
    /// When the loop last woke. Every event from before then has been seen, so no key repeats past its release.
    woken: Instant,
    /// Whether the file dialog is open.
    is_choosing: bool,
    is_occluded: bool,
    /// When the frame that is yet to be drawn was first asked for.
    frame_wanted_since: Option<Instant>,
    backend: Option<Backend>,
    shown: &'a mut dyn FnMut(&AppEvent),
    /// Events whose frame has been presented, and which have yet to be reported.
    presented_events: Vec<AppEvent>,
    /// `None` until the platform is ready for a window.
    surface: Option<Surface>,
    /// The size that the player last gave the window.
    size: Option<LogicalSize<u32>>,
    renderer: Renderer,
    /// The window's title and icon as last set.
    title: String,
    logo: Option<Arc<Bitmap>>,
    /// Where the input method was last told that the caret is. Without a caret it is off.
    caret: Option<Area>,
    /// The file watcher, or why there is none.
    watcher: Result<Watcher, Problem>,
    saves: Debounce,
    unfinished_saves: UnfinishedSaves,
}

impl Shell<'_> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let size = self.app.window_size().map_or(FIRST_SIZE, LogicalSize::from);
        let attributes = Window::default_attributes()
            .with_title(window_title(&self.app))
            .with_inner_size(size)
            .with_min_inner_size(LEAST_SIZE);
        // The app id under Wayland and the class under X11. An exported game has its own name.
        #[cfg(target_os = "linux")]
        let attributes = {
            let program = std::env::current_exe().unwrap_or_default();
            let name = program.file_stem().unwrap_or_default().to_string_lossy();
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &*name, &*name)
        };
        let window = event_loop
            .create_window(attributes)
            .map_err(|error| Problem::new(format!("cannot open a window: {error}")))?;
        self.surface = Some(Surface::new(window, self.backend)?);
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Problem> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        self.frame_wanted_since = None;
        let title = window_title(&self.app);
        if title != self.title {
            surface.window().set_title(&title);
            self.title = title;
        }
        if self.app.logo().map(Arc::as_ptr) != self.logo.as_ref().map(Arc::as_ptr) {
            self.logo = self.app.logo().cloned();
            surface.window().set_window_icon(self.logo.as_deref().and_then(icon));
        }
        surface.present(|frame| self.app.next_frame(&mut self.renderer, frame, Instant::now()))?;
        let (window, caret) = (surface.window(), self.app.caret());
        if caret.is_some() != self.caret.is_some() {
            window.set_ime_allowed(caret.is_some());
        }
        if caret != self.caret
            && let Some(Area { x, y, width, height }) = caret
        {
            window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(width, height));
        }
        self.caret = caret;
        self.speaker.play(&self.app.take_sounds());
        self.presented_events.append(&mut self.app.take_events());
        Ok(())
    }

    /// Events wait while an edit is being written, so that whoever hears of its reload finds it in the file.
    /// It is the tick that starts a write, so this comes after one.
    fn report_events(&mut self) {
        if !self.app.is_writing() {
            for event in self.presented_events.drain(..) {
                (self.shown)(&event);
            }
        }
    }

    fn handle_request(&mut self, request: PlatformRequest, event_loop: &ActiveEventLoop, now: Instant) {
        match request {
            // A load may have read files that are not yet watched.
            PlatformRequest::WatchFiles => self.saves.touch(now),
            PlatformRequest::Quit => event_loop.exit(),
            PlatformRequest::ToggleFullScreen => {
                if let Some(window) = self.surface.as_ref().map(Surface::window) {
                    window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
                }
            }
            // Only a page's menu offers these.
            PlatformRequest::SaveProgressFile | PlatformRequest::LoadProgressFile => {}
            PlatformRequest::ChooseFile if self.is_choosing => {}
            PlatformRequest::ChooseFile => {
                let (dialog, proxy) = (rfd::AsyncFileDialog::new().pick_file(), self.proxy.clone());
                let wait = move || {
                    proxy.send_event(Wake::Chosen(pollster::block_on(dialog).map(PathBuf::from))).ok()
                };
                self.is_choosing = thread::Builder::new().spawn(wait).is_ok();
            }
        }
    }

    fn request_redraw(&mut self) {
        if let Some(surface) = &self.surface {
            self.frame_wanted_since.get_or_insert_with(Instant::now);
            surface.window().request_redraw();
        }
    }

    fn is_hidden(&self, now: Instant) -> bool {
        self.is_occluded
            || self.is_choosing
            || self.frame_wanted_since.is_some_and(|since| now - since > MAX_FRAME_WAIT)
            || self.surface.as_ref().is_none_or(|surface| surface.window().is_minimized() == Some(true))
    }

    /// Watching comes before reading, so that no save falls between the two.
    fn reload(&mut self, now: Instant) {
        let paths = self.app.watched_paths();
        let watching = match &mut self.watcher {
            Ok(watcher) => watcher.watch(&paths),
            Err(problem) => Err(problem.clone()),
        };
        self.app.set_warning(watching.err());
        // In this order, a save that begins just now is either not yet seen, seen as half done, or whole.
        let is_stale = self.app.is_stale();
        match (is_stale, self.unfinished_saves.any_half_saved(&paths, now)) {
            (true, true) => self.saves.touch(now),
            (true, false) => self.app.reload(),
            (false, _) => {}
        }
    }

    fn wake(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        match wake {
            Wake::DiskChanged => self.saves.touch(Instant::now()),
            Wake::Advice => {}
            Wake::Quit => event_loop.exit(),
            // Every program hears a gamepad, whichever has the focus.
            Wake::Gamepad(button) => {
                if self.surface.as_ref().is_some_and(|surface| surface.window().has_focus()) {
                    self.devices.button(button, &mut self.app, Instant::now());
                    self.request_redraw();
                }
            }
            Wake::Chosen(path) => {
                self.is_choosing = false;
                self.app.open_path(path.as_deref());
                self.request_redraw();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<(), Problem> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            // The player may be back from editing the keys, or files on a drive that reports no changes.
            WindowEvent::Focused(true) => {
                self.saves.touch(Instant::now());
                self.app.load_keys();
                self.request_redraw();
            }
            WindowEvent::Resized(size) => {
                let window = self.surface.as_ref().map(Surface::window);
                let usual = window.filter(|window| window.fullscreen().is_none() && !window.is_maximized());
                let size = usual.map(|window| size.to_logical::<u32>(window.scale_factor()));
                self.size = size
                    .filter(|size| size.width >= LEAST_SIZE.width && size.height >= LEAST_SIZE.height)
                    .or(self.size);
                self.request_redraw();
            }
            WindowEvent::ScaleFactorChanged { .. } => self.request_redraw(),
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = is_occluded;
                if !is_occluded {
                    self.request_redraw();
                }
            }
            // Windows can end a session with no more notice than this.
            WindowEvent::Focused(false) => {
                self.app.release_all_inputs();
                self.app.save();
                self.request_redraw();
            }
            WindowEvent::RedrawRequested => self.draw()?,
            event => {
                if self.devices.handle_event(event, &mut self.app, Instant::now()) {
                    self.request_redraw();
                }
            }
        }
        Ok(())
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if self.saves.is_over(now) {
            self.reload(now);
        }
        // Asking whether the window is minimised takes a round trip to the display.
        if self.app.has_clock() {
            self.app.set_hidden(self.is_hidden(now));
        }
        if self.app.tick(self.woken) {
            self.request_redraw();
        }
        self.report_events();
        self.speaker.set_volume(self.app.volume());
        self.speaker.keep_playing(self.app.music(), &*self.jobs);
        for request in self.app.take_requests() {
            self.handle_request(request, event_loop, now);
        }
        let deadline = [self.saves.deadline(), self.app.deadline(now)].into_iter().flatten().min();
        event_loop.set_control_flow(deadline.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}

/// Ends the shell while the loop still runs. Dropping it saves, and after Cmd+Q the loop never returns.
/// Some graphics drivers, too, crash if their surface outlives the connection to the display.
struct Handler<'a> {
    shell: Option<Shell<'a>>,
    /// Why the loop ended.
    outcome: Result<(), Problem>,
}

impl Handler<'_> {
    fn with(&mut self, event_loop: &ActiveEventLoop, work: impl FnOnce(&mut Shell) -> Result<(), Problem>) {
        if let Some(Err(problem)) = self.shell.as_mut().map(work) {
            self.outcome = Err(problem);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Wake> for Handler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.with(
            event_loop,
            |shell| if shell.surface.is_none() { shell.open_window(event_loop) } else { Ok(()) },
        );
    }

    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if let Some(shell) = &mut self.shell {
            shell.woken = Instant::now();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        if let Some(shell) = &mut self.shell {
            shell.wake(event_loop, wake);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with(event_loop, |shell| shell.window_event(event_loop, event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(shell) = &mut self.shell {
            shell.about_to_wait(event_loop);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut shell) = self.shell.take()
            && let Some(size) = shell.size
        {
            shell.app.set_window_size(size.into());
        }
    }
}

fn window_title(app: &App) -> String {
    let plain = |text: &str| text.chars().filter(|c| !c.is_control()).take(TITLE_LENGTH).collect::<String>();
    let (level, game) = (plain(&app.title()), plain(app.game_title().as_deref().unwrap_or(NAME)));
    if level.is_empty() { game } else { format!("{level} - {game}") }
}

/// A logo in the middle of a square.
fn icon(logo: &Bitmap) -> Option<Icon> {
    let side = logo.width.max(logo.height);
    let place = |at: u32, length: u32| {
        (at * side / ICON_SIDE).checked_sub((side - length) / 2).filter(|&at| at < length)
    };
    let pixel = |at: u32| {
        let inside = place(at % ICON_SIDE, logo.width).zip(place(at / ICON_SIDE, logo.height));
        inside.map_or([0; 4], |(x, y)| logo.pixels[(y * logo.width + x) as usize])
    };
    Icon::from_rgba((0..ICON_SIDE * ICON_SIDE).flat_map(pixel).collect(), ICON_SIDE, ICON_SIDE).ok()
}
