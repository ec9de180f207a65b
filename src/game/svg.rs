//! A position drawn in SVG, with its marks, the move that led to it, and arrows.

use super::state_json::{Loop, straight_lines};
use super::surakarta::circuits;
use super::{Game, Move, Point, Points, Position, Side};

/// The distance between neighbouring points.
const UNIT: f32 = 100.0;
const MAN: f32 = 30.0;

struct Colours {
    board: &'static str,
    ink: &'static str,
    circuits: [&'static str; 2],
    white: &'static str,
    black: &'static str,
    /// For what has been or may be played.
    moves: &'static str,
    marks: &'static str,
}

const WOOD: Colours = Colours {
    board: "#e8cf9f",
    ink: "#5b4326",
    circuits: ["#b0412e", "#2b6396"],
    white: "#fdfaf2",
    black: "#26211c",
    moves: "#2e8b57",
    marks: "#d8321a",
};
const PRINT: Colours = Colours {
    board: "#fff",
    ink: "#000",
    circuits: ["#000", "#999"],
    white: "#fff",
    black: "#000",
    moves: "#777",
    marks: "#888",
};

/// How a position is to be drawn.
#[derive(Default)]
pub(crate) struct Drawing {
    /// The width and height in pixels.
    pub size: u32,
    /// The points that each passes through, at least two.
    pub arrows: Vec<Vec<Point>>,
    /// Whether Black's side is at the bottom.
    pub is_flipped: bool,
    /// Whether it has only black, white and grey.
    pub is_for_print: bool,
}

struct Canvas<'a> {
    position: &'a Position,
    is_flipped: bool,
    colours: &'static Colours,
    loops: Vec<Loop>,
    parts: Vec<String>,
}

impl Drawing {
    pub fn svg(&self, game: &Game) -> String {
        let (position, colours) = (game.position(), if self.is_for_print { &PRINT } else { &WOOD });
        let (variant, size) = (position.rules.variant, self.size);
        let loops = Loop::all(variant);
        let margin = loops.iter().map(|one| f32::from(one.radius) * UNIT + 20.0).fold(75.0, f32::max);
        let (corner, width) = (-margin, f32::from(variant.size() - 1) * UNIT + 2.0 * margin);
        let parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" role="img" viewBox="{corner} {corner} {width} {width}"><title>{variant}: {position}</title>"#
            ),
            format!(
                r#"<rect x="{corner}" y="{corner}" width="{width}" height="{width}" rx="16" fill="{}"/>"#,
                colours.board
            ),
        ];
        let mut canvas = Canvas { position, is_flipped: self.is_flipped, colours, loops, parts };
        canvas.draw_tracks();
        canvas.draw_labels();
        game.last_move().into_iter().for_each(|(_, played)| canvas.draw_last_move(played));
        canvas.draw_men();
        canvas.draw_marks();
        self.arrows.iter().for_each(|arrow| canvas.draw_arrow(arrow));
        canvas.parts.join("\n") + "\n</svg>"
    }
}

