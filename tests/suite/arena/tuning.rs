use serde_json::{Value, json};

use super::scratch::{RUN, Scratch, engine};

const TUNE: &str = "tune t.toml --out out";
const SETTINGS: &str =
    "game = 'surakarta'\nrules = { QuietLimit = 1, Stalled = 'draw' }\nopenings = 'book'\ndepth = 1\n";
const BOTH: &str = "Aim = { c_end = 20, r_end = 0.02 }\n'Nerve<b>' = { r_end = 0.05 }";

fn file(engine_table: &str, iterations: u32, parameters: &str) -> String {
    format!(
        "{SETTINGS}timeout = 600\n{engine_table}\n[tune]\niterations = {iterations}\n[tune.parameters]\n{parameters}\n"
    )
}

/// Each game lasts one move: White wins by taking the last man, and anything else is a draw.
fn tuning(engine_table: &str, iterations: u32, parameters: &str) -> Scratch {
    let scratch = Scratch::with(file(engine_table, iterations, parameters));
    let ranks = ["6", "w5", "1w4", "2w3", "3w2", "4w1", "5w"];
    scratch.write("book", ranks.map(|top| ranks.map(|next| format!("{top}/{next}/6/6/b5/1w4 w\n")).concat()).concat());
    scratch
}

fn tunable() -> String {
    engine("a", "tunable")
}

fn summary(scratch: &Scratch, flags: &str) -> Value {
    scratch.arena(&format!("{TUNE} --json {flags}")).json()
}

#[test]
fn the_values_approach_the_best_from_both_sides() {
    for start in ["options = { Aim = 20, 'Nerve<b>' = 1 }", "options = { Aim = -100, 'Nerve<b>' = 6 }"] {
        let tuned = summary(&tuning(&(tunable() + start), 1500, BOTH), "");
        assert!((-48..=-32).contains(&tuned["options"]["Aim"].as_i64().unwrap()), "{tuned}");
        assert_eq!((&tuned["options"]["Nerve<b>"], &tuned["forfeits"]), (&json!(4), &json!(0)), "{tuned}");
        assert!(start.contains(&format!("Aim = {},", tuned["parameters"][0]["start"].as_f64().unwrap())));
    }
}

#[test]
fn what_the_file_leaves_out_comes_from_the_engine() {
    let mut tuned = summary(&tuning(&(tunable() + "protocol = 'ugi'"), 1, "aim = {}\nLevel = { max = 5 }"), "");
    let parameters = tuned["parameters"].as_array_mut().unwrap();
    parameters.iter_mut().for_each(|parameter| _ = parameter.as_object_mut().unwrap().remove("value"));
    let aim = json!({"name": "Aim", "start": -5.0, "min": -100, "max": 100, "c_end": 10.0, "r_end": 0.002});
    let level = json!({"name": "Level", "start": 1.0, "min": 1, "max": 5, "c_end": 0.5, "r_end": 0.002});
    assert_eq!(*parameters, [aim, level]);
}

#[test]
fn engines_keep_running_and_each_side_is_sent_its_values() {
    let scratch = tuning(&tunable(), 20, BOTH);
    scratch.arena(&format!("{TUNE} --debug")).succeeds();
    let wire = scratch.read("out/logs/wire.log");
    // One process is tried before the games, and two play them.
    assert_eq!(wire.matches("uciok").count(), 3);
    let sent: Vec<&str> = wire.lines().filter_map(|line| Some(line.split_once("name Aim value ")?.1)).collect();
    let lines = scratch.read("out/iterations.jsonl");
    let iterations = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let meant = iterations.flat_map(|line| ["plus", "minus", "minus", "plus"].map(|side| line[side][0].to_string()));
    assert_eq!((sent.len(), meant.collect::<Vec<_>>().join(" ")), (80, sent.join(" ")));
}

