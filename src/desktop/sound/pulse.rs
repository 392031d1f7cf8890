//! Playing through PulseAudio's protocol, which PipeWire speaks too.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError};

use super::Queue;
use crate::app::sound::RATE;

/// How much the server is to buffer, in bytes: 50 ms.
const LATENCY: u32 = RATE / 20 * size_of::<f32>() as u32;

/// A thread that starts with the first sound, and holds a stream only while there is something to play.
#[derive(Default)]
pub struct Output(Option<SyncSender<()>>);

impl Output {
    pub fn wake(&mut self, queue: &Queue) {
        let waker = self.0.get_or_insert_with(|| {
            let ((waker, wakes), queue) = (mpsc::sync_channel(1), queue.clone());
            thread::Builder::new().spawn(move || serve(&queue, &wakes)).ok();
            waker
        });
        // It fails when the thread has been woken already.
        waker.try_send(()).ok();
    }
}

/// After a failure, the next sound tries a new connection.
fn serve(queue: &Queue, wakes: &Receiver<()>) {
    let mut client = None;
    while wakes.recv().is_ok() {
        if queue.mixer().remaining() > 0 {
            let connected = client.or_else(|| Client::from_env(c"Gridmoon").ok());
            client = connected.filter(|client| pollster::block_on(drain(client, queue.clone())).is_ok());
        }
    }
}

async fn drain(client: &Client, queue: Queue) -> Result<(), ClientError> {
    let stream = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: LATENCY, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let source = move |buffer: &mut [u8]| {
        let (slots, _) = buffer.as_chunks_mut();
        let samples = queue.mixer().take(slots.len());
        for (slot, sample) in slots.iter_mut().zip(&samples) {
            *slot = sample.clamp(-1.0, 1.0).to_le_bytes();
        }
        size_of_val(&samples[..])
    };
    let stream = client.create_playback_stream(stream, source.as_playback_source()).await?;
    stream.play_all().await?;
    stream.delete().await
}