impl Canvas<'_> {
    fn last_line(&self) -> u8 {
        self.position.rules.variant.size() - 1
    }

    fn place(&self, point: Point) -> (f32, f32) {
        let (file, rank, last) = (point.file(), point.rank(), self.last_line());
        let (across, down) = if self.is_flipped { (last - file, rank) } else { (file, last - rank) };
        (f32::from(across) * UNIT, f32::from(down) * UNIT)
    }

    /// The vector of length 1 that leads from one point toward another.
    fn heading(&self, from: Point, to: Point) -> (f32, f32) {
        let ((x1, y1), (x2, y2)) = (self.place(from), self.place(to));
        let length = ((x2 - x1).powi(2) + (y2 - y1).powi(2)).sqrt().max(1.0);
        ((x2 - x1) / length, (y2 - y1) / length)
    }

    fn stroke(&mut self, path: &str, colour: &str, width: u32) {
        let style = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
        self.parts.push(format!(r#"<path d="{path}" {style} stroke="{colour}" stroke-width="{width}"/>"#));
    }

    fn disc(&mut self, point: Point, radius: f32, fill: &str, rim: &str) {
        let (x, y) = self.place(point);
        self.parts
            .push(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{rim}" stroke-width="3"/>"#));
    }

    fn cross(&mut self, point: Point, width: u32) {
        let (x, y) = self.place(point);
        self.stroke(&format!("M{} {}l28 20m0 -20l-28 20", x - 14.0, y - 10.0), self.colours.marks, width);
    }

    fn loop_between(&self, from: Point, to: Point) -> Option<&Loop> {
        self.loops.iter().find(|one| [(one.from, one.to), (one.to, one.from)].contains(&(from, to)))
    }

    /// The path through the points, which takes a loop between its ends if `may_loop`.
    fn path(&self, points: &[Point], may_loop: bool) -> String {
        let leg = |ends: &[Point]| {
            let ((x1, y1), (x2, y2)) = (self.place(ends[0]), self.place(ends[1]));
            let Some(round) = self.loop_between(ends[0], ends[1]).filter(|_| may_loop) else {
                return format!("L{x2} {y2}");
            };
            let ((x0, y0), radius) = (self.place(round.centre), f32::from(round.radius) * UNIT);
            // The long way round turns against the short one.
            let sweep = u8::from((x1 - x0) * (y2 - y0) < (y1 - y0) * (x2 - x0));
            format!("A{radius} {radius} 0 1 {sweep} {x2} {y2}")
        };
        let start = points.first().map(|&first| self.place(first)).map(|(x, y)| format!("M{x} {y}"));
        start.into_iter().chain(points.windows(2).map(leg)).collect()
    }

    fn draw_tracks(&mut self) {
        let lines = straight_lines(self.position.rules.variant).into_iter().map(|line| [line[0], line[line.len() - 1]]);
        for ends in lines.chain(self.loops.iter().map(|one| [one.from, one.to])).collect::<Vec<_>>() {
            let joined = self.loops.iter().find(|one| [one.from, one.to].contains(&ends[0]));
            let colour = joined.map_or(self.colours.ink, |one| self.colours.circuits[usize::from(one.circuit)]);
            self.stroke(&self.path(&ends, true), colour, 5);
        }
    }

    /// The files and ranks, and beside the side that is to move a square of its colour.
    fn draw_labels(&mut self) {
        let (Colours { ink, board, .. }, far) = (self.colours, f32::from(self.last_line()) * UNIT);
        // A halo keeps a label readable where a loop runs under it.
        let halo = format!(r#"stroke="{board}" stroke-width="12" paint-order="stroke""#);
        let style = format!(r#"font-family="sans-serif" font-size="26" text-anchor="middle" fill="{ink}" {halo}"#);
        for point in (0..=self.last_line()).filter_map(|line| Point::new(line, line)) {
            let ((x, y), file, rank) = (self.place(point), char::from(b'a' + point.file()), point.rank() + 1);
            self.parts.push(format!(r#"<text x="{x}" y="{}" {style}>{file}</text>"#, far + 62.0));
            self.parts.push(format!(r#"<text x="-55" y="{}" {style}>{rank}</text>"#, y + 9.0));
        }
        let (turn, x) = (self.position.turn, far + 42.0);
        let (y, fill) = (if (turn == Side::White) == self.is_flipped { -62.0 } else { x }, self.fill(turn));
        self.parts.push(format!(
            r#"<rect x="{x}" y="{y}" width="20" height="20" fill="{fill}" stroke="{ink}" stroke-width="2"/>"#
        ));
    }

    fn fill(&self, side: Side) -> &'static str {
        if side == Side::White { self.colours.white } else { self.colours.black }
    }

    fn draw_last_move(&mut self, played: Move) {
        let colour = self.colours.moves;
        if let Some((from, to)) = played.ends() {
            self.disc(from, 12.0, colour, colour);
            self.disc(to, MAN + 7.0, colour, colour);
        }
        played.removed().into_iter().for_each(|man| self.cross(man, 5));
    }

    fn draw_men(&mut self) {
        for side in [Side::White, Side::Black] {
            self.position
                .men_of(side)
                .into_iter()
                .for_each(|man| self.disc(man, MAN, self.fill(side), self.colours.black));
        }
    }

    /// A cross on each huffable man, and a bar across each barred step.
    fn draw_marks(&mut self) {
        let marks = self.position.marks;
        marks.huffable.into_iter().for_each(|man| self.cross(man, 8));
        for man in marks.barred_men() {
            for to in marks.barred_points(man) {
                let ((x, y), (right, down)) = (self.place(man), self.heading(man, to));
                let (x, y) = (x + 44.0 * right + 18.0 * down, y + 44.0 * down - 18.0 * right);
                self.stroke(&format!("M{x:.0} {y:.0}l{:.0} {:.0}", -36.0 * down, 36.0 * right), self.colours.marks, 9);
            }
        }
    }

    /// An arrow between two men that can take each other round a loop goes that way.
    fn draw_arrow(&mut self, points: &[Point]) {
        let men = self.position.men;
        let slide = match *points {
            [from, to]
                if !self.loops.is_empty()
                    && (men.mover & (Points::of(from) | Points::of(to))).len() == 1
                    && men.all().contains(from) =>
            {
                circuits::slides(men, from, to).into_iter().next()
            }
            _ => None,
        };
        let points = slide.as_ref().map_or(points, |slide| &slide.points);
        let Some(&[before, end]) = points.last_chunk() else { return };
        let (right, down) = match self.loop_between(before, end).filter(|_| slide.is_some()) {
            // A loop comes in square to the edge, as the edge runs from its other end to the corner.
            Some(round) => self.heading(round.centre, before),
            None => self.heading(before, end),
        };
        let (x, y) = self.place(end);
        let barb = |side: f32| format!("{:.0} {:.0}", x - 26.0 * right + side * down, y - 26.0 * down - side * right);
        let path = format!("{}M{}L{x} {y}L{}", self.path(points, slide.is_some()), barb(17.0), barb(-17.0));
        self.stroke(&path, self.colours.moves, 11);
    }
}
