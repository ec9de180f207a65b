//! Tests that need the insides of tables: the index, the format, and files with planted faults.

use std::fs;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::TempDir;

use super::blocks::Blocks;
use super::write::write_table;
use super::*;
use crate::game::{Blocked, Game, Men, Position, Rules, Side, Variant};
use crate::proof::{Budget, Prover};
use crate::tables::family::Family;
use crate::tables::file::TableFile;
use crate::tables::index::Indexing;
use crate::tables::{Entry, Material, Situation, Tables, Value};

const RULES: Rules = Rules::new(Variant::Alquerque);

fn built(men: u32) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    let build = Build::plan(directory.path(), &RULES, men, u64::MAX).unwrap();
    build.run(build.lock_folder().unwrap(), &|_| {}).unwrap();
    directory
}

fn open(directory: &TempDir) -> Tables {
    Tables::open(directory.path(), &RULES).unwrap()
}

fn positions(material: Material) -> Vec<Men> {
    let blocks = Blocks::of(Indexing::QuietAlquerque, material);
    (0..blocks.slots()).map(|slot| blocks.position(Indexing::QuietAlquerque, material.mover, slot)).collect()
}

/// Writes the table again, with sound checksums and other entries. Tables that are open keep the true ones.
fn rewrite(directory: &TempDir, material: Material, entry: impl Fn(Men) -> Entry) {
    let family = Family::of(&RULES).unwrap();
    let codes: Vec<u16> = positions(material).into_iter().map(|men| entry(men).code()).collect();
    let (blocks, path) = (Blocks::of(family.indexing, material), family.file(directory.path(), material));
    fs::rename(&path, path.with_extension("true")).unwrap();
    write_table(&path, &family, material, &blocks, &codes).unwrap();
}

fn finding(directory: &TempDir) -> String {
    open(directory).verify(Coverage::Full, &|_| {}).unwrap_err().to_string()
}

#[test]
fn slots_and_positions_match_one_to_one() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (indexing, mover, opponent) in
        [(Indexing::QuietAlquerque, 12, 5), (Indexing::QuietAlquerque, 2, 4), (Indexing::Surakarta, 6, 2)]
    {
        let blocks = Blocks::of(indexing, Material { mover, opponent });
        for slot in (0..2000).map(|_| random.random_range(0..blocks.slots() as u32) as usize) {
            let men = blocks.position(indexing, mover, slot);
            assert!(indexing.stores(men) && (men.mover & men.opponent).is_empty());
            assert_eq!((Material::of(men), blocks.slot(indexing, men)), (Material { mover, opponent }, slot));
        }
    }
}

#[test]
fn any_entries_come_back_from_a_file() {
    let (directory, family) = (tempfile::tempdir().unwrap(), Family::of(&RULES).unwrap());
    let (material, path) = (Material { mover: 3, opponent: 2 }, directory.path().join("table"));
    let (blocks, positions) = (Blocks::of(family.indexing, material), positions(material));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    // From one entry throughout to thousands of them, some so rare that their words are long.
    for odd_ones_in_100 in [0, 1, 40, 100] {
        let mut entry = |_| {
            let distance = random.random_range(0..1024u32) >> random.random_range(0..10u32);
            let odd = Entry::new(Value::ALL[random.random_range(0..3u32) as usize], distance);
            if random.random_range(0..100) < odd_ones_in_100 { odd } else { Entry::new(Value::Win, 2) }
        };
        let entries: Vec<Entry> = (0..blocks.slots()).map(&mut entry).collect();
        write_table(&path, &family, material, &blocks, &Vec::from_iter(entries.iter().map(|one| one.code()))).unwrap();
        let file = TableFile::open(&path, &family, material).unwrap();
        assert!(file.entries(300..entries.len()).unwrap() == entries[300..]);
        assert!(positions.iter().zip(&entries).all(|(&men, &entry)| file.entry(men.into()).unwrap() == entry));
    }
}

#[test]
fn verify_catches_a_planted_wrong_value() {
    let (directory, material) = (built(4), Material { mover: 2, opponent: 2 });
    let tables = open(&directory);
    tables.verify(Coverage::Full, &|_| {}).unwrap();
    let victim =
        positions(material).into_iter().rfind(|&men| tables.entry(men).unwrap().value() == Value::Draw).unwrap();
    rewrite(
        &directory,
        material,
        |men| if men == victim { Entry::new(Value::Win, 2) } else { tables.entry(men).unwrap() },
    );
    let expected = format!("{} is stored as win in 2, but its moves give draw", tables.fen(victim));
    assert!(finding(&directory).ends_with(&expected), "{}", finding(&directory));
}

