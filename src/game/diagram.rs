//! A position drawn in text, with the board's lines or loops.

use super::alquerque::lines::STRONG;
use super::fen::side_letter;
use super::{BoardKind, Point, Position};

/// Surakarta's circuits; each `o` is a point, from the top rank down.
const SURAKARTA: &str = "\
+-----------------------+   +-----------------------+
|                       |   |                       |
|       +-----------+   |   |   +-----------+       |
|       |           |   |   |   |           |       |
|       |     6 o---o---o---o---o---o       |       |
|       |       |   |   |   |   |   |       |       |
|       +-----5-o---o---o---o---o---o-------+       |
|               |   |   |   |   |   |               |
+-------------4-o---o---o---o---o---o---------------+
                |   |   |   |   |   |
+-------------3-o---o---o---o---o---o---------------+
|               |   |   |   |   |   |               |
|       +-----2-o---o---o---o---o---o-------+       |
|       |       |   |   |   |   |   |       |       |
|       |     1 o---o---o---o---o---o       |       |
|       |       a   b   c   d   e   f       |       |
|       +-----------+   |   |   +-----------+       |
|                       |   |                       |
+-----------------------+   +-----------------------+";

/// The lines of the picture. Men are `W` and `B`, so that no file's letter looks like one.
pub(crate) fn diagram(position: &Position) -> Vec<String> {
    let size = position.rules.variant.size();
    let points = (0..size).rev().flat_map(|rank| (0..size).filter_map(move |file| Point::new(file, rank)));
    let mut men = points.map(|point| position.man_on(point).map_or('.', |side| side_letter(side).to_ascii_uppercase()));
    let board = match position.rules.variant.board() {
        BoardKind::Alquerque => alquerque_board(size),
        BoardKind::Surakarta => SURAKARTA.to_owned(),
    };
    let mut fill = |symbol: char| if symbol == 'o' { men.next().unwrap_or(symbol) } else { symbol };
    board.lines().map(|line| line.chars().map(&mut fill).collect()).collect()
}

fn alquerque_board(size: u8) -> String {
    let mut board = String::new();
    for rank in (0..size).rev() {
        board += &format!("{}  o---o---o---o---o\n", rank + 1);
        board += match Point::new(0, rank) {
            _ if rank == 0 => "   a   b   c   d   e",
            Some(first) if STRONG.contains(first) => "   | \\ | / | \\ | / |\n",
            _ => "   | / | \\ | / | \\ |\n",
        };
    }
    board
}
