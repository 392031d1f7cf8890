//! Playing on the default device of Windows or macOS.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, StreamConfig};

use super::Queue;
use crate::app::sound::RATE;

/// Between two looks at whether the stream is still needed.
const LINGER: Duration = Duration::from_secs(2);

/// Each stream is on the device that is the default just then.
pub fn serve(queue: &Queue, wakes: impl Iterator<Item = ()>) {
    for () in wakes {
        _ = drain(queue);
    }
}

fn drain(queue: &Queue) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    // At another rate than its own, macOS would change the device's for every program.
    let config: StreamConfig = device.default_output_config().ok()?.into();
    let (channels, step) = (usize::from(config.channels), f64::from(RATE) / f64::from(config.sample_rate));
    // The samples taken from the mixer, and how far into them the next frame is.
    let (source, mut samples, mut place) = (queue.clone(), Vec::<f32>::new(), 0.0);
    let fill = move |buffer: &mut [f32], _: &_| {
        let needed = (place + (buffer.len() / channels) as f64 * step) as usize + 2;
        samples.extend(source.mixer().take(needed.saturating_sub(samples.len())));
        samples.resize(needed.max(samples.len()), 0.0);
        for frame in buffer.chunks_exact_mut(channels) {
            let (before, after) = (samples[place as usize], samples[place as usize + 1]);
            frame.fill((before + (after - before) * f64::fract(place) as f32).clamp(-1.0, 1.0));
            place += step;
        }
        samples.drain(..place as usize);
        place = f64::fract(place);
    };
    let (failed, failures) = mpsc::channel();
    let report = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            failed.send(()).ok();
        }
    };
    let stream = device.build_output_stream(config, fill, report, None).ok()?;
    stream.play().ok()?;
    while failures.recv_timeout(LINGER) == Err(RecvTimeoutError::Timeout) && queue.mixer().remaining() > 0 {}
    Some(())
}
