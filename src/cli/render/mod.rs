//! `gridmoon render`: saves what the window would show.

mod gif;
mod offscreen;
mod subject;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::args::PositionArgs;
use super::output::OutputFile;
use crate::files::unwritable;
use crate::problem::Problem;
use crate::render::SCALES;
use offscreen::OffscreenRenderer;

/// The picture at scale 1, in pixels.
const USUAL_SIZE: (f32, f32) = (1280.0, 720.0);
/// The longest side of a picture, in pixels.
const MAX_SIDE: u32 = 10_240;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to write: a .png of the position, or an animated .gif of the moves or else of the stored solution
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The picture's width and height in pixels [default: 1280x720 times the scale]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// The scale factor of the display to imitate, such as 2 for a dense one
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = scale)]
    scale: f32,
    /// Draw the board alone, without title, counters, notes or buttons
    #[arg(long)]
    board: bool,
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

pub fn run(Args { output, size, scale, board, position }: Args) -> Result<ExitCode, Problem> {
    let scaled = |points: f32| (points * scale).round() as u32;
    let size = size.unwrap_or((scaled(USUAL_SIZE.0), scaled(USUAL_SIZE.1)));
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "png" && extension != "gif" {
        let advice = "end the name in `.png` or `.gif`";
        return Err(Problem::in_file(&output, "only PNG and GIF pictures can be written").advise(advice));
    }
    let target = OutputFile::new(&output)?;
    let (inputs, (mut game, surroundings)) = (position.inputs()?, subject::open(&position, &target)?);
    target.add_inputs(position.paths())?;
    let mut renderer = OffscreenRenderer::new(surroundings, board, size, scale);
    let bytes = if extension == "gif" {
        self::gif::make(renderer, game, inputs)?
    } else {
        game.play_all(&inputs)?;
        game.audit()?;
        let scene = game.scene()?;
        encode(renderer.render(&mut game, &scene, None), size)
    };
    target.save(&bytes.map_err(|error| unwritable(&output, &error))?)?;
    Ok(ExitCode::SUCCESS)
}

fn encode(pixels: &[u8], (width, height): (u32, u32)) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(png)
}
