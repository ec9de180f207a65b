//! `qirkat book solve` and `qirkat book check`.

use super::Desk;

/// White wins, but such short searches take some moves to see it.
const SOLVE: &str = "book solve --game alquerque-bell --fen b3b/5/5/5/w1w1w_w --nodes 20 --bar 5000 --jobs 1";

/// The number of holes, if the check for them fails.
fn holes(desk: &Desk, book: &str) -> Option<u32> {
    let check = desk.run(&format!("book check {book} --searches 0 --games 0"));
    let report = String::from_utf8(check.stdout).unwrap();
    let count = report.split([':', '.']).nth(1).unwrap().trim().parse().unwrap();
    assert_eq!(check.status.success(), count == 0, "{report}");
    Some(count).filter(|&count| count > 0)
}

#[test]
fn a_strategy_closes_and_stays_as_it_is_when_resumed() {
    let desk = Desk::new();
    desk.succeed(&format!("{SOLVE} --out my.book"));
    let report = desk.succeed("book check my.book --searches 0 --games 20");
    assert!(report.starts_with("Holes at +5000: 0.") && report.ends_with("not won in 20 games: 0.\n"), "{report}");
    let bytes = desk.read("my.book");
    desk.succeed("book solve --out my.book");
    assert_eq!(desk.read("my.book"), bytes);
}

#[test]
fn shards_each_leave_holes_that_the_others_fill() {
    let desk = Desk::new();
    for part in 1..=2 {
        desk.succeed(&format!("{SOLVE} --shard {part}/2 --out {part}.book"));
    }
    desk.succeed("book build 1.book 2.book --out all.book");
    let [first, second, merged] = ["1.book", "2.book", "all.book"].map(|book| holes(&desk, book));
    assert!(first > merged && second > merged, "{first:?} {second:?} {merged:?}");
    desk.succeed("book solve --out all.book");
    assert_eq!(holes(&desk, "all.book"), None);
}

#[test]
fn a_leaf_that_fails_a_longer_search_or_a_game_is_opened_again() {
    let (desk, by_count) =
        (Desk::new(), "book solve --game surakarta --fen 6/1b2b1/6/6/1w2w1/2w3_w --nodes 20 --bar 5000");
    for (solve, test) in [(SOLVE, "--searches 10 --games 0"), (by_count, "--searches 0 --games 1 --nodes 1")] {
        desk.succeed(&format!("{solve} --out my.book"));
        let check = desk.run(&format!("book check my.book {test} --out opened.book"));
        assert!(holes(&desk, "opened.book").is_some());
        desk.succeed("book solve --out opened.book");
        assert_eq!(holes(&desk, "opened.book"), None);
        let report = String::from_utf8(check.stdout).unwrap();
        let failed = Vec::from_iter(report.lines().filter(|line| line.starts_with(' ')));
        assert!(!check.status.success() && !failed.is_empty(), "{report}");
        for fen in failed {
            assert_eq!(desk.show(&format!("opened.book {fen}"), "mark"), ["answered"], "{fen}");
        }
        std::fs::remove_file(desk.path("my.book")).unwrap();
    }
}

#[test]
fn a_position_that_is_not_won_has_no_strategy() {
    let said = Desk::new().fail("book solve --fen b4/5/5/5/4w_w --nodes 100 --out my.book");
    assert!(said.contains("no move keeps White ahead"), "{said}");
}

#[test]
fn a_stricter_strategy_takes_the_place_of_a_laxer_one_but_not_the_other_way() {
    let desk = Desk::new();
    desk.succeed(&format!("{SOLVE} --out strict.book"));
    desk.succeed(&format!("{} --out lax.book", SOLVE.replace("5000", "1")));
    assert_eq!(desk.show("lax.book", "mark"), ["leaf"]);
    assert!(desk.fail("book build lax.book --out strict.book").contains("a lower --bar"));
    desk.succeed("book build strict.book --out lax.book");
    desk.succeed("book solve --out lax.book");
    assert_eq!(desk.show("lax.book", "move mark"), desk.show("strict.book", "move mark"));
}
