//! `qirkat xboard`: starts XBoard with our art and the flags that our games need.

mod art;

use std::ffi::OsString;
use std::process::{Command, ExitCode};
use std::{env, io};

use anyhow::{Context, Result, anyhow, ensure};

use super::UsageError;
use super::opponent_flags::OpponentFlags;
use super::rule_flags::RuleFlags;
use crate::game::{RULE_OPTIONS, RuleOptions};
use crate::system::{Quoted, catch_interrupts, check_interrupt};

const FLAGS: &[[&str; 2]] = &[
    // XBoard knows only chess: it must neither test moves nor end games.
    ["-testLegality", "false"],
    ["-testClaims", "false"],
    ["-checkMates", "false"],
    ["-materialDraws", "false"],
    ["-trivialDraws", "false"],
    ["-ruleMoves", "0"],
    ["-repeatsToDraw", "0"],
    // These let the engine mark where a man can go, and finish a jump from a click on its landing point.
    ["-showTargetSquares", "true"],
    ["-oneClickMove", "true"],
    ["-useBoardTexture", "true"],
    ["-overrideLineGap", "0"],
    ["-showCoords", "true"],
    ["-trueColors", "true"],
    // None of this should become the user's settings for chess.
    ["-saveSettingsOnExit", "false"],
];

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    opponent: OpponentFlags,
    /// More flags for XBoard, as in: -- -tc 2 -inc 1
    #[arg(last = true, value_name = "XBOARD_FLAGS")]
    more: Vec<OsString>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let rules = args.rules.options()?;
    ensure!(
        !rules.rules().huffing,
        UsageError("XBoard cannot show a huff; use qirkat serve or qirkat play".to_owned())
    );
    let options = engine_options(rules, args.opponent.options(&rules.rules())?)?;
    let folder = tempfile::tempdir().context("cannot make a folder for the art")?;
    let board = art::write(folder.path(), args.rules.game).context("cannot write the art")?;
    let ours = env::current_exe().context("cannot find this program's own file")?;
    // XBoard splits an engine's command at spaces, but not within quotes.
    let engine = format!("\"{}\"", ours.display());

    let mut xboard = Command::new("xboard");
    // Debian puts it where not every PATH looks.
    let path = env::var_os("PATH").unwrap_or_default();
    xboard.env("PATH", env::join_paths(env::split_paths(&path).chain(["/usr/games".into()]))?);
    xboard.args(["-fcp", &engine, "-scp", &engine, "-firstOptions", &options, "-secondOptions", &options]);
    xboard.args(["-variant", &args.rules.game.to_string(), "-size", &art::CELL.to_string()]).args(FLAGS.as_flattened());
    xboard.arg("-pid").arg(folder.path()).arg("-lbtf").arg(&board).arg("-dbtf").arg(&board).args(&args.more);
    // Ctrl-C reaches XBoard too; waiting for it lets the art be cleared away.
    catch_interrupts()?;
    let status = xboard.status().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            anyhow!("XBoard is not installed; try `sudo apt install xboard` or `brew install xboard`")
        }
        _ => anyhow!("cannot start XBoard: {error}"),
    })?;
    check_interrupt()?;
    ensure!(status.success(), "XBoard ended with {status}");
    Ok(ExitCode::SUCCESS)
}

/// The list for `-firstOptions`.
fn engine_options(rules: RuleOptions, mut options: Vec<(&str, String)>) -> Result<String> {
    let unchanged = RuleOptions::new(rules.rules().variant());
    for rule in RULE_OPTIONS.iter().filter(|rule| (rule.get)(&rules) != (rule.get)(&unchanged)) {
        options.push((rule.name, (rule.get)(&rules)));
    }
    let mut list = Vec::new();
    for (name, value) in options {
        ensure!(
            !value.contains([',', '\n', '\r']),
            "XBoard cannot pass on {}, for its comma or line break",
            Quoted(&value)
        );
        // XBoard has numbers for a check's values. It starts new engines, whose `Beginner` is off already.
        match (name, value.parse::<bool>()) {
            ("Beginner", Ok(false)) => {}
            (_, Ok(flag)) if name != "TablePath" => list.push(format!("{name}={}", u8::from(flag))),
            _ => list.push(format!("{name}={value}")),
        }
    }
    Ok(list.join(","))
}
