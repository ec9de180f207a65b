//! Commands, flags, options, protocol commands and routes. A later version may add to them, but not remove.

use std::process::{Command, Stdio};

use super::stored::{FIRST, RELEASES};
use crate::support::engine::{Process, QIRKAT, after, replies};

/// Arguments are checked in order, so a `--help` after them tells whether they are accepted and carries nothing out.
fn is_accepted(arguments: &[String]) -> bool {
    let mut command = Command::new(QIRKAT);
    command.args(arguments).args((arguments != ["help"]).then_some("--help"));
    command.stdin(Stdio::null()).output().unwrap().status.success()
}

#[test]
fn every_command_and_flag_is_accepted() {
    for line in RELEASES.map(|release| release.interface("commands.txt")).concat().lines() {
        let mut words = shlex::split(line).unwrap();
        let Some(values) = words.pop() else { continue };
        for value in values.split('|') {
            assert!(is_accepted(&[&words[..], &[value.to_owned()]].concat()), "{line}: {value} is refused");
        }
    }
    for wrong in ["arena dance", "arena run --colour", "arena run --schedule knockout", "completions cmd"] {
        assert!(!is_accepted(&shlex::split(wrong).unwrap()), "--help hides the mistake in {wrong}");
    }
}

#[test]
fn every_option_keeps_its_type_default_and_values() {
    for handshake in ["uci\n", "ugi\n"] {
        let declared = replies(handshake);
        for was in RELEASES.map(|release| release.interface("options.txt")).concat().lines() {
            let name = &was[..was.find(" type ").unwrap() + " type ".len()];
            let is = declared.iter().find(|line| line.starts_with(name)).unwrap_or_else(|| panic!("{was} is gone"));
            let value = |line: &str, key| after(line, key).first().map(|word| word.to_string());
            let number = |line: &str, key| value(line, key).map(|word| word.parse::<i64>().unwrap());
            let keeps_meaning = ["type", "default"].iter().all(|key| value(is, key) == value(was, key));
            let keeps_range = number(is, "min") <= number(was, "min") && number(is, "max") >= number(was, "max");
            let keeps_choices = was.split(" var ").skip(1).all(|old| is.split(" var ").skip(1).any(|new| new == old));
            assert!(keeps_meaning && keeps_range && keeps_choices, "{was}\nis now\n{is}");
        }
    }
}

#[test]
fn every_protocol_command_is_obeyed() {
    let refusals = ["info string error", "info string warning", "Error", "Illegal", "tellusererror"];
    let check = |lines: Vec<String>| {
        assert!(!lines.iter().any(|line| refusals.iter().any(|word| line.starts_with(word))), "{lines:?}");
    };
    for transcript in ["uci.txt", "ugi.txt", "xboard.txt"] {
        let mut engine = Process::engine();
        for line in FIRST.interface(transcript).lines() {
            match line.strip_prefix("> ") {
                Some(command) => engine.send(command),
                None => check(engine.until(line.strip_prefix("< ").unwrap())),
            }
        }
        check(engine.finish());
    }
}

#[test]
fn a_report_of_the_search_keeps_its_fields() {
    let lines = replies("setoption name UCI_ShowWDL value true\ngo depth 2\n");
    let report = lines.iter().rfind(|line| line.starts_with("info depth")).unwrap();
    for field in "depth seldepth multipv score cp wdl nodes nps hashfull tbhits time pv".split(' ') {
        assert!(!after(report, field).is_empty(), "{report} has no {field}");
    }
}

#[cfg(feature = "web")]
#[test]
fn every_route_is_served() {
    use std::io::{BufRead, BufReader, Write};

    let stored = FIRST.copy();
    let flags = "serve --port 0 --results match --tables tables".split(' ');
    let mut server =
        Process::start(Command::new(QIRKAT).args(flags).current_dir(stored.path("")).stderr(Stdio::null()));
    let address = server.line().unwrap();
    let host = address.trim_start_matches("http://").trim_end_matches('/');
    // What the page sends under `/api` may change with it, so a route is served even if it refuses this request.
    let is_served = |route: &str| {
        let mut stream = std::net::TcpStream::connect(host).unwrap();
        let headers = format!("Host: {host}\r\nContent-Type: application/json\r\nContent-Length: 2");
        stream.write_all(format!("{route} HTTP/1.1\r\n{headers}\r\n\r\n{{}}").as_bytes()).unwrap();
        let status_line = BufReader::new(stream).lines().next().unwrap().unwrap();
        let status = status_line.split(' ').nth(1).unwrap();
        status == "200" || route.contains("/api/") && ["400", "422"].contains(&status)
    };
    for route in FIRST.interface("routes.txt").lines() {
        assert!(is_served(route), "{route}");
    }
    assert!(!is_served("POST /api/nothing") && !is_served("GET /api/nothing"));
}
