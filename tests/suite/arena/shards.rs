use super::scratch::{RUN, Scratch, engine, essence, two};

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
fn an_sprt_stops_no_shard() {
    let settings = "game = 'surakarta'\nrounds = 40\ndepth = 1\nsprt = { elo0 = 0, elo1 = 200 }";
    let scratch = Scratch::with(format!("{settings}\n{}{}", engine("a", "greedy"), engine("b", "")));
    assert_eq!(scratch.play("--shard 1/2").len(), 40);
    assert!(scratch.report("out")["sprt"]["decided_after_pairs"].as_u64().unwrap() < 20);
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
