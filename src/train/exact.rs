//! Samples labelled by tables. They need no search, so there can be a hundred times as many as from self-play.

use std::collections::HashSet;

use anyhow::Result;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::samples::Sample;
use crate::eval::expected_result;
use crate::game::{Men, Point, Points, Position, Rules, Side};
use crate::system::check_interrupt;
use crate::tables::{Entry, Tables};

const TRIES_IN_A_WALK: usize = 60;
/// Samples from one walk are much alike, so it ends after this many.
const SAMPLES_IN_A_WALK: usize = 12;
/// A walk ends once a side is further ahead than this, where there is nothing left to learn.
const WIDEST_LEAD: i32 = 3;
/// One mistake in this many stands. The others are learned from and taken back, as a search does, which keeps the walk
/// near the line between the values.
const MISTAKES_PER_SLIP: u32 = 6;
/// One walk in this many starts from men strewn over the board, and the others from the start, as real games do.
const WALKS_PER_STREWN: u32 = 3;
/// A win is taught as this score and a little more for each man of lead, so that the winner still takes men.
const WIN_SCORE: i32 = 260;
const WIN_SCORE_PER_MAN: i32 = 40;
/// It is less for each ply to the next capture, or the winner would not know which way to go.
const WIN_SCORE_PER_PLY: i32 = 5;
const LONGEST_WAIT: u32 = 32;

pub(super) struct Walks<'a> {
    rules: Rules,
    tables: &'a Tables,
    random: Xoshiro256PlusPlus,
    /// What the walks from the start have given. They cross each other so often that each position is given once.
    seen: HashSet<Men>,
}

impl<'a> Walks<'a> {
    pub fn new(rules: Rules, tables: &'a Tables, seed: u32) -> Self {
        Self { rules, tables, random: Xoshiro256PlusPlus::seed_from_u64(seed.into()), seen: HashSet::new() }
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
        let is_strewn = self.random.random_ratio(1, WALKS_PER_STREWN);
        let mut position = if is_strewn { self.strewn() } else { Position::start(self.rules) };
        let (mut value, mut samples) = (self.tables.value(&position), Vec::new());
        for _ in 0..TRIES_IN_A_WALK {
            let Some(&played) = position.move_list().choose(&mut self.random) else { break };
            let next = position.after(played);
            let entry = self.tables.entry(next.men());
            samples.extend(self.first_calm(next, entry).filter(|calm| is_strewn || self.seen.insert(calm.men)));
            let kept = entry.map(|entry| -entry.value());
            if value.is_none() || kept == value || self.random.random_ratio(1, MISTAKES_PER_SLIP) {
                (position, value) = (next, entry.map(Entry::value));
            }
            if samples.len() == SAMPLES_IN_A_WALK || position.men().lead().abs() > WIDEST_LEAD + 1 {
                break;
            }
        }
        Ok(samples)
    }

    /// The evaluation is not asked where there is a capture, so those are played out at random.
    fn first_calm(&mut self, mut position: Position, mut entry: Option<Entry>) -> Option<Sample> {
        loop {
            let mut captures = position.move_list();
            captures.retain(|played| !played.is_quiet());
            let Some(&capture) = captures.choose(&mut self.random) else { break };
            (position, entry) = (position.after(capture), None);
        }
        let men = position.men();
        if men.mover.is_empty() || men.lead().abs() > WIDEST_LEAD {
            return None;
        }
        Some(sample(men, entry.or_else(|| self.tables.entry(men))?))
    }
}

fn sample(men: Men, entry: Entry) -> Sample {
    let (value, wait) = (entry.value(), WIN_SCORE_PER_PLY * entry.distance().min(LONGEST_WAIT) as i32);
    let score = value.sign() * (WIN_SCORE - wait + WIN_SCORE_PER_MAN * (value.sign() * men.lead()).max(0));
    let outlook = (expected_result(score) * 10_000.0) as i16;
    Sample { men, score: score as i16, outlook, result: value.sign() as i8, is_exact: true }
}
