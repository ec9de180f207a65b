//! How format version 4 keeps a network in half the bytes: its rows have few different weights, and are deflated.

use std::sync::LazyLock;

use super::Weights;
use super::first_layer::Quarter;
use super::inputs::{FIRST_LOOP_ROW, LINE_POINTS, LINE_STATES, ROWS, TURNS};

type Row = [i8; TURNS * size_of::<Quarter>()];

/// What each weight of a row is a multiple of. Lines whose men change colour often are rare, so theirs can be rough.
pub(crate) fn step_of(row: usize) -> i8 {
    let digits = (0..LINE_POINTS as u32).map(|point| row % LINE_STATES / 3usize.pow(point) % 3);
    let colours: Vec<usize> = digits.filter(|&digit| digit > 0 && row < FIRST_LOOP_ROW).collect();
    match colours.windows(2).filter(|pair| pair[0] != pair[1]).count() {
        0 | 1 => 1,
        2 => 3,
        _ => 5,
    }
}

/// Each row's step and number, in the order of the file. Rows with one step share a Huffman code that suits them.
static ORDER: LazyLock<Vec<(i8, usize)>> = LazyLock::new(|| {
    let mut order: Vec<(i8, usize)> = (0..ROWS).map(|row| (step_of(row), row)).collect();
    order.sort();
    order
});

fn rows(weights: &mut Weights) -> &mut [Row] {
    bytemuck::cast_slice_mut(&mut weights.first)
}

/// `None` if the bytes are not those of a whole network.
pub(in crate::eval) fn read(deflated: &[u8]) -> Option<Box<Weights>> {
    let mut weights: Box<Weights> = bytemuck::zeroed_box();
    let numbers = bytemuck::bytes_of_mut(&mut *weights);
    let length = miniz_oxide::inflate::decompress_slice_iter_to_slice(numbers, [deflated].into_iter(), false, true);
    for (multiples, &(step, row)) in rows(&mut weights).to_vec().iter().zip(&*ORDER) {
        rows(&mut weights)[row].iter_mut().zip(multiples).for_each(|(weight, many)| *weight = many.wrapping_mul(step));
    }
    (length == Ok(size_of::<Weights>())).then_some(weights)
}

#[cfg(feature = "cli")]
pub(in crate::eval) fn write(weights: &Weights) -> Vec<u8> {
    use miniz_oxide::deflate::core::{
        CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
    };
    let (mut numbers, mut deflated) = (bytemuck::bytes_of(weights).to_vec(), Vec::new());
    for (multiples, &(step, row)) in numbers.chunks_exact_mut(size_of::<Row>()).zip(&*ORDER) {
        let row: &Row = bytemuck::cast_ref(&weights.first[row]);
        multiples.iter_mut().zip(row).for_each(|(many, weight)| *many = (weight / step) as u8);
    }
    // Weights repeat only by chance, so looking for repeats would make the file longer.
    let flags = create_comp_flags_from_zip_params(6, 0, CompressionStrategy::HuffmanOnly as i32);
    compress_to_output(&mut CompressorOxide::new(flags), &numbers, TDEFLFlush::Finish, |more| {
        deflated.extend_from_slice(more);
        true
    });
    deflated
}
