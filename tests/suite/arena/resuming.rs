use std::fs;

use super::scratch::{RUN, Scratch, engine, essence, eventually, mock, two};

const SETTINGS: &str = "game = 'surakarta'\nrules = { QuietLimit = 20 }\nrounds = 8\ndepth = 1\ntimeout = 600\n";

/// After some games it stands still, until there is a file `cure`.
fn stalling() -> Scratch {
    Scratch::with(format!(
        "{SETTINGS}{}{}",
        engine("a", "seed=1 fault=hang at=150 cured-by=cure"),
        engine("b", "seed=2")
    ))
}

/// The games so far are kept, and the end is that of a run that nothing disturbed.
fn resumes(scratch: &Scratch) {
    let before = scratch.read("out/games.jsonl");
    let whole = &before[..=before.rfind('\n').unwrap()];
    assert!(whole.lines().count() < 16);
    scratch.write("cure", "");
    assert_eq!(essence(&scratch.play("")), essence(&Scratch::with(SETTINGS.to_owned() + &two()).play("")));
    assert!(scratch.read("out/games.jsonl").starts_with(whole));
    assert_eq!(scratch.read("out/games.pgn").matches("[Event ").count(), 16);
}

#[test]
fn after_a_kill_during_which_a_second_arena_is_refused() {
    let scratch = stalling();
    let arena = scratch.start();
    eventually("a game is recorded", || scratch.read("out/games.jsonl").contains('\n'));
    scratch.arena(RUN).fails(1, "another arena is already running");
    assert!(scratch.report("out")["games"].as_u64() > Some(0));
    drop(arena);
    let [old, recent] = ["out/.draft-qirkat-AbC123", "out/.draft-qirkat-XyZ789"].map(|name| scratch.path(name));
    fs::File::create(&old).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::write(&recent, "half a file that another machine is writing").unwrap();
    resumes(&scratch);
    assert!(!old.exists() && recent.exists());
}

#[cfg(unix)]
#[test]
fn after_ctrl_c() {
    use rustix::process::{Pid, Signal, kill_process};

    let scratch = stalling();
    let mut arena = scratch.start();
    eventually("a game is recorded", || scratch.read("out/games.jsonl").contains('\n'));
    kill_process(Pid::from_child(&arena.0), Signal::INT).unwrap();
    assert_eq!(arena.0.wait().unwrap().code(), Some(130));
    resumes(&scratch);
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn after_a_full_disk() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("trap '' XFSZ; ulimit -f 12; exec \"$0\" arena {RUN} --concurrency 2")]);
    super::scratch::Ran::of(shell.arg(crate::support::engine::QIRKAT).current_dir(scratch.path("")))
        .fails(1, "cannot write out/games.");
    resumes(&scratch);
}

#[test]
fn after_a_torn_last_line_or_a_lost_line_end() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    scratch.play("--rounds 3");
    let whole = scratch.read("out/games.jsonl");
    for lost in [1, 2, 100] {
        scratch.write("out/games.jsonl", &whole[..whole.len() - lost]);
        resumes(&scratch);
    }
}

#[test]
fn damage_in_the_middle_is_named_and_left_alone() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    scratch.play("--rounds 2");
    let damaged = scratch.read("out/games.jsonl").replacen("}\n", "}\n{\"vers\n", 1);
    scratch.write("out/games.jsonl", &damaged);
    scratch.arena(RUN).fails(1, "games.jsonl, line 2");
    assert_eq!(scratch.read("out/games.jsonl"), damaged);
    fs::remove_file(scratch.path("out/manifest.json")).unwrap();
    scratch.arena(RUN).fails(1, "no manifest");
}

#[test]
fn more_rounds_and_a_late_entrant_extend_a_run() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    let first = scratch.play("--rounds 2");
    let all = format!("{SETTINGS}{}{}", engine("late", "seed=3"), two());
    scratch.write("t.toml", &all);
    let games = scratch.play("--rounds 3 --concurrency 2");
    assert_eq!(games[..4], first);
    assert_eq!(essence(&games), essence(&Scratch::with(all).play("--rounds 3")));
    assert_eq!(scratch.play("--rounds 1"), games);
    assert_eq!(scratch.report("out --exclude late")["games"], 6);
    scratch.arena("report out --exclude nobody").fails(1, "no engine 'nobody'");
}

#[test]
fn unlike_games_are_refused() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    let games = scratch.play("--rounds 2");
    for (flags, message) in [
        ("--game alquerque", "the game was \"surakarta\""),
        ("--rule QuietLimit=21", "the rule QuietLimit was 20 and is now 21"),
        ("--rule WalledIn=true", "the rule WalledIn was false and is now true"),
        ("--depth 2", "for engine 'a', depth was 1 and is now 2"),
        ("--seed 1", "the opening of round 1"),
        ("--margin 5", "margin"),
        ("--resign 500,3", "resign"),
    ] {
        scratch.arena(&format!("{RUN} {flags}")).fails(1, message);
    }
    scratch.write("t.toml", SETTINGS.to_owned() + &two() + "options = { Level = 2 }");
    scratch.arena(RUN).fails(1, "for engine 'b', options");
    assert_eq!(scratch.games("out"), games);
}

