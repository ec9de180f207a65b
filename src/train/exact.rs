//! Samples labelled by tables. They need no search, so there can be a hundred times as many as from self-play.

use anyhow::{Result, bail};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::samples::Sample;
use crate::eval::expected_result;
use crate::game::{Men, Point, Points, Position, Rules, Side};
use crate::system::check_interrupt;
use crate::tables::{Entry, Tables};

const PLIES_IN_A_WALK: usize = 60;
/// Samples from one walk are much alike.
const SAMPLES_IN_A_WALK: usize = 8;
/// A walk ends once a side is further ahead than this, where there is nothing left to learn.
const WIDEST_LEAD: i32 = 3;
/// A win is taught as this score and a little more for each man of lead, so that the winner still takes men.
const WIN_SCORE: i32 = 260;
const WIN_SCORE_PER_MAN: i32 = 40;
/// It is less for each ply to the next capture, or the winner would not know which way to go.
const WIN_SCORE_PER_PLY: i32 = 5;
const LONGEST_WAIT: u32 = 32;

/// Random walks, half from the start position as in real games, and half from men strewn over the board.
pub(super) struct Walks<'a> {
    rules: Rules,
    tables: &'a Tables,
    random: Xoshiro256PlusPlus,
}

impl<'a> Walks<'a> {
    pub fn new(rules: Rules, tables: &'a Tables, seed: u32) -> Self {
        Self { rules, tables, random: Xoshiro256PlusPlus::seed_from_u64(seed.into()) }
    }

    fn strewn(&mut self) -> Position {
        let mut points: Vec<Point> = Points::board(self.rules.variant().size()).into_iter().collect();
        points.shuffle(&mut self.random);
        let most = self.tables.most_men() as usize;
        let men = self.random.random_range((most / 3).max(2)..=most);
        let movers = ((men + self.random.random_range(0..=3)) / 2)
            .saturating_sub(1)
            .clamp(men.saturating_sub(12).max(1), (men - 1).min(12));
        let [mover, opponent] = [&points[..movers], &points[movers..men]].map(|own| own.iter().copied().collect());
        Position::from_men(self.rules, Men { mover, opponent }, Side::White)
    }

    /// The samples of one more walk.
    pub fn walk(&mut self) -> Result<Vec<Sample>> {
        check_interrupt()?;
        let mut position = if self.random.random() { Position::start(self.rules) } else { self.strewn() };
        let mut samples = Vec::new();
        for _ in 0..PLIES_IN_A_WALK {
            let moves = position.move_list();
            let Some(&played) = moves.choose(&mut self.random) else { break };
            // Captures come first in the list, and the evaluation is not asked where there is one.
            if moves[0].is_quiet() {
                if position.men().lead().abs() > WIDEST_LEAD || samples.len() == SAMPLES_IN_A_WALK {
                    break;
                }
                samples.extend(self.tables.entry(position.men()).map(|entry| sample(position.men(), entry)));
            }
            position = position.after(played);
        }
        if let Some(fault) = self.tables.take_fault() {
            bail!(fault);
        }
        Ok(samples)
    }
}

fn sample(men: Men, entry: Entry) -> Sample {
    let (value, wait) = (entry.value(), WIN_SCORE_PER_PLY * entry.distance().min(LONGEST_WAIT) as i32);
    let score = value.sign() * (WIN_SCORE - wait + WIN_SCORE_PER_MAN * (value.sign() * men.lead()).max(0));
    let outlook = (expected_result(score) * 10_000.0) as i16;
    Sample { men, score: score as i16, outlook, result: value.sign() as i8, is_exact: true }
}