#[test]
fn verify_catches_a_planted_cycle_of_false_wins() {
    let (directory, strong) = (built(5), Material { mover: 3, opponent: 2 });
    let tables = open(&directory);
    let (fold, true_entry) =
        (|men| tables.family.indexing.symmetries().canonical(men), |men| tables.entry(men).unwrap());
    let claim = |men: Men| Value::from_sign(men.lead());
    // Call every draw a win for the stronger side, and take back those that their successors do not bear out.
    let mut false_ones: std::collections::HashSet<Men> =
        strong.with_reverse().flat_map(positions).filter(|&men| true_entry(men).value() == Value::Draw).collect();
    loop {
        let before = false_ones.clone();
        let value = |men| if before.contains(&fold(men)) { claim(men) } else { true_entry(men).value() };
        let best = |men: Men| tables.family.moves(men.into()).iter().map(|&played| -value(men.after(played))).max();
        false_ones.retain(|&men| best(men) == Some(claim(men)));
        if false_ones.len() == before.len() {
            break;
        }
    }
    assert!(!false_ones.is_empty());
    for material in strong.with_reverse() {
        rewrite(&directory, material, |men| {
            if false_ones.contains(&men) { Entry::new(claim(men), 99) } else { true_entry(men) }
        });
    }
    let planted = open(&directory);
    let agrees = |men| planted.derive(Situation::from(men)).map(Entry::value) == planted.entry(men).map(Entry::value);
    assert!(strong.with_reverse().flat_map(positions).all(agrees), "values alone must not give the cycle away");
    assert!(finding(&directory).contains("its distance does not fall"), "{}", finding(&directory));
}

#[test]
fn no_damaged_byte_gives_a_wrong_entry() {
    let (directory, material) = (built(3), Material { mover: 2, opponent: 1 });
    let sound = open(&directory);
    let expected: Vec<_> = positions(material).into_iter().step_by(50).map(|men| (men, sound.entry(men))).collect();
    let path = sound.path(material);
    let bytes = fs::read(&path).unwrap();
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 1 << (place % 8);
        for damaged in [&flipped[..], &bytes[..place]] {
            fs::write(&path, damaged).unwrap();
            let tables = open(&directory);
            assert!(expected.iter().all(|&(men, entry)| [None, entry].contains(&tables.entry(men))), "at {place}");
            assert!(tables.take_fault().is_some() && tables.take_fault().is_none(), "at {place}");
        }
    }
}

#[test]
fn a_file_cut_short_while_open_gives_no_entry() {
    let (directory, material) = (built(3), Material { mover: 2, opponent: 1 });
    let tables = open(&directory);
    fs::write(tables.path(material), "").unwrap();
    assert_eq!(tables.entry(positions(material)[0]), None);
    assert!(tables.take_fault().unwrap().to_string().contains("2v1.qtb' is truncated"));
}

#[test]
fn a_proof_from_smaller_tables_agrees_with_larger_ones() {
    let (small, large) = (open(&built(3)), open(&built(5)));
    let budget = Budget { memory: 200_000_000, positions: u64::MAX, threads: 2, checkpoint: None };
    let (mut prover, mut seen) = (Prover::open(&RULES, Some(&small), budget, &|_, _| ()).unwrap(), [0; 3]);
    for men in large.sample(100).unwrap() {
        let position = Position::from_men(RULES, men, Side::White);
        let value = prover.value(&position).unwrap();
        assert_eq!(Some(value), large.entry(men).map(Entry::value), "{position}");
        seen[value as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 1) && prover.positions() > 0, "{seen:?}");
}

/// `verify` takes the values of marked positions on trust, since they have no slots.
#[test]
fn under_huffing_marked_and_walled_positions_follow_from_their_moves() {
    let rules = Rules { huffing: true, walled_in: true, blocked: Blocked::Loss, ..RULES };
    let directory = tempfile::tempdir().unwrap();
    let build = Build::plan(directory.path(), &rules, 7, u64::MAX).unwrap();
    build.run(build.lock_folder().unwrap(), &|_| {}).unwrap();
    let tables = Tables::open(directory.path(), &rules).unwrap();
    // A man in a corner with no way out, which can be huffed or not, or can itself huff.
    let special = ["5/5/w1w2/ww3/bww2 w", "5/5/w1w2/ww3/bww2 w 0 1 xa1", "5/5/w1w2/ww3/bww2 b 0 1 xc3"];
    let special = special.map(|fen| Position::from_fen(rules, fen).unwrap());
    let after_each_move = |men| {
        let position = Position::from_men(rules, men, Side::White);
        position.legal_moves().into_iter().map(move |played| position.after(played))
    };
    let (mut marked, mut walled) = (0, 0);
    for position in tables.sample(3000).unwrap().into_iter().flat_map(after_each_move).chain(special) {
        let situation = Situation::of(&position).unwrap();
        match Value::of_ended(&Game::from_position(position)) {
            Some(value) => assert_eq!(tables.value(&position), Some(value), "{position}"),
            None => assert_eq!(tables.entry(situation), tables.derive(situation), "{position}"),
        }
        marked += usize::from(!situation.huffable.is_empty());
        walled += usize::from(tables.family.is_walled(situation));
    }
    assert!(marked > 1000 && walled > 0, "{marked} {walled}");
}
