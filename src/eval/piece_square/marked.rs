//! The marked network, format version 3: a piece-square network for alquerque in which each side looks up the board from
//! its own first rank, and sees the marks and the rules too.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use multiversion::target::match_target;

use super::inference::{output, products, update};
use super::{INPUTS, POINTS, Row, hidden, phase};
#[cfg(feature = "cli")]
use crate::game::Position;
use crate::game::alquerque::lines::upside_down;
use crate::game::{Blocked, Marks, Men, NoReturn, Points, Rules, Side, Steps};
use crate::system::for_each_wide_cpu;

/// Each side has a plane for its men, one for those barred to the right, one to the left, and one for the huffable.
const KINDS: usize = 4;
/// The inputs of a plane of marks, and those for the rules.
const PLANE: usize = 32;
const FIRST_RULE: usize = INPUTS + 2 * (KINDS - 1) * PLANE;
pub(crate) const MORE_INPUTS: usize = FIRST_RULE + PLANE - INPUTS;

/// The kinds of men of two sides.
type Planes = [[u32; KINDS]; 2];
pub(crate) type Inputs = ArrayVec<[u16; 2], { INPUTS + MORE_INPUTS }>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weights {
    pub plain: super::Weights,
    pub more: [Row; MORE_INPUTS],
}

/// What the network sees besides the men. Each set of points has the men of both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extras {
    pub barred_right: u32,
    pub barred_left: u32,
    pub huffable: u32,
    /// A bit for each of [`rule_inputs`].
    pub rules: u32,
}

impl Extras {
    #[inline(always)]
    fn new(marks: &Marks, rules: u32) -> Self {
        let [barred_right, barred_left] = marks.barred_sideways();
        Self { barred_right, barred_left, huffable: marks.huffable.0 as u32, rules }
    }

    /// Whether the rules tell forward from backward.
    #[cfg(feature = "cli")]
    pub fn is_directed(self) -> bool {
        self.rules & 0b111 != 0
    }

    #[inline(always)]
    fn planes(self, sides: [Points; 2]) -> Planes {
        sides.map(|men| [u32::MAX, self.barred_right, self.barred_left, self.huffable].map(|kind| kind & men.0 as u32))
    }
}

/// The three about direction come first.
fn rule_inputs(rules: &Rules) -> u32 {
    let inputs = [
        rules.steps != Steps::Any,
        rules.steps == Steps::Bell,
        !rules.backward_captures,
        rules.huffing,
        rules.longest_capture,
        rules.no_return == NoReturn::NextTurn,
        rules.no_return == NoReturn::Sideways,
        rules.blocked == Blocked::Loss,
    ];
    inputs.into_iter().rev().fold(0, |bits, is_on| bits << 1 | u32::from(is_on))
}

/// The position as its mover sees it, from its own first rank.
#[cfg(feature = "cli")]
pub(crate) fn movers_view(position: &Position) -> (Men, Extras) {
    let seen = |points: u32| if position.turn() == Side::White { points } else { upside_down(points) };
    let [mover, opponent] =
        [position.men().mover, position.men().opponent].map(|men| Points(seen(men.0 as u32).into()));
    let Extras { barred_right, barred_left, huffable, rules } =
        Extras::new(position.marks(), rule_inputs(position.rules()));
    let [barred_right, barred_left, huffable] = [barred_right, barred_left, huffable].map(seen);
    (Men { mover, opponent }, Extras { barred_right, barred_left, huffable, rules })
}

/// Every input of a [`movers_view`], as the mover and the opponent see it.
pub(crate) fn all_inputs(men: Men, extras: Extras) -> Inputs {
    let mut found = inputs(&extras.planes([men.mover, men.opponent]), &Planes::default());
    found.extend(Points(extras.rules.into()).into_iter().map(|rule| [(FIRST_RULE + rule.index()) as u16; 2]));
    found
}

/// The inputs that `planes` has and `others` lacks, as the side below and the side above see them.
#[inline(always)]
fn inputs(planes: &Planes, others: &Planes) -> Inputs {
    static OPPOSITE: [u8; PLANE] = {
        let (mut opposite, mut point) = ([0; PLANE], 0);
        while point < PLANE {
            opposite[point] = upside_down(1 << point).trailing_zeros() as u8 % PLANE as u8;
            point += 1;
        }
        opposite
    };
    let first =
        |side: usize, kind: usize| if kind == 0 { side * POINTS } else { INPUTS + (2 * kind - 2 + side) * PLANE };
    let mut found = Inputs::new();
    for side in 0..2 {
        for kind in 0..KINDS {
            for man in Points((planes[side][kind] & !others[side][kind]).into()) {
                let from_above = first(1 - side, kind) + usize::from(OPPOSITE[man.index() % PLANE]);
                found.push([(first(side, kind) + man.index()) as u16, from_above as u16]);
            }
        }
    }
    found
}

impl Weights {
    #[inline(always)]
    fn row(&self, input: usize) -> &Row {
        self.plain.first.get(input).unwrap_or_else(|| &self.more[input - INPUTS])
    }
}

/// The first layer's sums for the position last evaluated, White's first.
pub(crate) struct Accumulator<'a> {
    weights: &'a Weights,
    planes: Planes,
    sums: [Row; 2],
}

impl<'a> Accumulator<'a> {
    pub fn new(weights: &'a Weights, rules: &Rules) -> Self {
        let (nobody, extras) = (Points::NONE, Extras::new(&Marks::default(), rule_inputs(rules)));
        let mut sums = [weights.plain.first_bias; 2];
        update(&mut sums, &all_inputs(Men { mover: nobody, opponent: nobody }, extras), &[], |input| {
            weights.row(input)
        });
        Self { weights, planes: Planes::default(), sums }
    }
}

for_each_wide_cpu!(
    pub(in crate::eval) fn infer(accumulator: &mut Accumulator<'_>, men: Men, marks: &Marks, turn: Side) -> i32 {
        let sides = if turn == Side::White { [men.mover, men.opponent] } else { [men.opponent, men.mover] };
        let (planes, weights) = (Extras::new(marks, 0).planes(sides), accumulator.weights);
        let before = std::mem::replace(&mut accumulator.planes, planes);
        update(&mut accumulator.sums, &inputs(&planes, &before), &inputs(&before, &planes), |input| weights.row(input));
        let products = products(&accumulator.sums, turn as usize);
        let head = &weights.plain.heads[phase(men)];
        let sums = match_target! {
            "x86_64+avx2" => hidden::avx2(&products, &head.hidden),
            _ => hidden::baseline(&products, &head.hidden),
        };
        output(head, sums, men)
    }
);
