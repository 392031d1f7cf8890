//! Playing through PulseAudio's protocol, which PipeWire speaks too.

use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::{env, fs};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError};

use super::Queue;
use crate::app::sound::RATE;

/// How much the server is to buffer, in bytes: 50 ms.
const LATENCY: u32 = RATE / 20 * size_of::<f32>() as u32;

/// After a failure, the next sound tries a new connection.
pub fn serve(queue: &Queue, wakes: impl Iterator<Item = ()>) {
    let mut client = None;
    for () in wakes {
        client =
            client.or_else(connect).filter(|client| pollster::block_on(drain(client, queue.clone())).is_ok());
    }
}

/// Looks where libpulse does. The crate's own search misreads three of these variables.
fn connect() -> Option<Client> {
    let under = |variable, rest| Some(PathBuf::from(env::var_os(variable)?).join(rest));
    let sockets: Vec<_> = match env::var("PULSE_SERVER").ok().filter(|servers| !servers.is_empty()) {
        // An entry may begin with a machine's id in braces. Servers on the network are not played on.
        Some(servers) => (servers.split_whitespace())
            .filter_map(|server| server.rsplit('}').next())
            .map(|server| PathBuf::from(server.trim_start_matches("unix:")))
            .filter(|socket| socket.is_absolute())
            .collect(),
        None => [under("PULSE_RUNTIME_PATH", "native"), under("XDG_RUNTIME_DIR", "pulse/native")]
            .into_iter()
            .flatten()
            .collect(),
    };
    let cookies = [
        env::var_os("PULSE_COOKIE").map(PathBuf::from),
        under("XDG_CONFIG_HOME", "pulse/cookie"),
        under("HOME", ".config/pulse/cookie"),
        under("HOME", ".pulse-cookie"),
    ];
    // A server that asks for no cookie still wants one of the right length.
    let cookie =
        cookies.iter().flatten().find_map(|file| fs::read(file).ok()).unwrap_or_else(|| vec![0; 256]);
    let open = |socket| Client::new_unix(c"Gridmoon", UnixStream::connect(socket).ok()?, Some(&cookie)).ok();
    sockets.iter().find_map(open)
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
