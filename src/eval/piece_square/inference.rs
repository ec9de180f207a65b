//! Runs a network. It is all integer arithmetic, so every CPU gets the same value whatever its SIMD.
//! Sums wrap, so that no file can cause a panic.

use arrayvec::ArrayVec;
use multiversion::target::match_target;

use super::{FIRST_BITS, HIDDEN, HIDDEN_BITS, Head, INPUTS, POINTS, Row, WIDTH, Weights, hidden, phase};
use crate::eval::{HIGHEST, MAN};
use crate::game::{Men, Points};
use crate::system::for_each_wide_cpu;

const ONE: i16 = (1 << FIRST_BITS) - 1;
/// As many sums as stay in registers while rows are added to them.
const TILE: usize = if cfg!(target_family = "wasm") { 32 } else { 128 };

/// The first layer's sums for the position last evaluated. A search evaluates one neighbouring
/// position after another, so only a few rows need adding or taking away.
pub(crate) struct Accumulator<'a> {
    weights: &'a Weights,
    men: [Points; 2],
    sums: [Row; 2],
}

impl<'a> Accumulator<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, men: [Points::NONE; 2], sums: [weights.first_bias; 2] }
    }
}

for_each_wide_cpu!(
    /// `mover` is 0 or 1; keeping it the same for the same colour saves work but changes no value.
    pub(in crate::eval) fn infer(accumulator: &mut Accumulator<'_>, men: Men, mover: usize) -> i32 {
        let sides = if mover == 0 { [men.mover, men.opponent] } else { [men.opponent, men.mover] };
        let (before, weights) = (std::mem::replace(&mut accumulator.men, sides), accumulator.weights);
        update(&mut accumulator.sums, &inputs(sides, before), &inputs(before, sides), |input| &weights.first[input]);
        let products = products(&accumulator.sums, mover);
        let head = &weights.heads[phase(men)];
        let sums = match_target! {
            "x86_64+avx2" => hidden::avx2(&products, &head.hidden),
            _ => hidden::baseline(&products, &head.hidden),
        };
        output(head, sums, men)
    }
);

/// Adds and takes away the rows of inputs, each of which is given as either side sees it.
#[inline(always)]
pub(super) fn update<'a>(
    sums: &mut [Row; 2],
    added: &[[u16; 2]],
    removed: &[[u16; 2]],
    row: impl Fn(usize) -> &'a Row,
) {
    for (view, sums) in sums.iter_mut().enumerate() {
        for (number, stored) in sums.0.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let row = |input: &[u16; 2]| &row(input[view].into()).0.as_chunks::<TILE>().0[number];
            let mut tile = *stored;
            for input in added {
                tile.iter_mut().zip(row(input)).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight));
            }
            for input in removed {
                tile.iter_mut().zip(row(input)).for_each(|(sum, &weight)| *sum = sum.wrapping_sub(weight));
            }
            *stored = tile;
        }
    }
}

#[inline(always)]
pub(super) fn products(sums: &[Row; 2], mover: usize) -> Row {
    let mut products = Row([0; WIDTH]);
    for half in 0..2 {
        let sums = &sums[(mover ^ half) % 2].0;
        for unit in 0..WIDTH / 2 {
            let (left, right) = (sums[unit].clamp(0, ONE) as u16, sums[WIDTH / 2 + unit].clamp(0, ONE) as u16);
            products.0[half * WIDTH / 2 + unit] = ((left * right) >> FIRST_BITS) as i16;
        }
    }
    products
}

#[inline(always)]
pub(super) fn output(head: &Head, hidden_sums: [i32; HIDDEN], men: Men) -> i32 {
    let mut total = 0;
    for ((sum, bias), weight) in hidden_sums.into_iter().zip(head.hidden_bias).zip(head.output) {
        total += ((sum >> HIDDEN_BITS) + i32::from(bias)).clamp(0, ONE.into()) * i32::from(weight);
    }
    (MAN * men.lead() + total / (1 << FIRST_BITS)).clamp(-HIGHEST, HIGHEST)
}

/// The input of each man that `sides` has and `others` lacks, as each side sees him.
#[inline(always)]
fn inputs(sides: [Points; 2], others: [Points; 2]) -> ArrayVec<[u16; 2], INPUTS> {
    let mut found = ArrayVec::new();
    for side in 0..2 {
        for man in sides[side] - others[side] {
            found.push([(side * POINTS + man.index()) as u16, ((1 - side) * POINTS + man.index()) as u16]);
        }
    }
    found
}
