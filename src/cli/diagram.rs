//! `qirkat diagram`.

use std::io::{self, Write};
use std::process::ExitCode;

use super::UsageError;
use super::position_flags::PositionFlags;
use super::rule_flags::RuleFlags;
use crate::game::{Drawing, Point, Points, Variant, WrittenMove};
use crate::system::Quoted;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    position: PositionFlags,
    /// Draw an arrow through these points, as in c2c3 or a1c3e5; may be repeated
    #[arg(long = "arrow", value_name = "POINTS")]
    arrows: Vec<String>,
    /// Put Black's side at the bottom
    #[arg(long)]
    flip: bool,
    /// Use only black, white and grey
    #[arg(long)]
    print: bool,
    /// The width and height in pixels
    #[arg(long, value_name = "PIXELS", default_value_t = 320, value_parser = clap::value_parser!(u32).range(1..))]
    size: u32,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let game = args.position.game(args.rules.options()?.rules())?;
    let arrows = args.arrows.iter().map(|text| read_arrow(text, args.rules.game)).collect::<Result<_, _>>()?;
    let drawing = Drawing { size: args.size, arrows, is_flipped: args.flip, is_for_print: args.print };
    writeln!(io::stdout(), "{}", drawing.svg(&game))?;
    Ok(ExitCode::SUCCESS)
}

fn read_arrow(text: &str, game: Variant) -> Result<Vec<Point>, UsageError> {
    let is_on_board = |&point: &Point| Points::board(game.size()).contains(point);
    let route = WrittenMove::parse(text.trim()).map(|written| written.route);
    route
        .filter(|route| !route.is_empty() && route.iter().all(is_on_board))
        .ok_or_else(|| UsageError(format!("--arrow: {} is not two or more points of the board", Quoted(text))))
}