#[test]
fn the_output_can_be_pasted_into_a_tournament_and_names_stay_text() {
    let scratch = tuning(&(engine("<i>\nb", "tunable") + "options = { Level = 3, aim = -70 }"), 30, BOTH);
    let (printed, tuned) = (scratch.arena(TUNE).succeeds().stdout, summary(&scratch, ""));
    let page = scratch.read("out/tune.html");
    assert!(page.contains("<h2>Nerve&lt;b&gt;</h2>") && !page.contains("<b>") && !page.contains("<i>"), "{page}");
    assert_eq!(page.matches("role=\"img\"").count(), 2);

    scratch.write("t.toml", format!("{SETTINGS}rounds = 1\n{}{printed}{}", tunable(), engine("b", "")));
    scratch.play("");
    let manifest: Value = serde_json::from_str(&scratch.read("out/manifest.json")).unwrap();
    let [aim, nerve] = ["Aim", "Nerve<b>"].map(|name| tuned["options"][name].to_string());
    assert_eq!(manifest["engines"][0]["options"], json!({"Level": "3", "Aim": aim, "Nerve<b>": nerve}));
}

#[cfg(unix)]
#[test]
fn a_run_that_was_stopped_ends_like_one_that_was_not() {
    use rustix::process::{Pid, Signal, kill_process};

    use super::scratch::eventually;

    let whole = tuning(&tunable(), 40, BOTH);
    let expected = summary(&whole, "");
    let scratch = tuning(&engine("a", "tunable fault=hang at=10 cured-by=cure"), 40, BOTH);
    let lines = || scratch.read("out/iterations.jsonl");
    for (signal, code) in [(Signal::INT, Some(130)), (Signal::KILL, None)] {
        let before = lines().lines().count();
        let mut arena = scratch.start_arena(TUNE);
        eventually("more iterations are recorded", || lines().lines().count() > before + 1);
        scratch.arena(TUNE).fails(1, "another arena is already running");
        kill_process(Pid::from_child(&arena.0), signal).unwrap();
        assert_eq!(arena.0.wait().unwrap().code(), code);
    }
    scratch.write("out/iterations.jsonl", &lines()[..lines().len() - 20]);
    scratch.write("cure", "");
    assert_eq!(summary(&scratch, ""), expected);
    assert_eq!(lines(), whole.read("out/iterations.jsonl"));
}

#[test]
fn a_concurrent_run_reads_back_as_it_ended_and_fills_a_gap() {
    let scratch = tuning(&tunable(), 60, BOTH);
    assert_eq!(summary(&scratch, "--concurrency 3"), summary(&scratch, ""));
    let lines = scratch.read("out/iterations.jsonl");
    scratch.write("out/iterations.jsonl", lines.split_once('\n').unwrap().1);
    assert_eq!(summary(&scratch, "")["finished_iterations"], 60);
    assert_eq!(scratch.read("out/iterations.jsonl").lines().count(), 60);
}

#[test]
fn changed_settings_and_damage_are_refused_and_left_alone() {
    let scratch = tuning(&tunable(), 3, "Aim = { start = 0.12345678901234568, c_end = 9.123456789012347 }\nLevel = {}");
    assert_eq!(summary(&scratch, ""), summary(&scratch, ""));
    let stored = || ["t.toml", "out/tune.json", "out/iterations.jsonl"].map(|name| scratch.read(name));
    for (name, sound, changed, message) in [
        ("t.toml", "iterations = 3", "iterations = 4", "iterations was 3 and is now 4"),
        ("t.toml", "[tune]", "[tune]\nalpha = 1", "alpha was 0.602"),
        ("t.toml", "depth = 1", "depth = 1\nseed = 1", "seed was 0"),
        ("t.toml", "depth = 1", "depth = 2", "depth was 1"),
        ("t.toml", "Level = {}", "", "the list of parameters was"),
        ("t.toml", "Level = {}", "Level = { max = 4 }", "for parameter 'Level', max was 9 and is now 4"),
        ("t.toml", "name = \"a\"", "name = 'b'", "the engine's name was"),
        ("out/tune.json", "\"version\": 1", "\"version\": 2", "version 2"),
        ("out/iterations.jsonl", "\"version\":1", "\"version\":2", "version 2"),
        ("out/iterations.jsonl", "\"iteration\":2", "\"iteration\"", "line 2: this is not an iteration"),
        ("out/iterations.jsonl", "\"iteration\":2", "\"iteration\":1", "line 2: iteration 1 comes twice"),
        ("out/iterations.jsonl", "\"iteration\":2", "\"iteration\":0", "line 2: the run has no iteration 0"),
        ("out/iterations.jsonl", "\"raised\":[", "\"raised\":[true,", "line 1: it has 3 parameters"),
    ] {
        let original = scratch.read(name);
        scratch.write(name, original.replacen(sound, changed, 1));
        let before = stored();
        scratch.arena(TUNE).fails(1, message);
        assert_eq!(stored(), before);
        scratch.write(name, original);
    }
    std::fs::remove_file(scratch.path("out/tune.json")).unwrap();
    scratch.arena(TUNE).fails(1, "holds iterations but no tune.json");
}

