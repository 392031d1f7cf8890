//! `gridmoon render`: saves what the window would show.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::args::PositionArgs;
use super::output::write_whole;
use crate::problem::Problem;
use crate::render::{Advice, Frame, Panel, Renderer, SCALES, View};

/// The picture at scale 1, in pixels.
const USUAL_SIZE: (f32, f32) = (1280.0, 720.0);
/// The longest side of a picture, in pixels.
const MAX_SIDE: u32 = 10_240;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The picture's width and height in pixels [default: 1280x720 times the scale]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// The scale factor of the display to imitate, such as 2 for a dense one
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = scale)]
    scale: f32,
    #[command(flatten)]
    position: PositionArgs,
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| format!("write it as WxH, such as 1280x720, with sides from 1 to {MAX_SIDE}"))
}

fn scale(text: &str) -> Result<f32, String> {
    let (least, most) = SCALES;
    let scale = text.parse().ok().filter(|scale| (least..=most).contains(scale));
    scale.ok_or_else(|| format!("give a number from {least} to {most}, such as 1.5"))
}

pub fn run(Args { output, size, scale, position }: Args) -> Result<ExitCode, Problem> {
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        let advice = "end the name in `.png`".to_owned();
        return Err(Problem::in_file(&output, "only PNG pictures can be written").advise(advice));
    }
    let (pack, mut game) = position.played()?;
    let panel = Panel::new(&pack.levels[position.level - 1], position.level, pack.levels.len(), Some(&game));
    let notice = game.take_notice().map(|notice| notice.to_string());
    let view = View {
        advice: &Advice::default(),
        scene: Some(&game.scene()?),
        panel: &panel,
        error: None,
        page: None,
        inspection: None,
        notice: notice.as_deref(),
    };

    let scaled = |points: f32| (points * scale).round() as u32;
    let (width, height) = size.unwrap_or((scaled(USUAL_SIZE.0), scaled(USUAL_SIZE.1)));
    let mut pixels = vec![0; width as usize * height as usize * 4];
    let mut frame = Frame { pixels: &mut pixels, width, height, scale };
    Renderer::default().draw(&mut frame, &view);
    encode(&frame)
        .and_then(|png| write_whole(&output, &png))
        .map_err(|error| Problem::in_file(&output, format!("cannot write the picture: {}", error.kind())))?;
    Ok(ExitCode::SUCCESS)
}

fn encode(frame: &Frame) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, frame.width, frame.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(frame.pixels)?;
    writer.finish()?;
    Ok(png)
}
