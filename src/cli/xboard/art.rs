//! The board and the men as XBoard wants them: one PNG that covers the cells, and an SVG for each colour.

use std::fs;
use std::path::{Path, PathBuf};

use crate::game::surakarta::circuits::CIRCUITS;
use crate::game::{Point, Variant, straight_lines};

/// Pixels to a cell.
pub(super) const CELL: u32 = 72;
const WOOD: [f32; 3] = [226.0, 190.0, 138.0];
const INK: [f32; 3] = [92.0, 62.0, 36.0];
/// There is no room for Surakarta's loops, so each circuit has a colour and runs out to the edge.
const CIRCUIT_INKS: [[f32; 3]; 2] = [[24.0, 98.0, 160.0], [190.0, 52.0, 40.0]];

struct Stroke {
    ends: [[f32; 2]; 2],
    half_width: f32,
    ink: [f32; 3],
}

/// Writes the files into `folder`, and returns the board's.
pub(super) fn write(folder: &Path, game: Variant) -> anyhow::Result<PathBuf> {
    for (colour, fill, ring) in [("White", "#f7f1e3", "#b9ab8c"), ("Black", "#2b2622", "#2b2622")] {
        let disc = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100">
<circle cx="50" cy="50" r="33" fill="{fill}" stroke="#1a1410" stroke-width="3"/>
<circle cx="50" cy="50" r="20" fill="none" stroke="{ring}" stroke-width="3"/></svg>"##
        );
        fs::write(folder.join(format!("{colour}Knight.svg")), disc)?;
    }
    // With any other numbers in the name, XBoard rescales the picture and garbles it.
    let (path, side) = (folder.join("board-0x0.png"), CELL * u32::from(game.size()));
    let strokes = strokes(game);
    let pixels: Vec<u8> =
        (0..side * side).flat_map(|at| colour_at(&strokes, [at % side, at / side].map(|n| n as f32 + 0.5))).collect();
    let mut encoder = png::Encoder::new(fs::File::create(&path)?, side, side);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(path)
}

fn strokes(game: Variant) -> Vec<Stroke> {
    let centre =
        |point: Point| [point.file(), game.size() - 1 - point.rank()].map(|cell| (f32::from(cell) + 0.5) * CELL as f32);
    let stroke = |line: Vec<Point>| {
        let [start, end] = [centre(line[0]), centre(line[line.len() - 1])];
        let circuit = CIRCUITS.iter().position(|circuit| line.iter().all(|&point| circuit.points.contains(point)));
        let beyond = |near: [f32; 2], far: [f32; 2]| [2.0 * near[0] - far[0], 2.0 * near[1] - far[1]];
        match circuit.filter(|_| game.has_loops()) {
            Some(number) => {
                Stroke { ends: [beyond(start, end), beyond(end, start)], half_width: 2.0, ink: CIRCUIT_INKS[number] }
            }
            None => Stroke { ends: [start, end], half_width: 1.0, ink: INK },
        }
    };
    straight_lines(game).into_iter().map(stroke).collect()
}

fn colour_at(strokes: &[Stroke], [x, y]: [f32; 2]) -> [u8; 3] {
    let paint = |under: [f32; 3], stroke: &Stroke| {
        let [[x0, y0], [x1, y1]] = stroke.ends;
        let (dx, dy) = (x1 - x0, y1 - y0);
        let along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        let cover = (stroke.half_width + 0.5 - (x - x0 - along * dx).hypot(y - y0 - along * dy)).clamp(0.0, 1.0);
        std::array::from_fn(|channel| under[channel] + cover * (stroke.ink[channel] - under[channel]))
    };
    strokes.iter().fold(WOOD, paint).map(|channel| channel as u8)
}
