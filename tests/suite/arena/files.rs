use super::scratch::{RUN, Scratch, engine, essence, two};

#[test]
fn a_file_saved_on_windows_plays_the_same_games() {
    let clean = format!("game = 'surakarta'\nrounds = 1\ndepth = 1\n{}", two());
    let saved = format!("\u{feff}# mine\n\n{clean}\n").replace('\n', " \r\n").replace("surakarta", "Surakarta");
    assert_eq!(essence(&Scratch::with(saved).play("")), essence(&Scratch::with(clean).play("")));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, message) in [
        ("ronuds = 3", "unknown field `ronuds`"),
        ("rounds = 0", "expected a whole number from 1"),
        ("game = 'chess'", "'chess' is unknown"),
        ("time = 'fast'", "'fast' is not a time control"),
        ("timeout = -1", "expected a number of seconds"),
        ("concurrency = 100000", "expected a whole number from 1"),
        ("rules = { Hufing = true }", "unknown option 'Hufing'"),
        ("rules.QuietLimit = 0", "QuietLimit cannot be '0'"),
        ("sprt = { elo0 = 5, elo1 = 0 }", "an SPRT needs elo0 below elo1"),
        ("resign = { score = 5, move = 3 }", "unknown field `move`"),
        ("seed = 'open", "invalid literal string"),
    ] {
        Scratch::with(format!("depth = 1\r\n\r\n{line}\r\n{}", two()))
            .arena(RUN)
            .fails(1, &format!("t.toml, line 3: {message}"));
    }
    Scratch::with(format!("depth = 1\n{}comand = []", two())).arena(RUN).fails(1, "line 8: unknown field `comand`");
}

#[test]
fn a_tournament_that_makes_no_sense_is_refused() {
    for (text, message) in [
        (two(), "engine 'a': it has no limit"),
        (format!("time = 1\nmovetime = 5\n{}", two()), "both time and movetime"),
        (format!("depth = 1\n{}{}", two(), engine("a", "")), "two engines are named 'a'"),
        (format!("depth = 1\n{}{}", two(), engine(" ", "")), "a name has 1 to 100 characters"),
        (format!("depth = 1\n{}[[engine]]\ncommand = []", two()), "its command is empty"),
        (format!("depth = 1\n{}dir = 'gone'", two()), "is not a folder"),
        (format!("depth = 1\nsprt = {{ elo0 = 0, elo1 = 5 }}\n{}[[engine]]", two()), "an SPRT compares two engines"),
        ("#".repeat(2 << 20), "larger than 1 MiB"),
    ] {
        let scratch = Scratch::with(text);
        scratch.arena(RUN).fails(1, message);
        assert!(!scratch.path("out").exists());
    }
}

#[cfg(unix)]
#[test]
fn paths_start_at_the_files_folder_and_an_engine_gets_its_dir_and_env() {
    let scratch = Scratch::new();
    let script = "[[engine]]\nname = 's'\ncommand = \"sh 'my bot.sh'\"\ndir = 'bots'\nenv = { GREETING = 42 }\n";
    scratch.write("class/t.toml", format!("rounds = 1\ndepth = 1\n{script}[[engine]]\ncommand = ['bots/mock']"));
    scratch.write("class/bots/my bot.sh", "echo $GREETING >&2; exec ./mock");
    std::os::unix::fs::symlink(super::scratch::mock(), scratch.path("class/bots/mock")).unwrap();
    scratch.arena("run class/t.toml").succeeds();
    assert_eq!(scratch.games("results/t").len(), 2);
    assert!(scratch.read("results/t/logs/1-s.stderr").starts_with("42\n"));
    assert!(scratch.read("results/t/manifest.json").contains("\"my bot.sh\": \""));
}

#[test]
fn a_flag_takes_a_path_as_this_system_writes_it() {
    let (scratch, program) = (Scratch::new(), super::scratch::mock().with_extension(""));
    let flag = shlex::try_quote(&format!("name=a \"{}\" seed=1", program.display())).unwrap().into_owned();
    scratch.arena(&format!("run --depth 1 --rounds 1 --out out --engine {flag} --engine name=b")).succeeds();
    assert!(scratch.read("out/manifest.json").contains("mock-engine\": \""), "the program has no fingerprint");
}

#[test]
fn a_file_that_powershell_wrote_in_utf_16_is_read() {
    let text = format!("\u{feff}rounds = 1\r\ndepth = 1\r\n{}{}", engine("André", ""), engine("b", ""));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Scratch::with(bytes).play("")[0]["white"], "André");
}

#[test]
fn text_in_another_encoding_is_refused_with_its_line_or_decoded_as_told() {
    let file = format!("# Caf\u{e9}\nrounds = 1\ndepth = 1\n{}{}", engine("José", ""), engine("b", ""));
    let latin_1 = |text: &str| Vec::from_iter(text.chars().map(|symbol| symbol as u8));
    let scratch = Scratch::with(latin_1(&file));
    scratch.arena(RUN).fails(1, "t.toml, line 5: ");
    scratch.arena(RUN).fails(1, "--encoding");
    assert_eq!(scratch.play("--encoding latin1")[0]["white"], "José");
    assert_eq!(Scratch::with(latin_1(&file.replace("José", "a"))).play("").len(), 2);
    Scratch::with(latin_1("[[engine]]\nenv.cl\u{e9} = 1")).arena(RUN).fails(1, "--encoding");
}
