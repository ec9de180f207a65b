use super::scratch::{RUN, Scratch, engine, essence, eventually, two};

#[test]
fn shards_together_are_one_run() {
    let ours = "[[engine]]\noptions = { Hash = 1 }";
    let scratch = Scratch::with(format!("rounds = 4\nnodes = 50\nconcurrency = 2\n{}{ours}", two()));
    let (whole, mut shared) = (scratch.play(""), Vec::new());
    for shard in 1..=4 {
        scratch.arena(&format!("run t.toml --shard {shard}/4")).succeeds();
        let games = scratch.games(&format!("results/t-{shard}-of-4"));
        assert_eq!(games.len(), 6);
        shared.extend(games);
    }
    assert_eq!(essence(&shared), essence(&whole));
    let shards = "results/t-4-of-4 results/t-2-of-4 results/t-3-of-4 results/t-1-of-4";
    assert_eq!(scratch.report(shards), scratch.report("out"));

    let overlapping = scratch.report("out results/t-1-of-4 out");
    assert_eq!((overlapping["games"].as_u64(), overlapping["duplicate_games"].as_u64()), (Some(24), Some(30)));
    assert_eq!(overlapping["standings"], scratch.report("out")["standings"]);
}

#[test]
fn shards_in_one_folder_stop_at_the_verdict_of_a_single_run() {
    let settings = "game = 'surakarta'\nrounds = 40\ndepth = 1\nsprt = { elo0 = 0, elo1 = 200 }";
    let scratch = Scratch::with(format!("{settings}\n{}{}", engine("a", "greedy"), engine("b", "")));
    let verdict = |folders| ["verdict", "decided_after_pairs"].map(|key| scratch.report(folders)["sprt"][key].clone());
    let run = |shard, flags| {
        scratch.arena(&format!("run t.toml --shard {shard}/2 {flags}")).succeeds();
    };
    scratch.play("");
    let pairs = verdict("out")[1].as_u64().unwrap() as usize;
    // Neither a whole run nor a shard of another test is one of them, and half of the rounds decide nothing.
    run(1, "--out other --depth 2");
    run(2, "--out even");
    assert!(scratch.games("even").len() == 40 && verdict("even")[0].is_null());
    for _ in 0..2 {
        run(1, "--out odd");
        assert_eq!(scratch.games("odd").len(), 2 * pairs.div_ceil(2));
    }
    assert_eq!(verdict("odd even"), verdict("out"));
}

#[test]
fn a_shard_that_is_playing_hears_of_the_others_verdict() {
    let settings = "game = 'surakarta'\nrounds = 5000\ndepth = 1\nsprt = { elo0 = 0, elo1 = 200 }";
    let scratch = Scratch::with(format!("{settings}\n{}{}", engine("a", "greedy delay=1"), engine("b", "")));
    for mut shard in [1, 2].map(|shard| scratch.start_arena(&format!("run t.toml --shard {shard}/2 --out s{shard}"))) {
        eventually("the shard has stopped", || shard.0.try_wait().unwrap().is_some_and(|status| status.success()));
    }
    let report = scratch.report("s1 s2");
    assert!(report["sprt"]["verdict"] == "H1" && report["games"].as_u64() < Some(5000), "{report}");
}

#[test]
fn unlike_shards_and_impossible_shares_are_refused() {
    let scratch = Scratch::with(format!("rounds = 2\ndepth = 1\n{}", two()));
    scratch.play("--shard 1/2");
    scratch.arena("run t.toml --shard 2/2 --depth 2 --out other").succeeds();
    scratch.arena("report out other").fails(1, "the games in other are unlike");
    scratch.arena("report out other").fails(1, "depth was 1 and is now 2");
    for shard in ["0/2", "3/2", "1/0", "1"] {
        scratch.arena(&format!("{RUN} --shard {shard}")).fails(2, "expected I/N");
    }
}
