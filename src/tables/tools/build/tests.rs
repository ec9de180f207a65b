//! The builder's ways of going faster must not change what it writes.

use super::*;
use crate::game::{RuleOptions, Variant};

fn files(longest_capture: &str, simd: SimdLevel, bitbase_men: u32) -> Vec<Vec<u8>> {
    let (directory, mut options) = (tempfile::tempdir().unwrap(), RuleOptions::default());
    options.set("LongestCapture", longest_capture).unwrap();
    let build = Build { simd, bitbase_men, ..Build::plan(directory.path(), &options.rules(), 5, 0).unwrap() };
    build.run(build.lock_folder().unwrap(), &|_| {}).unwrap();
    build.tables().map(|material| fs::read(build.family.file(directory.path(), material)).unwrap()).collect()
}

#[test]
fn files_do_not_depend_on_the_cpu_or_the_memory() {
    for longest_capture in ["true", "false"] {
        let expected = files(longest_capture, SimdLevel::Widest, 5);
        assert_eq!(expected.len(), 10);
        for (simd, bitbase_men) in
            [(SimdLevel::Widest, 0), (SimdLevel::Avx2, 3), (SimdLevel::Portable, 0), (SimdLevel::Portable, 3)]
        {
            assert!(files(longest_capture, simd, bitbase_men) == expected, "{simd:?}, {bitbase_men}");
        }
    }
}

#[test]
fn a_build_without_room_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let build = Build::plan(directory.path(), &Rules::new(Variant::Surakarta), 8, 0).unwrap();
    let refusal = |disk, memory| build.check_room(disk, memory).unwrap_err().to_string();
    assert!(refusal(1_000_000, u64::MAX).ends_with("of disk and only 1.00 MB is free"));
    assert!(refusal(u64::MAX, 1_000_000_000).ends_with("of memory and only 1.00 GB is free"));
    assert!(build.check_room(build.disk(), build.memory()).is_ok());
}

#[test]
fn the_plan_counts_the_slots_that_tables_have() {
    let modern = Rules::new(Variant::Alquerque);
    for rules in [modern, Rules { huffing: true, ..modern }, Rules::new(Variant::Surakarta)] {
        let family = Family::of(&rules).unwrap();
        let sizes = Sizes::measure(&family, 5).unwrap();
        for material in Material::up_to(5) {
            let blocks = crate::tables::tools::blocks::Blocks::of(family.indexing, material);
            assert_eq!(sizes.slots(material), blocks.slots() as u64);
        }
    }
}
