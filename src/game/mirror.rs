//! The mirror that swaps left and right, which keeps the rules of every game.

use super::point::STRIDE;
use super::{Men, Move, Points, Position, Symmetry};

const MIRROR: Symmetry = Symmetry::ALL[1];

/// A whole file at a time, which is faster than a man at a time.
fn mirror_points(points: Points, size: u8) -> Points {
    let first_file = (0..size).fold(0, |file, rank| file | 1 << (rank * STRIDE));
    Points((0..size).fold(0, |image, file| image | (points.0 >> file & first_file) << (size - 1 - file)))
}

impl Position {
    pub(crate) fn mirrored(&self) -> Self {
        let size = self.rules.variant.size();
        let men = Men { mover: mirror_points(self.men.mover, size), opponent: mirror_points(self.men.opponent, size) };
        let mut image = Self { men, marks: Default::default(), ..*self };
        image.marks.huffable = MIRROR.points(self.marks.huffable, size);
        for man in self.marks.barred_men() {
            for to in self.marks.barred_points(man) {
                image.marks.bar(MIRROR.point(man, size), MIRROR.point(to, size));
            }
        }
        image
    }

    /// What a move of this position becomes in its mirror image.
    pub(crate) fn mirror_move(&self, played: Move) -> Move {
        let size = self.rules.variant.size();
        let image = |point| MIRROR.point(point, size);
        let moved = Move::new(image(played.from()), image(played.to()), MIRROR.points(played.captured(), size));
        match played.huff() {
            Some(man) if played.ends().is_none() => Move::huff_alone(image(man)),
            Some(man) => moved.after_huff(image(man)),
            None => moved,
        }
    }
}
