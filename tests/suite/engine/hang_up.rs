//! A closed terminal interrupts a long job, unless it was started under `nohup`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::engine::QIRKAT;

const SIGHUP: u64 = 1;
const SIGTERM: u64 = 15;

/// Whether the signal is in a set that Linux shows for the process: `SigCgt:` for caught, `SigIgn:` for ignored.
fn is_in(set: &str, signal: u64, pid: u32) -> bool {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix(set)).unwrap();
    u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

#[test]
fn long_jobs_still_ignore_a_hang_up_once_they_catch_interrupts() {
    let tournament = format!("arena run --engine {QIRKAT} --engine {QIRKAT} --movetime 60000 --rounds 1 --out out");
    for job in [
        tournament.as_str(),
        "tables build --game surakarta --men 6 --dir out",
        "train play --game surakarta --seeds 1 --samples 1000000 --out out",
    ] {
        let scratch = tempfile::tempdir().unwrap();
        let mut nohup = Command::new("nohup");
        nohup.arg(QIRKAT).args(job.split(' ')).current_dir(&scratch).stdout(Stdio::null()).stderr(Stdio::null());
        let (mut child, started) = (nohup.spawn().unwrap(), Instant::now());
        let is_right = |pid| {
            is_in("SigCgt:", SIGTERM, pid) && is_in("SigIgn:", SIGHUP, pid) && scratch.path().join("out").exists()
        };
        while !is_right(child.id()) && started.elapsed() < Duration::from_secs(60) {
            thread::sleep(Duration::from_millis(5));
        }
        let was_right = is_right(child.id());
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(was_right, "{job}");
    }
}
