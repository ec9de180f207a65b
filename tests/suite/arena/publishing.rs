//! What is meant for others to read holds nothing private.

use std::fs;

use super::scratch::{Scratch, mock};
use super::submissions::script;

#[test]
fn only_the_kind_of_a_failure_is_published() {
    let scratch = Scratch::new();
    scratch.write("class/ann.sh", script());
    scratch.write("class/bob.sh", format!("exec '{}' fault=crash", mock().display()));
    scratch.write("class/cy", "#!/bin/sh");
    scratch.write("class/di/engine.toml", "command = 'sh x.sh'\nenv = { KEY = sk-made-up }");
    scratch.write("class/ed.sh", "echo last words >&2");
    let ran =
        scratch.arena("run --depth 1 --rounds 1 --engines-from class --keep-going --unconfined --out out").succeeds();
    let secrets = ["an arena ", "sk-made-up", "last words", "out of ideas"];
    let stored = scratch.read("out/manifest.json") + &scratch.read("out/games.jsonl");
    assert!(secrets.iter().all(|secret| ran.stderr.contains(secret) && stored.contains(secret)), "{ran:?}");

    let mut published =
        ["--csv", "--html"].map(|flag| scratch.arena(&format!("report out {flag}")).succeeds().stdout).to_vec();
    if cfg!(feature = "web") {
        scratch.arena("report out --site site").succeeds();
        let files = fs::read_dir(scratch.path("site/qirkat-data")).unwrap();
        published.push(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect());
    }
    for text in published {
        assert!(!secrets.iter().any(|secret| text.contains(secret)), "{text}");
        let kinds = ["cannot be started", "is not a program that is ready to run", "ended before it was ready"];
        assert!(kinds.iter().all(|kind| text.contains(kind)), "{text}");
    }
    let out = scratch.path("out").display().to_string();
    let compared = scratch.arena(&format!("compare '{out}' '{out}' --html")).succeeds().stdout;
    assert!(compared.contains("alquerque (out) (2)") && !compared.contains("an arena "));
}
