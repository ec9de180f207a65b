//! `--engines-from`, with links and shell scripts as the programs. Only Linux could confine them.

use std::os::unix::fs::symlink;

use super::league::column;
use super::scratch::{Scratch, mock};

const LEAGUE: &str =
    "run --depth 1 --rounds 1 --rule QuietLimit=4 --engines-from class --keep-going --json --unconfined";

pub fn script() -> String {
    format!("exec '{}' \"$@\"\n", mock().display())
}

pub fn sorted_names(rows: &serde_json::Value) -> Vec<&str> {
    let mut names: Vec<&str> = column(rows, "name").into_iter().map(|name| name.as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn each_program_and_subfolder_is_entered() {
    let scratch = Scratch::new();
    for file in ["-ann lee.sh", "bo/main.sh", "bo/helper.sh", "cy/unzipped/bot.sh", "cy/unzipped/build.sh", "di/x.sh"] {
        scratch.write(&format!("class/{file}"), script());
    }
    scratch.write("class/di/engine.toml", "command = 'sh x.sh seed=4'\nprotocol = 'UGI'\noptions = { Level = 2 }");
    symlink(mock(), scratch.path("class/ed")).unwrap();
    for file in ["ed.cpp", "README.md", ".DS_Store", "__MACOSX/x", "fay.cpp", "gil/report.pdf", "hal/a.sh", "hal/b.sh"]
    {
        scratch.write(&format!("class/{file}"), "");
    }
    scratch.write("class/ivy/engine.toml", "command = 'sh x.sh'\ntime = 1000");
    let ran = scratch.arena(LEAGUE).succeeds();
    assert!(ran.stderr.contains("not entered from class: 'README.md', 'ed.cpp'\n"), "{ran:?}");
    let report = ran.json();
    assert_eq!(sorted_names(&report["standings"]), ["-ann lee", "bo", "cy", "di", "ed"]);
    assert_eq!((&report["games"], &report["forfeits"]), (&20.into(), &serde_json::json!({})));
    assert_eq!(sorted_names(&report["not_started"]), ["fay", "gil", "hal", "ivy"]);
    let causes = ["has to be compiled", "holds no program", "several programs", "line 2: unknown field `time`"];
    for (found, cause) in column(&report["not_started"], "cause").into_iter().zip(causes) {
        assert!(found.as_str().unwrap().contains(cause), "{found}");
    }
}

#[test]
fn a_late_entry_joins_the_same_directory_and_a_changed_helper_is_noticed() {
    let scratch = Scratch::new();
    for file in ["bo/main.sh", "bo/lib/weights", "cy.sh"] {
        scratch.write(&format!("class/{file}"), script());
    }
    assert_eq!(scratch.arena(LEAGUE).json()["games"], 2);
    scratch.write("class/al.sh", script());
    assert!(scratch.arena(LEAGUE).succeeds().stderr.contains("resuming with 2 of 6 games"));
    scratch.write("class/bo/lib/weights", "better");
    scratch.arena(LEAGUE).fails(1, "engine 'bo' was rebuilt: './lib/weights' has changed");
    assert!(scratch.arena(&format!("{LEAGUE} --replay bo")).succeeds().stderr.contains("4 games set aside"));
}

#[test]
fn a_file_names_the_folder_and_its_own_engines_take_their_names() {
    let scratch = Scratch::new();
    for file in ["al.sh", "al/run.sh", "bo.cpp"] {
        scratch.write(&format!("course/class/{file}"), script());
    }
    let own = super::scratch::engine("bo", "");
    scratch.write("course/t.toml", format!("depth = 1\nrounds = 1\nengines_from = 'class'\n{own}"));
    assert_eq!(
        sorted_names(&scratch.arena("run course/t.toml --json --unconfined").json()["standings"]),
        ["al", "al.sh", "bo"]
    );
    scratch.arena("run course/t.toml --engines-from class").fails(1, "cannot read the engines in class");
}
