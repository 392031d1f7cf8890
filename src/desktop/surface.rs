//! The two ways of getting pixels onto a window.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use pixels::{Pixels, SurfaceTexture};
use winit::dpi::PhysicalSize;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use crate::problem::Problem;
use crate::render::Frame;

/// How frames reach the screen. They are drawn on the CPU either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Gpu,
    Software,
}

/// A window that can show frames.
pub struct Surface {
    canvas: Canvas,
    /// The size of the canvas. Zero before the first frame.
    size: PhysicalSize<u32>,
    window: Arc<Window>,
}

enum Canvas {
    Gpu(Box<Pixels<'static>>),
    /// With the RGBA frame, which the window takes in another layout.
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>, Vec<u8>),
}

type Fallible<T> = Result<T, Box<dyn Error>>;

impl Surface {
    /// Without a choice of back end it takes the GPU where that is safe and there is an adapter.
    pub fn new(window: Window, backend: Option<Backend>) -> Result<Self, Problem> {
        let window = Arc::new(window);
        let canvas = match backend {
            Some(Backend::Gpu) => Canvas::gpu(&window),
            Some(Backend::Software) => Canvas::software(&window),
            None if is_gpu_safe(&window) => Canvas::gpu(&window).or_else(|_| Canvas::software(&window)),
            None => Canvas::software(&window),
        };
        Ok(Self { canvas: canvas.map_err(undrawable)?, size: PhysicalSize::default(), window })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    /// Shows a frame with one pixel for each of the screen's. A window without area shows none.
    pub fn present(&mut self, draw: impl FnOnce(&mut Frame)) -> Result<(), Problem> {
        let size = self.window.inner_size();
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        if size != self.size {
            self.canvas.resize(width, height).map_err(undrawable)?;
            self.size = size;
        }
        let scale = self.window.scale_factor() as f32;
        draw(&mut Frame { pixels: self.canvas.pixels(), width: size.width, height: size.height, scale });
        self.window.pre_present_notify();
        self.canvas.present().map_err(undrawable)
    }
}

impl Canvas {
    fn gpu(window: &Arc<Window>) -> Fallible<Self> {
        let PhysicalSize { width, height } = window.inner_size();
        let texture = SurfaceTexture::new(width.max(1), height.max(1), Arc::clone(window));
        Ok(Self::Gpu(Box::new(Pixels::new(1, 1, texture)?)))
    }

    fn software(window: &Arc<Window>) -> Fallible<Self> {
        let context = softbuffer::Context::new(Arc::clone(window))?;
        Ok(Self::Software(softbuffer::Surface::new(&context, Arc::clone(window))?, Vec::new()))
    }

    fn resize(&mut self, width: NonZeroU32, height: NonZeroU32) -> Fallible<()> {
        match self {
            Self::Gpu(pixels) => {
                pixels.resize_surface(width.get(), height.get())?;
                pixels.resize_buffer(width.get(), height.get())?;
            }
            Self::Software(surface, frame) => {
                surface.resize(width, height)?;
                frame.resize(width.get() as usize * height.get() as usize * 4, 0);
            }
        }
        Ok(())
    }

    fn pixels(&mut self) -> &mut [u8] {
        match self {
            Self::Gpu(pixels) => pixels.frame_mut(),
            Self::Software(_, frame) => frame,
        }
    }

    fn present(&mut self) -> Fallible<()> {
        match self {
            Self::Gpu(pixels) => pixels.render()?,
            Self::Software(surface, frame) => {
                let mut buffer = surface.buffer_mut()?;
                for (out, &rgba) in buffer.iter_mut().zip(frame.as_chunks().0) {
                    *out = u32::from_be_bytes(rgba) >> 8;
                }
                buffer.present()?;
            }
        }
        Ok(())
    }
}

/// `pixels` retries an outdated surface for ever at its old size, so a resize during a frame hangs it wherever a
/// surface must be as large as its window. Only under Wayland and macOS does the program choose the surface's size.
fn is_gpu_safe(window: &Window) -> bool {
    let handle = window.window_handle().map(|handle| handle.as_raw());
    matches!(handle, Ok(RawWindowHandle::Wayland(_) | RawWindowHandle::AppKit(_)))
}

fn undrawable(error: Box<dyn Error>) -> Problem {
    Problem::new(format!("cannot draw in the window: {error}"))
        .advise("set GRIDMOON_BACKEND to `software` or `gpu` to try the other way of drawing")
}