#[test]
fn a_parameter_that_cannot_be_tuned_is_named() {
    for (parameters, message) in [
        ("", "there is nothing to tune"),
        ("Aym = {}", "cannot tune 'Aym': the engine has no such option; its numeric ones are 'Level, Aim"),
        ("Style = {}", "cannot tune 'Style': its type is 'string'"),
        ("QuietLimit = {}", "it is a rule of the game"),
        ("Aim = { min = -101 }", "-101 to 100 is outside the engine's range of -100 to 100"),
        ("Aim = { min = 5, max = 5 }", "its min, 5, is not below its max, 5"),
        ("Aim = { min = 0 }", "it would start at -5: give a start from 0 to 100"),
        ("Aim = { start = nan }", "it would start at NaN"),
        ("Aim = { c_end = 0 }", "its c_end is 0"),
        ("Aim = { r_end = inf }", "its r_end is inf"),
        ("Aim = {}\naim = {}", "'Aim' is named twice"),
        ("Vague = {}", "the engine declares no min"),
        ("Vague = { min = 0, max = 9 }", "the engine declares no default"),
        ("Aim = 5", "line 13: invalid type: integer `5`, expected a table, such as {}"),
        ("Aim = { step = 5 }", "line 13: unknown field `step`"),
    ] {
        tuning(&tunable(), 1, parameters).arena(TUNE).fails(1, message);
    }
}

#[test]
fn a_file_that_is_no_tuning_run_is_refused() {
    let (scratch, sound) = (tuning(&tunable(), 1, BOTH), file(&tunable(), 1, BOTH));
    scratch.arena(RUN).fails(1, "is for `arena tune`");
    for (text, message) in [
        (sound.clone() + &engine("b", ""), "tuning takes one [[engine]], not 2"),
        (format!("rounds = 5\n{sound}"), "tuning has no rounds"),
        (format!("sprt = {{ elo0 = 0, elo1 = 5 }}\n{sound}"), "tuning has no sprt"),
        (sound.replace("[tune]", "[tune]\ngamma = -1"), "gamma is -1, but must be from 0 to 1"),
        (file(&engine("a", "fault=mute"), 1, BOTH).replace("= 600", "= 0.1"), "does not answer cannot be tuned"),
    ] {
        scratch.write("t.toml", text);
        scratch.arena(TUNE).fails(1, message);
    }
}

#[test]
fn a_crash_loses_its_game_but_a_refused_value_stops_the_run() {
    let ran = tuning(&engine("a", "tunable fault=crash"), 2, BOTH).arena(TUNE).succeeds();
    assert!(ran.stderr.contains("round 2: minus forfeits (crash)") && ran.stdout.contains("4 by forfeit"), "{ran:?}");
    let stubborn = tuning(&engine("a", "tunable fault=fussy"), 2, BOTH);
    stubborn.arena(TUNE).fails(1, "engine 'a' refuses its options: 'error: not that Aim'");
    assert_eq!(stubborn.read("out/iterations.jsonl"), "");
}

#[test]
fn a_page_that_cannot_be_replaced_ends_no_run() {
    let scratch = tuning(&tunable(), 3, BOTH);
    scratch.write("out/tune.html/in the way", "");
    assert_eq!(summary(&scratch, "")["finished_iterations"], 3);
}
