//! A position, and the part of a turn that has been entered, as planes of numbers.

use super::View;
use crate::game::{Point, Points, Side, Turn};

const OWN: usize = 0;
const OTHERS: usize = 1;
/// This and the next three are the same on every point.
const IS_BLACK: usize = 2;
const HUFFABLE: usize = 6;
const HUFFED: usize = 7;
const CHAIN_START: usize = 8;
const CHAIN_END: usize = 9;
const JUMPED: usize = 10;
const BARS: usize = 11;
/// Of the bars, as files and ranks.
const DIRECTIONS: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The numbers that an observation has for each point.
pub const PLANES: usize = BARS + DIRECTIONS.len();

/// Writes what `observer` sees into `cells`, which must hold zeros.
pub(in crate::bindings) fn observe(turn: &Turn, repetitions: usize, observer: Side, view: &View, cells: &mut [f32]) {
    let (position, points) = (turn.position(), cells.as_chunks_mut::<PLANES>().0);
    let is_to_move = observer == position.turn();
    let everywhere = [
        f32::from(view.side(observer) == Side::Black),
        f32::from(is_to_move),
        position.quiet_plies() as f32 / position.rules().quiet_limit as f32,
        repetitions as f32 / 2.0,
    ];
    points.iter_mut().for_each(|planes| planes[IS_BLACK..HUFFABLE].copy_from_slice(&everywhere));

    let mut mark = |plane: usize, set: Points| set.into_iter().for_each(|at| points[view.number(at)][plane] = 1.0);
    let men = if is_to_move { turn.men() } else { turn.men().swapped() };
    mark(OWN, men.mover);
    mark(OTHERS, men.opponent);
    mark(HUFFABLE, position.marks().huffable);
    mark(HUFFED, turn.huffed().into_iter().collect());
    if let [start, .., held] = *turn.path() {
        mark(CHAIN_START, Points::of(start));
        mark(CHAIN_END, Points::of(held));
        mark(JUMPED, turn.jumped());
    }
    for man in position.marks().barred_men() {
        for to in position.marks().barred_points(man) {
            mark(view.bar_plane(man, to), Points::of(man));
        }
    }
}

impl View {
    /// For each number of a plain observation, in order, its place in this view's.
    pub fn cell_images(&self) -> Vec<usize> {
        let centre = Point::new(1, 1);
        let plane_image = |plane: usize| {
            let barred = centre?.moved_by(DIRECTIONS[plane.checked_sub(BARS)?], self.size())?;
            Some(self.bar_plane(centre?, barred))
        };
        let cells = |at| (0..PLANES).map(move |plane| self.number(at) * PLANES + plane_image(plane).unwrap_or(plane));
        Points::board(self.size()).into_iter().flat_map(cells).collect()
    }

    fn bar_plane(&self, man: Point, to: Point) -> usize {
        let (man, to) = (self.point(man), self.point(to));
        let step = (to.file() as i8 - man.file() as i8, to.rank() as i8 - man.rank() as i8);
        BARS + DIRECTIONS.iter().position(|&direction| direction == step).unwrap_or_default()
    }
}
