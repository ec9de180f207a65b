//! What the entries of `--engines-from` can reach, among files and a listener that each test sets up.

use std::ffi::OsStr;
use std::fs;
use std::net::TcpListener;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use serde_json::json;

use super::scratch::{Ran, Scratch, eventually, mock};
use super::submissions::{script, sorted_names};

const LEAGUE: &str = "run --depth 1 --rounds 1 --rule QuietLimit=4 --engines-from class --out out --json";

fn league(flags: &str) -> String {
    format!("{LEAGUE} --allow-read '{}' {flags}", mock().display())
}

/// The first entry, `ann`, runs `main`.
fn class_with(main: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("class/ann/main.sh", main);
    scratch.write("class/bob.sh", script());
    scratch
}

/// Has `ann` try each deed, in which `@` is the test's folder, and returns those that worked.
fn permitted<'a>(deeds: &[&'a str], flags: &str) -> Vec<&'a str> {
    let scratch = class_with("");
    let placed = |deed: &str| deed.replace('@', scratch.path("").to_str().unwrap());
    let quoted: String = deeds.iter().map(|deed| format!(" \"{}\"", placed(deed))).collect();
    scratch.write("class/ann/main.sh", format!("exec '{}'{quoted}", mock().display()));
    for file in ["class/ann/weights", "keys", "data/book", "out/games.jsonl"] {
        scratch.write(file, "");
    }
    symlink(scratch.path("keys"), scratch.path("class/ann/link")).unwrap();
    let report = Ran::of(scratch.command(&league(flags)).env("TEACHERS_KEY", "made up")).json();
    assert_eq!((&report["games"], &report["forfeits"]), (&json!(2), &json!({})));
    let log = scratch.read("out/logs/1-ann.stderr");
    assert_eq!(log.lines().count(), 2 * deeds.len(), "{log}");
    deeds.iter().copied().filter(|deed| log.contains(&format!("{} worked", placed(deed)))).collect()
}

#[test]
fn an_entry_has_its_own_files_and_nothing_of_its_rivals_or_its_teachers() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connects = format!("connects={}", listener.local_addr().unwrap());
    let own = ["reads=weights", "lists=.", "writes=notes", "lists=/usr", "sees=PATH"];
    let others = [
        "reads=@class/bob.sh",
        "lists=@class",
        "reads=@out/working-copies/2-bob/bob.sh",
        "reads=@out/games.jsonl",
        "writes=@out/games.jsonl",
        "writes=@class/ann/added",
        "writes=@added",
        "reads=@keys",
        "reads=link",
        "sees=TEACHERS_KEY",
        &connects,
    ];
    let all = [&own[..], &others].concat();
    assert_eq!(permitted(&all, ""), own);
    assert_eq!(permitted(&all, "--unconfined"), all);
}

#[test]
fn the_arenas_environment_cannot_be_read_through_proc() {
    let scratch = class_with(&format!("grep -c TEACHERS_KEY /proc/$PPID/environ >&2\n{}", script()));
    for (flags, is_found) in [("", false), ("--unconfined", true)] {
        Ran::of(scratch.command(&league(flags)).env("TEACHERS_KEY", "made up")).succeeds();
        assert_eq!(scratch.read("out/logs/1-ann.stderr").lines().any(|line| line == "1"), is_found);
    }
}

#[test]
fn flags_allow_more_paths() {
    let deeds = ["reads=@data/book", "writes=@data/book", "reads=@keys"];
    assert_eq!(permitted(&deeds, "--allow-read data"), deeds[..1]);
    assert_eq!(permitted(&deeds, "--allow-write data"), deeds[..2]);
    class_with(&script()).arena(&league("--allow-read typo")).fails(1, "cannot allow typo");
}

#[test]
fn a_class_within_an_installation_stays_private() {
    let scratch = class_with("");
    let [rival, module] = ["class/bob.sh", "module.py"].map(|name| scratch.path(name).display().to_string());
    scratch.write("module.py", "");
    scratch.write("class/ann/main.sh", format!("exec '{}' 'reads={rival}' 'reads={module}'", mock().display()));
    Ran::of(scratch.command(&league("")).env("PYTHONPATH", scratch.path(""))).succeeds();
    assert!(
        scratch.read("out/logs/1-ann.stderr").starts_with(&format!("reads={rival} failed\nreads={module} worked\n"))
    );
}

#[test]
fn no_entry_lies_beside_another_even_unconfined() {
    let scratch = Scratch::new();
    scratch.write("class/ann.sh", format!("if [ -e random.sh ]; then exit 1; fi\n{}", script()));
    scratch.write("class/random.sh", script());
    symlink("/bin/false", scratch.path("class/sh")).unwrap();
    for flags in ["--keep-going", "--keep-going --unconfined"] {
        assert_eq!(sorted_names(&scratch.arena(&league(flags)).json()["standings"]), ["ann", "random"]);
    }
}

#[test]
fn an_entry_that_deletes_itself_only_forfeits() {
    let scratch = class_with(&format!("#!/bin/sh\nrm main.sh\n{}", script()));
    fs::set_permissions(scratch.path("class/ann/main.sh"), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    assert_eq!(scratch.arena(&league("")).json()["forfeits"], json!({ "ann": { "crash": 2 } }));
    assert!(scratch.path("class/ann/main.sh").exists());
}

#[test]
fn children_die_with_a_killed_arena() {
    // Confined, a child cannot even escape into a session of its own.
    for (prefix, flags) in [("setsid", ""), ("", "--unconfined")] {
        let mock = mock().display().to_string();
        let scratch = class_with("");
        let lock = scratch.path("locks/lock");
        scratch.write("locks/lock", "");
        scratch.write("class/ann/main.sh", format!("{prefix} '{mock}' fault=mute 'holds={}' &\nwait", lock.display()));
        let arena = scratch.start_arena(&league(&format!("--timeout 600 --allow-write locks {flags}")));
        let is_held = || fs::File::open(&lock).unwrap().try_lock().is_err();
        eventually("the child lives", is_held);
        drop(arena);
        eventually("the child is gone", || !is_held());
    }
}

#[test]
fn a_name_in_another_encoding_is_decoded_or_named_and_never_garbled() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("class/cy")).unwrap();
    // 张伟 and 王芳 in GBK, and a program whose own name does not matter.
    for name in [&b"\xd5\xc5\xce\xb0.sh"[..], b"\xcd\xf5\xb7\xbc.sh", b"cy/\xe9.sh"] {
        fs::write(scratch.path("class").join(OsStr::from_bytes(name)), script()).unwrap();
    }
    scratch.arena(&league("")).fails(1, r"the name of class/\xcd\xf5\xb7\xbc.sh: ");
    assert_eq!(sorted_names(&scratch.arena(&league("--encoding gbk")).json()["standings"]), ["cy", "张伟", "王芳"]);
    fs::write(scratch.path("class").join(OsStr::from_bytes(b"\xcd\xf5\xb7\xbc.sh")), script() + "\n").unwrap();
    scratch.arena(&league("--encoding gbk")).fails(1, "engine '王芳' was rebuilt");
    fs::remove_dir_all(scratch.path("out")).unwrap();
    let report = scratch.arena(&league("--keep-going")).json();
    assert!(report["games"] == 6 && !report.to_string().contains('\u{fffd}'), "{report}");
}