#[test]
fn a_rebuilt_engine_needs_a_flag() {
    let scratch =
        Scratch::with(format!("{SETTINGS}{}[[engine]]\ncommand = ['./my bot', '--net=weights']", engine("a", "")));
    let bot = format!("my bot{}", std::env::consts::EXE_SUFFIX);
    fs::copy(mock(), scratch.path(&bot)).unwrap();
    scratch.write("weights", "1");
    // Another test's child may hold the new copy open for a moment, and until then it cannot be run.
    eventually("the copy runs", || scratch.arena(&format!("{RUN} --rounds 1")).code == Some(0));
    scratch.write("weights", "2");
    scratch.arena(RUN).fails(1, "'weights' has changed");
    assert_eq!(scratch.play("--rounds 2 --allow-rebuilt").len(), 4);
    assert_eq!(scratch.play("--rounds 3").len(), 6);
    scratch.write(&bot, "rebuilt");
    scratch.arena(RUN).fails(1, "'./my bot' has changed");
}

#[test]
fn a_game_that_cannot_be_ours_is_named_and_no_file_is_changed() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    scratch.play("--rounds 2");
    let (lines, pgn) = (scratch.read("out/games.jsonl"), scratch.read("out/games.pgn"));
    let (earlier, last) = lines.split_at(1 + lines.trim_end().rfind('\n').unwrap());
    for (sound, damaged, message, spoils_report) in [
        ("\"round\":", "\"round\"", "line 4: this is not a game", true),
        ("\"white\":\"b\"", "\"white\":\"c\"", "line 4: the manifest has no engine 'c'", true),
        ("\"round\":2", "\"round\":3", "line 4: the manifest has no round 3", true),
        ("\"start_fen\":\"", "\"start_fen\":\"x", "line 4: bad FEN", false),
        ("\"moves\":[", "\"moves\":[\"a1a6\",", "line 4: illegal move 'a1a6'", false),
    ] {
        let damaged = earlier.to_owned() + &last.replace(sound, damaged);
        scratch.write("out/games.jsonl", &damaged);
        scratch.arena(RUN).fails(1, message);
        assert_eq!([scratch.read("out/games.jsonl"), scratch.read("out/games.pgn")], [damaged, pgn.clone()]);
        if spoils_report {
            scratch.arena("report out").fails(1, message);
        }
    }
}

/// The same flags must find the same directory in every version.
#[test]
fn the_name_of_a_directory_never_changes() {
    let engines = "--engine 'name=a option.Threads=1 option.Hash=1' --engine name=b";
    for (game, name) in [("alquerque", "alquerque-d20d456b"), ("surakarta", "surakarta-6fab528b")] {
        let scratch = Scratch::new();
        scratch.arena(&format!("run --game {game} --depth 1 --rounds 1 {engines}")).succeeds();
        assert_eq!(scratch.games(&format!("results/{name}")).len(), 2);
    }
}

#[test]
fn notes_in_the_pgn_are_kept_aside() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    for flags in ["--rounds 1", "--rounds 2", "--rounds 2 --replay a"] {
        scratch.play(flags);
    }
    assert!(!scratch.path("out/games-kept-1.pgn").exists());
    let pgn = scratch.read("out/games.pgn");
    let edits = [(pgn.replacen("\n1. ", "\n{Mine.} 1. ", 1), ""), (pgn.clone() + "{Mine too.}", "--replay b")];
    for ((edited, flags), number) in edits.into_iter().zip(1..) {
        scratch.write("out/games.pgn", &edited);
        let (ran, kept) =
            (scratch.arena(&format!("{RUN} --rounds 2 {flags}")).succeeds(), format!("games-kept-{number}.pgn"));
        assert!(ran.stderr.contains(&kept) && scratch.read(&format!("out/{kept}")) == edited, "{ran:?}");
    }
}

#[test]
fn a_manifest_of_the_users_own_is_not_replaced() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    scratch.write("out/manifest.json", "{}");
    scratch.arena(RUN).fails(1, "manifest.json");
    assert_eq!(scratch.read("out/manifest.json"), "{}");
}

#[test]
fn a_change_in_what_a_script_imports_is_noticed() {
    let engines = engine("new", "new/engine.py") + &engine("old", "-m old.main") + "env = { PYTHONPATH = 'lib' }";
    let scratch = Scratch::with(format!("{SETTINGS}{engines}"));
    let imported = [
        ("new/search.py", "from parts import tt", "new"),
        ("new/parts/tt.py", "", "new"),
        ("new/parts/__init__.py", "", "new"),
        ("old/main.py", "import shared", "old"),
        ("lib/shared.py", "", "old"),
    ];
    scratch.write("new/engine.py", "import search");
    imported.iter().for_each(|(file, text, _)| scratch.write(file, text));
    for text in ["1", "2"] {
        scratch.write("new/plot.py", text);
        scratch.play("--rounds 1");
    }
    for (file, text, name) in imported {
        scratch.write(file, format!("{text}\n"));
        scratch.arena(RUN).fails(1, &format!("engine '{name}' was rebuilt: '{file}' has changed"));
        scratch.write(file, text);
    }
}
