//! A real PulseAudio server of the test's own, which plays into nothing and can be listened to.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::harness::{Process, until};

pub struct SoundServer {
    _recorder: Process,
    _server: Process,
    /// Holds its socket `native`, and its cookie in `config/pulse`.
    pub folder: TempDir,
}

impl SoundServer {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let command = |program| {
            let mut command = Command::new(program);
            command.env_clear().env("HOME", folder.path()).env("PULSE_RUNTIME_PATH", folder.path());
            command
                .env("PATH", std::env::var_os("PATH").unwrap())
                .env("XDG_CONFIG_HOME", folder.path().join("config"));
            command
        };
        let mut server = command("pulseaudio");
        server.args("-n --exit-idle-time=-1 -L module-null-sink -L module-native-protocol-unix".split(' '));
        let server = Process(
            server.stderr(Stdio::null()).spawn().expect("PulseAudio is needed: .ci/test installs it"),
        );
        until("the server's socket", || folder.path().join("native").exists());
        let mut recorder = command("parec");
        recorder
            .args("--device=null.monitor --format=u8 --rate=8000 --channels=1 --latency-msec=50".split(' '));
        let recorder =
            Process(recorder.stdout(File::create(folder.path().join("heard")).unwrap()).spawn().unwrap());
        let server = Self { _recorder: recorder, _server: server, folder };
        until("a recording", || !server.heard().is_empty());
        server
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join("native")
    }

    /// Whether it has played anything but silence.
    pub fn has_sounded(&self) -> bool {
        self.heard().iter().any(|sample| sample.abs_diff(128) > 2)
    }

    fn heard(&self) -> Vec<u8> {
        fs::read(self.folder.path().join("heard")).unwrap()
    }
}
