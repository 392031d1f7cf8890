//! The event loop. It sleeps until a key, a click, a save, advice or a deadline, and draws only then.

use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::{Window, WindowId};

use super::event::Event;
use super::keys::{self, Action};
use super::level_screen::LevelScreen;
use super::surface::{Backend, Surface};
use super::watch::{Debounce, Watcher, is_half_saved};
use crate::problem::Problem;
use crate::render::Renderer;

const NAME: &str = "Gridmoon";
const FIRST_SIZE: LogicalSize<u32> = LogicalSize::new(960, 720);
const LEAST_SIZE: LogicalSize<u32> = LogicalSize::new(320, 240);
/// How much of a level's title goes into the window's, in characters.
const TITLE_LENGTH: usize = 100;
/// How far a touchpad scrolls for one notch of a wheel, in pixels.
const NOTCH: f64 = 40.0;

/// Runs the window until it is closed. `shown` gets each event once its frame has been presented.
pub fn run(
    mut screen: LevelScreen,
    backend: Option<Backend>,
    shown: &mut dyn FnMut(&Event),
) -> Result<(), Problem> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        Problem::new("cannot open a window: there is no display to connect to").advise(
            "check DISPLAY or WAYLAND_DISPLAY; `gridmoon run` and `gridmoon render` need no display"
                .to_owned(),
        )
    })?;
    let proxy = event_loop.create_proxy();
    // Sending fails only once the window has closed.
    let watcher = Watcher::new(move || proxy.send_event(Wake::DiskChanged).unwrap_or_default());
    let proxy = event_loop.create_proxy();
    screen.start_advisor(move || proxy.send_event(Wake::Advice).unwrap_or_default())?;
    let mut shell = Shell {
        screen,
        backend,
        shown,
        surface: None,
        renderer: Renderer::default(),
        title: String::new(),
        held: ModifiersState::empty(),
        pointer: None,
        scrolled: 0.0,
        watcher,
        saves: Debounce::default(),
        outcome: Ok(()),
    };
    event_loop.run_app(&mut shell).map_err(|error| Problem::new(format!("the window failed: {error}")))?;
    shell.outcome
}

/// Why another thread ends the sleep.
enum Wake {
    DiskChanged,
    Advice,
}

struct Shell<'a> {
    screen: LevelScreen,
    backend: Option<Backend>,
    shown: &'a mut dyn FnMut(&Event),
    /// `None` until the platform is ready for a window.
    surface: Option<Surface>,
    renderer: Renderer,
    /// The window's title as last set.
    title: String,
    held: ModifiersState,
    /// Where the mouse is, once it has been seen.
    pointer: Option<PhysicalPosition<f64>>,
    /// The part of a notch that the wheel has turned towards the user.
    scrolled: f64,
    /// Or why saves go unseen.
    watcher: Result<Watcher, Problem>,
    saves: Debounce,
    /// Why the loop ended.
    outcome: Result<(), Problem>,
}

impl Shell<'_> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let attributes = Window::default_attributes()
            .with_title(NAME)
            .with_inner_size(FIRST_SIZE)
            .with_min_inner_size(LEAST_SIZE);
        let window = event_loop
            .create_window(attributes)
            .map_err(|error| Problem::new(format!("cannot open a window: {error}")))?;
        self.surface = Some(Surface::new(window, self.backend)?);
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Problem> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let title = window_title(self.screen.title());
        if title != self.title {
            surface.window().set_title(&title);
            self.title = title;
        }
        surface.present(|frame| self.screen.draw(&mut self.renderer, frame))?;
        self.screen.take_events().iter().for_each(&mut self.shown);
        Ok(())
    }

    fn point(&mut self, pointer: Option<PhysicalPosition<f64>>) {
        self.pointer = pointer;
        if self.screen.point(pointer.map(|at| (at.x as i32, at.y as i32))) {
            self.request_redraw();
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        self.scrolled -= match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH,
        };
        let notches = self.scrolled as isize;
        self.scrolled = self.scrolled.fract();
        if notches != 0 {
            self.screen.act(Action::Step(notches), Instant::now());
            self.request_redraw();
        }
    }

    fn request_redraw(&self) {
        if let Some(surface) = &self.surface {
            surface.window().request_redraw();
        }
    }

    /// Watching comes before reading, so that no save falls between the two.
    fn reload(&mut self, now: Instant) {
        let paths = self.screen.paths();
        if paths.iter().any(|path| is_half_saved(path)) {
            return self.saves.touch(now);
        }
        let watching = match &mut self.watcher {
            Ok(watcher) => watcher.watch(&paths),
            Err(problem) => Err(problem.clone()),
        };
        self.screen.warn(watching.err());
        self.screen.reload();
    }

    fn exit_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Problem>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Wake> for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            let outcome = self.open_window(event_loop);
            self.exit_on_error(event_loop, outcome);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        if matches!(wake, Wake::DiskChanged) {
            self.saves.touch(Instant::now());
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::ModifiersChanged(held) => self.held = held.state(),
            // Synthetic presses are keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                if let Some(action) = keys::action(&event.logical_key, event.physical_key, self.held) {
                    self.screen.act(action, Instant::now());
                    self.request_redraw();
                }
            }
            WindowEvent::CursorMoved { position, .. } => self.point(Some(position)),
            WindowEvent::CursorLeft { .. } => self.point(None),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                if let Some(PhysicalPosition { x, y }) = self.pointer {
                    self.screen.act(Action::Click(x as i32, y as i32), Instant::now());
                    self.request_redraw();
                }
            }
            WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Occluded(false) => {
                self.request_redraw();
            }
            WindowEvent::RedrawRequested => {
                let outcome = self.draw();
                self.exit_on_error(event_loop, outcome);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if self.saves.is_over(now) {
            self.reload(now);
        }
        let changed = self.screen.tick(now);
        // A load may have read files that are not yet watched.
        if self.screen.take_loaded() {
            self.saves.touch(now);
        }
        if changed || self.screen.has_events() {
            self.request_redraw();
        }
        let deadline = [self.saves.deadline(), self.screen.deadline()].into_iter().flatten().min();
        event_loop.set_control_flow(deadline.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// Some graphics drivers crash if their surface outlives the connection to the display.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
    }
}

fn window_title(level: &str) -> String {
    let level: String = level.chars().filter(|c| !c.is_control()).take(TITLE_LENGTH).collect();
    if level.is_empty() { NAME.to_owned() } else { format!("{level} - {NAME}") }
}
