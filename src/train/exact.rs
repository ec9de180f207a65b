//! Samples labelled by tables. They need no search, so there can be a hundred times as many as from self-play.

use std::collections::HashSet;
use std::ops::Neg;

use anyhow::Result;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::samples::{Outlook, Sample, as_seen};
use crate::eval::expected_result;
use crate::game::{Men, MoveList, Point, Points, Position, Rules, Side};
use crate::system::check_interrupt;
use crate::tables::{Entry, Situation, Tables, Value};

const TRIES_IN_A_WALK: usize = 60;
/// Samples from one walk are much alike, so it ends after this many.
const SAMPLES_IN_A_WALK: usize = 12;
/// A walk ends once a side is further ahead than this, where there is nothing left to learn.
const WIDEST_LEAD: i32 = 3;
/// One mistake in this many stands. The others are learned from and taken back, as a search does, which keeps the walk
/// near the line between the values.
const MISTAKES_PER_ONE_KEPT: u32 = 6;
/// Where the tables reach the start, one walk in this many begins with men strewn over the board, and the others begin
/// there, as real games do. Under smaller tables every walk begins in a drawn ending.
const WALKS_PER_STREWN: u32 = 3;
const TRIES_FOR_A_DRAW: u32 = 100;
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
    /// What the walks that are not strewn have given. They cross each other so often that each position is given once.
    seen: HashSet<Men>,
}

impl<'a> Walks<'a> {
    pub fn new(rules: Rules, tables: &'a Tables, seed: u32) -> Self {
        Self { rules, tables, random: Xoshiro256PlusPlus::seed_from_u64(seed.into()), seen: HashSet::new() }
    }

    fn strew(&mut self, movers: usize, men: usize) -> Position {
        let mut points: Vec<Point> = Points::board(self.rules.variant().size()).into_iter().collect();
        points.shuffle(&mut self.random);
        let [mover, opponent] = [&points[..movers], &points[movers..men]].map(|own| own.iter().copied().collect());
        Position::from_men(self.rules, Men { mover, opponent }, Side::White)
    }

    fn any_position(&mut self) -> Position {
        let most = self.tables.most_men() as usize;
        let men = self.random.random_range((most / 3).max(2)..=most);
        let movers = ((men + self.random.random_range(0..=3)) / 2)
            .saturating_sub(1)
            .clamp(men.saturating_sub(12).max(1), (men - 1).min(12));
        self.strew(movers, men)
    }

    /// Games come to the tables by even trades, and are then decided by the first mistake in a drawn ending.
    fn drawn_ending(&mut self) -> Position {
        let most = self.tables.most_men() as usize / 2;
        let each = self.random.random_range(most.saturating_sub(1).max(1)..=most);
        let mut position = self.strew(each, 2 * each);
        for _ in 0..TRIES_FOR_A_DRAW {
            if self.tables.value(&position) == Some(Value::Draw) && self.captures_to_play(&position).is_empty() {
                break;
            }
            position = self.strew(each, 2 * each);
        }
        position
    }

    /// The samples of one more walk.
    pub fn walk(&mut self) -> Result<Vec<Sample>> {
        check_interrupt()?;
        let (is_strewn, start) = (self.random.random_ratio(1, WALKS_PER_STREWN), Position::start(self.rules));
        let mut position = match self.tables.value(&start) {
            None => self.drawn_ending(),
            Some(_) if is_strewn => self.any_position(),
            Some(_) => start,
        };
        let (mut value, mut samples) = (self.tables.value(&position), Vec::new());
        for _ in 0..TRIES_IN_A_WALK {
            let Some(&played) = proper_moves(&position).choose(&mut self.random) else { break };
            let next = position.after(played);
            let entry = self.entry(&next);
            samples.extend(self.first_quiet(next, entry).filter(|quiet| is_strewn || self.seen.insert(quiet.men)));
            let kept = entry.map(|entry| -entry.value());
            if value.is_none() || kept == value || self.random.random_ratio(1, MISTAKES_PER_ONE_KEPT) {
                (position, value) = (next, entry.map(Entry::value));
            }
            if samples.len() == SAMPLES_IN_A_WALK || position.men().lead().abs() > WIDEST_LEAD + 1 {
                break;
            }
        }
        Ok(samples)
    }

    /// All the proper captures in alquerque, and in Surakarta those that keep the value.
    fn captures_to_play(&self, position: &Position) -> MoveList {
        let mut moves = proper_moves(position);
        let keeps_value =
            |played| self.tables.value(&position.after(played)).map(Neg::neg) == self.tables.value(position);
        moves.retain(|&mut played| !played.is_quiet() && (self.rules.variant().has_jumps() || keeps_value(played)));
        moves
    }

    /// The search does not rely on the evaluation where a capture is due, so those are played out at random.
    fn first_quiet(&mut self, mut position: Position, mut entry: Option<Entry>) -> Option<Sample> {
        while let Some(&capture) = self.captures_to_play(&position).choose(&mut self.random) {
            (position, entry) = (position.after(capture), None);
        }
        let men = position.men();
        if men.mover.is_empty() || men.lead().abs() > WIDEST_LEAD {
            return None;
        }
        Some(sample(&position, entry.or_else(|| self.entry(&position))?))
    }

    fn entry(&self, position: &Position) -> Option<Entry> {
        self.tables.entry(Situation::of(position)?)
    }
}

/// The search evaluates no position with a huffable man.
fn proper_moves(position: &Position) -> MoveList {
    let mut moves = position.move_list();
    moves.retain(|&mut played| position.after(played).marks().huffable.is_empty());
    moves
}

fn sample(position: &Position, entry: Entry) -> Sample {
    let (men, extras) = as_seen(position);
    let (value, wait) = (entry.value(), WIN_SCORE_PER_PLY * entry.distance().min(LONGEST_WAIT) as i32);
    let score = value.sign() * (WIN_SCORE - wait + WIN_SCORE_PER_MAN * (value.sign() * men.lead()).max(0));
    let outlook = Outlook::new(expected_result(score));
    Sample { men, extras, score: score as i16, outlook, result: value.sign() as i8, is_exact: true }
}
